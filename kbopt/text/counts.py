"""One table of trigram counts, from which every model and metric takes what it needs."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kbopt.text.alphabet import PERSIAN, Alphabet

type Occurrences = NDArray[np.int64]


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """A file's stream has a gap at both ends, so each symbol is the middle of exactly one trigram."""

    trigrams: Occurrences
    alphabet: Alphabet = PERSIAN

    def __post_init__(self) -> None:
        trigrams = np.asarray(self.trigrams).astype(np.int64, order="C", casting="safe")
        if trigrams.shape != self.alphabet.shape or trigrams.min() < 0:
            raise ValueError(f"trigram counts must have the shape {self.alphabet.shape}, and none may be negative")
        object.__setattr__(self, "trigrams", _frozen(trigrams))

    @classmethod
    def empty(cls, alphabet: Alphabet = PERSIAN) -> "Counts":
        return cls(np.zeros(alphabet.shape, np.int64), alphabet)

    @cached_property
    def singles(self) -> Occurrences:
        return _frozen(self.pairs.sum(axis=1))

    @cached_property
    def pairs(self) -> Occurrences:
        """`pairs[a, b]`: how often b directly follows a."""
        return _frozen(self.trigrams.sum(axis=0))

    @cached_property
    def skips(self) -> Occurrences:
        """`skips[a, b]`: how often b follows a with one counted character or gap between."""
        return _frozen(self.trigrams.sum(axis=1))

    @property
    def letter_total(self) -> int:
        """For Persian, this is the number of symbols under the `classic` model."""
        return int(self.singles[self.alphabet.letter_indices].sum())

    @property
    def pair_total(self) -> int:
        """The number of times that a letter directly follows a letter."""
        letters = self.alphabet.letter_indices
        return int(self.pairs[np.ix_(letters, letters)].sum())

    @cached_property
    def digest(self) -> str:
        """A short fingerprint, the same on every machine."""
        chars = b"" if self.alphabet.is_persian else self.alphabet.chars.encode()
        return hashlib.sha256(chars + self.trigrams.astype("<i8").tobytes()).hexdigest()[:12]

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.trigrams + self._fitting(other), self.alphabet)

    def __sub__(self, other: "Counts") -> "Counts":
        return Counts(self.trigrams - self._fitting(other), self.alphabet)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Counts)
            and self.alphabet == other.alphabet
            and np.array_equal(self.trigrams, other.trigrams)
        )

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Counts {self.digest}: {self.letter_total:,} letters>"

    def _fitting(self, other: "Counts") -> Occurrences:
        if other.alphabet != self.alphabet:
            raise ValueError("counts over different alphabets cannot be added or subtracted")
        return other.trigrams


def _frozen(table: Occurrences) -> Occurrences:
    table.flags.writeable = False
    return table
