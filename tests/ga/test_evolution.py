from itertools import islice

import numpy as np
import pytest

from kbopt.ga import Brood, Population, best, evolve, generation, lamarckian, permutations, swap


def displacement(genes):
    return np.abs(genes - np.arange(genes.shape[1])).sum(axis=1).astype(float)


def test_one_swap_changes_exactly_two_places_of_a_copy():
    rng = np.random.default_rng(0)
    parents = permutations(200, 9, rng)
    children = swap(1)(parents, rng)
    assert ((children != parents).sum(axis=1) == 2).all()
    assert (np.sort(swap(12)(parents, rng)) == np.arange(9)).all()


def test_best_selects_by_rank():
    population = Population(np.arange(5), np.array([4.0, 1.0, 3.0, 0.0, 2.0]))
    assert best(skip=1)(population, 3, np.random.default_rng(0)).tolist() == [1, 4, 2]
    with pytest.raises(ValueError, match="cannot select"):
        best(skip=3)(population, 3, np.random.default_rng(0))


def test_survivors_keep_the_best_cost_from_rising():
    rng = np.random.default_rng(0)
    step = generation(Brood(10, best()), Brood(10, best(), swap(1)))
    least = [p.cost.min() for p in islice(evolve(permutations(20, 8, rng), displacement, step, rng), 100)]
    assert least == sorted(least, reverse=True)
    assert least[0] > least[-1] == 0


def test_lamarckian_learning_changes_the_genes():
    learned = lamarckian(displacement, np.sort)(permutations(4, 6, np.random.default_rng(0)))
    assert (learned.genes == np.arange(6)).all()
    assert not learned.cost.any()
