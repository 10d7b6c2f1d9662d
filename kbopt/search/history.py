"""The GA's three curves."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbopt.ga import Population


class Snapshot(NamedTuple):
    """What is kept of one generation."""

    mean: float
    elite: float
    best: float
    champion: NDArray[np.int64]


def snapshot(population: Population, elite_size: int) -> Snapshot:
    ranked = np.sort(population.cost)
    elite = ranked[: max(1, elite_size)]
    champion = population.genes[population.cost.argmin()]
    return Snapshot(float(ranked.mean()), float(elite.mean()), float(ranked[0]), champion)


@dataclass(frozen=True)
class History:
    """One cost a generation, beginning with the random first population."""

    mean: list[float] = field(default_factory=list)
    elite: list[float] = field(default_factory=list)
    best: list[float] = field(default_factory=list)

    def record(self, generation: Snapshot) -> None:
        self.mean.append(generation.mean)
        self.elite.append(generation.elite)
        self.best.append(generation.best)
