"""What source/common/board.js draws from. A key is known by its position among `key_names`."""

from collections.abc import Sequence
from typing import Any

from kbopt.cost.model import Model
from kbopt.keyboard.characters import is_right_to_left, label
from kbopt.keyboard.geometry import ROW_NAMES, Key, Keyboard
from kbopt.keyboard.keys import SPACE, cap_of, position
from kbopt.keyboard.layout import Layout, Level
from kbopt.page.key_codes import browser_code, is_command_key

type Lookups = dict[str, Any]

LONG_PRESS = "long_press"
"""The scripts take a key's long presses as one more level, with a line for each."""


def key_names(layouts: Sequence[Layout], model: Model) -> list[str]:
    """The keys of the board and of the layouts, in the order of a layout file."""
    typing = (key for layout in (*layouts, model.standard) for key in layout.key_names)
    return sorted({SPACE, *typing, *_spots(model.keyboard), *model.for_standard.keyboard.keys}, key=position)


def board_lookups(layouts: Sequence[Layout], model: Model) -> Lookups:
    """For a board on which any of the layouts can be shown."""
    alphabet = model.alphabet
    texts = {*alphabet.chars, *(text for layout in layouts for text in layout.chars.values())}
    spots = _spots(model.keyboard)
    return {
        "isPhone": bool(model.touch),
        "keys": [_key_lookups(key) | {"spot": spots.get(key)} for key in key_names(layouts, model)],
        "writing": {"lang": alphabet.language, "dir": "rtl" if is_right_to_left(alphabet.letters) else "ltr"},
        "labels": {text: label(text) for text in sorted(texts) if label(text) != text},
    }


def layout_lookups(layout: Layout, keys: Sequence[str]) -> Lookups:
    """The description stays out: it may be private, and one swap makes it untrue."""

    def levels(key: str) -> dict[str, str]:
        held = layout.long_presses.get(layout.get(key), ())
        return {level.value: layout.get(key, level) for level in Level} | {LONG_PRESS: "\n".join(held)}

    return {"name": layout.name, "chars": list(map(levels, keys))}


def spot_lookups(keyboard: Keyboard, keys: Sequence[str]) -> list[Lookups | None]:
    return list(map(_spots(keyboard).get, keys))


def _key_lookups(key: str) -> Lookups:
    return {
        "name": key,
        "cap": cap_of(key),
        "code": browser_code(key),
        "isCommand": is_command_key(key),
        "fileRow": position(key)[0],
    }


def _spots(keyboard: Keyboard) -> dict[str, Lookups]:
    spots = {name: key.model_dump() | {"width": key.width} for name, key in _editing_keys(keyboard).items()}
    spots |= {name: key.model_dump() | {"width": keyboard.width(name)} for name, key in keyboard.keys.items()}
    return {name: spot | {"resting": name in keyboard.home} for name, spot in spots.items()}


def _editing_keys(keyboard: Keyboard) -> dict[str, Key]:
    """On a screen, Backspace and Enter have what is left at the right of the last two rows."""
    if not (screen := keyboard.screen):
        return {}
    full, last_end = screen.width / screen.row_height, max(right for _, right in screen.last_row.values())
    rooms = {"BKSP": (2, screen.backspace * full), "RTRN": (3, (1 - last_end) * full)}
    return {
        name: Key(x=full - width / 2, y=row, row=ROW_NAMES[row + 1], hand="right", finger="thumb", width=width)
        for name, (row, width) in rooms.items()
        if width
    }
