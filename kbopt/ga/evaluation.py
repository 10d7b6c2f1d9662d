"""Wrappers that turn a problem, as it comes, into costs for a whole array."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kbopt.ga.checks import check_range
from kbopt.ga.population import Costs, Evaluate, Genes, Population, evaluated


def each(score: Callable[[Any], float]) -> Callable[[Genes], Costs]:
    """Score one individual at a time, for a function that cannot take them all."""
    return partial(_each, score)


def _each(score: Callable[[Any], float], genes: Genes) -> Costs:
    return np.array([score(individual) for individual in genes], dtype=np.float64)


def maximize(fitness: Evaluate) -> Evaluate:
    """The cost is minus the fitness."""
    return partial(_maximize, fitness)


def _maximize(fitness: Evaluate, genes: Genes) -> Population:
    scored = evaluated(genes, fitness)
    return Population(scored.genes, -scored.cost)


def penalized(evaluate: Evaluate, violations: Callable[[Genes], NDArray[Any]], weight: float = np.inf) -> Evaluate:
    """Add `weight` to the cost for each violation."""
    check_range("weight", weight, high=np.inf)
    return partial(_penalized, evaluate, violations, weight)


def _penalized(
    evaluate: Evaluate, violations: Callable[[Genes], NDArray[Any]], weight: float, genes: Genes
) -> Population:
    scored = evaluated(genes, evaluate)
    count = evaluated(scored.genes, violations).cost
    return Population(scored.genes, scored.cost + np.where(count > 0, weight, 0.0) * count)


def repaired(evaluate: Evaluate, repair: Callable[[Genes], Genes]) -> Evaluate:
    """Replace meaningless genes before they are scored."""
    return partial(_repaired, evaluate, repair)


def _repaired(evaluate: Evaluate, repair: Callable[[Genes], Genes], genes: Genes) -> Population:
    return evaluated(repair(genes.copy()), evaluate)
