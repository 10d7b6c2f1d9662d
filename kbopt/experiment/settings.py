"""The settings that an experiment compares."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import product
from typing import Any

import numpy as np

from kbopt.errors import InputError
from kbopt.optimizer.settings import check_whole, make_settings
from kbopt.search.settings import DEFAULT_TIME_LIMIT, GaSettings, Settings

# A plot tells no more settings apart, and more runs would not fit in a stored file.
MAX_SETTINGS, MAX_RUNS = 64, 10_000
DEFAULTS: dict[str, Any] = {**asdict(GaSettings()), "islands": 1}

type Options = Mapping[str, Any]
"""Options of the plain GA, named as the keywords of `optimize`."""


def options_of(setting: Settings) -> dict[str, Any]:
    return {**asdict(setting.ga), "islands": setting.islands}


def flag(option: str) -> str:
    return option.replace("_", "-")


def evaluations(setting: Settings, generation: int) -> int:
    """How many layouts are scored up to the end of a generation. Survivors are not scored again."""
    return setting.islands * (setting.ga.population + generation * (setting.ga.population - setting.ga.survivors))


def varied(settings: Sequence[Settings]) -> list[str]:
    """The options that tell the settings apart; for one setting, those that tell it from the defaults."""
    rows = [*map(options_of, settings), *[DEFAULTS] * (len(settings) == 1)]
    return [option for option in DEFAULTS if len({row[option] for row in rows}) > 1]


def names_of(settings: Sequence[Settings]) -> list[str]:
    shown = varied(settings)
    return [
        ", ".join(f"{flag(option)}={row[option]}" for option in shown) or "defaults"
        for row in map(options_of, settings)
    ]


def checked_settings(wanted: Iterable[Options], runs: int) -> tuple[Settings, ...]:
    settings = tuple(map(_setting, wanted))
    _check_count(len(settings))
    check_whole("runs", runs, 1, MAX_RUNS // len(settings))
    if len(set(settings)) < len(settings):
        raise InputError("`vary`: two of the settings are the same; give each value once.")
    return settings


def combinations(varying: Sequence[str], fixed: Options) -> list[Options]:
    """Every combination of the values of `--vary`, with the first values first."""
    axes = list(map(_axis, varying))
    named = [*fixed, *(option for options, _ in axes for option in options)]
    if twice := next((option for option in named if named.count(option) > 1), None):
        raise InputError(f"`vary`: {flag(twice)} is given twice; put all its values in one `vary`.")
    _check_count(math.prod(len(steps) for _, steps in axes))
    return [
        dict(zip(named, [*fixed.values(), *(value for step in steps for value in step)], strict=True))
        for steps in product(*(steps for _, steps in axes))
    ]


def _axis(text: str) -> tuple[list[str], list[list[Any]]]:
    """OPTION=A,B, or OPTION/OPTION=A/A,B/B for options that change together: the options, and their values by step."""
    head, _, tail = text.replace("،", ",").replace("٫", ".").partition("=")
    options = [_known(name.strip().lstrip("-").lower().replace("-", "_")) for name in head.split("/")]
    steps = [[value.strip() for value in step.split("/")] for step in tail.split(",")]
    if any(len(step) != len(options) or not all(step) for step in steps):
        example = "swaps=12,2" if len(options) == 1 else "swaps/elite-swaps=12/4,2/1"
        raise InputError(f"`vary`: {text!r} has a value too few or too many; write it as in {example}.")
    return options, [list(map(_value, options, step)) for step in steps]


def _known(option: str) -> str:
    if option not in DEFAULTS:
        raise InputError(f"`vary`: {flag(option)!r} is no option of the GA; choose {', '.join(map(flag, DEFAULTS))}.")
    return option


def _value(option: str, text: str) -> Any:
    kind = type(DEFAULTS[option])
    try:
        return kind(text.lower())
    except ValueError as error:
        wanted = "a whole number" if kind is int else "a number"
        raise InputError(
            f"`vary`: {flag(option)} cannot be {text!r}; give {wanted}, such as {DEFAULTS[option]}."
        ) from error


def _setting(options: Options) -> Settings:
    # A sweep in a notebook takes its values from numpy, which JSON cannot store.
    given = {_known(name): value.item() if isinstance(value, np.generic) else value for name, value in options.items()}
    return make_settings("ga", 0, DEFAULT_TIME_LIMIT, **given)


def _check_count(settings: int) -> None:
    if not 1 <= settings <= MAX_SETTINGS:
        raise InputError(f"`vary`: this makes {settings:,} settings; give from 1 to {MAX_SETTINGS}.")
