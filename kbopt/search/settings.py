"""The options of a search."""

from dataclasses import dataclass
from typing import Literal

type Search = Literal["auto", "ga"]

DEFAULT_TIME_LIMIT = 60.0
CROSSOVERS = ("none", "pmx", "order", "cycle")


@dataclass(frozen=True)
class GaSettings:
    """The options of the elite/normal GA."""

    population: int = 100
    generations: int = 500
    elite: float = 0.1
    survivors: int = 3
    elite_swaps: int = 4
    swaps: int = 12
    crossover: str = "none"

    @property
    def elite_size(self) -> int:
        return max(1, round(self.elite * self.population)) if self.elite else 0

    @property
    def normal_size(self) -> int:
        return self.population - self.survivors - self.elite_size


# Local search does most of the work in `auto`, so its GA can be small.
DEFAULT_GA: dict[Search, GaSettings] = {"ga": GaSettings(), "auto": GaSettings(population=30, elite=0.2, survivors=2)}


@dataclass(frozen=True)
class Settings:
    search: Search = "auto"
    seed: int = 0
    time_limit: float = DEFAULT_TIME_LIMIT
    ga: GaSettings = DEFAULT_GA["auto"]
    islands: int = 1
