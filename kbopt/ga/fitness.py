"""From costs to the weights that proportional selection needs."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kbopt.ga.checks import check_range
from kbopt.ga.population import Genes, Population, Weigh, Weights

type Distance = Callable[[Genes, Any], NDArray[Any]]
"""From every row to one individual."""


def probabilities(fitness: ArrayLike) -> Weights:
    """Each individual's share. If all have zero they share alike; if some have `inf`, those take all."""
    weights = np.asarray(fitness, dtype=np.float64)
    if not weights.size:
        raise ValueError("cannot select from an empty population")
    if not weights.min() >= 0:
        raise ValueError(
            f"proportional selection needs a fitness of zero or more, not {weights.min():g}; "
            "weigh by below_worst, or select by rank or tournament"
        )
    top = weights.max()
    weights = weights / top if 0 < top < np.inf else (weights == top).astype(np.float64)
    return np.asarray(weights / weights.sum())


def below_worst(population: Population) -> Weights:
    """How far each cost lies below the worst finite one. It suits costs of any sign."""
    finite = np.isfinite(population.cost)
    worst = population.cost[finite].max() if finite.any() else 0.0
    weights = np.maximum(worst - population.cost, 0)
    return weights if weights.any() else finite.astype(np.float64)


def negated(population: Population) -> Weights:
    """The fitness that was given to `maximize`, as it is. A cost of `inf` weighs nothing."""
    return np.where(population.cost == np.inf, 0.0, -population.cost)


def reciprocal(population: Population) -> Weights:
    """1 / cost."""
    with np.errstate(divide="ignore"):
        return 1 / (population.cost + 0.0)  # Adding zero turns -0.0 into 0.0.


def below(ceiling: float) -> Weigh:
    """`ceiling` - cost, and zero for a cost above it."""
    return partial(_below, ceiling)


def _below(ceiling: float, population: Population) -> Weights:
    return np.maximum(ceiling - population.cost, 0)


def ranked(pressure: float = 2.0) -> Weigh:
    """Falls in a line from `pressure` for the best to 2 - `pressure` for the worst. Ties weigh alike."""
    check_range("pressure", pressure, 1, 2)
    return partial(_ranked, pressure)


def _ranked(pressure: float, population: Population) -> Weights:
    _, group, counts = np.unique(population.cost, return_inverse=True, return_counts=True)
    ranks = (counts.cumsum() - (counts + 1) / 2)[group]
    return np.asarray(pressure - 2 * (pressure - 1) * ranks / max(len(population) - 1, 1))


def scaled(weigh: Weigh, multiple: float = 2.0) -> Weigh:
    """Linear scaling: the best gets `multiple` times the mean, or as near as keeps the worst at zero or more."""
    check_range("multiple", multiple, 1, np.inf)
    return partial(_scaled, weigh, multiple)


def _scaled(weigh: Weigh, multiple: float, population: Population) -> Weights:
    excess = probabilities(weigh(population)) * len(population) - 1
    if not excess.min() < 0 < excess.max():
        return np.ones(len(population))
    return np.asarray(np.maximum(1 + excess * min((multiple - 1) / excess.max(), -1 / excess.min()), 0))


def euclidean(genes: Genes, individual: Any) -> NDArray[Any]:
    return np.asarray(np.linalg.norm((genes.astype(np.float64) - individual).reshape(len(genes), -1), axis=1))


def hamming(genes: Genes, individual: Any) -> NDArray[Any]:
    return np.asarray((genes != individual).reshape(len(genes), -1).sum(axis=1))


def shared(weigh: Weigh, radius: float, distance: Distance = euclidean) -> Weigh:
    """Fitness sharing: divide by the crowd within `radius`, where each counts 1 - distance / radius."""
    if not radius > 0:
        raise ValueError(f"radius must be above zero, not {radius!r}")
    return partial(_shared, weigh, radius, distance)


def _shared(weigh: Weigh, radius: float, distance: Distance, population: Population) -> Weights:
    # A row at a time, so that memory does not grow with the square of the population.
    genes = population.genes
    crowds = [np.maximum(1 - distance(genes, individual) / radius, 0).sum() for individual in genes]
    return np.asarray(weigh(population) / np.array(crowds))
