"""What a browser calls each key, in `KeyboardEvent.code`."""

from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.keys import SPACE

_COMMAND_KEYS = {
    "RTRN": "Enter",
    "TAB": "Tab",
    "BKSP": "Backspace",
    "DELE": "Delete",
    "ESC": "Escape",
    "CAPS": "CapsLock",
    "MENU": "ContextMenu",
    "LFSH": "ShiftLeft",
    "RTSH": "ShiftRight",
    "LCTL": "ControlLeft",
    "RCTL": "ControlRight",
    "LALT": "AltLeft",
    "RALT": "AltRight",
    "LWIN": "MetaLeft",
    "RWIN": "MetaRight",
}


def browser_code(key: str) -> str | None:
    """None for a name of the user's own, such as THUMB1."""
    return KEY_CODES[key].browser if key in KEY_CODES else _COMMAND_KEYS.get(key)


def is_command_key(key: str) -> bool:
    """Whether it has a job of its own, which it keeps where the layout gives it no character."""
    return key == SPACE or key in _COMMAND_KEYS
