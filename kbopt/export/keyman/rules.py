"""A layout as Keyman's rules, which its source and both compiled forms share."""

from collections.abc import Iterator
from typing import NamedTuple

from kbopt.export.caps_lock import locked
from kbopt.export.qwerty import US, US_KEYS
from kbopt.keyboard.key_codes import KEY_CODES
from kbopt.keyboard.layout import Layout, Level
from kbopt.keyboard.layout_file import DEFAULT_STANDARD, read_layout

KEYS = {key: codes.keyman for key, codes in KEY_CODES.items() if codes.keyman}
# The compiler warns when RALT, which names a side, is mixed with CTRL, which names none.
_MODIFIERS: dict[Level, list[tuple[str, ...]]] = {
    Level.PLAIN: [()],
    Level.SHIFT: [("SHIFT",)],
    Level.ALTGR: [("RALT",)],
    Level.ALTGR_SHIFT: [("SHIFT", "RALT")],
    Level.CTRL_SHIFT: [("SHIFT", "LCTRL"), ("SHIFT", "RCTRL")],
}


class Rule(NamedTuple):
    key: str
    modifiers: tuple[str, ...]
    text: str


def rules(layout: Layout) -> Iterator[Rule]:
    if layout.is_phone:
        layout = _for_hardware(layout)
    capitals = locked(layout)
    for key in dict.fromkeys([*US_KEYS, *layout.key_names]):
        # Once a rule of a key names Caps Lock, the compiler wants all of them to.
        ignores_caps = all(capitals.get(key, level) == layout.get(key, level) for level in Level)
        locks = {(): layout} if ignores_caps else {("NCAPS",): layout, ("CAPS",): capitals}
        for level, choices in _MODIFIERS.items():
            # Without a rule a key passes through: right for shortcuts, but a plain or shifted key would type Latin.
            if layout.get(key, level) or level in (Level.PLAIN, Level.SHIFT):
                for lock, each in locks.items():
                    yield from (Rule(key, (*lock, *held), each.get(key, level)) for held in choices)


def _for_hardware(layout: Layout) -> Layout:
    """The screen needs no rules. A keyboard beside it types the standard, which has Shift and every character."""
    if layout.speaks("fa"):
        return read_layout(DEFAULT_STANDARD)
    return Layout(layout.name, {**US.chars, **{at: text for at, text in layout.chars.items() if at.key in KEYS}})
