"""Reading a symmetric TSP in the format of TSPLIB, with that library's rules for rounding distances."""

import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from kbopt.errors import InputError
from kbopt.examples import Reals
from kbopt.examples.common.tours import Cities, straight_lines
from kbopt.files import display_name, read_bytes
from kbopt.ga.population import Indices, Mask
from kbopt.reading.refusals import Unreadable

MAX_CITIES = 2000
MAX_NUMBER = 10**11  # So the length of any tour is exact as a float.
FILE_HELP = f"A TSPLIB file of up to {MAX_CITIES:,} cities and 16 MB. Without one, a built-in map of 50."

_SECTIONS = ("NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION")
_FIELDS = ("NAME", "TYPE", "DIMENSION", "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT")
_KEYWORD = re.compile(r"([A-Za-z_]+)\s*:?\s*(.*)")


def _degrees(points: Reals) -> Reals:
    """GEO writes 38° 24′ as 38.24."""
    whole = np.trunc(points)
    return np.asarray(whole + 5 * (points - whole) / 3)


def _over_the_globe(points: Reals) -> Reals:
    # The published optima rest on this short π and this radius.
    latitude, longitude = (3.141592 * _degrees(points) / 180).T
    across = np.cos(longitude[:, None] - longitude)
    cosine = (1 + across) * np.cos(latitude[:, None] - latitude) - (1 - across) * np.cos(latitude[:, None] + latitude)
    return np.asarray(np.floor(6378.388 * np.arccos(np.clip(cosine / 2, -1, 1)) + 1))


_METRICS: dict[str, Callable[[Reals], Reals]] = {
    "EUC_2D": lambda points: np.floor(straight_lines(points) + 0.5),
    "CEIL_2D": lambda points: np.ceil(straight_lines(points)),
    "ATT": lambda points: np.ceil(straight_lines(points, divisor=10)),
    "GEO": _over_the_globe,
}
# Which cells a format lists, row by row. By symmetry, one triangle's columns are the other's rows.
_MATRICES: dict[str, Callable[[Indices, Indices], Mask]] = {
    "FULL_MATRIX": lambda row, column: row + column >= 0,
    "UPPER_ROW": np.less,
    "LOWER_COL": np.less,
    "LOWER_ROW": np.greater,
    "UPPER_COL": np.greater,
    "UPPER_DIAG_ROW": np.less_equal,
    "LOWER_DIAG_COL": np.less_equal,
    "LOWER_DIAG_ROW": np.greater_equal,
    "UPPER_DIAG_COL": np.greater_equal,
}


@dataclass
class _Parts:
    fields: dict[str, str] = field(default_factory=dict)
    sections: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    """Each line with its number."""

    def choice(self, key: str, choices: list[str]) -> str:
        value = self.fields.get(key, "").upper().split()
        if not value or value[0] not in choices:
            found = f"{key} {value[0][:30]} is not supported" if value else f"no {key} line"
            raise Unreadable(f"{found}; give a file whose {key} is {' or '.join(choices)}.")
        return value[0]

    def section(self, key: str) -> list[tuple[int, str]]:
        if key not in self.sections:
            raise Unreadable(f"no {key}; put that word on a line before the numbers.")
        return self.sections[key]


def read_tsplib(path: Path) -> Cities:
    content = read_bytes(path, "TSPLIB")
    try:
        return _cities(_split(content.decode(json.detect_encoding(content), errors="replace")), display_name(path))
    except Unreadable as error:
        raise InputError(f"{path}: {error}") from None


def _split(text: str) -> _Parts:
    parts, section, ended = _Parts(), None, False
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not (line := line.strip()) or line.startswith("#"):
            continue
        key, rest = (match[1].upper(), match[2]) if (match := _KEYWORD.fullmatch(line)) else ("", "")
        if key in parts.sections or parts.fields.get(key, rest) != rest:
            raise Unreadable(f"line {number}: a second {key}; keep one, and one problem to a file.")
        if key == "EOF":
            ended = True
        elif key in _FIELDS:
            parts.fields[key] = rest
        elif key.endswith("_SECTION"):
            section = parts.sections[key[:30]] = [(number, rest)] if rest else []
        elif section is not None and key != "COMMENT" and not ended:
            section.append((number, line))
    if not parts.fields:
        raise Unreadable("not a TSPLIB file; give plain text, unpacked, with lines such as `DIMENSION: 52`.")
    return parts


def _cities(parts: _Parts, file_name: str) -> Cities:
    if "TYPE" in parts.fields:
        parts.choice("TYPE", ["TSP"])
    if others := [key for key in parts.sections if key not in _SECTIONS]:
        raise Unreadable(f"{others[0]} is not supported; give a plain TSP, without it.")
    if not re.fullmatch(r"\d{1,12}", dimension := parts.fields.get("DIMENSION", "")):
        raise Unreadable("no valid DIMENSION; give the number of cities on a line such as `DIMENSION: 52`.")
    if not 3 <= (count := int(dimension)) <= MAX_CITIES:
        raise Unreadable(f"DIMENSION is {count:,}; give a problem of 3 to {MAX_CITIES:,} cities.")

    if (kind := parts.choice("EDGE_WEIGHT_TYPE", [*_METRICS, "EXPLICIT"])) == "EXPLICIT":
        numbers, distances = list(range(1, count + 1)), _matrix(parts, count)
        drawn = [key for key in ("DISPLAY_DATA_SECTION", "NODE_COORD_SECTION") if key in parts.sections]
        points = _places(parts, drawn[0], count)[1] if drawn else None
    else:
        if "EDGE_WEIGHT_SECTION" in parts.sections:
            raise Unreadable(f"both {kind} and an EDGE_WEIGHT_SECTION; remove the section, or make the type EXPLICIT.")
        numbers, points = _places(parts, "NODE_COORD_SECTION", count)
        if kind == "GEO" and (np.abs(points) > (90, 360)).any():
            raise Unreadable("GEO coordinates out of range; give latitude, then longitude, as degrees.minutes.")
        distances = _METRICS[kind](points)
        if kind == "EUC_2D" and ((distances == 0) & (straight_lines(points) > 0)).any(axis=1).mean() > 0.5:
            raise Unreadable("EUC_2D rounds distances to whole numbers, which merges most cities; scale the map up.")
        if kind == "GEO":
            points = _degrees(points)[:, ::-1]  # North is up.
    np.fill_diagonal(distances, 0)
    return Cities(parts.fields.get("NAME", "")[:80] or file_name, numbers, distances.astype(np.int64), points)


def _numbers(number: int, line: str) -> list[float]:
    values = []
    for word in line.split():
        try:
            value = float(word)
        except ValueError:
            value = math.nan
        if not abs(value) <= MAX_NUMBER:
            raise Unreadable(
                f"line {number}: {word[:30]!r} is not a number of at most {MAX_NUMBER:.0e}; "
                "write numbers like 1234.5, with spaces between them."
            )
        values.append(value)
    return values


def _places(parts: _Parts, key: str, count: int) -> tuple[list[int], Reals]:
    places = {}
    for number, line in parts.section(key)[: 2 * MAX_CITIES]:
        city, *point = _numbers(number, line)
        if len(point) != 2 or not city.is_integer():
            raise Unreadable(f"line {number}: not a city; give its number and two coordinates.")
        if int(city) in places:
            raise Unreadable(f"line {number}: a second city {int(city)}; give each its own number.")
        places[int(city)] = point
    if (found := len(parts.section(key))) != count:
        raise Unreadable(f"DIMENSION is {count}, but {key} has {found} cities; check that the file is whole.")
    numbers = sorted(places)
    return numbers, np.array([places[city] for city in numbers])


def _matrix(parts: _Parts, count: int) -> Reals:
    form = parts.choice("EDGE_WEIGHT_FORMAT", list(_MATRICES))
    listed = _MATRICES[form](*np.ogrid[:count, :count])
    weights = np.fromiter((value for line in parts.section("EDGE_WEIGHT_SECTION") for value in _numbers(*line)), float)
    if len(weights) != listed.sum():
        raise Unreadable(
            f"{form} for {count} cities takes {listed.sum()} distances, not {len(weights)}; "
            "check DIMENSION and EDGE_WEIGHT_FORMAT, and that the file is whole."
        )
    matrix = np.zeros((count, count))
    matrix[listed] = weights
    matrix = np.where(listed, matrix, matrix.T)
    np.fill_diagonal(matrix, 0)
    faults = {
        "is negative or has a fraction; give whole numbers from 0": (matrix < 0) | (matrix % 1 != 0),
        "differs from the way back; give a symmetric problem": matrix != matrix.T,
    }
    for fault, where in faults.items():
        if where.any():
            start, end = np.argwhere(where)[0] + 1
            raise Unreadable(f"the distance from city {start} to city {end} {fault}.")
    return matrix
