"""A layout rearranged into what a format can hold."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from kbopt.errors import InputError
from kbopt.export.parts import Omission
from kbopt.export.qwerty import BOTTOM_ROW, HOME_ROW, NUMBER_ROW, TOP_ROW, US_KEYS
from kbopt.keyboard.characters import describe
from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level, Place

_HALF_SPACE, _SHIFT_SPACE = "\u200c", Place(SPACE, Level.SHIFT)
# XKB has a second name for these keys.
_ALIASES = {"BKSL": "AC12", "TLDE": "HZTG"}


def fit(
    layout: Layout, keys: Collection[str], obstacle: Callable[[Place, str], str | None]
) -> tuple[Layout, tuple[Omission, ...]]:
    """Text that cannot stay where it is moves, unless a key of every keyboard types it too, or none can."""

    def reason(place: Place, text: str) -> str | None:
        if (alias := _ALIASES.get(place.key)) in keys and alias in layout.key_names:
            return f"it is the same key as {alias}"
        return _not_text(text) or (obstacle(place, text) if place.key in keys else "the format has no such key")

    # A letter with its mark may fit as one character.
    wanted = {at: unicodedata.normalize("NFC", text) if reason(at, text) else text for at, text in layout.chars.items()}
    reasons = {place: found for place, text in wanted.items() if (found := reason(place, text))}
    chars = {place: text for place, text in wanted.items() if place not in reasons}
    for place in sorted(reasons, key=lambda place: not _may_be_counted(wanted[place])):
        text = wanted[place]
        if any(typed == text and other.key in US_KEYS for other, typed in chars.items()):
            continue
        homes = [home for home in dict.fromkeys(_homes(layout, place, text)) if not reason(home, text)]
        if free := [home for home in homes if home not in chars or (home, chars[home]) == (_SHIFT_SPACE, " ")]:
            chars[free[0]] = text
        elif _may_be_counted(text):
            home = _least_needed(homes, chars, text)
            reasons[home], chars[home] = f"{describe(text)} needs the place", text
    places: dict[str, Place] = {}
    for place in sorted(chars, key=lambda place: place.key not in US_KEYS):
        places.setdefault(chars[place], place)
    omissions = (Omission(at, text, reasons[at], places.get(text)) for at, text in wanted.items() if at in reasons)
    return replace(layout, chars=chars), tuple(omissions)


def _homes(layout: Layout, place: Place, text: str) -> Iterator[Place]:
    """Best first. The first few do not depend on where the letters are, so all stages of a plan agree on them."""
    if text == _HALF_SPACE:
        yield _SHIFT_SPACE
    if place.level is Level.CTRL_SHIFT:
        yield from (Place(place.key, level) for level in (Level.ALTGR_SHIFT, Level.ALTGR))
    # A small keyboard may have only the keys that the layout uses.
    keys, used = (*HOME_ROW, *TOP_ROW, *BOTTOM_ROW, *NUMBER_ROW), layout.key_names
    for is_used in (True, False):
        yield from (Place(key, level) for level in MAIN_LEVELS for key in keys if (key in used) == is_used)


def _least_needed(homes: list[Place], chars: dict[Place, str], text: str) -> Place:
    """On a full keyboard: the furthest place whose text is typed elsewhere too, or else is never counted."""
    times = Counter(chars[home] for home in homes)
    if spare := [home for home in reversed(homes) if times[chars[home]] > 1 or not _may_be_counted(chars[home])]:
        return min(spare, key=lambda home: times[chars[home]] == 1)
    raise InputError(f"The format has no place left for {describe(text)}; clear a place in the layout.")


def _may_be_counted(text: str) -> bool:
    """In any language."""
    return text == _HALF_SPACE or (len(text) == 1 and unicodedata.category(text)[0] in "LMP")


def _not_text(text: str) -> str | None:
    for char in text:
        noncharacter = "\ufdd0" <= char <= "\ufdef" or ord(char) & 0xFFFE == 0xFFFE
        if noncharacter or unicodedata.category(char) in ("Cc", "Cs"):
            return "Unicode keeps this code for other uses than text"
    return None
