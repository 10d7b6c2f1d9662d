"""What a browser calls each key, in `KeyboardEvent.code`."""

from kbopt.keyboard.keys import cap_of

_SIGN_KEYS = {
    "TLDE": "Backquote",
    "AE11": "Minus",
    "AE12": "Equal",
    "AE13": "IntlYen",
    "AD11": "BracketLeft",
    "AD12": "BracketRight",
    "BKSL": "Backslash",
    "AC10": "Semicolon",
    "AC11": "Quote",
    "LSGT": "IntlBackslash",
    "AB08": "Comma",
    "AB09": "Period",
    "AB10": "Slash",
    "AB11": "IntlRo",
    "MUHE": "NonConvert",
    "HENK": "Convert",
}
_COMMAND_KEYS = {
    "SPCE": "Space",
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
    if len(cap := cap_of(key)) == 1 and cap.isalnum():
        return ("Digit" if cap.isdigit() else "Key") + cap
    return _SIGN_KEYS.get(key) or _COMMAND_KEYS.get(key)


def is_command_key(key: str) -> bool:
    """Whether it has a job of its own, which it keeps where the layout gives it no character."""
    return key in _COMMAND_KEYS
