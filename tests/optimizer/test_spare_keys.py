"""Boards with more movable keys than keycaps, and with keys under the thumbs."""

import pytest

from kbopt import compare, load_model, optimize
from tests.optimizer.cross_check import check
from tests.support import edited


@pytest.fixture
def thumbs(tmp_path):
    return load_model(keyboard=edited("keyboard", "split", tmp_path, ('"AD12",\n]', '"AD12", "MUHE", "HENK",\n]')))


def test_optimize_agrees_with_enumerating_real_layouts():
    assert sum(map(check, range(36))) >= 18


def test_moving_a_keycap_to_a_spare_key_is_one_move(thumbs):
    result = optimize("news", thumbs, max_moves=1)
    assert (result.proven_optimal, len(result.moves), result.moves[0].new in ("MUHE", "HENK")) == (True, 1, True)
    assert result.ratio <= 0.92905


def test_a_pin_to_a_spare_key_is_one_move():
    result = optimize("news", keyboard="iso", max_moves=1, pins={"LSGT": "ک"})
    assert result.moves == (("ک", "AC10", "LSGT"),)


def test_the_reported_layout_of_one_move(shared):
    folder = shared / "reported-2" / "layouts"
    model = load_model(keyboard=folder / "thumb.toml")
    _, moved = compare(folder / "one-move.toml", corpus="news", model=model).layouts.values()
    assert round(moved.ratio, 4) == 0.9290


def test_a_thumb_incurs_no_jump_scissor_or_stretch(thumbs, tmp_path):
    layout = optimize("news", thumbs, max_moves=1, pins={"MUHE": "ا"}).layout
    (text := tmp_path / "text.txt").write_text("صا اص قا اق سا اب " * 30, "utf-8")
    typed = compare(layout, corpus=text, model=thumbs).layouts[layout.name]
    assert (typed.cost["jump"], typed.cost["stretch"], typed.metrics["scissors"]) == (0, 0, 0)
    assert (typed.metrics["thumbs"], typed.metrics["same_hand_bigrams"]) == (0.5, 1)
