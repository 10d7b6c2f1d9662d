"""The GA's three curves."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class History:
    """One cost a generation, beginning with the random first population."""

    mean: list[float] = field(default_factory=list)
    elite: list[float] = field(default_factory=list)
    best: list[float] = field(default_factory=list)

    def record(self, cost: NDArray[np.float64], elite_size: int) -> None:
        ranked = np.sort(cost)
        self.mean.append(float(ranked.mean()))
        self.elite.append(float(ranked[: max(1, elite_size)].mean()))
        self.best.append(float(ranked[0]))
