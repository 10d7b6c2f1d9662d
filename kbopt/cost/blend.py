"""Adding general Persian to a short text, so that its layout also suits the writer's next one."""

from numbers import Integral

import numpy as np

from kbopt.errors import InputError
from kbopt.text.corpus import DEFAULT_CORPUS
from kbopt.text.counts import Counts
from kbopt.text.saved import builtin_counts

MOST_ADDED, ENOUGH_LETTERS = 20_000, 100_000
MAX_BLEND = 10**9


def blend_size(own: Counts, wanted: int | None = None) -> int:
    """The letters to add: as many as the user wants, or else what the length of the text calls for."""
    if wanted is None:
        return max(0, min(MOST_ADDED, ENOUGH_LETTERS - own.letter_total)) if own.alphabet.is_persian else 0
    if not isinstance(wanted, Integral) or not 0 <= wanted <= MAX_BLEND:
        raise InputError(f"`blend`: {wanted} is out of range; give a number of letters from 0 to {MAX_BLEND:,}.")
    if wanted and not own.alphabet.is_persian:
        raise InputError("`blend`: kbopt has general text in Persian only; leave it out, or name more text.")
    return int(wanted)


def blended(own: Counts, letters: int) -> Counts:
    """`own` plus `letters` letters of `general`, times a constant that keeps every count whole.

    Costs are per symbol, so the constant cancels. Rounding instead would drop most of the rare trigrams.
    """
    if not letters:
        return own
    general = builtin_counts(DEFAULT_CORPUS)
    if own.trigrams.sum(dtype=float) * general.letter_total > np.iinfo(np.int64).max / 2:
        raise InputError("`blend`: this text is too long for any blend to matter; leave it out.")
    return Counts(own.trigrams * general.letter_total + general.trigrams * letters, own.alphabet)
