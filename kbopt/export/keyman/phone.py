"""The keys that Keyman draws for a phone's layout. It adds no digits or punctuation of its own, as other apps do."""

from typing import Any

from kbopt.export.language import is_right_to_left
from kbopt.export.phone.screen import OnScreen
from kbopt.keyboard.characters import label
from kbopt.keyboard.keys import row_key
from kbopt.keyboard.layout import Layout

type Fields = dict[str, Any]

_COMMAND, _SPACER = "1", "10"
# Each key with its long presses. A layout that is not Persian gets the ASCII ones.
_SYMBOLS = (
    ["۱1", "۲2", "۳3", "۴4", "۵5", "۶6", "۷7", "۸8", "۹9", "۰0"],
    ["@", "#", "﷼$€", "٪%", "&|^~", "-_–", "+=×÷", "([{<", ")]}>", "/\\"],
    ["*", '«"', "»'", ":", "؛;", "!", "؟?", "٫.", "٬,"],
)
_BESIDE = {".": "؟!\u064b\u064e\u0650\u064f\u0651\u0652\u0654\u064c\u064d\u0655\u0653\u0670\u0656ـ", "\u200c": "\u200d"}
_PICTURES = {"\u200c": "*ZWNJ*", "\u200d": "*ZWJ*"}
# Keyman puts a pad before each key, and scales the longest row to the screen.
_ROW_WIDTH, _PAD, _NARROWEST = 1500, 15, 0.04


def layers(layout: OnScreen) -> list[Fields]:
    """The letters, and a page of digits and punctuation. The top row's long presses end with the digits."""

    def own(chars: str) -> list[str]:
        return [char for char in chars if char.isascii() or layout.speaks("fa")]

    screen, symbols = layout.screen, [[own(key) for key in row] for row in _SYMBOLS]
    digits = {row_key(0, column): key[0] for column, key in enumerate(symbols[0])}

    def offered(key: str) -> list[str]:
        added = [*own(_BESIDE.get(layout.get(key), "")), *digits.get(key, "")]
        return list(dict.fromkeys([*layout.offered(key), *added])) if layout.get(key) else []

    def layer(name: str, rows: list[list[list[str]]], switch: Fields) -> Fields:
        rooms = (1, 1, 1 - screen.backspace)
        drawn = [[_key(key) | _width(room / len(row)) for key in row] for row, room in zip(rows, rooms, strict=True)]
        drawn[-1].append(backspace(layout) | _width(screen.backspace))
        spans = sorted((span, key) for key, span in screen.last_row.items())
        end = spans[0][0][0]
        fourth = [switch | _width(end / 2), command("K_LOPT", "*Menu*") | _width(end / 2)]
        for (left, right), key in spans:
            gap = {"pad": str(_PAD + round(_ROW_WIDTH * (left - end)))} if left > end else {}
            fourth.append(_key(offered(key)) | _width(right - left) | gap)
            end = right
        drawn.append([*fourth, command("K_ENTER", "*Enter*") | _width(1 - end)])
        return {"id": name, "row": [{"id": str(number), "key": row} for number, row in enumerate(drawn, 1)]}

    letters = [[offered(row_key(row, column)) for column in range(length)] for row, length in enumerate(screen.rows)]
    to_digits, to_letters = ("۱۲۳", "ا\u200cب\u200cپ") if layout.speaks("fa") else ("*123*", "*abc*")
    return [
        layer("default", letters, command("K_NUMLOCK", to_digits) | {"nextlayer": "numeric"}),
        layer("numeric", symbols, command("K_LOWER", to_letters) | {"nextlayer": "default"}),
    ]


def _key(offered: list[str]) -> Fields:
    if not offered:
        return {"id": "T_GAP", "sp": _SPACER}
    first, *held = map(_cap, offered)
    return first | ({"sk": held} if held else {})


def _cap(text: str) -> Fields:
    """A key that is named by its code points types them, and needs no rule."""
    if text == " ":
        return {"id": "K_SPACE"}
    return {"id": "U" + "".join(f"_{ord(char):04X}" for char in text), "text": _PICTURES.get(text) or label(text)}


def _width(share: float) -> Fields:
    return {"width": str(round(_ROW_WIDTH * max(share, _NARROWEST)) - _PAD)}


def command(name: str, picture: str) -> Fields:
    return {"id": name, "text": picture, "sp": _COMMAND}


def backspace(layout: Layout) -> Fields:
    return command("K_BKSP", "*RTLBkSp*" if is_right_to_left(layout) else "*BkSp*")
