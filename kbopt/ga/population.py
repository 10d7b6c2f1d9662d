"""A population, and the kinds of function that act on one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

type Genes = NDArray[Any]
type Costs = NDArray[np.float64]
type Weights = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Mask = NDArray[np.bool_]


class Individual(NamedTuple):
    genes: Any
    cost: float


@dataclass(frozen=True)
class Population:
    """One individual a row of `genes`, of any dtype and shape. A lower cost is better; `inf` is the worst."""

    genes: Genes
    cost: Costs

    def __len__(self) -> int:
        return len(self.cost)

    def __getitem__(self, indices: Indices | slice) -> "Population":
        return Population(self.genes[indices], self.cost[indices])

    @property
    def best(self) -> Individual:
        cheapest = self.cost.argmin()
        return Individual(self.genes[cheapest], float(self.cost[cheapest]))


type Evaluate = Callable[[Genes], NDArray[Any] | Population]
"""Gives each row's cost; or a whole population, if it changes the genes."""
type Weigh = Callable[[Population], Weights]
"""Gives each individual's fitness: zero or more, and more is better."""
type Select = Callable[[Population, int, Generator], Indices]
type Vary = Callable[[Genes, Generator], Genes]
"""Gives a child for each row, and leaves the rows as they are."""
type Step = Callable[[Population, Evaluate, Generator], Population]


def evaluated(genes: Genes, evaluate: Evaluate) -> Population:
    outcome = evaluate(genes)
    if isinstance(outcome, Population):
        genes, outcome = outcome.genes, outcome.cost
    cost = np.asarray(outcome, dtype=np.float64)
    if cost.shape != (len(genes),):
        raise ValueError(
            f"evaluating {len(genes)} individuals gave shape {cost.shape}; return one number a row, "
            "or wrap a function of one individual in each()"
        )
    if np.isnan(cost).any():
        raise ValueError(
            f"the cost or fitness of {genes[np.isnan(cost).argmax()]} is NaN; "
            "give an individual that cannot be scored a cost of inf"
        )
    return Population(genes, cost)


def joined(*parts: Population) -> Population:
    return Population(np.concatenate([part.genes for part in parts]), np.concatenate([part.cost for part in parts]))
