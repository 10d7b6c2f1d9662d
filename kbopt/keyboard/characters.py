"""How to show a character to a person when it has no shape of its own."""

import unicodedata

SHORT_NAMES = {
    " ": "Space",
    "\u00a0": "NBSP",
    "\u202f": "NNBSP",
    "\u200c": "ZWNJ",
    "\u200d": "ZWJ",
    "\u200e": "LRM",
    "\u200f": "RLM",
    "\u202a": "LRE",
    "\u202b": "RLE",
    "\u202c": "PDF",
    "\u202d": "LRO",
    "\u202e": "RLO",
}
_BY_NAME = {name.upper(): char for char, name in SHORT_NAMES.items()}
_ARABIC_FORMS = str.maketrans("يىك", "ییک")


def is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def is_invisible(char: str) -> bool:
    return unicodedata.category(char)[0] in "CZ"


def label(text: str) -> str:
    """Text for a keycap: an invisible character by its short name, a lone mark on a dotted circle."""
    shown = "".join(SHORT_NAMES.get(c, f"U+{ord(c):04X}") if is_invisible(c) else c for c in text)
    return "◌" + shown if text and is_mark(text[0]) else shown


def describe(text: str) -> str:
    """Text for a message, with the code points that tell look-alikes apart."""
    return f"{label(text)} ({' '.join(f'U+{ord(char):04X}' for char in text) or 'empty'})"


def from_label(text: str) -> str:
    """The character that a short name such as ZWNJ stands for; other text as it is."""
    return _BY_NAME.get(text.upper(), text)


def spellings(char: str) -> tuple[str, ...]:
    """It, and the Persian letter if it is the Arabic form, which looks the same and older keyboards type."""
    return (char, char.translate(_ARABIC_FORMS)) if char else ()


def is_right_to_left(letters: str) -> bool:
    """A language tag cannot tell, since some languages are written in two scripts."""
    # A layout of any script may have a to z on AltGr, and in both cases they outnumber its own letters.
    directions = [unicodedata.bidirectional(char) for char in letters if not char.isascii()]
    return directions.count("R") + directions.count("AL") > directions.count("L")
