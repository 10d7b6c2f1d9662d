"""What holds for written text in any language: presentation forms, characters that vanish, and stand-ins."""

import unicodedata

from kbopt.text.alphabet import TATWEEL, ZWNJ

LOOK_ALIKES = {"ي": "ی", "ی": "ي", "ك": "ک", "ک": "ك"}
"""Keyboards differ in which of each two they type. One that the alphabet lacks counts as the other."""
STAND_INS = "\u200e\u200f\u00ad\u200b\u202f¬"
"""What old keyboards and Word type in place of a half-space."""

_WORD_SIGNS = "﷼ﷺﷻ"  # One key press each, not the words that they stand for.
_ZERO_WIDTH_SPACE = "\u200b"


def unshaped(char: str) -> str:
    """The ordinary characters of a presentation form, and any other character as it is."""
    if "\ufb50" <= char <= "\ufefc" and char not in _WORD_SIGNS:
        # The isolated form of a vowel mark decomposes to a space and the mark; nobody typed that space.
        return unicodedata.normalize("NFKC", char).strip()
    return char


def vanishes(char: str) -> bool:
    """Whether it is passed over, and the word goes on."""
    return char == TATWEEL or (unicodedata.category(char) in ("Mn", "Cf") and char not in (ZWNJ, _ZERO_WIDTH_SPACE))
