"""Other languages, each through the system's own layout for it."""

import ctypes.util
import math
import unicodedata
from pathlib import Path

import pytest
from pypdf import PdfReader

from kbopt import compare, load_layout, load_model, load_result, optimize
from kbopt.keyboard.keycaps import left_to_layers
from kbopt.keyboard.layout import Level
from kbopt.report.facts import script
from tests.support import SAMPLE, require

STANDARDS = {
    "pashto": "xkb:af(ps)",
    "kurdish": "xkb:ir(ku_ara)",
    "urdu": "xkb:pk",
    "arabic": "xkb:ara",
    "dari": "xkb:af",
    "english": "xkb:us",
}
QUICKLY = "--search", "ga", "--generations", 5


@pytest.fixture(autouse=True)
def libxkbcommon():
    require(ctypes.util.find_library("xkbcommon"), "libxkbcommon0 and xkb-data")


def plain_cost(text, layout, model):
    """The full model, press by press, for a text of nothing but symbols and white space."""
    board, stream = model.keyboard.keys, " ".join(text.split())
    ways = {}
    for (key, level), char in layout.chars.items():
        if key in board:
            ways.setdefault(char, []).append((len(level.modifiers), model.key_effort(key), key != "SPCE", key))
    total = 0
    for index, char in enumerate(stream):
        if char == " ":
            continue
        held, effort, _, key = min(ways[char])
        total += effort + 3 * held
        for back in (1, 2):
            if index < back or stream[index - back] == " ":
                continue
            a, b = board[min(ways[stream[index - back]])[3]], board[key]
            if a.hand == b.hand != "neither":
                travel = math.hypot(a.x - b.x, a.y - b.y) * (a.finger == b.finger)
                jump = abs(a.y - b.y) * (a.finger != b.finger)
                stretch = {a.finger, b.finger} == {"index", "middle"} and abs(a.x - b.x) >= 2
                total += 1 + 2 * travel + 1.5 * jump + stretch if back == 1 else 0.4 * travel
    return total / len(stream.replace(" ", ""))


@pytest.mark.parametrize("language", STANDARDS)
def test_from_the_text_to_the_export(kbopt, shared, language):
    standard, model = STANDARDS[language], load_model(standard=STANDARDS[language])
    words = (shared / "languages" / f"{language}.txt").read_text("utf-8").split()[:3000]
    text = " ".join(word for word in words if set(word) <= set(model.counted) and word[0].isalpha())
    Path("text.txt").write_text(text, "utf-8")
    run = kbopt("optimize", "text.txt", "--standard", standard, *QUICKLY, "--out", "r", "--json").json

    layout = load_layout("r")
    assert (layout.language, load_result("r").model) == (model.standard.language, model)
    own = kbopt("compare", "r", "--corpus", "text.txt", "--json").json["layouts"]
    assert own["r"]["cost"]["total"] == pytest.approx(plain_cost(text, layout, model))
    assert own[standard]["cost"]["total"] == pytest.approx(plain_cost(text, model.standard, model))
    assert f"{run['ratio']:.4f}" in PdfReader("r/report.pdf").pages[0].extract_text()
    assert kbopt("export", "r", "--format", "xkb", "--out", "exported").status == 0
    assert set(load_layout("exported").chars.values()) == set(model.standard.chars.values())


def test_a_capital_rides_on_its_letter_and_the_layout_is_proved(shared):
    result = optimize(shared / "languages" / "english.txt", "classic", standard="xkb:us")
    assert result.proven_optimal
    letters = [key for key in result.layout.key_names if result.layout.get(key).isalpha()]
    assert [result.layout.get(key, Level.SHIFT) for key in letters] == [result.layout.get(k).upper() for k in letters]


def test_a_board_with_spare_keys_gives_them_to_the_symbols_of_those_that_it_lacks():
    model = load_model(keyboard="split", standard="xkb:us")
    assert ("-", "_") in model.keycaps
    assert len(model.counted) == len(load_model(standard="xkb:us").counted)


@pytest.mark.parametrize(
    ("standard", "board"),
    [("de", "split"), ("fr", "split"), ("pl", "split"), ("ir(ku_ara)", "split"), ("fr(bepo)", "staggered")],
)
def test_a_crowded_standard_fits_with_no_keycap_moved_and_nothing_lost(tmp_path, standard, board):
    model = load_model(keyboard=board, standard=f"xkb:{standard}")
    (tmp_path / "text.txt").write_text(" ".join([model.alphabet.letters] * 5), "utf-8")
    for max_moves in (None, 0):
        result = optimize(tmp_path / "text.txt", model, max_moves=max_moves, search="ga", generations=1)
        assert set(result.layout.chars.values()) == set(model.standard.chars.values())
        assert not left_to_layers(result.layout, model.keyboard).keys() & set(model.counted)
        assert all(result.layout.chars[new] == char for char, _, new in result.relocations)


def test_punctuation_of_missing_keys_leaves_the_home_keys_to_the_keycaps(tmp_path):
    model = load_model(keyboard="split", standard="xkb:ara")
    (tmp_path / "text.txt").write_text("هذا نص عربي قصير. " * 20, "utf-8")
    result = optimize(tmp_path / "text.txt", model, search="ga", generations=1)
    taken = {new.key for char, _, new in result.relocations if char in model.counted and new.level is Level.SHIFT}
    assert taken and not taken & set(model.keyboard.home)


def test_latin_capitals_on_a_layout_of_another_script_do_not_make_english_its_own(kbopt):
    Path("text.txt").write_text("שלום עולם, זה טקסט עם a few English words בתוכו. " * 20, "utf-8")
    assert kbopt("compare", "--standard", "xkb:il", "--corpus", "text.txt").status == 0
    assert not any(map(str.isascii, load_model(standard="xkb:il").alphabet.letters))


def test_the_report_explains_the_half_space_only_where_a_key_has_it(kbopt):
    Path("text.txt").write_text("Some plain words. " * 20, "utf-8")
    kbopt("report", "xkb:us", "--standard", "xkb:us", "--corpus", "text.txt", "--out", "us.pdf")
    assert "ZWNJ" not in PdfReader("us.pdf").pages[0].extract_text()


@pytest.mark.parametrize(("standard", "expected"), [("ir(ku_ara)", True), ("il", True), ("us", False), ("ru", False)])
def test_latin_letters_on_altgr_do_not_turn_the_direction_of_writing(standard, expected):
    assert script(load_model(standard=f"xkb:{standard}"))["right_to_left"] == expected


def test_naming_the_standard_changes_nothing():
    assert load_model(standard="standard") == load_model()


def test_another_persian_standard_is_the_baseline():
    usual, other = (compare("standard", "bita", standard=name).layouts for name in (None, "bita"))
    assert list(other) == ["bita", "standard"]
    assert other["standard"].ratio == pytest.approx(1 / usual["bita"].ratio)


def test_counts_of_another_alphabet_are_refused(kbopt, shared):
    assert "--standard" in kbopt("optimize", shared / "languages" / "pashto.txt").error
    assert "general" in kbopt("optimize", "--standard", "xkb:us").error
    assert kbopt("corpus", SAMPLE, "--out", "persian.json").status == 0
    assert "persian.json" in kbopt("compare", "--corpus", "persian.json", "--standard", "xkb:pk").error


@pytest.mark.parametrize(("standard", "word"), [("xkb:in", "नमस्ते दुनिया"), ("xkb:th", "สวัสดี")])
def test_vowels_that_are_combining_marks_are_presses(tmp_path, standard, word):
    model, text = load_model(standard=standard), " ".join([word] * 20)
    (tmp_path / "text.txt").write_text(text, "utf-8")
    cost = compare(corpus=tmp_path / "text.txt", model=model).layouts[standard].cost
    assert cost["total"] == pytest.approx(plain_cost(text, model.standard, model))


@pytest.mark.parametrize("start", [None, "xkb:us"])
def test_a_shift_character_stays_with_its_keycap(start, tmp_path):
    (text := tmp_path / "text.txt").write_text("The quick, brown fox. It jumps; over a lazy dog's back. " * 40)
    us = load_layout("xkb:us")
    result = optimize(text, standard=us, from_layout=start, search="ga", generations=5)
    pairs = [{tuple(chars[:2]) for chars in layout.keys.values()} for layout in (us, result.layout)]
    assert result.changed_keys(us) and pairs[0] == pairs[1]


SPANISH = "El perro de mi hermana duerme en la habitación grande, y por las tardes corre por el parque. " * 20
GERMAN = "Der alte Mann wohnt seit vielen Jahren in einem kleinen Haus hinter der Brücke am Fluss. " * 20


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_text_that_needs_dead_keys_is_refused_and_a_foreign_name_is_not(kbopt, form):
    Path("es.txt").write_text(unicodedata.normalize(form, SPANISH), "utf-8")
    Path("de.txt").write_text(unicodedata.normalize(form, GERMAN + "Er heißt José García."), "utf-8")
    options = "--keyboard", "iso", "--no-report", *QUICKLY
    outcome = kbopt("optimize", "es.txt", "--standard", "xkb:es", *options)
    notice, error = outcome.err.splitlines()
    assert outcome.status == 2 and "passed over" in notice
    assert "dead keys" in error and ("ó" if form == "NFC" else "\u0301") in error
    assert kbopt("optimize", "de.txt", "--standard", "xkb:de", *options).status == 0
