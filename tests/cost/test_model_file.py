import pytest

from kbopt import InputError, compare, load_model
from tests.support import corpus_of, edited


def test_the_builtin_alphabets():
    assert [len(load_model(name).counted) for name in ("classic", "full")] == [33, 38]


def test_a_weaker_finger_and_an_effort_set_outright(tmp_path):
    model = load_model(edited("model", "full", tmp_path, ("little = 1.6", "little = 2"), ("# AD12", "AD12")))
    assert [model.key_effort(key) for key in ("AC01", "AC11", "AD12", "AC02")] == [2.0, 4.0, 6.0, 1.3]
    assert model.name == "my-model.toml"


def test_a_model_counts_a_mark_from_the_same_counts(tmp_path):
    model = edited("model", "classic", tmp_path, ("fixed = []", 'fixed = ["؟"]'))
    cost = compare(corpus=corpus_of("ب؟", tmp_path), model=model).layouts["standard"].cost
    assert cost["ergonomic"] == pytest.approx((1.0 + 3.9 + 3.0) / 2)


def test_a_model_finds_its_keyboard_beside_it(tmp_path):
    edited("keyboard", "ortholinear", tmp_path, ("AD01 = { x = 0, y = 0", "AD01 = { x = 0, y = -1"))
    model = load_model(edited("model", "full", tmp_path, ('keyboard = "staggered"', 'keyboard = "my-keyboard.toml"')))
    assert [model.key_effort(key) for key in ("AD01", "AD04", "AB04")] == [4.8, 2.0, 2.5]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("jump =", "jmup =", r"weights\.jmup: no such term"),
        ("modifier =", "modifer =", r"effort\.modifer: unknown field"),
        ("little = 1.6", "", r"effort\.strength\.little: missing"),
        ("hand = 1.0", "hand = nan", r"weights\.hand: .*finite"),
        ("ring = 1.3", "ring = inf", r"effort\.strength\.ring: .*finite"),
        ("hand = 1.0", "hand = true", r"weights\.hand: .*number"),
        ("hand = 1.0", "hand = 1,5", r"line \d+: a number with a comma"),
        ('plain = "پ"', 'plain = "ب"', r"symbols: ب \(U\+0628\) is repeated"),
        ('plain = "پ"', 'plain = "p"', r"symbols\.keycaps\.3\.plain: p \(U\+0070\) is not counted"),
        (', shift = "ژ"', '}, { plain = "ژ"', r"symbols\.keycaps: 34 keycaps for the 33 movable keys"),
        ("folds = []", 'folds = [{ char = "آ", counts_as = "؟" }]', r"folds: ؟ \(U\+061F\) is not one of the symbols"),
        ("# AD12", "AD13", r"effort\.keys\.AD13: no such key"),
    ],
)
def test_a_fault_in_a_model_names_its_place(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=f"my-model.toml: .*{cause}"):
        load_model(edited("model", "full", tmp_path, (old, new)))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\nAB03 =", "\n# AB03 =", r"keys\.AB03: missing"),
        ('"AD02",', '"SPCE",', "movable: .*SPCE must stay"),
        ('"AD02",', '"AD01",', "movable: AD01 is listed twice"),
        ('home = ["AC01", ', "home = [", "the left little finger, which presses TLDE, has 0 home keys"),
        ('finger = "ring"', 'finger = "pinky"', r"keys\.AE02\.finger: .*'little'"),
        ("x = -1.5", "x = nan", r"keys\.TLDE\.x: .*finite"),
    ],
)
def test_a_fault_in_a_keyboard_names_its_place(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=f"my-keyboard.toml: .*{cause}"):
        load_model("full", edited("keyboard", "staggered", tmp_path, (old, new)))


def test_a_model_under_which_the_standard_costs_nothing_is_refused(tmp_path):
    with pytest.raises(InputError, match="no ratio"):
        compare(model=edited("model", "classic", tmp_path, ("ergonomic = 1.0", "ergonomic = -1.0")))
