from itertools import permutations

import numpy as np
import pytest

from kbopt.search.problem import Problem
from kbopt.search.staging import best_stages

SIZE = 6
EVERY = np.array(list(permutations(range(SIZE))))


def seeded_case(seed):
    """Some have triples, blanks, barred slots or an item without an origin."""
    generator = np.random.default_rng(seed)
    blank = np.arange(SIZE) < (0, 0, 1, 2)[seed % 4]
    real = ~blank * 1.0
    pairs = np.outer(real, real)
    triple = generator.random((SIZE,) * 3) * pairs * real[:, None, None], generator.random((SIZE,) * 3)
    origin = generator.permutation(SIZE)
    first, barred = origin.copy(), (generator.random((SIZE, SIZE)) < 0.2 * (seed % 2)) & ~blank[:, None]
    barred[np.arange(SIZE), origin] = False
    if seed % 5 == 0:
        origin[-1] = -1
    problem = Problem(
        generator.random((SIZE, SIZE)) * real[:, None],
        generator.random((2, SIZE, SIZE)) * pairs,
        generator.normal(size=(2, SIZE, SIZE)),
        origin=origin,
        triples=[triple] * (seed % 3 == 0),
    ).limited(barred, 0)
    rooms = [[2, 2, 2], [3, 3], [2, 3], [4], [1, 2, 2], [3, 2]][generator.integers(6)]
    return problem, first, rooms, sum(rooms) - int(generator.integers(2)), blank


def plain_cost(problem, slots):
    cost = problem.linear[np.arange(SIZE), slots].sum()
    cost += (problem.flows * problem.distances[:, slots][:, :, slots]).sum()
    return cost + sum((flow * distance[np.ix_(slots, slots, slots)]).sum() for flow, distance in problem.triples)


def may_follow(problem, blank, before, room, most):
    """For every solution, whether a stage may lead to it."""
    has_moved, changes, has_a_slot = (before != problem.origin) & ~blank, (before != EVERY) & ~blank, before >= 0
    allowed = ((changes & has_a_slot).sum(axis=1) <= room) & ~(changes & has_moved).any(axis=1)
    allowed &= ((problem.origin != EVERY) & (problem.origin >= 0) & ~blank).sum(axis=1) <= most
    return allowed & ~problem.loads[0][np.arange(SIZE), EVERY].any(axis=1)


def least_sum(problem, rooms, most, blank):
    costs, sums = np.array([plain_cost(problem, slots) for slots in EVERY]), [(problem.origin, 0.0)]
    for room in rooms:
        onward = [np.where(may_follow(problem, blank, slots, room, most), total, np.inf) for slots, total in sums]
        sums = [pair for pair in zip(EVERY, np.min(onward, axis=0) + costs, strict=True) if pair[1] < np.inf]
    return min(total for _, total in sums)


@pytest.mark.parametrize("seed", range(16))
def test_the_stages_keep_the_rules_and_equal_plain_enumeration(seed, monkeypatch):
    monkeypatch.setattr("kbopt.search.staging.STEPS_PER_MOVE", 30)
    problem, _, rooms, most, blank = case = seeded_case(seed)
    stages = best_stages(*case)
    for before, after, room in zip([problem.origin, *stages], stages, rooms, strict=False):
        assert after.tolist() in EVERY[may_follow(problem, blank, before, room, most)].tolist()
    assert sum(plain_cost(problem, slots) for slots in stages) == pytest.approx(least_sum(problem, rooms, most, blank))


def test_a_search_that_is_stopped_at_once_is_no_dearer_than_its_start():
    problem, first, rooms, *_ = case = seeded_case(1)
    stages = best_stages(*case, should_stop=lambda: True)
    assert sum(plain_cost(problem, slots) for slots in stages) <= len(rooms) * plain_cost(problem, first)


def test_an_item_that_gains_nothing_stays():
    linear = np.zeros((SIZE, SIZE))
    linear[0, 1] = -1
    problem = Problem(linear, np.zeros((0, SIZE, SIZE)), np.zeros((0, SIZE, SIZE)), origin=np.arange(SIZE))
    assert best_stages(problem, problem.origin, [3, 3], 6, np.zeros(SIZE, bool)).tolist() == [[1, 0, 2, 3, 4, 5]] * 2
