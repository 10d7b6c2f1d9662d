"""A layout as a driver and its source both hold it: a row for each key, and a column for each shift state."""

import base64
import struct
from dataclasses import replace
from typing import NamedTuple

from kbopt.export.caps_lock import has_capital
from kbopt.export.language import language_code
from kbopt.export.names import fingerprint
from kbopt.export.qwerty import US_KEYS, shortcut_keys
from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.keys import ISO_KEY, SPACE
from kbopt.keyboard.klc import SHIFT_STATES
from kbopt.keyboard.layout import Layout, Level, Place

MAX_LIGATURE_UNITS = 4

_CTRL_STATE = 2
# Windows derives Ctrl+A to Ctrl+Z itself.
_CTRL_CHARS = {"AD11": "\x1b", "BKSL": "\x1c", ISO_KEY: "\x1c", "AD12": "\x1d", SPACE: " "}
_CAPS_FLAGS = {Level.PLAIN: 1, Level.ALTGR: 4}


class Row(NamedTuple):
    scan_code: int
    virtual_key: int
    virtual_key_name: str
    caps: int
    """Flags for the levels at which Caps Lock acts as Shift."""
    texts: list[str]


def obstacle(place: Place, text: str) -> str | None:
    if len(units(text)) > MAX_LIGATURE_UNITS:
        return f"a Windows key types at most {MAX_LIGATURE_UNITS} UTF-16 units"
    if any("\uf000" <= char <= "\uf002" for char in text):
        return "Windows keeps this code for its own use in layouts"
    return None


def shift_states(layout: Layout) -> list[int]:
    levels = {Level.PLAIN, Level.SHIFT} | {place.level for place in layout.chars}
    return sorted([_CTRL_STATE, *(SHIFT_STATES[level] for level in levels)])


def has_altgr(layout: Layout) -> bool:
    return max(shift_states(layout)) >= SHIFT_STATES[Level.ALTGR]


def rows(layout: Layout) -> list[Row]:
    # The key beside left Shift and the keypad's point would be dead without a row.
    used, states = layout.key_names, shift_states(layout)
    if ISO_KEY not in used:
        layout = replace(
            layout, chars={**layout.chars, Place(ISO_KEY, Level.PLAIN): "\\", Place(ISO_KEY, Level.SHIFT): "|"}
        )
    point = Row(0x53, 0x6E, "DECIMAL", 0, ["." if state < _CTRL_STATE else "" for state in states])

    def row(key: str) -> Row:
        texts = {state: layout.get(key, level) for level, state in SHIFT_STATES.items()}
        texts[_CTRL_STATE] = _CTRL_CHARS.get(roles[key], "")
        caps = sum(flag for level, flag in _CAPS_FLAGS.items() if has_capital(layout, key, level))
        role, columns = KEY_CODES[roles[key]], [texts[state] for state in states]
        return Row(KEY_CODES[key].scan_code, role.virtual_key, role.virtual_key_name, caps, columns)

    keys = tuple(sorted({*US_KEYS, ISO_KEY, *used}, key=lambda key: KEY_CODES[key].scan_code))
    roles = shortcut_keys(layout, keys)
    return [*map(row, keys), point]


def units(text: str) -> list[int]:
    return [unit for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le"))]


def driver_name(layout: Layout) -> str:
    """The name of the DLL, at most 8 characters: too few to tell `kbopt-full` from `kbopt-full-8` by their start."""
    return language_code(layout)[:2] + base64.b32encode(fingerprint(layout)).decode().lower()[:6]
