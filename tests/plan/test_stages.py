import random
from itertools import pairwise, permutations

import pytest

from kbopt import load_corpus, load_layout, load_model
from kbopt.cost.score import score, score_standard
from kbopt.export.names import identifier, title
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.plan.stages import make_plan

STANDARD, CORPUS, MODEL = load_layout("standard"), load_corpus(), load_model()
FREQUENCY = dict(zip(CORPUS.counts.alphabet.chars, CORPUS.counts.singles, strict=False))


def plain(layout):
    return {place.key: char for place, char in layout.chars.items() if place.level is Level.PLAIN}


def moved(keys, sources, name="target"):
    """The standard, with each of `keys` typing what its source did, at every level."""
    key_of = dict(zip(sources, keys, strict=True))
    return Layout(name, {Place(key_of.get(key, key), level): char for (key, level), char in STANDARD.chars.items()})


def seeded_target(seed):
    """Whole keys trade places, and then single places of any level."""
    generator = random.Random(seed)
    keys = generator.sample(MODEL.keyboard.movable, generator.randint(2, 16))
    chars = dict(moved(keys, generator.sample(keys, len(keys))).chars)
    places = generator.sample([place for place in chars if place.key != "SPCE"], generator.choice([2, 10, 25]))
    return Layout("target", chars | {a: chars[b] for a, b in pairwise([*places, places[0]])})


def cycle_of(key, start, target):
    keys = {key}
    links = [{old, new} for old in start for new in target if start[old] == target[new]]
    while more := [link for link in links if link & keys and link - keys]:
        keys.update(*more)
    return keys


def assert_keeps_the_rules(plan, target, size):
    start, end = plain(plan.start.layout), plain(target)
    both = set(plan.start.layout.chars.values()) & set(target.chars.values())
    assert plan.stages[-1].layout == target
    for before, after in pairwise(plan.layouts):
        old, new = plain(before), plain(after)
        assert sum(old.get(key) != new.get(key) for key in {*old, *new}) <= size
        assert both <= set(after.chars.values())
        assert start.keys() & end.keys() <= new.keys()
        for key, char in new.items():
            assert char == end.get(key) or old.get(key) != end.get(key), "a key that is done stays so"
            if char not in (start.get(key), end.get(key)):
                cycle = cycle_of(key, start, end)
                chars = {start.get(each) for each in cycle}
                assert len(cycle) > size and char in chars
                assert FREQUENCY.get(char, 0) == min(FREQUENCY.get(each, 0) for each in chars)
        assert riders(plan.start.layout) & riders(target) <= riders(after)


def riders(layout):
    return {(char, layout.get(key, Level.SHIFT)) for key, char in plain(layout).items() if layout.get(key, Level.SHIFT)}


@pytest.mark.parametrize("seed", range(10))
def test_every_stage_keeps_the_rules_on_seeded_targets(seed):
    target, size = seeded_target(seed), 2 + seed % 5
    assert_keeps_the_rules(make_plan(STANDARD, target, CORPUS, MODEL, size), target, size)


@pytest.mark.parametrize("name", ["kbopt-full", "macos-legacy"])
def test_there_and_back_between_built_in_layouts(name):
    for start, target in permutations((STANDARD, load_layout(name))):
        plan = make_plan(start, target, CORPUS, MODEL, 5)
        assert_keeps_the_rules(plan, target, 5)
        baseline = score_standard(CORPUS.counts, MODEL)["total"]
        for stage in (plan.start, *plan.stages):
            assert stage.ratio == pytest.approx(score(stage.layout, CORPUS.counts, MODEL)["total"] / baseline)


def test_the_gain_comes_as_early_as_any_order_brings_it():
    swaps = [("AC01", "AB08"), ("AC11", "AB04"), ("AD04", "AB06"), ("AD07", "AC05")]

    def after(done):
        return moved([key for swap in done for key in swap], [key for swap in done for key in swap[::-1]])

    def total(layouts):
        return sum(score(layout, CORPUS.counts, MODEL)["total"] for layout in layouts)

    least = min(total(after(order[:done]) for done in range(1, 5)) for order in permutations(swaps))
    assert total(make_plan(STANDARD, after(swaps), CORPUS, MODEL, 3).layouts[1:]) == pytest.approx(least)


def test_a_board_that_lacks_keys_of_the_start_reaches_their_characters_from_the_first_stage():
    target, model = load_layout("kbopt-full"), load_model(keyboard="split")
    plan = make_plan(STANDARD, target, CORPUS, model, 5)
    assert_keeps_the_rules(plan, target, 5)
    reached = [{c for p, c in layout.chars.items() if p.key in model.keyboard.keys} for layout in plan.layouts]
    assert "،" not in reached[0]
    assert all(reached[-1] <= each for each in reached[1:])


@pytest.mark.parametrize("name", ["mine", "چیدمان من", "x" * 200])
def test_each_stage_installs_beside_the_others(name):
    keys = MODEL.keyboard.movable[:12]
    plan = make_plan(STANDARD, moved(keys, keys[1:] + keys[:1], name), CORPUS, MODEL, 2)
    for name_in_system in (identifier, title):
        assert len(set(map(name_in_system, plan.layouts))) == 12
