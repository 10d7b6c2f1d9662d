"""The options of a search, checked before it starts."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from kbopt.errors import InputError

type Search = Literal["auto", "ga"]

DEFAULT_TIME_LIMIT = 60.0
# Not the number of workers, so that the result is the same on every cluster.
CLUSTER_ISLANDS = 8
# Breeding a generation cannot be interrupted, so these keep it short.
MAX_POPULATION = 100_000
MAX_SWAPS = 5_000_000


def check_whole(option: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise InputError(f"--{option}: {value} is out of range; give a whole number from {least} to {most:,}.")


@dataclass(frozen=True)
class GaSettings:
    """The six numbers of the elite/normal GA."""

    population: int = 100
    generations: int = 500
    elite: float = 0.1
    survivors: int = 3
    elite_swaps: int = 4
    swaps: int = 12

    def __post_init__(self) -> None:
        check_whole("population", self.population, 2, MAX_POPULATION)
        check_whole("generations", self.generations, 0, 1_000_000)
        check_whole("survivors", self.survivors, 0, self.population)
        check_whole("elite-swaps", self.elite_swaps, 0, 1000)
        check_whole("swaps", self.swaps, 0, 1000)
        if self.population * max(self.swaps, self.elite_swaps) > MAX_SWAPS:
            raise InputError(f"--population and --swaps: over {MAX_SWAPS:,} swaps a generation; lower one.")
        if not 0 <= self.elite <= 1:
            raise InputError(f"--elite: {self.elite} is not a share; give a number from 0 to 1, such as 0.1.")
        if self.normal_size < 0:
            raise InputError(
                f"--survivors {self.survivors} and an elite of {self.elite_size} do not fit in --population "
                f"{self.population}; raise it, or lower --survivors or --elite."
            )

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

    def __post_init__(self) -> None:
        check_whole("islands", self.islands, 1, 256)
        if self.islands * self.ga.population > MAX_POPULATION:
            raise InputError(f"--islands and --population: over {MAX_POPULATION:,} individuals in all; lower one.")
        check_whole("seed", self.seed, 0, 2**64 - 1)
        if not 0 < self.time_limit < math.inf:
            raise InputError(f"--time-limit: {self.time_limit} is no length of time; give seconds above 0, such as 60.")


def make_settings(search: Search, seed: int, time_limit: float, islands: int = 1, **ga: float | None) -> Settings:
    """A GA option that is None takes the default of that search."""
    if search not in DEFAULT_GA:
        raise InputError(f"--search: there is no {search!r} search; choose {' or '.join(DEFAULT_GA)}.")
    given = {name: value for name, value in ga.items() if value is not None}
    return Settings(search, seed, time_limit, replace(DEFAULT_GA[search], **given), islands)  # type: ignore[arg-type]


def count_islands(given: int | None, *, spread: bool) -> int:
    """`spread` says whether there are other processes or machines to run them."""
    if given == 1 and spread:
        raise InputError("--islands: one island cannot be spread over workers; give 2 or more.")
    return (CLUSTER_ISLANDS if spread else 1) if given is None else given
