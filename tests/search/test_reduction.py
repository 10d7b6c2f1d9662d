from dataclasses import replace

import numpy as np
import pytest

from kbopt.search.problem import Problem
from kbopt.search.reduction import nearest_in_pairs, reduced
from tests.search.oracle import plain_costs, random_population, random_problem, with_rolls, with_triples


def test_every_solution_keeps_its_cost():
    for seed in range(60):
        problem = with_rolls(with_triples(random_problem(seed), seed), seed)
        population = random_population(problem, 5, seed)
        assert plain_costs(reduced(problem), population) == pytest.approx(plain_costs(problem, population), abs=1e-11)


def test_constants_of_rows_and_columns_leave_the_table():
    rng, hand = np.random.default_rng(0), np.arange(12) % 2
    same_hand = (hand[:, None] == hand) * 1.0
    written = same_hand + rng.normal(0, 3, (12, 1)) + rng.normal(0, 3, 12)
    rest = reduced(Problem(np.zeros((12, 12)), rng.random((1, 12, 12)), written[None])).distances[0]
    assert np.abs(rest - same_hand)[~np.eye(12, dtype=bool)].max() < 0.01


def test_most_of_a_reward_for_rolls_becomes_pairs():
    problem = with_rolls(random_problem(0, 20), 0)
    (_, written), (_, rest) = *problem.triples, *reduced(problem).triples
    assert rest.min() > -1e-12
    assert rest.mean() < (written.mean() - written.min()) / 4


def test_triples_that_are_sums_of_pairs_guide_the_search_exactly():
    rng = np.random.default_rng(0)
    distance = rng.normal(size=(7, 7, 1)) + rng.normal(size=(7, 1, 7)) + rng.normal(size=(7, 7))
    problem = replace(random_problem(0, 7), triples=[(rng.random((7, 7, 7)), distance)])
    guide, population = nearest_in_pairs(problem), random_population(problem, 9, 0)
    assert not guide.triples
    assert plain_costs(guide, population) == pytest.approx(plain_costs(problem, population))
