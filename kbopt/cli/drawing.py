"""Keyboards and characters on a terminal, which would reverse any run of Persian letters."""

from itertools import pairwise

from rich.cells import cell_len

from kbopt.cli.terminal import messages, printable
from kbopt.keyboard.characters import label
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keys import SPACE, cap_of
from kbopt.keyboard.layout import Layout, Level
from kbopt.keyboard.picture import fitting_board

# Terminals honour the left-to-right mark more widely than Unicode's isolates.
_LRM = "\u200e"
_KEY_WIDTH = 6


def isolated(text: str) -> str:
    """Text that keeps its place in a left-to-right line."""
    return f"{_LRM}{label(text)}{_LRM}"


def draw(layout: Layout, keyboard: Keyboard, symbols: set[str]) -> str:
    """The rows that hold symbols, as the typist sees them. A Shift character is shown if it is one of `symbols`."""
    shown = {key for key in keyboard.keys if key in keyboard.movable or layout.get(key) in symbols}
    rows = [_trimmed(row, shown) for row in keyboard.rows() if shown.intersection(row)]
    rows += [row for row in keyboard.rows() if SPACE in row and len(row) > 1 and not shown.intersection(row)]
    symbols = symbols - {layout.get(SPACE, Level.SHIFT)}  # That is where typists have it, whatever else types it.
    left = min((keyboard.keys[row[0]].x for row in rows), default=0)
    lines = []
    for row in rows:
        shifted = {key: char for key in row if (char := layout.get(key, Level.SHIFT)) in symbols}
        levels = [shifted] * bool(shifted) + [{key: layout.get(key) or _function(key, layout, keyboard) for key in row}]
        band, end = [""] * (len(levels) + 2), 0
        for keys in _touching(row, keyboard):
            gap = " " * max(0, round((keyboard.keys[keys[0]].x - left) * _KEY_WIDTH) - end)
            edges = ["─" * (_KEY_WIDTH - 1)] * len(keys)
            inner = ("│" + "│".join(_centred(level.get(key, "")) for key in keys) + "│" for level in levels)
            box = ["┌" + "┬".join(edges) + "┐", *inner, "└" + "┴".join(edges) + "┘"]
            band, end = [line + gap + part for line, part in zip(band, box, strict=True)], end + len(gap + box[0])
        lines += band
    return "\n".join(lines)


def print_notices(*layouts: Layout | None) -> None:
    """What was passed over when their files were read."""
    for layout in filter(None, layouts):
        for notice in layout.notices():
            messages.print(printable(notice))
        if layout.from_rows:
            board = draw(layout, fitting_board(layout.key_names, layout.is_phone), set())
            hint = "If that is mirrored, turn each line around: its first key is the leftmost."
            messages.print(f"{printable(layout.name)} was read as:\n{board}\n{hint}")


def _trimmed(row: list[str], shown: set[str]) -> list[str]:
    """Without the keys beyond the little finger that have no part in the run. A row of thumb keys stays whole."""
    return row if SPACE in row else row[: max(map(row.index, shown.intersection(row))) + 1]


def _function(key: str, layout: Layout, keyboard: Keyboard) -> str:
    """The name of a key that is not for characters, such as Enter."""
    return "" if key in keyboard.movable or key in layout.key_names else cap_of(key)[: _KEY_WIDTH - 1]


def _touching(row: list[str], keyboard: Keyboard) -> list[list[str]]:
    groups = [[row[0]]]
    for before, key in pairwise(row):
        if keyboard.keys[key].x - keyboard.keys[before].x > 1.25:
            groups.append([])
        groups[-1].append(key)
    return groups


def _centred(char: str) -> str:
    room = max(0, _KEY_WIDTH - 1 - cell_len(label(char)))
    return " " * (room // 2) + (isolated(char) if char else "") + " " * (room - room // 2)
