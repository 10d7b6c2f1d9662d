"""Trigram counts on their way to being added up, in the kept part and in each fold."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kbopt.text.alphabet import Alphabet
from kbopt.text.counts import Counts, Occurrences
from kbopt.text.held_out import FOLDS

_MOST_WAITING = 2**19  # Symbols.


class Tally:
    """Making and adding tables would cost far more than reading a small file, so its symbols wait as they are."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self._tables: Occurrences | None = None
        self._streams: list[tuple[NDArray[np.uint8], int, int]] = []
        self._waiting = 0

    def add_stream(self, symbols: bytes, part: int, times: int) -> None:
        """Count each trigram of these symbols."""
        self._streams.append((np.frombuffer(symbols, np.uint8), part, times))
        self._count_if_due(len(symbols))

    def add_counts(self, counts: Counts, folds: Sequence[Counts]) -> None:
        tables = self.tables()
        for part, each in enumerate([counts - sum(folds, Counts.empty(self.alphabet)), *folds]):
            tables[part] += each.trigrams

    def add(self, other: "Tally") -> None:
        if other._tables is not None:
            self.tables()[:] += other._tables
        self._streams += other._streams
        self._count_if_due(other._waiting)

    def pairs(self) -> Occurrences:
        from kbopt.text.kernel import add_pairs

        pairs = np.zeros(self.alphabet.shape[1:], np.int64) if self._tables is None else self._tables.sum(axis=(0, 1))
        for symbols, _, times in self._streams:
            add_pairs(symbols, times, pairs)
        return pairs

    def counts(self) -> tuple[Counts, tuple[Counts, ...]]:
        """All the counts, and the folds that hold any."""
        tables = self.tables()
        folds = tuple(Counts(fold, self.alphabet) for fold in tables[1:] if fold.any())
        return Counts(tables.sum(axis=0), self.alphabet), folds

    def _count_if_due(self, more_waiting: int) -> None:
        self._waiting += more_waiting
        if self._waiting > _MOST_WAITING or self._tables is not None:
            self.tables()

    def tables(self) -> Occurrences:
        """One for each part, with all that waited counted in."""
        if self._tables is None:
            self._tables = np.zeros((1 + FOLDS, *self.alphabet.shape), np.int64)
        if self._streams:
            from kbopt.text.kernel import add_trigrams  # Ready counts need no numba.

            for symbols, part, times in self._streams:
                add_trigrams(symbols, times, self._tables[part])
            self._streams, self._waiting = [], 0
        return self._tables
