"""What HeliBoard and FUTO Keyboard both have from Android's own keyboard: how a key is written, and the fourth row."""

import re

from kbopt.errors import InputError
from kbopt.export.phone.screen import OnScreen
from kbopt.keyboard.characters import describe, label
from kbopt.keyboard.keys import SPACE

JOINED_HEH = "ه\u200d"
# The apps' own caps. HeliBoard adds these long presses itself, and would double them if they were spelled otherwise.
_CAPS = {"ى": "\ufbe8", JOINED_HEH: "\ufeeb"}
_LONGEST_CAP = 5  # HeliBoard takes 10 UTF-16 units.
_FOURTH_ROW = {"COMMA": (["،"], [","]), SPACE: ([" "],), "ZWNJ": (["\u200c"],), "STOP": (["."],)}
# These three are text when they stand alone. Within a longer text, no escape holds everywhere.
_SYNTAX = ("|", "\\", "$")
_COMMAND = re.compile(r"[\s|\\]|^\$|^0x|![a-z]")


def letter_rows(layout: OnScreen) -> list[list[list[str]]]:
    """Each key of each row as the apps read it, with its long presses."""
    rows: list[list[list[str]]] = [[] for _ in layout.screen.rows]
    for key, row, _, _ in layout.screen.spans():
        offered = layout.offered(key)
        if row < len(rows):
            rows[row].append([_written(layout, text) for text in offered])
        elif offered and offered not in _FOURTH_ROW.get(key, ()):
            raise refusal(layout, f"the app draws its own fourth row, so it cannot change {key}")
    return rows


def _written(layout: OnScreen, text: str) -> str:
    """`cap|text` types just the text. Bare, `delete` would be a command, `%` a marker, and a bracket turned around."""
    if text in _SYNTAX:
        return text
    if _COMMAND.search(text):
        raise refusal(layout, f"the app would not take {describe(text)} for text")
    cap = _CAPS.get(text) or label(text)
    cap = cap if len(cap) <= _LONGEST_CAP else f"{cap[: _LONGEST_CAP - 1]}…"
    is_bare = cap == text and text[0].isalpha() and (len(text) == 1 or not text.isascii())
    return text if is_bare else f"{cap}|{text}"


def refusal(layout: OnScreen, cause: str) -> InputError:
    return InputError(f"{layout.name!r}: {cause}; change the layout, or give `format` kmp.")
