"""Keyboards and characters on a terminal, which would reverse any run of Persian letters."""

from rich.cells import cell_len

from kbopt.keyboard.characters import label
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keys import KEY_NAMES, ROWS
from kbopt.keyboard.layout import Layout, Level

# Terminals honour the left-to-right mark more widely than Unicode's isolates.
_LRM = "\u200e"
_KEY_WIDTH = 6


def isolated(text: str) -> str:
    """Text that keeps its place in a left-to-right line."""
    return f"{_LRM}{label(text)}{_LRM}"


def draw(layout: Layout, keyboard: Keyboard, symbols: set[str]) -> str:
    """The rows that hold symbols, as the typist sees them. A Shift character is shown if it is one of `symbols`."""
    shown = {key for key in KEY_NAMES if key in keyboard.movable or layout.get(key) in symbols}
    rows = [[key for key in row if key != "BKSL" or key in shown] for row in ROWS[:4] if shown.intersection(row)]
    left = min(keyboard.keys[row[0]].x for row in rows)
    lines = []
    for row in rows:
        indent = " " * round((keyboard.keys[row[0]].x - left) * _KEY_WIDTH)
        shifted = [char if (char := layout.get(key, Level.SHIFT)) in symbols else "" for key in row]
        lines.append(indent + "┌" + "┬".join(["─" * (_KEY_WIDTH - 1)] * len(row)) + "┐")
        for chars in ([shifted] if any(shifted) else []) + [[layout.get(key) for key in row]]:
            lines.append(indent + "│" + "│".join(map(_centred, chars)) + "│")
        lines.append(indent + "└" + "┴".join(["─" * (_KEY_WIDTH - 1)] * len(row)) + "┘")
    return "\n".join(lines)


def _centred(char: str) -> str:
    room = max(0, _KEY_WIDTH - 1 - cell_len(label(char)))
    return " " * (room // 2) + (isolated(char) if char else "") + " " * (room - room // 2)
