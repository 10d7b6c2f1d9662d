"""What each code point means for the counts: all that kbopt knows about Persian spelling.

A code point is spelt as tokens, one for each character of its canonical decomposition. The counting kernel then makes
the only two compositions that outlast folding: ا + madda is آ, and ی + hamza is ئ.
"""

import sys
import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbopt.text.alphabet import COUNTED, GAP, ZWNJ
from kbopt.text.kernel import (
    ALEF,
    ASTRAL,
    FIRST_SPELLING,
    HAMZA_ABOVE,
    HAMZA_BELOW,
    MADDA,
    OTHER_ABOVE,
    OTHER_BELOW,
    SPACING_MARK,
    UNSEEN,
    UNSEEN_MARK,
    YEH,
    append_symbols,
)

# Decomposed, أ إ ؤ ۀ are a letter and a mark that vanishes. These are the look-alikes that remain, whatever hazm does.
_LOOK_ALIKES = {"ى": "ی", "ك": "ک", "ٱ": "ا", "ة": "ه", "ە": "ه"}
_COMPOSING = {"ا": ALEF, "ی": YEH, "ي": YEH, "\u0653": MADDA, "\u0654": HAMZA_ABOVE, "\u0655": HAMZA_BELOW}
_MARKS_BY_CLASS = {230: OTHER_ABOVE, 220: OTHER_BELOW}
_PRESENTATION_FORMS = range(0xFB50, 0xFEFD)
_WORD_SIGNS = "﷼ﷺﷻ"  # One key press each, not the words that they stand for.
_TATWEEL = "\u0640"
_ZERO_WIDTH_SPACE = "\u200b"
# Other categories hold no mark, no counted character and no look-alike of one, so they are gaps.
_CATEGORIES = {"Lo", "Lm", "Mn", "Mc", "Cf"}


class Spelling(NamedTuple):
    entries: NDArray[np.uint16]
    """For each code point, its one plain token, or `FIRST_SPELLING` plus the number of its spelling."""
    starts: NDArray[np.int64]
    """Spelling k is `tokens[starts[k]:starts[k + 1]]`."""
    tokens: NDArray[np.uint8]
    longest: int


@cache
def spelling() -> Spelling:
    characters = [
        character
        for character in map(chr, range(sys.maxunicode + 1))
        if unicodedata.category(character) in _CATEGORIES or character in COUNTED
    ]
    # Outside the Arabic blocks a letter is a gap, and there are over 100,000 of them.
    characters = [c for c in characters if unicodedata.category(c)[0] != "L" or "\u0600" <= c <= "\u08ff"]
    characters += map(chr, _PRESENTATION_FORMS)
    folds = _hazm_letters(characters) | _LOOK_ALIKES

    entries = np.full(sys.maxunicode + 1, GAP, np.uint16)
    numbers: dict[tuple[int, ...], int] = {}
    for character in characters:
        spelt = tuple(_token(part, folds) for part in _decompose(character))
        plain = len(spelt) == 1 and spelt[0] < FIRST_SPELLING
        entries[ord(character)] = spelt[0] if plain else FIRST_SPELLING + numbers.setdefault(spelt, len(numbers))
    lengths = [len(spelt) for spelt in numbers]
    tokens = np.array([token for spelt in numbers for token in spelt], np.uint8)
    return Spelling(entries, np.cumsum([0, *lengths], dtype=np.int64), tokens, max(lengths))


def counted_as(character: str) -> str:
    """What one character is counted as, with a space for a gap: nothing at all if it vanishes."""
    entries, starts, tokens, longest = spelling()
    stream = np.full(2 + longest, COUNTED.index("ب"), np.uint8)  # After a letter, so that a gap shows.
    seen = np.zeros(ASTRAL + 1, np.int64)
    code_points = np.frombuffer(character.encode("utf-32-le", "surrogatepass"), "<u4")
    length, _ = append_symbols(code_points, entries, starts, tokens, seen, stream, 1, GAP)
    return "".join((COUNTED + " ")[symbol] for symbol in stream[1:length])


def _hazm_letters(characters: list[str]) -> dict[str, str]:
    """hazm's letter mapping alone. Its other steps rewrite what was typed, by adding half-spaces for one."""
    from hazm import Normalizer

    normalizer = Normalizer(
        correct_spacing=False,
        remove_diacritics=False,
        remove_specials_chars=False,
        decrease_repeated_chars=False,
        persian_style=False,
        persian_numbers=False,
        unicodes_replacement=False,
        seperate_mi=False,
    )
    return dict(zip(characters, normalizer.normalize("".join(characters)), strict=True))


def _decompose(character: str) -> str:
    if ord(character) in _PRESENTATION_FORMS and character not in _WORD_SIGNS:
        # The isolated form of a vowel mark decomposes to a space and the mark; nobody typed that space.
        return unicodedata.normalize("NFKD", character).strip()
    return unicodedata.normalize("NFD", character)


def _token(character: str, folds: dict[str, str]) -> int:
    if character in _COMPOSING:
        return _COMPOSING[character]
    category = unicodedata.category(character)
    if combining_class := unicodedata.combining(character):
        return _MARKS_BY_CLASS.get(combining_class, UNSEEN_MARK) if category == "Mn" else SPACING_MARK
    if character == _TATWEEL or (category in ("Mn", "Cf") and character not in (ZWNJ, _ZERO_WIDTH_SPACE)):
        return UNSEEN
    folded = folds.get(character, character)
    return COUNTED.index(folded) if folded in COUNTED else GAP
