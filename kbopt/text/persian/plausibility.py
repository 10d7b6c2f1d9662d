"""The accidents that only a knowledge of Persian words can tell from Persian text."""

from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

from kbopt.reading.refusals import NoText, Unreadable
from kbopt.text.alphabet import PERSIAN
from kbopt.text.counts import Occurrences
from kbopt.text.saved import builtin_counts

_LETTERS = PERSIAN.letters
# The letters come first in the alphabet, and all that follows them folds into one symbol, which ends a word.
_FOLD = np.eye(len(_LETTERS) + 1)[np.minimum(np.arange(PERSIAN.gap + 1), len(_LETTERS))]
_ACCENTED = "àâçèéêëîïôùûü"
_FEW_LETTERS = 50
_VARIED = 80  # Different pairs, about those of 150 letters of prose. Fewer say little, however often they repeat.

type _Floats = NDArray[np.float64]


def persian_fault(
    pairs: Occurrences, letters: int, letter_pairs: int, characters: Counter[str], *, is_guessed: bool
) -> Unreadable | None:
    # Windows-1256 has no Persian yeh, and some programs write ? for it.
    if letters >= _FEW_LETTERS and characters["?"] >= max(10, 0.05 * letters) and _among(pairs, "ی") < 0.01 * letters:
        return Unreadable("letters were replaced by ? when it was saved; go back to the original file")

    weights = np.sqrt(_letter_pairs(pairs)).ravel()  # The root keeps one repeated word from deciding.
    kinds, (surprise, reversed_surprise) = np.count_nonzero(weights), (_surprises() @ weights / weights.sum()).tolist()
    if kinds >= _VARIED:
        articles, words = pairs[_LETTERS.index("ا"), _LETTERS.index("ل")], letters - letter_pairs
        if articles >= 0.15 * words and _among(pairs, "پچژگ") < 0.003 * letters:
            return Unreadable(
                "not Persian, since it abounds in ال and has almost no پ چ ژ گ; "
                "give Persian text, or name its language's layout with `standard`"
            )
        # Persian scores about -0.6, random letters 0, reversed Persian 0.6.
        if surprise - reversed_surprise > 0.3:
            return Unreadable(
                "its words are reversed, as in text copied from a PDF; give the document that it was made from"
            )
    # Any bytes at all are valid Windows-1256, so other scripts come out as Persian letters and accented ones.
    # Persian has about 0.73 pairs a letter, and its pairs a surprise of 5 to 6.7.
    is_scattered = letters >= _FEW_LETTERS and letter_pairs < 0.45 * letters
    is_broken_up = letter_pairs < 0.65 * letters and sum(characters[char] for char in _ACCENTED) >= max(
        3, 0.05 * letters
    )
    if is_guessed and (is_scattered or is_broken_up or (kinds >= 20 and surprise > 7 + 3 / kinds**0.5)):
        return NoText(
            "holds no Persian text in UTF or Windows-1256; if it has another encoding, name it with `encoding`"
        )
    return None


def are_old_forms(untyped: Counter[str], letters: int) -> bool:
    """An old font may put one or two odd letters for ordinary ones, which fold back. Another language brings more."""
    return sum(sorted(untyped.values())[:-2]) < 0.005 * letters


def _among(pairs: Occurrences, letters: str) -> int:
    return int(pairs[[_LETTERS.index(letter) for letter in letters]].sum())


def _letter_pairs(pairs: Occurrences) -> _Floats:
    folded: _Floats = _FOLD.T @ pairs.astype(float) @ _FOLD
    folded[-1, -1] = 0
    return folded


@cache
def _surprises() -> _Floats:
    """Of each pair in Persian, forward and backward."""
    pairs = _letter_pairs(builtin_counts("general").pairs) + 10
    surprise = -np.log(pairs / pairs.sum())
    return np.array([surprise.ravel(), surprise.T.ravel()])
