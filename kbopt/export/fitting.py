"""A layout cut down to what a format can hold."""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import replace

from kbopt.export.parts import Omission
from kbopt.export.qwerty import BOTTOM_ROW, HOME_ROW, NUMBER_ROW, TOP_ROW
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Place


def fit(
    layout: Layout, keys: Collection[str], obstacle: Callable[[Place, str], str | None]
) -> tuple[Layout, tuple[Omission, ...]]:
    """What is left out is named. Text that only its key stands in the way of moves to a free place, if it must."""

    def reason(place: Place, text: str) -> str | None:
        return _not_text(text) or (obstacle(place, text) if place.key in keys else "the format has no such key")

    reasons = {place: found for place, text in layout.chars.items() if (found := reason(place, text))}
    chars = {place: text for place, text in layout.chars.items() if place not in reasons}
    # A small keyboard may have only the keys that the layout uses.
    rows = [key for key in (*HOME_ROW, *TOP_ROW, *BOTTOM_ROW, *NUMBER_ROW) if key in layout.key_names]
    homes = [Place(key, level) for level in MAIN_LEVELS for key in rows]
    omissions = []
    for place, why in reasons.items():
        text = layout.chars[place]
        instead = next((other for other, typed in chars.items() if typed == text), None)
        if not instead and not reason(Place(HOME_ROW[0], place.level), text):
            instead = next((home for home in homes if home not in layout.chars and home not in chars), None)
            chars |= {instead: text} if instead else {}
        omissions.append(Omission(place, text, why, instead))
    return replace(layout, chars=chars), tuple(omissions)


def _not_text(text: str) -> str | None:
    for char in text:
        noncharacter = "\ufdd0" <= char <= "\ufdef" or ord(char) & 0xFFFE == 0xFFFE
        if noncharacter or unicodedata.category(char) in ("Cc", "Cs"):
            return "Unicode keeps this code for other uses than text"
    return None
