"""Memory cells: the best tours of earlier runs, in a file that belongs to one problem."""

import json
import os
from pathlib import Path

import numpy as np
from pydantic import StrictInt

from kbopt import ga
from kbopt.errors import InputError
from kbopt.examples.common.tours import Cities, canonical
from kbopt.files import Schema, not_as_input, read_stored, stamp, write_file

KIND, VERSION = "memory", 1
CELLS = 10


class _Stored(Schema):
    problem: str
    fingerprint: str
    cells: list[list[StrictInt]]
    """Tours, with the cities counted from 1 in the order of their numbers."""


def best_cells(cities: Cities, tours: ga.Genes) -> ga.Genes:
    """The shortest different tours."""
    different = np.unique([canonical(tour) for tour in tours], axis=0)
    return np.asarray(different[cities.lengths(different).argsort(kind="stable")[:CELLS]])


def recall(path: Path | None, cities: Cities) -> ga.Genes:
    """No cells if there is no file yet. Any file but this problem's memory is refused."""
    if path is None or not os.path.lexists(path):
        return np.empty((0, len(cities)), dtype=np.intp)
    try:
        with not_as_input():
            stored = read_stored(path, KIND, _Stored, version=VERSION, syntax="JSON")
    except InputError as error:
        raise InputError(f"--memory {error} To start a new memory, name a file that does not exist.") from error
    if stored.fingerprint != cities.fingerprint:
        raise InputError(
            f"--memory {path}: it remembers {stored.problem[:80]!r}, whose distances differ from this problem's; "
            "give each problem its own memory file."
        )
    everywhere = list(range(1, len(cities) + 1))
    if not stored.cells or any(sorted(cell) != everywhere for cell in stored.cells):
        raise InputError(f"--memory {path}: damaged, as its cells are not tours of every city; name a new file.")
    return best_cells(cities, np.array(stored.cells) - 1)


def remember(path: Path, cities: Cities, tours: ga.Genes) -> None:
    # Read again, since another run may have written the file in the meantime.
    cells = best_cells(cities, np.concatenate([recall(path, cities), tours]))
    fields = {"problem": cities.name, "fingerprint": cities.fingerprint, "cells": (cells + 1).tolist()}
    target = path.resolve() if path.is_symlink() else path
    write_file(target, json.dumps(stamp(KIND, VERSION) | fields) + "\n", force=True)
