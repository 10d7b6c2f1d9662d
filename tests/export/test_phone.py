"""HeliBoard and FUTO Keyboard do not run here. Their files are read by the rules of their own parsers instead."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from kbopt import InputError, load_layout, save_layout
from kbopt.export import Format, export, formats_for
from kbopt.export.names import title
from kbopt.keyboard.rows import plain_rows
from tests.export.layouts import AWKWARD_NAMES, PHONES, layout_for, phone_with

APPS = ["heliboard", "futo"]
STOCK = load_layout("phone-stock")
# What HeliBoard adds to these keys for Persian, as it spells them. It drops a long press only if it is the same string.
ADDED = {"ه": ["\ufeeb|ه\u200d", "ه\u0654", "ة"], "ی": ["ئ", "ي", "\ufbe8|ى"], "ا": [*"ٱءآأإ"], "ت": ["ة"]}


def typed(spec):
    """Neither app may find a command, a marker or an escape in it."""
    assert not re.fullmatch(r"%|[a-z_]{2,}|\$.+|!\w+[!/].*|.*\|(0x|!code/).*|.*\\.+|.+\\|[][(){}<>«»﴾﴿]", spec)
    cap, _, text = spec.rpartition("|") if len(spec) > 1 else ("", "", spec)
    assert len((cap or text).encode("utf-16-le")) <= 20
    return text


def rows_in(layout, app):
    text = export(layout, app).content.decode()
    if app == "heliboard":
        return [[line.split() for line in row.splitlines()] for row in re.split(r"\n\s*\n", text)]
    rows = [row["letters"] for row in yaml.safe_load(text)["rows"]]
    assert rows[-1].pop() == "$delete"
    return rows


def offered(layout):
    return [[[char, *layout.long_presses.get(char, ())] for char in row] for row in plain_rows(layout)]


@pytest.mark.parametrize("app", APPS)
@pytest.mark.parametrize("case", PHONES)
def test_each_key_types_its_text_and_offers_its_long_presses(case, app):
    layout = layout_for(case)
    expected = [[key + ["ه\u200d"] * (app == "futo" and key[0] == "ه") for key in row] for row in offered(layout)]
    assert [[[*map(typed, key)] for key in row] for row in rows_in(layout, app)] == expected


@pytest.mark.parametrize("case", PHONES)
def test_a_heliboard_file_reads_back_as_the_same_layout(case, tmp_path):
    layout = layout_for(case)
    (tmp_path / "back.txt").write_bytes(export(layout, "heliboard").content)
    back = load_layout(tmp_path / "back.txt", "phone")
    assert (back.chars, back.long_presses) == (layout.chars, layout.long_presses)


def test_heliboard_shows_no_long_press_twice():
    for char, *held in (key for row in rows_in(STOCK, "heliboard") for key in row):
        texts = [*map(typed, {*held, *ADDED.get(char, ())})]
        assert len(texts) == len(set(texts))


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "no", "1", "- a: [b"])
def test_futo_has_the_half_space_key_and_any_name_as_text(name):
    layout = replace(STOCK, name=name)
    fields = yaml.safe_load(export(layout, "futo").content)
    assert len(fields.pop("rows")) == 3
    assert fields == {"name": title(layout), "languages": "fa", "useZWNJKey": True, "minimumFunctionalKeyWidth": 0.15}


def test_futo_leaves_a_gap_for_an_empty_key():
    assert rows_in(phone_with(AD02=[""]), "futo")[0][:3] == [["ض"], "$gap", ["ث"]]


@pytest.mark.parametrize(
    ("keys", "apps", "cause"),
    [
        *(
            ({"AD01": ["ض", text]}, APPS, "for text")
            for text in ("a b", "a|b", "a\\", "$delete", "$$$", "0x41", "!icon/go_key", "!hasLabels!")
        ),
        ({"STOP": ["ڤ"]}, APPS, "cannot change STOP"),
        ({"STOP": [".", "ڤ"]}, APPS, "cannot change STOP"),
        ({"AD02": [""]}, ["heliboard"], "no empty keys"),
        ({"AD01": ["ض", *"abcdefghijklmnopqrstu"]}, ["heliboard"], "at most 20"),
        ({f"AB{number:02}": [""] for number in range(3, 11)}, ["heliboard"], "two keys"),
    ],
)
def test_what_an_app_would_get_wrong_is_refused_and_keyman_takes_it(keys, apps, cause):
    for app in apps:
        with pytest.raises(InputError, match=f"{cause}.*`format` kmp"):
            export(phone_with(**keys), app)
    assert export(phone_with(**keys), "kmp").omissions == ()


def test_each_format_has_its_own_file_and_says_that_no_phone_was_tried(kbopt):
    for format in formats_for(STOCK):
        outcome = kbopt("export", "phone-stock", "--format", format)
        assert (outcome.status, outcome.err) == (0, "")
        assert ("never tried on a phone" in outcome.out) == (format != "rows")
    assert len([*Path().iterdir()]) == 5


def test_the_wrong_device_gets_the_remedy_and_no_file(kbopt):
    unsuited = (["export", "--format", format] for format in Format if format not in formats_for(STOCK))
    for command in (["export"], ["export", "--out", "a.zip"], ["export", "--out", "a.xkb"], ["install"], *unsuited):
        assert re.search("heliboard or futo.* kmp", kbopt(*command, "phone-stock").error)
    assert "keyboard app" in kbopt("uninstall", "phone-stock").error
    for app in APPS:
        assert (
            "give kmp, or export a layout that was made with --model phone"
            in kbopt("export", "bita", "--format", app).error
        )
    assert not any(Path().iterdir())


@pytest.mark.parametrize(
    ("layout", "out", "format"),
    [
        ("phone-stock", "a.txt", "heliboard"),
        ("phone-stock", "a.yaml", "futo"),
        ("phone-stock", "a.kmp", "kmp"),
        ("bita", "a.txt", "rows"),
    ],
)
def test_the_suffix_chooses_a_format_for_the_device(kbopt, layout, out, format):
    assert kbopt("export", layout, "--out", out).status == 0
    assert Path(out).read_bytes() == export(layout, format).content


@pytest.mark.parametrize(
    ("format", "model"),
    [("heliboard", []), ("futo", []), ("kmp", ["--model", "phone"]), ("rows", ["--model", "phone"])],
)
def test_rows_are_read_as_a_phones(kbopt, format, model):
    assert kbopt("export", "phone-stock", "--format", "rows", "--out", "phone-stock.txt").status == 0
    assert kbopt("export", "phone-stock.txt", "--format", format, "--out", "new", *model).status == 0
    assert Path("new").read_bytes() == export(STOCK, format).content


def test_a_result_brings_its_own_screen(kbopt):
    assert kbopt("copy", "phone", "--out", "own.toml").status == 0
    [board] = [path for path in Path().rglob("*.toml") if "[screen]" in path.read_text("utf-8")]
    [model] = [path for path in Path().rglob("*.toml") if "[weights]" in path.read_text("utf-8")]
    board.write_text(board.read_text("utf-8").replace("backspace = 0.15", "backspace = 0.2"), "utf-8")
    assert kbopt("optimize", "--model", str(model), "--max-moves", "2", "--no-report", "--out", "mine").status == 0
    assert kbopt("export", "mine", "--out", "a.yaml").status == 0
    assert yaml.safe_load(Path("a.yaml").read_bytes())["minimumFunctionalKeyWidth"] == 0.2


def test_a_key_that_the_screen_lacks_is_refused(kbopt):
    save_layout(phone_with(THUMB1=["ڤ"]), "own.toml")
    assert "no key THUMB1; give the --model" in kbopt("export", "own.toml", "--format", "kmp").error
