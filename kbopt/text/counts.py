"""One table of trigram counts, from which every model and metric takes what it needs."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kbopt.text.alphabet import AS_LETTERS, COUNTED, GAP

type Table = NDArray[np.int64]

SHAPE = (GAP + 1,) * 3
_LETTERS = [COUNTED.index(letter) for letter in AS_LETTERS]


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """A file's stream has a gap at both ends, so each symbol is the middle of exactly one trigram."""

    trigrams: Table

    def __post_init__(self) -> None:
        trigrams = np.asarray(self.trigrams).astype(np.int64, order="C", casting="safe")
        if trigrams.shape != SHAPE or trigrams.min() < 0:
            raise ValueError(f"trigram counts must have the shape {SHAPE}, and none may be negative")
        object.__setattr__(self, "trigrams", _frozen(trigrams))

    @classmethod
    def empty(cls) -> "Counts":
        return cls(np.zeros(SHAPE, np.int64))

    @cached_property
    def singles(self) -> Table:
        return _frozen(self.pairs.sum(axis=1))

    @cached_property
    def pairs(self) -> Table:
        """`pairs[a, b]`: how often b directly follows a."""
        return _frozen(self.trigrams.sum(axis=0))

    @cached_property
    def skips(self) -> Table:
        """`skips[a, b]`: how often b follows a with one counted character or gap between."""
        return _frozen(self.trigrams.sum(axis=1))

    @property
    def letter_total(self) -> int:
        """The number of symbols under the `classic` model."""
        return int(self.singles[_LETTERS].sum())

    @property
    def pair_total(self) -> int:
        """The number of pairs under the `classic` model."""
        return int(self.pairs[np.ix_(_LETTERS, _LETTERS)].sum())

    @cached_property
    def digest(self) -> str:
        """A short fingerprint, the same on every machine."""
        return hashlib.sha256(self.trigrams.astype("<i8").tobytes()).hexdigest()[:12]

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.trigrams + other.trigrams)

    def __sub__(self, other: "Counts") -> "Counts":
        return Counts(self.trigrams - other.trigrams)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and np.array_equal(self.trigrams, other.trigrams)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Counts {self.digest}: {self.letter_total:,} letters>"


def _frozen(table: Table) -> Table:
    table.flags.writeable = False
    return table
