import ctypes.util
from pathlib import Path

import pytest

from kbopt import InputError, load_layout
from kbopt.export import export, xkb
from kbopt.keyboard.layout import Layout, Level
from tests.export.layouts import ORDINARY, layout_for, promised
from tests.support import require

SYMBOLS = Path("/usr/share/X11/xkb/symbols")


@pytest.fixture(autouse=True)
def libxkbcommon():
    require(ctypes.util.find_library("xkbcommon") and SYMBOLS.is_dir(), "libxkbcommon0 and xkb-data")


@pytest.mark.parametrize("source", ["xkb:ir", "xkb:ir(pes)", SYMBOLS / "ir"])
def test_the_systems_persian_layout_is_the_standard(source):
    layout, standard = load_layout(source), load_layout("standard")
    assert layout.language == "fa"
    assert {key: chars[:2] for key, chars in layout.keys.items() if key in standard.keys} == {
        key: chars[:2] for key, chars in standard.keys.items()
    }


@pytest.mark.parametrize(
    ("name", "language"),
    [("af", "fa"), ("af(ps)", "ps"), ("af(uz)", "uz"), ("ir(ku_ara)", "ku"), ("ara", "ar"), ("us(colemak)", "en")],
)
def test_the_language_is_the_one_that_the_desktop_files_it_under(name, language):
    assert load_layout(f"xkb:{name}").language == language


def test_an_export_reads_back(tmp_path):
    (path := tmp_path / "my (own).xkb").write_bytes(export("kbopt-full", "xkb").content)
    layout = load_layout(path)
    assert (layout.chars, layout.language) == (load_layout("kbopt-full").chars, "fa")


@pytest.mark.parametrize("case", ORDINARY)
def test_all_that_was_written_reads_back(tmp_path, case):
    exported = export(layout := layout_for(case), "xkb")
    (path := tmp_path / "mine.xkb").write_bytes(exported.content)
    assert load_layout(path).chars == {("SPCE", Level.PLAIN): " "} | promised(layout, exported)


def test_the_keypad_is_read_only_where_it_is_no_keypad(tmp_path):
    layout = Layout.from_keys("pad", {key: ["."] for key in xkb.KEYS if key[:2] == "KP" and key != "KPPT"})
    (path := tmp_path / "mine.xkb").write_bytes(export(layout, "xkb").content)
    assert load_layout(path).keys == layout.keys | {"SPCE": [" "]}
    assert not [key for key in load_layout("xkb:ir(pes_keypad)").key_names if key.startswith("KP")]


OWN = """\
// Once: xkb_symbols "old" { include "NAME(old)" };
hidden xkb_symbols "PART" { key <AC01> { [ Arabic_lam ] }; };
default partial
xkb_symbols "main" { include "ir(pes_part_ext)+NAME(PART)" };  # The default is not the first.
xkb_symbols "other" { include "NAME"
    key <AC02> { [ Arabic_dad ] }; };
"""


@pytest.mark.parametrize(
    ("file", "name", "part"),
    [
        ("ir", "ir", "pes_part_basic"),
        ("symbols/ir", "ir", "pes_part_basic"),
        ("ir.xkb", "ir", "pes_part_basic"),
        ("ir (1)", "ir", "pes_part_basic"),
        ("us", "us", "basic"),
        ("mine", "mine", "basic"),
        ("download.xkb", "mine", "basic"),
        ("download.xkb", "ir", "part_of_mine"),
    ],
)
def test_a_files_own_sections_are_read_from_it(tmp_path, file, name, part):
    (path := tmp_path / file).parent.mkdir(exist_ok=True)
    path.write_text(OWN.replace("NAME", name).replace("PART", part))
    main, other = load_layout(path), load_layout(f"{path}(other)")
    assert (main.get("AC01"), main.get("AC02"), main.get("AE02", Level.ALTGR)) == ("ل", "", "@")
    assert (other.get("AC01"), other.get("AC02"), other.name) == ("ل", "ض", f"{path.stem}(other)")


@pytest.mark.parametrize(("file", "include"), [("mine", "us(basic)"), ("us", "us(top)"), ("mine", "us")])
def test_the_systems_sections_are_not_taken_for_the_files_own(tmp_path, file, include):
    text = f'xkb_symbols "top" {{ include "{include}" }}; xkb_symbols "basic" {{ key <AC01> {{ [ x ] }}; }};'
    (path := tmp_path / file).write_text(text.replace("top", "dvorak"))
    assert load_layout(path).get("AC01") == "a"


@pytest.mark.parametrize("name", ["es", "renamed"])
def test_a_copy_of_a_system_file_includes_other_files_sections_of_the_same_name(tmp_path, name):
    (path := tmp_path / name).write_bytes((SYMBOLS / "es").read_bytes())
    assert load_layout(f"{path}(olpcm)").chars == load_layout("xkb:es(olpcm)").chars


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    (path := tmp_path / "mine").write_bytes('xkb_symbols "a" { // من\r\ninclude "ir" };\r\n'.encode(encoding))
    assert load_layout(path).chars == load_layout("xkb:ir").chars


def test_a_bare_file_names_its_other_sections(kbopt):
    Path("two.xkb").write_text(OWN.replace("NAME", "two"))
    assert "It also has other; give FILE(SECTION)" in kbopt("export", "two.xkb", "--format", "kmn").err
    assert kbopt("export", "two.xkb(other)", "--format", "kmn").err == ""
    assert "no XKB section 'old'; give one of PART, main, other" in kbopt("export", "two.xkb(old)").error
    assert "three.xkb(other): no such file" in kbopt("export", "three.xkb(other)").error


def test_includes_that_go_in_a_circle_are_refused(tmp_path):
    (path := tmp_path / "mine").write_text('xkb_symbols "a" {include "mine(b)"}; xkb_symbols "b" {include "mine"};')
    with pytest.raises(InputError, match="circle, a > b > a"):
        load_layout(path)


@pytest.mark.parametrize("file", ["ir", "two_sections.xkb(swapped)"])
def test_reported_files_get_their_ratio(kbopt, shared, file):
    source = str(shared / "reported-2" / "layouts" / file)
    assert kbopt("compare", source, "--json").json["layouts"][source]["ratio"] == pytest.approx(1.00897, abs=5e-6)


def test_dead_keys_are_passed_over_with_a_notice(kbopt):
    layout = load_layout("xkb:af")
    assert layout.dead_keys == (("TLDE", Level.ALTGR),)
    assert not layout.get("TLDE", Level.ALTGR)
    assert "letters that they make: AltGr+`" in kbopt("compare", "xkb:af").err


@pytest.mark.parametrize("source", ["xkb:nowhere", "xkb:ir(none)", 'xkb:ir"};', "xkb:../ir", "xkb:"])
def test_a_name_that_the_system_lacks_is_refused(source, capfd):
    with pytest.raises(InputError, match="give xkb:NAME"):
        load_layout(source)
    assert capfd.readouterr().err == ""


def test_a_broken_symbols_file_is_refused(tmp_path):
    (path := tmp_path / "mine").write_text('xkb_symbols "basic" { key <AC01> { [ a ; };')
    with pytest.raises(InputError, match="cannot compile"):
        load_layout(path)
