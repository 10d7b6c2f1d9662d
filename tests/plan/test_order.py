import random
from collections import Counter
from functools import cache
from itertools import accumulate, combinations, pairwise

import pytest

from kbopt.plan.order import Puzzle, best_order, characters_on


def puzzle_of(lengths, size, cost, shares=None):
    cycles = [range(end - length, end) for length, end in zip(lengths, accumulate(lengths), strict=True)]
    return Puzzle(cycles, size, shares or [0] * sum(lengths), cost, lambda states: list(map(cost, states)))


def arrangement(puzzle, done):
    return tuple(char for cycle in puzzle.cycles for char in characters_on(cycle, done).values())


def moves_of(puzzle, order):
    """How often each character moves, after checking the size of each stage."""
    stages = [arrangement(puzzle, done) for done in (frozenset(), *order)]
    moved = [[new for old, new in zip(*step, strict=True) if old != new] for step in pairwise(stages)]
    assert all(0 < len(chars) <= puzzle.size for chars in moved)
    assert stages[-1] == tuple(char for cycle in puzzle.cycles for char in (*cycle[1:], cycle[0]))
    return Counter(char for chars in moved for char in chars)


def every_order(puzzle, splits_any, most_stages):
    """The costs along each way, over all sets of finished keys."""
    keys, end = range(len(puzzle.shares)), frozenset(range(len(puzzle.shares)))

    def is_whole(done):
        lefts = [(len(set(cycle) - done), len(cycle)) for cycle in puzzle.cycles]
        return all(left in (0, length) or (left > 1 and (splits_any or length > puzzle.size)) for left, length in lefts)

    subsets = (frozenset(each) for count in range(len(keys) + 1) for each in combinations(keys, count))
    states = {done: arrangement(puzzle, done) for done in subsets if is_whole(done)}

    def onward(done, moves, stages):
        if done == end:
            yield []
        for after in (after for after in states if after > done and stages):
            moved = [new for old, new in zip(states[done], states[after], strict=True) if old != new]
            if len(moved) <= puzzle.size and max((more := moves + Counter(moved)).values()) <= 3:
                yield from ([puzzle.cost(after), *rest] for rest in onward(after, more, stages - 1))

    return list(onward(frozenset(), Counter(), most_stages))


@pytest.mark.parametrize("seed", range(60))
def test_the_order_equals_brute_force(seed):
    generator = random.Random(seed)
    lengths = generator.choice([[6], [2, 2, 2], [2, 4], [3, 3], [5, 2], [3, 2, 2], [4, 3]])
    cost = cache(lambda done: 9 + generator.random() - 0.15 * len(done))
    puzzle = puzzle_of(lengths, generator.randint(2 + (sum(lengths) > 6), 5), cost)
    order = best_order(puzzle)
    assert max(moves_of(puzzle, order).values()) <= 3

    def best(ways):
        return min(((len(costs), sum(costs)) for costs in ways), default=None)

    def steady(ways):
        return (costs for costs in ways if all(b <= a for a, b in pairwise([cost(frozenset()), *costs])))

    free = best(every_order(puzzle, False, 6))
    whole = best(steady(every_order(puzzle, False, free[0])))
    expected = whole or best(steady(every_order(puzzle, True, free[0] + 1))) or free
    assert (len(order), sum(map(cost, order))) == pytest.approx(expected)


def test_one_more_stage_avoids_a_setback():
    """Each cycle fills a stage, and only half of one gains enough to cover the other's loss."""
    gains = [-1, -1, -1, -1, 3, 3, 3, 3]
    puzzle = puzzle_of([4, 4], 4, lambda done: 99 - sum(gains[key] for key in done))
    costs = [99, *map(puzzle.cost, best_order(puzzle))]
    assert len(costs) == 4 and costs == sorted(costs, reverse=True)


@pytest.mark.parametrize("rare", [(0, 3), (3, 0), (6, 2)])
def test_any_rare_character_may_wait_and_no_other(rare):
    """It is cheapest to begin with the key of the second rarest."""
    shares = [0.001 * (1 + rare.index(char)) if char in rare else 0.1 for char in range(7)]
    puzzle = puzzle_of(
        [7], 4, lambda done: 99 - len(done) - 5 * (rare[1] in done) + 4 * ((rare[1] - 1) % 7 in done), shares
    )
    assert [char for char, moves in moves_of(puzzle, best_order(puzzle)).items() if moves > 1] == [rare[1]]


def test_a_long_cycle_of_common_characters_moves_none_more_than_three_times():
    puzzle = puzzle_of([14], 2, lambda done: 99 - len(done), [0.03 + 0.001 * char for char in range(14)])
    order = best_order(puzzle)
    assert (len(order), max(moves_of(puzzle, order).values())) == (13, 3)


@pytest.mark.parametrize(("size", "stages"), [(2, 24), (5, 12), (24, 2)])
def test_many_swaps_are_ordered_by_gain_with_bounded_work(size, stages):
    gains = random.Random(0).sample(range(1, 100), 24)
    cost = cache(lambda done: sum(gain for swap, gain in enumerate(gains) if 2 * swap not in done))
    order = best_order(puzzle_of([2] * 24, size, cost))
    assert cost.cache_info().currsize < 20_000
    assert list(map(cost, order)) == [sum(sorted(gains)[: 24 - size // 2 * done]) for done in range(1, stages + 1)]
