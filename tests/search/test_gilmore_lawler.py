from itertools import permutations

import numpy as np
import pytest
from numba import njit

from kbopt.search.gilmore_lawler import add_sums, new_sums, take_main_term
from kbopt.search.packs import padded
from kbopt.search.planning import bounds, plan
from kbopt.search.problem import Problem
from kbopt.search.racing import fastest
from kbopt.search.swaps import bare_cost, improve


@njit(_nrt=False)
def compiled_add_sums(term, cost, free, count, work):
    add_sums(term, cost, free, count, work)


def test_each_sum_is_the_least_over_all_placings_of_the_other_items():
    rng, size, count = np.random.default_rng(0), 9, 5
    for _ in range(5):
        arrays = Problem(np.zeros((size, size)), *rng.normal(size=(2, 1, size, size))).arrays
        term, rest = take_main_term(arrays, np.arange(size) % 2)
        distance, free, cost = -rest.distances[-1], rng.permutation(size), np.zeros((size, padded(size)))
        compiled_add_sums(term, cost, free, count, new_sums(size))
        for row, item in np.ndindex(count, count):
            others = np.array(list(permutations(np.delete(free[:count], row))))
            sums = distance[free[row], others] @ term.flows[count, : count - 1, item]
            assert cost[row, item] == pytest.approx(sums.min())
        # The two items of each pair share its whole flow.
        assert term.flows[count].sum() == pytest.approx(rest.flows[-1, :count, :count].sum() / 2)


@pytest.mark.parametrize("by_distance", [True, False])
def test_the_race_picks_it_where_cost_grows_with_distance_and_not_where_only_hands_matter(by_distance):
    rng, size = np.random.default_rng(0), 24
    x, y = np.indices((8, 3)).reshape(2, -1)
    distance = np.hypot(x[:, None] - x, y[:, None] - y) if by_distance else (x[:, None] // 4 == x // 4) * 1.0
    shares = 0.85 ** np.arange(size)
    flow = np.outer(shares, shares) * rng.exponential(size=(size, size))
    problem = Problem(np.outer(shares, rng.random(size)), flow[None], distance[None])
    best, prepared = bare_cost(problem, improve(problem, np.arange(size)[None], 500)[0]), plan(problem)
    bound, shown = fastest(prepared, list(bounds(prepared)), best, 1_000_000, lambda: False)
    assert bool(len(bound.sorted_term.flows)) == by_distance
    assert shown < best
