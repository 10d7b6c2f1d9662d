"""The settings that an experiment compares."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from itertools import product
from numbers import Number
from typing import Any

import numpy as np

from kbopt.errors import InputError
from kbopt.experiment.algorithm import Algorithm, Function
from kbopt.files import one_line
from kbopt.optimizer.settings import check_whole, make_settings
from kbopt.search.settings import DEFAULT_TIME_LIMIT, GaSettings, Settings

# A plot tells no more settings apart, and more runs would not fit in a stored file.
MAX_SETTINGS, MAX_RUNS = 64, 10_000
DEFAULTS: dict[str, Any] = {**asdict(GaSettings()), "islands": 1}

type Options = Mapping[str, Any]
"""Options of the plain GA, named as the keywords of `optimize`. Or else an `algorithm`, and perhaps its `name`."""
type Setting = Settings | Algorithm


def options_of(setting: Setting) -> dict[str, Any]:
    return {} if isinstance(setting, Algorithm) else {**asdict(setting.ga), "islands": setting.islands}


def flag(option: str) -> str:
    return option.replace("_", "-")


def evaluations(setting: Settings, generation: int) -> int:
    """How many layouts are scored up to the end of a generation. Survivors are not scored again."""
    return setting.islands * (setting.ga.population + generation * (setting.ga.population - setting.ga.survivors))


def varied(settings: Sequence[Setting]) -> list[str]:
    """The options that tell the GA's settings apart; for one setting, those that tell it from the defaults."""
    rows = list(filter(None, map(options_of, settings)))
    rows += [DEFAULTS] * (len(rows) == 1)
    return [option for option in DEFAULTS if len({row[option] for row in rows}) > 1]


def names_of(settings: Sequence[Setting]) -> list[str]:
    """No two are the same, not even those of two lambdas."""
    shown, names = varied(settings), list[str]()
    prefix = ["GA"] * any(isinstance(setting, Algorithm) for setting in settings)
    for setting in settings:
        if isinstance(setting, Algorithm):
            name = setting.name
        else:
            name = ", ".join([*prefix, *(f"{flag(each)}={options_of(setting)[each]}" for each in shown)]) or "defaults"
        while name in names:
            name += f" #{len(names) + 1}"
        names.append(name)
    return names


def checked_settings(wanted: Iterable[Options | Function | Algorithm], runs: int) -> tuple[Setting, ...]:
    settings = tuple(map(_setting, [wanted] if isinstance(wanted, Mapping) or callable(wanted) else wanted))
    _check_count(len(settings))
    check_whole("runs", runs, 1, MAX_RUNS // len(settings))
    if len(set(of_ga := [each for each in settings if isinstance(each, Settings)])) < len(of_ga):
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


def _name_of(function: object) -> str:
    if isinstance(function, partial):
        keywords = (f"{name}={_short(value)}" for name, value in function.keywords.items())
        return f"{_name_of(function.func)}({', '.join([*map(_short, function.args), *keywords])})"
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def _short(value: object) -> str:
    """With no address, which would differ in the next process."""
    return str(value) if isinstance(value, str | Number | None) else _name_of(value)


def _setting(options: Options | Function | Algorithm) -> Setting:
    if isinstance(options, Algorithm):
        return options
    if not isinstance(options, Mapping):
        options = {"algorithm": options}
    if "algorithm" in options:
        if not callable(function := options["algorithm"]) or options.keys() - {"algorithm", "name"}:
            raise InputError(
                "`settings`: give the GA's options, a function of the problem and a seed, "
                "or that function as 'algorithm' with only its 'name'."
            )
        return Algorithm(one_line(str(options.get("name") or _name_of(function))), [], function)
    # A sweep in a notebook takes its values from numpy, which JSON cannot store.
    given = {_known(name): value.item() if isinstance(value, np.generic) else value for name, value in options.items()}
    return make_settings("ga", 0, DEFAULT_TIME_LIMIT, **given)


def _check_count(settings: int) -> None:
    if not 1 <= settings <= MAX_SETTINGS:
        raise InputError(f"`vary`: this makes {settings:,} settings; give from 1 to {MAX_SETTINGS}.")
