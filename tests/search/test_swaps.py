from itertools import combinations

import numpy as np
import pytest

from kbopt.search import swaps
from kbopt.search.problem import Problem
from tests.search.oracle import (
    allowed,
    brute_force,
    plain_costs,
    random_population,
    random_problem,
    unlimited,
    with_triples,
)

SEEDS = range(100)


def neighbours(slots):
    pairs = list(combinations(range(len(slots)), 2))
    rows = np.tile(slots, (len(pairs), 1))
    for row, (first, second) in zip(rows, pairs, strict=True):
        row[[first, second]] = row[[second, first]]
    return rows


def test_costs_equal_the_plain_sum():
    for seed in SEEDS:
        problem = with_triples(random_problem(seed), seed)
        population = random_population(problem, 5, seed)
        assert swaps.costs(problem, population) == pytest.approx(plain_costs(problem, population)), seed


def test_improve_ends_where_no_allowed_swap_helps():
    for seed in SEEDS:
        problem = random_problem(seed, [None, 12, None, 19][seed % 4])
        starts = swaps.repair(problem, random_population(problem, 3, seed))
        before = starts.copy()
        improved = swaps.improve(problem, starts, patience=seed % 3 * 10)
        assert np.array_equal(starts, before)
        assert allowed(problem, improved).all(), seed
        totals = plain_costs(problem, improved)
        assert (totals <= plain_costs(problem, starts)).all(), seed
        for slots, total in zip(improved, totals, strict=True):
            rows = neighbours(slots)
            assert (plain_costs(problem, rows[allowed(problem, rows)]) > total - 1e-9).all(), seed


def test_patience_leads_out_of_local_optima():
    missed = {0: 0, 200: 0}
    for seed in SEEDS:
        problem = random_problem(seed, 7)
        starts, least = random_population(problem, 5, seed), brute_force(problem)[1][0]
        for patience in missed:
            missed[patience] += (plain_costs(problem, swaps.improve(problem, starts, patience)) > least + 1e-9).sum()
    assert missed[200] < missed[0] / 4


def test_repair_changes_only_the_rows_that_move_too_much():
    for seed in SEEDS:
        problem = random_problem(seed)
        population = random_population(problem, 10, seed)
        repaired = swaps.repair(problem, population)
        assert (np.sort(repaired) == np.arange(problem.size)).all(), seed
        assert allowed(problem, repaired).all(), seed
        assert np.array_equal((repaired == population).all(axis=1), allowed(problem, population)), seed


def test_repair_and_improve_leave_no_item_on_a_barred_place():
    for seed in SEEDS:
        problem = unlimited(random_problem(seed, 12)).limited(np.outer(np.arange(12) < 5, np.arange(12) > 5), 0)
        population = random_population(problem, 5, seed)
        assert allowed(problem, swaps.repair(problem, population)).all(), seed
        assert allowed(problem, swaps.improve(problem, population, patience=10)).all(), seed


@pytest.mark.parametrize("population", [[[0, 1]], [[0, 1, 3]], [[0, 1, 1]], [0, 1, 2]])
def test_only_permutations_reach_the_kernels(population):
    with pytest.raises(ValueError, match="permutation"):
        swaps.costs(random_problem(0, 3), np.array(population))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"flows": np.zeros((1, 3, 3))}, "shape"),
        ({"origin": np.arange(3)}, "shape"),
        ({"loads": np.zeros((1, 2, 2))}, "shape"),
        ({"triples": [(np.eye(2), np.eye(2))]}, "shape"),
        ({"linear": np.full((2, 2), np.nan)}, "finite"),
    ],
)
def test_a_malformed_problem_is_refused(fields, message):
    sound = {"linear": np.eye(2), "flows": np.ones((1, 2, 2)), "distances": np.ones((1, 2, 2))}
    with pytest.raises(ValueError, match=message):
        Problem(**sound | fields)
