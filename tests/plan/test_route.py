import random
from collections import Counter
from itertools import islice, pairwise, permutations, product

import pytest

from kbopt import load_corpus, load_layout, load_model
from kbopt.cost.evaluator import Evaluator
from kbopt.export.names import identifier, title
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.plan.order import RARE
from kbopt.plan.run import find_plan
from kbopt.plan.transition import Transition
from kbopt.text.alphabet import ZWNJ
from tests.plan.models import with_trigrams_and_a_table

STANDARD, CORPUS, MODEL = load_layout("standard"), load_corpus(), load_model()
SINGLES = CORPUS.counts.singles[: CORPUS.counts.alphabet.gap]
SHARES = dict(zip(CORPUS.counts.alphabet.chars, SINGLES / SINGLES.sum(), strict=True))


def make_plan(start, target, corpus, model, size):
    return find_plan(target, corpus, model, from_layout=start, stage=size)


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
        changes = [(old.get(key, ""), new.get(key, "")) for key in {*old, *new} if old.get(key) != new.get(key)]
        assert sum(not all(map(str.isdigit, change)) for change in changes) <= size
        assert both <= set(after.chars.values())
        assert start.keys() & end.keys() <= new.keys()
        for key, char in new.items():
            assert char == end.get(key) or old.get(key) != end.get(key), "a key that is done stays so"
            if char not in (start.get(key), end.get(key)):
                shares = [SHARES.get(start.get(each), 0) for each in cycle_of(key, start, end)]
                assert char in map(start.get, cycle_of(key, start, end))
                assert SHARES.get(char, 0) < RARE or size < 4 or SHARES[char] <= sorted(shares)[1]
        assert riders(plan.start.layout) & riders(target) <= riders(after)
    moved = ({change.char for changes in plan.changes(n) for change in changes} for n in range(1, len(plan.layouts)))
    assert max(Counter(char for chars in moved for char in chars).values()) <= 3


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
        assert plan.ratios == pytest.approx(list(map(Evaluator(CORPUS, MODEL).ratio, plan.layouts)))


@pytest.mark.parametrize("start", ["standard", "windows-legacy"])
def test_every_stage_to_kbopt_full_gains_and_the_digits_come_last(start):
    plan = find_plan("kbopt-full", from_layout=start)
    assert_keeps_the_rules(plan, load_layout("kbopt-full"), 5)
    assert len(plan.stages) == 8 and plan.ratios == sorted(plan.ratios, reverse=True)
    assert {layout.get("AE01") for layout in plan.layouts[:-1]} == {plan.start.layout.get("AE01")}


def brute_force(keys, sources, size, cost_of):
    """The fewest stages and their least sum, over every arrangement of the keys that the rules allow."""
    start, end = plain(STANDARD), plain(moved(keys, sources))

    def may_be_on(key, source):
        cycle = cycle_of(source, start, end)
        return key == source or end[key] == start[source] or (len(cycle) > size and key in cycle)

    def may_follow(before, after):
        changed = [old != last for old, new, last in zip(before, after, sources, strict=True) if old != new]
        return 0 < len(changed) <= size and all(changed)

    allowed = {pair for pair in product(keys, keys) if may_be_on(*pair)}
    stages = [each for each in permutations(keys) if allowed.issuperset(zip(keys, each, strict=True))]
    costs = {stage: cost_of(moved(keys, stage)) for stage in stages}
    sums, number = {tuple(keys): 0.0}, 0
    while tuple(sources) not in sums:
        ways = {after: [total for before, total in sums.items() if may_follow(before, after)] for after in stages}
        sums, number = {after: min(totals) + costs[after] for after, totals in ways.items() if totals}, number + 1
    return number, sums[tuple(sources)]


@pytest.mark.parametrize("has_every_term", [False, True])
def test_the_order_equals_brute_force_over_whole_layouts(tmp_path, has_every_term):
    model = load_model(with_trigrams_and_a_table(tmp_path)) if has_every_term else MODEL
    cost_of, generator = Evaluator(CORPUS, model).ratio, random.Random(0)
    rare_keys = [key for key in model.keyboard.movable if 0 < SHARES.get(STANDARD.get(key), 0) < RARE]
    for lengths, size in (([2, 2, 2, 2], 3), ([5, 2], 3), ([4, 2], 4)):
        cycles = iter(keys := generator.sample(rare_keys, sum(lengths)))
        sources = [key for first, *rest in (list(islice(cycles, n)) for n in lengths) for key in (*rest, first)]
        plan = make_plan(STANDARD, moved(keys, sources), CORPUS, model, size)
        assert (len(plan.stages), sum(plan.ratios[1:])) == pytest.approx(brute_force(keys, sources, size, cost_of))


@pytest.mark.parametrize("known", [Place("AE02", Level.CTRL_SHIFT), Place("AD01", Level.SHIFT)])
def test_the_half_space_comes_to_shift_space_early_and_stays(known):
    """It is easier there, or it loses its place. That Shift+B types it too from the second stage changes nothing."""
    chars = {place: char for place, char in STANDARD.chars.items() if char != ZWNJ} | {known: ZWNJ}
    for keys in (("AD01", "AD02"), ("AC01", "AB05"), ("AB01", "AB02")):
        chars |= {Place(a, Level.PLAIN): STANDARD.get(b) for a, b in permutations(keys)}
    way = Transition(Layout("start", chars), STANDARD, MODEL.keyboard, lambda char: SHARES.get(char, 0))
    states = [frozenset(map(way.keys.index, keys)) for keys in (("AD01", "AD02"), ("AD01", "AD02", "AC01", "AB05"))]
    assert [way.chars_at(state).get(Place("SPCE", Level.SHIFT)) for state in states] == [ZWNJ, ZWNJ]


def test_keys_that_gain_nothing_change_last():
    target = moved(["AC01", "AB08", "TLDE", "AE12"], ["AB08", "AC01", "AE12", "TLDE"])
    plan = make_plan(STANDARD, target, CORPUS, MODEL, 3)
    assert plan.stages[-1].ratio < 1
    assert {move.new.key for move in plan.changes(2)[0]} == {"TLDE", "AE12"}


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


def test_an_order_whose_stages_cannot_all_gain_is_searched_for_widely():
    plan = find_plan("kbopt-classic", stage=3)
    assert plan.setbacks
    assert sum(plan.ratios[1:]) < 12, "a narrow search finds 12.6"
