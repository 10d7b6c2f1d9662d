"""Choosing parents. Nothing here looks at the genes."""

from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kbopt.ga.checks import check_count
from kbopt.ga.fitness import below_worst, probabilities, ranked
from kbopt.ga.population import Costs, Indices, Population, Select, Weigh


def best(skip: int = 0) -> Select:
    """The cheapest individuals in order, after the first `skip`. In a brood that does not vary, this is elitism."""
    check_count("skip", skip)
    return partial(_best, skip)


def _best(skip: int, population: Population, size: int, rng: Generator) -> Indices:
    if skip + size > len(population):
        raise ValueError(f"cannot select {size} after the best {skip} of {len(population)}")
    return np.argsort(population.cost, kind="stable")[skip : skip + size]


def truncation(share: float) -> Select:
    """Anyone in the best `share` of the population, with equal chances."""
    if not 0 < share <= 1:
        raise ValueError(f"share must be above 0 and at most 1, not {share!r}")
    return partial(_truncation, share)


def _truncation(share: float, population: Population, size: int, rng: Generator) -> Indices:
    return rng.choice(_best(0, population, max(1, round(share * len(population))), rng), size)


def roulette_at(fitness: ArrayLike, draws: ArrayLike) -> Indices:
    """Where the wheel stops for each draw from [0, 1)."""
    edges = probabilities(fitness).cumsum()
    stops = np.searchsorted(edges, np.asarray(draws), side="right")
    # Rounding can leave the last edge just under a draw.
    return np.asarray(np.minimum(stops, edges.argmax()))


def roulette(weigh: Weigh = below_worst) -> Select:
    """Independent draws, in proportion to fitness."""
    return partial(_roulette, weigh)


def _roulette(weigh: Weigh, population: Population, size: int, rng: Generator) -> Indices:
    return roulette_at(weigh(population), rng.random(size))


def expected_value_at(fitness: ArrayLike, size: int, draw: float) -> Indices:
    """One spin of a wheel with `size` evenly spaced pointers."""
    return roulette_at(fitness, (draw + np.arange(size)) / size)


def expected_value(weigh: Weigh = below_worst) -> Select:
    """Each individual gets its expected number of copies, rounded up or down."""
    return partial(_expected_value, weigh)


def _expected_value(weigh: Weigh, population: Population, size: int, rng: Generator) -> Indices:
    # Shuffled, or copies of one individual would be each other's mates.
    return rng.permutation(expected_value_at(weigh(population), size, rng.random()))


def rank(pressure: float = 2.0) -> Select:
    """Roulette by rank: the best is drawn `pressure` times as often as the median."""
    return roulette(ranked(pressure))


def tournament_at(cost: Costs, entrants: Indices) -> Indices:
    """The winner of each row of `entrants`."""
    return np.asarray(entrants[np.arange(len(entrants)), cost[entrants].argmin(axis=1)])


def tournament(entrants: int = 2) -> Select:
    """The best of `entrants` individuals, drawn with replacement."""
    check_count("entrants", entrants, 1)
    return partial(_tournament, entrants)


def _tournament(entrants: int, population: Population, size: int, rng: Generator) -> Indices:
    return tournament_at(population.cost, rng.integers(len(population), size=(size, entrants)))
