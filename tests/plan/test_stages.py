import random
from itertools import islice, pairwise, permutations, product

import pytest

from kbopt import load_corpus, load_layout, load_model
from kbopt.cost.score import score, score_standard, scorer
from kbopt.export.names import identifier, title
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.plan.stages import make_plan
from kbopt.plan.transition import Transition
from kbopt.text.alphabet import ZWNJ
from tests.plan.models import with_trigrams_and_a_table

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


def brute_force(keys, sources, size, cost_of):
    """The fewest stages and their least sum, over every arrangement of the keys that the rules allow."""
    start, end = plain(STANDARD), plain(moved(keys, sources))

    def may_be_on(key, source):
        cycle = cycle_of(source, start, end)
        is_rarest = source == min(cycle, key=lambda each: FREQUENCY.get(start[each], 0))
        return key == source or end[key] == start[source] or (len(cycle) > size and is_rarest and key in cycle)

    def may_follow(before, after):
        changed = [old != last for old, new, last in zip(before, after, sources, strict=True) if old != new]
        return 0 < len(changed) <= size and all(changed)

    allowed = {pair for pair in product(keys, keys) if may_be_on(*pair)}
    stages = [each for each in permutations(keys) if allowed.issuperset(zip(keys, each, strict=True))]
    costs = {stage: cost_of(moved(keys, stage))["total"] for stage in stages}
    sums, number = {tuple(keys): 0.0}, 0
    while tuple(sources) not in sums:
        ways = {after: [total for before, total in sums.items() if may_follow(before, after)] for after in stages}
        sums, number = {after: min(totals) + costs[after] for after, totals in ways.items() if totals}, number + 1
    return number, sums[tuple(sources)]


@pytest.mark.parametrize("has_every_term", [False, True])
def test_the_order_equals_brute_force_over_whole_layouts(tmp_path, has_every_term):
    model = load_model(with_trigrams_and_a_table(tmp_path)) if has_every_term else MODEL
    cost_of, generator = scorer(CORPUS.counts, model), random.Random(0)
    letter_keys = [key for key in model.keyboard.movable if STANDARD.get(key).isalpha()]
    for lengths, size in (([2, 2, 2, 2], 3), ([5, 3], 3), ([4, 4], 2), ([6, 2], 4)):
        cycles = iter(keys := generator.sample(letter_keys, sum(lengths)))
        sources = [key for first, *rest in (list(islice(cycles, n)) for n in lengths) for key in (*rest, first)]
        stages = make_plan(STANDARD, moved(keys, sources), CORPUS, model, size).stages
        found = len(stages), sum(cost_of(stage.layout)["total"] for stage in stages)
        assert found == pytest.approx(brute_force(keys, sources, size, cost_of))


@pytest.mark.parametrize("known", [Place("AE02", Level.CTRL_SHIFT), Place("AD01", Level.SHIFT)])
def test_the_half_space_comes_to_shift_space_early_and_stays(known):
    """It is easier there, or it loses its place. That Shift+B types it too from the second stage changes nothing."""
    chars = {place: char for place, char in STANDARD.chars.items() if char != ZWNJ} | {known: ZWNJ}
    for keys in (("AD01", "AD02"), ("AC01", "AB05"), ("AB01", "AB02")):
        chars |= {Place(a, Level.PLAIN): STANDARD.get(b) for a, b in permutations(keys)}
    way = Transition(Layout("start", chars), STANDARD, MODEL.keyboard, lambda char: FREQUENCY.get(char, 0))
    assert ["AB05" in cycle for cycle in way.cycles] == [False, True, False]
    assert [way.chars_at(state).get(Place("SPCE", Level.SHIFT)) for state in ((0, 2, 2), (0, 0, 2))] == [ZWNJ, ZWNJ]


def test_keys_that_gain_nothing_change_last():
    digits = {Place(f"AE0{digit}", Level.PLAIN): str(digit) for digit in (1, 2, 3)}
    target = Layout("target", {**moved(["AC01", "AB08"], ["AB08", "AC01"]).chars, **digits})
    plan = make_plan(STANDARD, target, CORPUS, MODEL, 3)
    assert plan.stages[-1].ratio < 1
    assert {move.char for move in plan.changes(2)[0]} == {*"123"}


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
