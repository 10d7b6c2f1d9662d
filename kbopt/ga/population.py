"""A population, and the kinds of function that act on one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

type Genes = NDArray[Any]
type Costs = NDArray[np.float64]
type Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Population:
    """One individual a row of `genes`. A lower cost is better."""

    genes: Genes
    cost: Costs

    def __len__(self) -> int:
        return len(self.cost)

    def __getitem__(self, indices: Indices | slice) -> "Population":
        return Population(self.genes[indices], self.cost[indices])


type Evaluate = Callable[[Genes], Costs | Population]
"""Gives each row's cost; or a whole population, if it changes the genes."""
type Select = Callable[[Population, int, Generator], Indices]
type Vary = Callable[[Genes, Generator], Genes]
type Step = Callable[[Population, Evaluate, Generator], Population]


def evaluated(genes: Genes, evaluate: Evaluate) -> Population:
    outcome = evaluate(genes)
    return outcome if isinstance(outcome, Population) else Population(genes, outcome)
