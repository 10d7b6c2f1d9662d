import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbopt import ga
from kbopt.ga.selection import expected_value_at, roulette_at

DRAWS = 60_000


def population(*cost):
    return ga.Population(np.arange(len(cost))[:, None], np.array(cost, dtype=float))


@pytest.mark.parametrize(
    ("select", "cost", "weights"),
    [
        (ga.roulette(ga.negated), (-3, -1, -2), (3, 1, 2)),
        (ga.roulette(ga.negated), (0, 0, 0), (1, 1, 1)),
        (ga.roulette(ga.negated), (-1e308, -1e308, np.inf), (1, 1, 0)),
        (ga.roulette(), (-5, 1, -1), (6, 0, 2)),
        (ga.roulette(), (7, 7, np.inf), (1, 1, 0)),
        (ga.roulette(), (np.inf, np.inf), (1, 1)),
        (ga.roulette(), (-np.inf, 1, 2), (1, 0, 0)),
        (ga.roulette(ga.below(10)), (7, 9, 12), (3, 1, 0)),
        (ga.roulette(ga.reciprocal), (1, 2, 4), (4, 2, 1)),
        (ga.roulette(ga.reciprocal), (1, -0.0), (0, 1)),
        (ga.roulette(ga.scaled(ga.negated, 2)), (-101, -101, -101, -105), (2, 2, 2, 6)),
        (ga.roulette(ga.scaled(ga.negated, 2)), (-9, -9, -9, -1), (1, 1, 1, 0)),
        (ga.roulette(ga.scaled(ga.negated, 2)), (-3, -3, -3), (1, 1, 1)),
        (ga.roulette(ga.shared(ga.negated, radius=2)), (-1, -1, -1), (1 / 1.5, 1 / 2, 1 / 1.5)),
        (ga.expected_value(ga.negated), (-3, -1, -2), (3, 1, 2)),
        (ga.rank(), (5, -100, 6), (1, 2, 0)),
        (ga.rank(1.5), (1, 1, 9), (1.25, 1.25, 0.5)),
        (ga.rank(), (4,), (1,)),
        (ga.tournament(2), (2, 1, 3), (3, 5, 1)),
        (ga.tournament(3), (2, 2, 2), (1, 1, 1)),
        (ga.truncation(0.5), (4, 1, 3, 2), (0, 1, 0, 1)),
    ],
)
def test_frequencies_match_probabilities(select, cost, weights):
    counts = np.bincount(select(population(*cost), DRAWS, np.random.default_rng(0)), minlength=len(cost))
    chances = np.array(weights) / sum(weights)
    assert (abs(counts - DRAWS * chances) <= 4 * np.sqrt(DRAWS * chances * (1 - chances))).all()


@given(st.lists(st.integers(0, 50), min_size=1, max_size=12), st.integers(1, 40), st.floats(0.001, 0.999))
def test_expected_value_is_within_one_copy(fitness, size, draw):
    counts = np.bincount(expected_value_at(fitness, size, draw), minlength=len(fitness))
    assert (abs(counts - size * ga.probabilities(fitness)) < 1).all()


def test_the_wheel_never_stops_on_an_empty_slice():
    assert roulette_at([0, *[1] * 10, 0], [0, np.nextafter(1, 0)]).tolist() == [1, 10]


def test_a_negative_fitness_is_refused_with_a_remedy():
    with pytest.raises(ValueError, match=r"zero or more, not -2.*tournament"):
        ga.roulette(ga.negated)(population(-1, 2), 1, np.random.default_rng(0))
