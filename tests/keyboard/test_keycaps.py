"""The rules by which a result is a whole keyboard, on random placements of real keycaps."""

import random

import pytest

from kbopt import InputError, load_corpus, load_layout, load_model, optimize
from kbopt.keyboard.keycaps import Keycap, left_to_layers
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.optimizer.constraints import make_constraints
from kbopt.optimizer.task import make_task
from tests.support import SAMPLE, evaluator_of, score

STANDARD, GENERAL = load_layout("standard"), load_corpus().counts
EVERYDAY = ".،؟!:؛«»\u064b"
ARABIC_FORMS = "يكة"


def placements(model, start=None, count=25):
    task = make_task(evaluator_of(GENERAL, model), make_constraints(model, start))
    for seed in range(count):
        places = random.Random(seed).sample(range(len(task.keys)), len(task.keys))
        yield task.keycaps, *task.layout(places, "test")


def where(layout, char):
    return [place for place, typed in layout.chars.items() if typed == char]


def assert_whole(layout, relocations, start, keyboard, keycaps):
    on_keycaps = {char for keycap in keycaps for char in keycap}
    assert set(layout.chars.values()) == set(start.chars.values())
    assert layout.get("SPCE", Level.SHIFT) == start.get("SPCE", Level.SHIFT)
    went = {each.old: each.new for each in relocations}
    for place, char in start.chars.items():
        assert char in on_keycaps or layout.chars[went.get(place, place)] == char
    for char, _, new in relocations:
        assert not char.isdigit()
        if char in EVERYDAY:
            assert new.level in (Level.PLAIN, Level.SHIFT) and keyboard.keys[new.key].row != "number"
    for pair in ("«»", "[]", "{}", "<>", "()"):
        if any(each.char in pair for each in relocations) and not on_keycaps.intersection(pair):
            left, right = sorted((where(start, half)[0] for half in pair), key=lambda place: place.key)
            if (left.level, left.key[:2], int(left.key[2:]) + 1) == (right.level, right.key[:2], int(right.key[2:])):
                new_left, new_right = went.get(left, left), went.get(right, right)
                a, b = keyboard.keys[new_left.key], keyboard.keys[new_right.key]
                assert (new_left.level, a.row, b.x - a.x) == (new_right.level, b.row, 1)
    if any(char in "/ؤإأ" and "altgr" in new.level for char, _, new in relocations):
        assert all(place.level is not Level.SHIFT for char in ARABIC_FORMS for place in where(layout, char))


@pytest.mark.parametrize("board", ["staggered", "iso", "split"])
@pytest.mark.parametrize("start", [None, "standard", "bita"])
@pytest.mark.parametrize("name", ["full", "classic"])
def test_any_placement_gives_a_whole_keyboard(name, start, board):
    model = load_model(name, board)
    for keycaps, layout, relocations in placements(model, start):
        assert_whole(layout, relocations, load_layout(start or "standard"), model.keyboard, keycaps)
        assert not set(left_to_layers(layout, model.keyboard)) & {*EVERYDAY, *model.counted}


@pytest.mark.parametrize("seed", range(6))
def test_results_of_random_texts_pins_and_weights_keep_the_rules(tmp_path, seed):
    rng, model = random.Random(seed), load_model(("full", "classic")[seed % 2])
    model = model.model_copy(update={"weights": {term: rng.uniform(0.2, 3) for term in model.weights}})
    (tmp_path / "text.txt").write_text(" ".join(rng.sample(SAMPLE.read_text("utf-8").split(), 60)), "utf-8")
    pins = dict(zip(rng.sample(model.keyboard.movable, 8), rng.sample("ازهیمنرد", 8), strict=True))
    result = optimize(tmp_path / "text.txt", model, pins=pins, search="ga", generations=5, seed=seed)
    assert_whole(result.layout, result.relocations, STANDARD, model.keyboard, model.keycaps)


def test_only_what_a_keycap_displaces_moves_when_there_is_room():
    model = load_model("full")
    for _, layout, relocations in placements(model, count=200):
        riders = {place for place, char in layout.chars.items() if char in "آژءئ"}
        displaced = {STANDARD.chars[place] for place in riders} - set("آژءئ") | {"/"}
        if not displaced & set("«»[]{}<>"):
            assert {each.char for each in relocations} == displaced


@pytest.mark.parametrize("name", ["standard", "bita", "windows-legacy", "macos-legacy"])
def test_a_layouts_own_keycaps_go_back_without_a_change(name):
    model = load_model("classic")
    task = make_task(evaluator_of(GENERAL, model), make_constraints(model, name))
    assert task.layout(range(33), name) == (load_layout(name), ())


def test_the_standards_own_keycaps():
    model = load_model("classic")
    keycaps = model.keycaps_of(STANDARD)
    assert {keycap for keycap in keycaps if keycap.shift} == {Keycap("ز", "ژ"), Keycap("پ", "ء"), Keycap("ا", "آ")}


def test_a_second_half_space_bars_no_keycap():
    model = load_model("full")
    assert not make_task(evaluator_of(GENERAL, model), make_constraints(model)).limits


def test_no_duplicate_makes_the_recommended_layout_dearer():
    layout, model = load_layout("kbopt-full"), load_model()
    duplicates = [place for place, char in layout.chars.items() if len(where(layout, char)) > 1]
    assert duplicates
    for gone in duplicates:
        without = Layout("less", {place: char for place, char in layout.chars.items() if place != gone})
        assert score(without, GENERAL, model)["total"] >= score(layout, GENERAL, model)["total"]


def test_a_pin_brings_any_character_to_a_plain_place():
    result = optimize(from_layout="standard", max_moves=3, pins={"/": "،", "\\": "؟"})
    comma, question = Place("AE07", Level.SHIFT), Place("AB10", Level.SHIFT)
    assert [result.layout.get(key) for key in ("AB10", "BKSL")] == ["،", "؟"]
    assert [result.layout.chars[place] for place in (comma, question)] == ["/", "\\"]
    assert (result.proven_optimal, len(result.moves)) == (True, 2)
    assert {each.char for each in result.relocations} >= set("،/؟\\")


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ({"a": "،"}, "would push ش .* off the plain level"),
        ({".": "،"}, r"would push \. .* off the plain level"),
        ({"/": "é"}, "does not type é"),
        ({"/": "،", "\\": "،"}, "pinned to two keys"),
    ],
)
def test_a_pin_that_cannot_be_met_that_way_is_refused(pins, cause):
    with pytest.raises(InputError, match=cause):
        optimize(from_layout="standard", pins=pins)
