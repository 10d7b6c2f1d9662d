"""Layouts as three lines of text."""

from pathlib import Path

import pytest

from kbopt import compare, load_layout
from kbopt.export import export
from kbopt.keyboard.layout import Level, Place
from tests.support import require

TENS = "ض ص ث ق ف غ ع ه خ ح\nش س ی ب ل ا ت ن م ک\nظ ط ز ر ذ د پ و . /\n"
STANDARD = load_layout("standard")


def read(text, folder, encoding="utf-8"):
    (folder / "mine.txt").write_bytes(text.encode(encoding))
    return load_layout(folder / "mine.txt")


@pytest.mark.parametrize(
    ("name", "model"), [("kbopt-full", "full"), ("kbopt-classic", "classic"), ("phone-stock", "phone")]
)
def test_a_results_rows_give_the_result_again(name, model, tmp_path):
    (path := tmp_path / "rows.txt").write_bytes(content := export(name, "rows").content)
    assert all(key.startswith("\u200e") for key in content.decode().split())
    again, layout = load_layout(path, model), load_layout(name)
    assert (again.chars, again.long_presses) == (layout.chars, layout.long_presses)


def test_the_board_that_was_read_is_drawn(kbopt):
    assert kbopt("export", "kbopt-full", "--format", "rows").status == 0
    outcome = kbopt("compare", "kbopt-full.txt", "--json")
    assert round(outcome.json["layouts"]["kbopt-full.txt"]["ratio"], 4) == 0.7475
    top = next(line for line in outcome.err.splitlines() if "│" in line)
    assert top.split("│")[1].strip(" \u200e") == load_layout("kbopt-full").get("AD01") and "mirrored" in outcome.err
    for command in (
        ["optimize", "--max-moves=0", "--no-report", "--from"],
        ["compare", "bita", "--standard"],
        ["export"],
    ):
        assert "was read as" in kbopt(*command, "kbopt-full.txt").err


def test_the_keys_beyond_rows_of_ten_are_the_standards(tmp_path):
    layout = read(TENS, tmp_path)
    assert [layout.get(key) for key in ("AD11", "AD12", "AC11", "AE01")] == [*"جچگ۱"]
    assert set(layout.chars.values()) == set(STANDARD.chars.values())


def test_a_letter_that_loses_its_key_takes_the_one_that_is_freed(tmp_path):
    layout = read(TENS.replace("ض", "گ").replace("/", "~"), tmp_path)
    assert (layout.get("AD01"), layout.get("AC11"), Place("AB10", Level.PLAIN) in layout.chars) == ("گ", "ض", False)
    assert set(layout.chars.values()) == set(STANDARD.chars.values())
    assert compare(layout).layouts["mine"].ratio > 0


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TENS.replace("\n", "\r\n"), "utf-16"),
        (TENS.replace(" ", "\t").replace("\n", "\n\n"), "utf-8-sig"),
        (TENS.replace(" ", ""), "utf-8"),
        (TENS.replace("ی", "ي").replace("ک", "ك").replace("ه", "هـ").replace(" ", "\u200f\u00a0 "), "utf-8"),
    ],
)
def test_rows_as_people_save_and_type_them(text, encoding, tmp_path):
    assert read(text, tmp_path, encoding) == read(TENS, tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TENS.replace("م ک", "م ک گ چ"), "line 2: 12 keys"),
        (TENS.replace("/", "ص"), "line 3: ص (U+0635) is given twice, first in line 1"),
        (TENS.replace("س ی", "سی"), "line 2: سی is no single key"),
        ("سلام\n" * 5, "--corpus"),
    ],
)
def test_a_fault_names_its_line(kbopt, text, cause):
    Path("mine.txt").write_text(text, "utf-8")
    assert cause in kbopt("compare", "mine.txt").error


def test_rows_of_another_language_need_its_standard(kbopt):
    Path("mine.txt").write_text("q w f p g j l u y ;\na r s t d h n e i o\nz x c v b k m , . /\n", "utf-8")
    assert "give --standard" in kbopt("compare", "mine.txt").error
    assert "give --standard" in kbopt("export", "mine.txt", "--format", "klc").error
    require(Path("/usr/share/X11/xkb/symbols/us").exists(), "XKB's layouts")
    assert kbopt("export", "mine.txt", "--standard", "xkb:us", "--out", "mine.klc").status == 0
    assert load_layout("mine.klc").keys["AD03"][:2] == ["f", "F"]


def test_a_phones_rows_are_drawn_on_the_models_own_screen(kbopt):
    kbopt("copy", "phone")
    board = Path("my-phone-keyboard.toml")
    board.write_text(board.read_text("utf-8").replace("backspace = 0.15", "backspace = 0.0"), "utf-8")
    Path("mine.txt").write_bytes(export("phone-stock", "rows").content)
    for model, has_backspace in (("phone", True), ("my-phone.toml", False)):
        assert (
            "⌫" in kbopt("export", "mine.txt", "--format", "futo", "--model", model, "--force").err
        ) == has_backspace
