"""The accidents that only a knowledge of Persian words can tell from Persian text."""

from collections import Counter
from functools import cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from kbopt.compiling import compiled
from kbopt.reading.refusals import NoText, Unreadable
from kbopt.text.alphabet import PERSIAN
from kbopt.text.counts import Occurrences
from kbopt.text.saved import builtin_counts

_LETTERS = PERSIAN.letters
_ENDS = len(_LETTERS)  # The letters come first in the alphabet, and all that follows them ends a word.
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

    kinds, surprise, reversed_surprise = _mean_surprise(pairs, _surprise())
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


@compiled
def _mean_surprise(pairs: Occurrences, surprise: _Floats) -> tuple[int, float, float]:
    """The number of different pairs, and their mean surprise forward and backward.

    In NumPy, this makes a folder of small files a tenth slower. A `sum` would have numba import scipy.
    """
    folded = np.zeros(surprise.shape)
    for first in range(len(pairs)):
        for second in range(len(pairs) if first < _ENDS else _ENDS):
            folded[min(first, _ENDS), min(second, _ENDS)] += pairs[first, second]
    kinds, total, forward, backward = 0, 0.0, 0.0, 0.0
    for first in range(len(folded)):
        for second in range(len(folded)):
            weight = sqrt(folded[first, second])  # The root keeps one repeated word from deciding.
            kinds, total = kinds + int(weight > 0), total + weight
            forward += weight * surprise[first, second]
            backward += weight * surprise[second, first]
    return kinds, forward / total, backward / total


@cache
def _surprise() -> _Floats:
    starts = np.arange(_ENDS + 1)
    pairs = np.add.reduceat(np.add.reduceat(builtin_counts("general").pairs, starts, 0), starts, 1) + 10
    pairs[_ENDS, _ENDS] = 10
    surprise: _Floats = -np.log(pairs / pairs.sum())
    return surprise
