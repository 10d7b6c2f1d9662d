"""Checking a user's options for a search before it starts."""

import math
from dataclasses import replace

from kbopt.errors import InputError
from kbopt.files import one_line
from kbopt.keyboard.layout_file import MAX_NAME_LENGTH
from kbopt.search.settings import CROSSOVERS, DEFAULT_GA, GaSettings, Search, Settings

# Not the number of workers, so that the result is the same on every cluster.
CLUSTER_ISLANDS = 8
# Breeding a generation cannot be interrupted, so these keep it short.
MAX_POPULATION = 100_000
MAX_SWAPS = 5_000_000
MAX_ALTERNATIVES = 20


def check_whole(option: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise InputError(f"`{option}`: {value} is out of range; give a whole number from {least} to {most:,}.")


def check_time_limit(seconds: float) -> None:
    if not 0 < seconds < math.inf:
        raise InputError(f"`time_limit`: {seconds} is no length of time; give seconds above 0, such as 60.")


def check_wishes(name: str | None, alternatives: int | None) -> None:
    if alternatives is not None:
        check_whole("alternatives", alternatives, 1, MAX_ALTERNATIVES)
    if name is not None and not (name.strip() and len(name) <= MAX_NAME_LENGTH and one_line(name) == name):
        raise InputError(f"`name`: give one line of 1 to {MAX_NAME_LENGTH} characters.")


def _check_ga(ga: GaSettings) -> None:
    check_whole("population", ga.population, 2, MAX_POPULATION)
    check_whole("generations", ga.generations, 0, 1_000_000)
    check_whole("survivors", ga.survivors, 0, ga.population)
    check_whole("elite_swaps", ga.elite_swaps, 0, 1000)
    check_whole("swaps", ga.swaps, 0, 1000)
    if ga.population * max(ga.swaps, ga.elite_swaps) > MAX_SWAPS:
        raise InputError(f"`population` and `swaps`: over {MAX_SWAPS:,} swaps a generation; lower one.")
    if ga.crossover not in CROSSOVERS:
        raise InputError(f"`crossover`: there is none called {ga.crossover!r}; choose {', '.join(CROSSOVERS)}.")
    if not 0 <= ga.elite <= 1:
        raise InputError(f"`elite`: {ga.elite} is not a share; give a number from 0 to 1, such as 0.1.")
    if ga.normal_size < 0:
        raise InputError(
            f"`survivors` {ga.survivors} and an elite of {ga.elite_size} do not fit in `population` "
            f"{ga.population}; raise it, or lower `survivors` or `elite`."
        )


def checked(settings: Settings) -> Settings:
    _check_ga(settings.ga)
    check_whole("islands", settings.islands, 1, 256)
    if settings.islands * settings.ga.population > MAX_POPULATION:
        raise InputError(f"`islands` and `population`: over {MAX_POPULATION:,} individuals in all; lower one.")
    check_whole("seed", settings.seed, 0, 2**64 - 1)
    check_time_limit(settings.time_limit)
    return settings


def make_settings(search: Search, seed: int, time_limit: float, islands: int = 1, **ga: object) -> Settings:
    """A GA option that is None takes the default of that search."""
    if search not in DEFAULT_GA:
        raise InputError(f"`search`: there is no {search!r} search; choose {' or '.join(DEFAULT_GA)}.")
    given = {name: value for name, value in ga.items() if value is not None}
    return checked(Settings(search, seed, time_limit, replace(DEFAULT_GA[search], **given), islands))  # type: ignore[arg-type]


def count_islands(given: int | None, *, spread: bool) -> int:
    """`spread` says whether there are other processes or machines to run them."""
    if given == 1 and spread:
        raise InputError("`islands`: one island cannot be spread over workers; give 2 or more.")
    return (CLUSTER_ISLANDS if spread else 1) if given is None else given
