import random
from collections import Counter

import pytest

from kbopt import load_layout, load_model
from kbopt.files import builtin_names
from kbopt.keyboard.keycaps import Keycap, clear_for_keycaps, lift_own_keycaps, own_keycaps
from kbopt.keyboard.layout import Level, Place

STANDARD = load_layout("standard")


def shuffled(keycaps, keys, seed):
    return dict(zip(keys, random.Random(seed).sample(keycaps, len(keycaps)), strict=True))


@pytest.mark.parametrize("model", [load_model(name) for name in builtin_names("model")], ids=lambda model: model.name)
def test_whatever_the_standard_types_the_result_types(model):
    keys = model.keyboard.movable
    frame = clear_for_keycaps(STANDARD, keys, model.keycaps, ())
    moving = {char for keycap in model.keycaps for char in keycap}
    for seed in range(200):
        placement = shuffled(model.keycaps, keys, seed)
        layout, relocations = frame.assemble(placement, "test")
        assert Counter(layout.chars.values()) == Counter(STANDARD.chars.values())
        assert all(layout.chars[place] == c for key, cap in placement.items() for place, c in cap.on(key).items())
        assert layout.get("SPCE", Level.SHIFT) == "\u200c"
        went = {moved.old: moved.new for moved in relocations}
        assert all(new.level is Level.SHIFT for new in went.values())
        for place, char in STANDARD.chars.items():
            assert char in moving or layout.chars[went.get(place, place)] == char


def test_the_full_stop_takes_shift_on_its_own_key():
    model = load_model("classic")
    frame = clear_for_keycaps(STANDARD, model.keyboard.movable, model.keycaps, ())
    layout, relocations = frame.assemble(dict(zip(model.keyboard.movable, model.keycaps, strict=True)), "test")
    assert layout.get("AB10", Level.SHIFT) == "؟"
    assert {moved.char for moved in relocations} >= {".", "<", "/"}
    placement = shuffled(model.keycaps, model.keyboard.movable, 0)
    assert not placement["AB09"].shift
    assert frame.assemble(placement, "test")[0].chars[Place("AB09", Level.SHIFT)] == "."


@pytest.mark.parametrize("name", builtin_names("layout"))
def test_a_layouts_own_keycaps_go_back_without_a_change_and_move_without_a_loss(name):
    model, layout = load_model("classic"), load_layout(name)
    keys = model.keyboard.movable
    keycaps = own_keycaps(layout, keys, model.alphabet, model.folds)
    placement = dict(zip(keys, keycaps, strict=True))
    frame = lift_own_keycaps(layout, placement)
    assert frame.assemble(placement, layout.name) == (layout, ())
    for seed in range(50):
        moved, _ = frame.assemble(shuffled(keycaps, keys, seed), "test")
        assert Counter(moved.chars.values()) == Counter(layout.chars.values())


def test_the_standards_own_keycaps_under_classic():
    model = load_model("classic")
    keycaps = own_keycaps(STANDARD, model.keyboard.movable, model.alphabet, model.folds)
    assert {keycap for keycap in keycaps if keycap.shift} == {Keycap("ز", "ژ"), Keycap("پ", "ء"), Keycap("ا", "آ")}
