"""Keyboards and characters on a terminal, which would reverse any run of Persian letters."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len

from kbopt.cli.terminal import messages, printable
from kbopt.keyboard.characters import label
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keys import SPACE, cap_of
from kbopt.keyboard.layout import Layout, Level
from kbopt.keyboard.picture import fitting_board
from kbopt.keyboard.screen import Screen

if TYPE_CHECKING:
    from kbopt.cost.model import Model

# Terminals honour the left-to-right mark more widely than Unicode's isolates.
_LRM = "\u200e"
_KEY_WIDTH, _SCREEN_WIDTH = 6, 77


class _Box(NamedTuple):
    """A key: the columns of its edges, and the characters on each of its lines."""

    left: int
    right: int
    lines: Sequence[Sequence[str]]


def isolated(text: str) -> str:
    """Text that keeps its place in a left-to-right line."""
    return f"{_LRM}{label(text)}{_LRM}"


def draw(layout: Layout, keyboard: Keyboard, symbols: set[str]) -> str:
    """The rows that hold symbols, as the typist sees them. A Shift character is shown if it is one of `symbols`."""
    if keyboard.screen:
        return _draw_screen(layout, keyboard.screen)
    shown = {key for key in keyboard.keys if key in keyboard.movable or layout.get(key) in symbols}
    rows = [_trimmed(row, shown) for row in keyboard.rows() if shown.intersection(row)]
    rows += [row for row in keyboard.rows() if SPACE in row and len(row) > 1 and not shown.intersection(row)]
    symbols = symbols - {layout.get(SPACE, Level.SHIFT)}  # That is where typists have it, whatever else types it.
    left = min((keyboard.keys[row[0]].x for row in rows), default=0)
    lines = []
    for row in rows:
        shifted = {key: char for key in row if (char := layout.get(key, Level.SHIFT)) in symbols}
        levels = [shifted] * bool(shifted) + [{key: layout.get(key) or _function(key, layout, keyboard) for key in row}]
        boxes = []
        for keys in _touching(row, keyboard):
            start = round((keyboard.keys[keys[0]].x - left) * _KEY_WIDTH)
            for number, key in enumerate(keys):
                edge = start + number * _KEY_WIDTH
                boxes.append(_Box(edge, edge + _KEY_WIDTH, [[level.get(key, "")] for level in levels]))
        lines += _band(boxes)
    return "\n".join(lines)


def _draw_screen(layout: Layout, screen: Screen) -> str:
    """Above each letter stand as many of its long presses as fit."""
    rows: list[list[_Box]] = [[] for _ in range(len(screen.rows) + 1)]
    for key, row, left, right in sorted(screen.spans(), key=lambda span: span[2]):
        chars = [layout.long_presses.get(layout.get(key), ()), [layout.get(key)]]
        rows[row].append(_Box(round(left * _SCREEN_WIDTH), round(right * _SCREEN_WIDTH), chars))
    if screen.backspace:
        rows[-2].append(_Box(rows[-2][-1].right, _SCREEN_WIDTH, [[], ["⌫"]]))
    return "\n".join(line for boxes in rows for line in _band(boxes))


def _band(boxes: Sequence[_Box]) -> list[str]:
    """The lines of one row. Keys that touch share an edge."""
    lines, end = [""] * (len(boxes[0].lines) + 2), None
    for left, right, chars in boxes:
        room = max(1, right - left - 1)
        top, side, bottom = "┬│┴" if left == end else "┌│└"
        if left == end:
            lines = [line[:-1] for line in lines]
        gap = " " * (left - len(lines[0]))
        inner = (f"{side}{_centred(each, room)}{side}" for each in chars)
        box = f"{top}{'─' * room}┐", *inner, f"{bottom}{'─' * room}┘"
        lines, end = [line + gap + part for line, part in zip(lines, box, strict=True)], right
    return lines


def print_notices(model: "Model | None", *layouts: Layout | None) -> None:
    """What was passed over when their files were read, and how `model` read any rows."""
    for layout in filter(None, layouts):
        for notice in layout.notices():
            messages.print(printable(notice))
        if model and layout.from_rows:
            keyboard = model.for_layout(layout).keyboard if model.touch else fitting_board(layout.key_names)
            board = draw(layout, keyboard, set())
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


def _centred(chars: Sequence[str], room: int) -> str:
    spare = room - cell_len(" ".join(map(label, chars)))
    if spare < 0 and len(chars) > 1:
        return _centred(chars[:-1], room)
    return " " * (spare // 2) + " ".join(isolated(char) for char in chars if char) + " " * (spare - spare // 2)
