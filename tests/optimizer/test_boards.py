"""Keyboards other than the ordinary one."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from kbopt import InputError, compare, load_layout, load_model, optimize
from kbopt.files import DATA
from kbopt.keyboard.layout import Level
from tests.support import edited

STANDARD = load_layout("standard")
QUICKLY = "--model", "classic", "--search", "ga", "--generations", 30


@pytest.mark.parametrize("board", ["iso", "split"])
def test_from_the_text_to_the_export(kbopt, board):
    printed = kbopt("optimize", "--keyboard", board, *QUICKLY, "--pin", "lsgt=ز", "--out", "r").out
    layout, report = load_layout("r"), PdfReader("r/report.pdf").pages[0].extract_text()
    assert layout.get("LSGT") == "ز"
    assert set(layout.chars.values()) == set(STANDARD.chars.values())
    for says in ("scored on staggered" in printed, "own layers" in printed, "staggered keyboard" in report):
        assert says == (board == "split")
    assert kbopt("export", "r", "--format", "xkb", "--out", "exported").status == 0
    assert "<LSGT>" in Path("exported").read_text("utf-8")


def test_the_baseline_of_a_board_that_lacks_keys_is_the_standard_on_an_ordinary_one():
    usual, split = (
        compare("kbopt-full-8", model=load_model(keyboard=board)).fields() for board in ("staggered", "split")
    )
    assert split == usual


def test_a_movable_thumb_key_takes_a_common_letter(tmp_path):
    board = edited("keyboard", "split", tmp_path, ("movable = [\n", 'movable = [\n"RALT",'), *[("RALT", "THUMB1")] * 3)
    result = optimize("news", load_model("classic", board))
    assert result.proven_optimal
    assert result.layout.get("THUMB1") in "ایردنهوم"


def test_thirty_keys_need_a_model_of_thirty_keycaps(tmp_path):
    text = (DATA / "keyboards" / "ortholinear.toml").read_text("utf-8")
    text = re.sub(r'^(AE..|TLDE|BKSL|AD1[12]|AC11) = .*\n| "(AD1[12]|AC11)",', "", text, flags=re.MULTILINE)
    (board := tmp_path / "thirty.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=r"33 keycaps for the 30 movable keys .* name fewer"):
        load_model("full", board)
    riders = [(f'"{a}" }},\n    {{ plain = "{b}"', f'"{a}", shift = "{b}"') for a, b in ("تث", "صض", "طظ")]
    result = optimize("news", load_model(edited("model", "full", tmp_path, *riders), board), search="ga", generations=5)
    on_board = {char for place, char in result.layout.chars.items() if place.key in result.model.keyboard.keys}
    assert len(result.model.keyboard.keys) == 31
    assert on_board >= {*result.model.counted, *"؟!:؛«»"}


def test_the_layers_are_listed_level_by_level(kbopt):
    printed = kbopt("optimize", "--keyboard", "split", *QUICKLY, "--no-report").out.replace("\u200e", "")
    assert re.search(r"Plain +۱ ۲ ۳ .*\n +Shift +٬ .*\n +AltGr +` .*\n +AltGr\+Shift +1 2 3", printed)


@pytest.mark.parametrize("start", ["standard", "windows-legacy"])
def test_a_symbol_of_a_missing_key_pushes_no_keycap_off_its_own(start):
    result = optimize(model=load_model(keyboard="split"), from_layout=start, max_moves=0)
    assert (result.moves, result.layout.get("AC06", Level.SHIFT)) == ((), "آ")


def test_a_best_layout_that_costs_nothing_is_refused(tmp_path):
    model = edited("model", "classic", tmp_path, ("hand = 0.6", "hand = -5.5"))
    with pytest.raises(InputError, match=r"costs -.*both costs are above zero"):
        optimize("news", model, search="ga", generations=30)


def test_a_pin_may_fetch_a_character_from_a_key_that_the_board_lacks():
    result = optimize("news", load_model(keyboard="split"), max_moves=1, pins={"/": "،"})
    assert result.layout.get("AB10") == "،"
    assert set(result.layout.chars.values()) == set(STANDARD.chars.values())
