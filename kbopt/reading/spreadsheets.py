"""Tables from CSV files, as people and spreadsheets save them. What could be read in two ways is refused."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from kbopt.errors import InputError
from kbopt.files import read_bytes
from kbopt.reading.decoding import Text
from kbopt.reading.refusals import Unreadable

_SEPARATORS = "\t;|؛,،"  # Commas are last, and so lose a tie: they may be decimal marks.
_MISSING = {"", "?", "؟", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
_NO_NUMBER = _MISSING | {"-", "--", "–", "—", ".", "na", "None", "none"}  # Among words, these could be classes.
_TOTALS = {"total", "totals", "grand total", "sum", "average", "mean", "جمع", "جمع کل", "مجموع", "میانگین"}
_PLAIN = str.maketrans(
    "يك−۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "یک-" + "0123456789" * 2, "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c"
)
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group}٬' ]\d{{3}})+)(?:[{mark}٫]\d*)?|[{mark}٫]\d+)(?:[eE][+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_FOR_FLOAT = {mark: str.maketrans(f"{mark}٫", "..", f"{group}٬' ") for mark, group in (".,", ",.")}


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(path: Path, *, required_numbers: str | None = None) -> pd.DataFrame:
    """Columns of numbers are floats, the others are text, and a missing value is NaN.

    The index is each row's line in the file. A column with no name is `column1`, `column2`, … by its place.
    The column that `required_numbers` names, in lower case, may hold no word.
    """
    try:
        separator, rows = _split(_text(path))
        names, rows = _named(rows)
        columns = [[row.cells[place] for row in rows] for place in range(len(names))]
        lines, marks = [row.line for row in rows], _decimal_marks(columns, separator)
        table = {
            name: _values(name, cells, lines, marks, name.lower() == required_numbers)
            for name, cells in zip(names, columns, strict=True)
            if any(cells) or not re.fullmatch(r"column\d+", name)  # Spreadsheets save empty columns too.
        }
    except Unreadable as fault:
        raise InputError(f"{path}: {fault}.") from fault
    return pd.DataFrame(table, index=pd.Index(lines, name="line")).dropna(how="all")


def plain(cell: str) -> str:
    """One spelling of what looks the same, or is the same digit."""
    return " ".join(unicodedata.normalize("NFC", cell).translate(_PLAIN).split())


def _text(path: Path) -> str:
    try:
        return "".join(Text([read_bytes(path, "CSV")], also=("cp1252",)))  # A table may be in any language.
    except Unreadable as error:
        raise Unreadable("not readable as text; save the table as CSV, in UTF-8") from error


def _split(text: str) -> tuple[str, list[_Row]]:
    """By the separator that gives the most rows one width. `csv.Sniffer` is misled by titles and decimal commas."""

    def agreement(separator: str) -> int:
        sample = csv.reader(text[:100_000].splitlines(), delimiter=separator, skipinitialspace=True)
        return max(Counter(len(cells) for cells in sample if len(cells) > 1).values(), default=0)

    separator = max(_SEPARATORS, key=agreement)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(_Row(line, [plain(cell) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(f"line {line}: not valid CSV ({error}); check its quotation marks") from error
    return separator, [row for row in rows if any(row.cells) and row.cells[0] not in ("sep=", "sep=,", "sep=;")]


def _is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _NUMBER.values())


def _is_word(cell: str) -> bool:
    return cell not in _NO_NUMBER and not _is_number(cell)


def _named(rows: list[_Row]) -> tuple[list[str], list[_Row]]:
    """The columns' names, and the rows of values."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not widths:
        raise Unreadable("no table in it; give two or more columns, separated by commas, semicolons or tabs")
    width = widths.most_common(1)[0][0]
    rows = [_Row(line, cells if any(cells[width:]) else cells[:width]) for line, cells in rows]
    used = [place for place in range(width) if any(cell for row in rows[1:] for cell in row.cells[place : place + 1])]
    rows = _below_title(rows, width, used)
    if rows and len(rows[0].cells) > max(used, default=0):
        rows[0].cells.extend([""] * (width - len(rows[0].cells)))
    for line, cells in rows:
        if len(cells) != width:
            raise Unreadable(f"line {line} has {len(cells)} cells, but most lines have {width}; mend it or remove it")
    header = [""] * width
    if rows and _is_header(rows[0], rows[1:]):
        header = rows[0].cells
        rows = [row for row in rows if row.cells != header]  # Joined files repeat it.
    if all(_NO_NUMBER.issuperset(row.cells) for row in rows):
        raise Unreadable("no rows of values; add some below the header")
    if (word := next(filter(None, rows[-1].cells))).lower().rstrip(":") in _TOTALS and not any(
        word in row.cells for row in rows[:-1]
    ):
        raise Unreadable(f"line {rows[-1].line} looks like a summary ({word!r}), not a case; remove it")
    names = [name or f"column{place}" for place, name in enumerate(header, 1)]
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise Unreadable(f"{count} columns are named {name!r}; start the table with a row of different names")
    return names, rows


def _below_title(rows: list[_Row], width: int, used: list[int]) -> list[_Row]:
    """A title is a lone phrase, or any part-filled rows above a full row of names."""
    for start, (_, cells) in enumerate(rows[:20]):
        if len(cells) == width and all(cells[place] for place in used):
            if all(_is_word(cells[place]) for place in used) and _is_header(rows[start], rows[start + 1 :]):
                return rows[start:]
            break
    lone = [sum(map(bool, row.cells)) == 1 and _is_word(row.cells[0]) for row in rows]
    return rows[[*lone, False].index(False) :]


def _is_header(first: _Row, rest: list[_Row]) -> bool:
    """Names stand above numbers; in a table of words alone, they do not come again in their columns."""
    if first.cells == [str(place) for place in range(len(first.cells))] and len(first.cells) > 3:
        return True  # As pandas names columns.
    others = [row.cells for row in rest[:1000] if row.cells != first.cells and len(row.cells) == len(first.cells)]
    columns = list(zip(first.cells, *others, strict=True))
    above = [top for top, *below in columns if sum(map(_is_number, below)) > sum(map(_is_word, below))]
    words, numbers = sum(map(_is_word, above)), sum(map(_is_number, above))
    if words and numbers > words:
        word = next(filter(_is_word, above))
        raise Unreadable(f"line {first.line} could be names or values; mend {word!r}, or name every column with a word")
    if words or numbers:
        return words > 0
    return not any(top and top in below for top, *below in columns)


def _decimal_marks(columns: list[list[str]], separator: str) -> set[str]:
    """The marks that the table's unambiguous numbers use."""
    cells = {cell for column in columns for cell in column}
    readings = ([mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)] for cell in cells)
    marks = {fitting[0] for fitting in readings if len(fitting) == 1}
    return marks or (
        {"."} if separator != ";" and not any("," in cell for cell in cells if _is_number(cell)) else marks
    )


def _values(
    name: str, cells: list[str], lines: list[int], marks: set[str], is_required: bool
) -> list[float] | list[str | float]:
    def fault(cell: str, cause: str) -> Unreadable:
        return Unreadable(f"line {lines[cells.index(cell)]}: {cell[:40]!r} in column {name!r} {cause}")

    given = Counter(cell for cell in cells if cell not in _NO_NUMBER)
    if words := [cell for cell in given if not _is_number(cell)]:
        if is_required:
            raise fault(words[0], "is not a number; mend it, or remove the line")
        # Categories such as 2, 3, 4 and "more" are text; a few words among many numbers are slips.
        count = sum(given[word] for word in words)
        if 2 * count < given.total() and (count <= max(1, given.total() // 5) or len(given) - len(words) > 10):
            raise fault(words[0], "is not a number like the others; mend it, or write ? for a missing value")
        return [math.nan if cell in _MISSING else cell for cell in cells]
    readings = {
        mark: {cell: float(cell.translate(_FOR_FLOAT[mark])) for cell in given}
        for mark, pattern in _NUMBER.items()
        if all(map(pattern.fullmatch, given))
    }
    if not readings:
        cell = next(cell for cell in given if not _NUMBER["."].fullmatch(cell))
        raise fault(cell, "has a decimal comma, but others have a point; use one decimal mark")
    if len(readings) == 2 and readings["."] != readings[","]:
        if len(marks) != 1:
            cell = next(cell for cell in given if readings["."][cell] != readings[","][cell])
            raise fault(cell, "could be a decimal or thousands; drop the thousands mark, or add a 0 to the decimal")
        readings = {mark: readings[mark] for mark in marks}
    numbers = next(iter(readings.values()))
    for cell, number in numbers.items():
        if math.isinf(number):
            raise fault(cell, "is too large; rescale the column")
    return [numbers.get(cell, math.nan) for cell in cells]
