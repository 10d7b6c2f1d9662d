"""What source/common/board.js draws from. A key is known by its position among `key_names`."""

from collections.abc import Sequence
from typing import Any

from kbopt.cost.model import Model
from kbopt.keyboard.characters import is_right_to_left, label
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keys import SPACE, cap_of, position
from kbopt.keyboard.layout import Layout, Level
from kbopt.page.key_codes import browser_code, is_command_key

type Lookups = dict[str, Any]


def key_names(layouts: Sequence[Layout], model: Model) -> list[str]:
    """The keys of the board and of the layouts, in the order of a layout file."""
    typing = (key for layout in (*layouts, model.standard) for key in layout.key_names)
    return sorted({SPACE, *typing, *model.keyboard.keys, *model.for_standard.keyboard.keys}, key=position)


def board_lookups(layouts: Sequence[Layout], model: Model) -> Lookups:
    """For a board on which any of the layouts can be shown."""
    alphabet = model.alphabet
    texts = {*alphabet.chars, *(text for layout in layouts for text in layout.chars.values())}
    return {
        "keys": [_key_lookups(key, model.keyboard) for key in key_names(layouts, model)],
        "writing": {"lang": alphabet.language, "dir": "rtl" if is_right_to_left(alphabet.letters) else "ltr"},
        "labels": {text: label(text) for text in sorted(texts) if label(text) != text},
    }


def layout_lookups(layout: Layout, keys: Sequence[str]) -> Lookups:
    """The description stays out: it may be private, and one swap makes it untrue."""
    return {"name": layout.name, "chars": [{level: layout.get(key, level) for level in Level} for key in keys]}


def _key_lookups(key: str, keyboard: Keyboard) -> Lookups:
    return {
        "name": key,
        "cap": cap_of(key),
        "code": browser_code(key),
        "isCommand": is_command_key(key),
        "fileRow": position(key)[0],
        "spot": _spot(key, keyboard) if key in keyboard.keys else None,
    }


def _spot(key: str, keyboard: Keyboard) -> Lookups:
    return keyboard.keys[key].model_dump() | {"width": keyboard.width(key), "resting": key in keyboard.home}
