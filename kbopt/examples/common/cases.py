"""A table as cases to classify: which column is the class, and which columns say something about it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_float_dtype

from kbopt.errors import InputError
from kbopt.examples import Option
from kbopt.reading.spreadsheets import plain, read_table

LEAST_CASES, MOST_CASES, MOST_COLUMNS, MOST_CATEGORIES = 10, 10_000, 100, 20
_CLASS_NAMES = {"class", "label", "target", "diagnosis", "species", "کلاس", "برچسب", "تشخیص"}
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|index|row|no\.?|number|code|#)|(id|ردیف|شماره|شناسه|کد)([ _].*)?)|.*[a-z]I[dD]"
)

type Classes = NDArray[np.intp]
"""Places in `Cases.class_names`."""

CasesFile = Annotated[
    Path | None, Option("A CSV file, one case a row. Rows with no class are given one.", file="input")
]
Label = Annotated[
    str | None,
    Option("The column of classes, by name or number. By default, one named like class or label, or else the last."),
]
Ignore = Annotated[
    str, Option("Columns to leave out, by name or number, with commas between. Ids are left out anyway.")
]


@dataclass(frozen=True)
class Cases:
    label: str
    class_names: list[str]
    attributes: pd.DataFrame
    classes: Classes
    unclassified: pd.DataFrame
    """The attributes of the rows that have no class."""
    left_out: dict[str, str]
    """Columns, each with the reason."""


def read_cases(path: Path, label: str | None = None, ignore: str = "") -> Cases:
    return to_cases(read_table(path), str(path), label, ignore)


def to_cases(table: pd.DataFrame, origin: str, label: str | None = None, ignore: str = "") -> Cases:
    unwanted = [_column(table, word, "--ignore") for word in re.split("[,،]", ignore) if word.strip()]
    named = None if label is None else _column(table, label, "--label")
    if named in unwanted:
        raise InputError(f"--ignore: {named!r} is the column of classes; ignore only others.")
    table = table.drop(columns=unwanted)
    if not (LEAST_CASES <= len(table) <= MOST_CASES and 2 <= table.shape[1] <= MOST_COLUMNS):
        raise InputError(
            f"{origin}: {len(table):,} rows and {table.shape[1]:,} columns to use; "
            f"give {LEAST_CASES} to {MOST_CASES:,} rows and 2 to {MOST_COLUMNS} columns."
        )
    label = named or _default_label(table, origin)
    known = table[label].notna()
    if not _holds_classes(table[label]) or known.sum() < LEAST_CASES:
        raise InputError(
            f"{origin}: column {label!r} has {table[label].nunique():,} different values in {known.sum():,} cases; "
            f"name with --label a column of 2 to {MOST_CATEGORIES} classes that recur, in {LEAST_CASES} cases or more."
        )
    left_out = {name: reason for name in table.columns if name != label and (reason := _useless(table[name][known]))}
    attributes = table.drop(columns=[label, *left_out])
    if attributes.empty:
        reasons = ", ".join(f"{name!r} is {reason}" for name, reason in left_out.items())
        raise InputError(f"{origin}: nothing to learn from ({reasons}); add a column of numbers or categories.")
    for name in (label, *attributes):
        _check_spelling(table[name], origin)
    values, classes = np.unique(table[label][known].to_numpy(), return_inverse=True)
    names = [value if isinstance(value, str) else f"{value:.15g}" for value in values]
    return Cases(label, names, attributes[known], classes, attributes[~known], left_out)


def _column(table: pd.DataFrame, word: str, option: str) -> str:
    word, names = plain(word), list(table.columns)
    if found := [name for name in names if name == word] or [name for name in names if name.lower() == word.lower()]:
        return found[0]
    if word in (numbered := {str(place): name for place, name in enumerate(names, 1)}):
        return numbered[word]
    raise InputError(
        f"{option}: no column {word!r}; give a number from 1 to {len(names)}, or one of {', '.join(names)}."
    )


def _default_label(table: pd.DataFrame, origin: str) -> str:
    named = [name for name in table.columns if name.lower() in _CLASS_NAMES]
    if len(named) > 1:
        raise InputError(f"{origin}: {' or '.join(map(repr, named))} could be the class; choose one with --label.")
    return named[0] if named else table.columns[-1]


def _holds_classes(column: "pd.Series[str]") -> bool:
    return 2 <= column.nunique() <= min(MOST_CATEGORIES, column.count() / 2)


def _useless(column: "pd.Series[float]") -> str | None:
    """An id is worse than useless: in a table sorted by class, it gives the class away."""
    values, distinct = column.dropna(), column.nunique()
    if distinct < 2:
        return "constant or empty"
    if not is_float_dtype(column):
        if distinct > len(values) / 2:
            return "an id or free text"
        return f"text of over {MOST_CATEGORIES} kinds" if distinct > MOST_CATEGORIES else None
    if (values % 1 == 0).all() and distinct >= max(LEAST_CASES, 0.8 * len(values)):
        counts_rows = distinct == len(values) and np.mean(np.diff(np.sort(values)) == 1) > 0.9
        if _ID_NAME.fullmatch(str(column.name)) or (counts_rows and values.is_monotonic_increasing):
            return "an id"
    return None


def _check_spelling(column: "pd.Series[str]", origin: str) -> None:
    """Yes and yes may be one value or two."""
    spellings: dict[str, str] = {}
    for value in column.value_counts().index:
        if isinstance(value, str) and len(value) > 1:
            usual = spellings.setdefault(value.casefold().rstrip("."), value)
            if usual != value:
                raise InputError(
                    f"{origin}: line {(column == value).idxmax()}: {value!r} in column {column.name!r} is nearly "
                    f"{usual!r}; spell them alike, or further apart if they differ."
                )
