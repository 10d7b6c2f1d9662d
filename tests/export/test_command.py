import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kbopt import InputError, load_layout, save_layout
from kbopt.export import choose_format, export, format_for_this_system
from kbopt.export.archive import unzipped
from kbopt.export.names import title
from kbopt.files import builtin_names
from kbopt.keyboard.layout import Layout
from tests.export.layouts import (
    AWKWARD,
    AWKWARD_NAMES,
    BUILT_IN,
    DESKTOP_FORMATS,
    SYSTEM_FORMATS,
    layout_for,
    with_keys,
)


@pytest.mark.parametrize("format", DESKTOP_FORMATS)
def test_it_writes_one_file_and_prints_the_steps(kbopt, format):
    exported, outcome = export("standard", format), kbopt("export", "standard", "--format", format)
    assert (outcome.status, outcome.err.count("\n")) == (0, format == "klc")
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {exported.file_name: exported.content}
    for step in (*exported.install, *exported.removal):
        assert all(text in outcome.out for text in (step.text, *step.lines))


def test_omissions_go_to_standard_error_and_the_file_is_still_written(kbopt):
    outcome = kbopt("export", "windows-legacy", "--format", "xkb", "--out", "my layouts/old")
    assert (outcome.status, outcome.err.count("\n")) == (0, 3)
    assert "Ctrl+Shift+2, ZWNJ (U+200C): XKB leaves Ctrl to shortcuts. Type it with Shift+Space." in outcome.err
    assert Path("my layouts/old").exists()
    assert f"cp -i '{Path('my layouts/old')}' " in outcome.out


def test_a_file_is_replaced_only_with_force(kbopt):
    Path("mine").write_text("precious")
    assert "--force" in kbopt("export", "standard", "--out", "mine").error
    assert Path("mine").read_text() == "precious"
    assert kbopt("export", "standard", "--out", "mine", "--force").status == 0
    assert Path("mine").read_bytes() == export("standard", format_for_this_system()).content


@pytest.mark.parametrize("format", ["xkb", "klc", "keylayout", "kmn", "kmp"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_known_suffix_chooses_the_format(kbopt, format, case):
    exported = export("standard", format)
    path = Path(case(exported.file_name))
    assert kbopt("export", "standard", "--out", str(path)).status == 0
    assert path.read_bytes() == exported.content


def test_a_zip_is_this_systems_or_needs_a_format(kbopt, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert "windows or macos or keyman format; choose" in kbopt("export", "standard", "--out", "a.zip").error
    monkeypatch.setattr(sys, "platform", "darwin")
    assert choose_format(None, Path("a.zip")) == "macos"


@pytest.mark.parametrize("part", ["kmn", "kmp"])
def test_keyman_with_the_suffix_of_a_part_gives_that_part(kbopt, part):
    assert kbopt("export", "standard", "--format", "keyman", "--out", f"x.{part}").status == 0
    assert Path(f"x.{part}").read_bytes() == export("standard", part).content


@pytest.mark.parametrize("format", SYSTEM_FORMATS)
def test_text_on_a_key_that_the_format_lacks_moves_and_the_export_says_where(kbopt, format):
    save_layout(with_keys("own", THUMB1=["ڤ", "ش"]), "layout.toml")
    assert kbopt("export", "layout.toml", "--format", format).err.splitlines()[-2:] == [
        "Left out THUMB1, ڤ (U+06A4): the format has no such key. Type it with AltGr+A.",
        "Left out Shift+THUMB1, ش (U+0634): the format has no such key. Type it with A.",
    ]


def test_a_suffix_that_contradicts_the_format_is_refused(kbopt):
    assert "klc format, but --format is xkb" in kbopt("export", "standard", "--format", "xkb", "--out", "a.klc").error
    assert not Path("a.klc").exists()
    assert kbopt("export", "standard", "--format", "klc", "--out", "a.txt").status == 0


def test_an_unknown_suffix_is_refused_with_the_known_ones(kbopt):
    error = kbopt("export", "standard", "--out", "x.svg").error
    assert all(Path(export("standard", format).file_name).suffix in error for format in DESKTOP_FORMATS)
    assert not any(Path().iterdir())


def test_mistakes_get_one_line(kbopt):
    assert "keylayout" in kbopt("export", "standard", "--format", "mac").error
    assert "no such file" in kbopt("export", "missing.toml").error
    with pytest.raises(InputError, match="no format 'names'"):
        export("standard", "names")


@pytest.mark.parametrize("format", DESKTOP_FORMATS)
@pytest.mark.parametrize("case", AWKWARD)
def test_any_name_gives_a_plain_file_name_and_stays_out_of_commands(kbopt, case, format):
    save_layout(layout_for(case), "layout.toml")
    outcome = kbopt("export", "layout.toml", "--format", format)
    [written] = {path.name for path in Path().iterdir()} - {"layout.toml"}
    assert re.fullmatch(r"kbopt[a-z0-9_-]{1,35}\.[a-z]+", written)
    assert not re.search("[\x00\x1b\u202e`]|\\$\\(", outcome.out)


def test_ordinary_and_persian_names_are_kept():
    for name in ("kbopt-full-8", "Persian (Bita)", "چیدمان\u200cمن ۲"):
        assert title(Layout(name, {})) == name


def test_different_layouts_get_different_ids():
    names = {"kbopt-classic", "kbopt-full", "kbopt-full-8", "چیدمان", *AWKWARD_NAMES} - {*builtin_names("layout")}
    named = [
        *map(load_layout, BUILT_IN),
        *(Layout(name, layout_for("standard").chars) for name in names),
    ]
    layouts = [*named, Layout("kbopt-full", layout_for("bita").chars)]
    assert len({export(layout, "xkb").file_name for layout in named}) == len(named)
    assert len({export(layout, "klc").content.decode("utf-16").split()[1] for layout in layouts}) == len(layouts)
    assert len({max(unzipped(export(layout, "windows").content)) for layout in layouts}) == len(layouts)
    assert len({re.search(rb'id="-\d+', export(layout, "keylayout").content)[0] for layout in layouts}) == len(layouts)


def test_another_process_writes_the_same_bytes():
    script = "import kbopt; from kbopt.export import *; old = kbopt.load_layout('windows-legacy'); "
    script += "print([export(old, f).content for f in formats_for(old)])"
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"})
    assert printed.decode().strip() == str([export("windows-legacy", format).content for format in DESKTOP_FORMATS])


@pytest.mark.parametrize(("platform", "format"), [("linux", "xkb"), ("win32", "windows"), ("darwin", "macos")])
def test_each_system_has_its_format(monkeypatch, platform, format):
    monkeypatch.setattr(sys, "platform", platform)
    assert format_for_this_system() == format


def test_compare_reads_the_files_of_windows_and_macos(kbopt):
    files = ["old.klc", "old.keylayout"]
    for file in files:
        kbopt("export", "windows-legacy", "--format", file.removeprefix("old."), "--out", file)
    scores = kbopt("compare", "windows-legacy", *files, "--json").json["layouts"]
    assert [scores[file]["cost"] for file in files] == [scores["windows-legacy"]["cost"]] * 2


@pytest.mark.parametrize("format", ["xkb", "keyman"])
def test_the_manual_gives_the_printed_commands(format):
    manual = (Path(__file__).parents[2] / "docs" / "install.md").read_text("utf-8")
    lines = [line for step in export("kbopt-full", format).install for line in step.lines]
    assert [line for line in lines if line not in manual] == []
