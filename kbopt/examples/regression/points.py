"""Points to learn from and points to be judged on, from a formula or from a table."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from kbopt.errors import InputError
from kbopt.examples import Reals
from kbopt.examples.regression.formulas import FUNCTIONS, WRITTEN
from kbopt.ga.primitives import NUMBER

PER_VARIABLE, FRESH, FRESH_REACH = 20, 1000, 3
LEAST_ROWS, MOST_TRAINING_ROWS = 8, 500


@dataclass(frozen=True)
class Points:
    inputs: dict[str, Reals]
    target: Reals

    def __len__(self) -> int:
        return len(self.target)

    def __getitem__(self, rows: NDArray[np.intp] | slice) -> "Points":
        return Points({name: values[rows] for name, values in self.inputs.items()}, self.target[rows])


@dataclass(frozen=True)
class Problem:
    target_name: str
    training: Points
    unseen: Points
    lines: Sequence[str]


def from_formula(text: str, rng: Generator) -> Problem:
    """The fresh points reach further than the training points, where a mere approximation gives itself away."""
    try:
        tree = WRITTEN.parse(text)
    except ValueError as error:
        raise InputError(f'--formula: {error}; write it like "(+ (sin x) (* 2 y))".') from error
    used = [name for code, name in enumerate(WRITTEN.names) if name not in FUNCTIONS and code in tree]

    def sample(count: int, reach: float) -> Points:
        drawn = rng.uniform(-reach, reach, (len(WRITTEN.terminals), 50 * count))
        drawn[:, 0] = 0  # So that x / x does not pass for 1.
        inputs = {terminal.name: values for terminal, values in zip(WRITTEN.terminals, drawn, strict=True)}
        target = WRITTEN.outputs(tree[None], inputs, 50 * count)[0]
        points = Points({name: inputs[name] for name in used}, target)[np.flatnonzero(~np.isnan(target))[:count]]
        if len(points) < count or points.target.min() == points.target.max():
            raise InputError(f"--formula: constant or undefined from -{reach} to {reach}; give one that varies there.")
        return points

    training = sample(PER_VARIABLE * max(len(used), 1), 1)
    line = f"{len(training)} points of {WRITTEN.to_string(tree)}, with {' and '.join(used)} from -1 to 1."
    return Problem("value", training, sample(FRESH, FRESH_REACH), [line])


def from_table(path: Path, target: str | None, rng: Generator) -> Problem:
    """A quarter of the rows is held out, and more of a long table."""
    from kbopt.reading.spreadsheets import plain, read_table

    table = read_table(path)
    target = table.columns[-1] if target is None else plain(target)
    if target not in table:
        raise InputError(f"--target {target}: {path} has no such column; name one of {', '.join(table.columns)}.")
    numbers = table.select_dtypes("number").dropna(axis=1, how="all")
    if target not in numbers:
        raise InputError(f"{path}: column {target!r} does not hold numbers; name one that does with --target.")
    if numbers.shape[1] < 2:
        raise InputError(f"{path}: {target!r} is the only column of numbers; add one to compute it from.")
    complete = numbers.dropna()
    inputs = complete.drop(columns=target)
    # Rows with equal inputs stay on one side, or the held-out ones would not be new.
    distinct, case = np.unique(inputs.to_numpy(), axis=0, return_inverse=True)
    if len(distinct) < LEAST_ROWS:
        raise InputError(f"{path}: {len(distinct)} complete rows with different inputs; give at least {LEAST_ROWS}.")
    order = rng.permutation(len(case))
    held_out = rng.permutation(len(distinct))[case[order]] >= min(len(distinct) * 3 // 4, MOST_TRAINING_ROWS)
    names = variable_names(inputs.columns)
    points = Points(dict(zip(names, inputs.to_numpy().T, strict=True)), complete[target].to_numpy())
    training, unseen = points[order[~held_out][:MOST_TRAINING_ROWS]], points[order[held_out]]
    if training.target.min() == training.target.max():
        raise InputError(f"{path}: column {target!r} hardly varies; name another with --target.")

    lines = [f"{len(training):,} rows of {path}, to compute {target} from {', '.join(names)}."]
    if others := [name for name in table.columns if name not in numbers]:
        lines.append(f"Columns left out, as they do not hold numbers: {', '.join(others)}.")
    if incomplete := len(table) - len(complete):
        lines.append(f"Rows left out, as they lack a value: {incomplete:,}.")
    return Problem(target, training, unseen, lines)


def variable_names(columns: Iterable[str]) -> list[str]:
    """Names that can stand in an S-expression, and for one thing each."""
    names: list[str] = []
    for column in columns:
        name = re.sub(r"[\s()]+", "_", column).strip("_")
        while not name or name in names or name in FUNCTIONS or NUMBER.fullmatch(name):
            name += "_"
        names.append(name)
    return names
