"""Counts as the presses that a model sees."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from kbopt.cost.terms import Span
from kbopt.search.problem import Floats
from kbopt.text.counts import Counts


@dataclass(frozen=True)
class Frequencies:
    """Counts of presses, each divided by the number of symbols counted."""

    symbols: tuple[str, ...]
    """What is pressed: the symbols that occur, or the parts that they are typed with."""
    total: int
    singles: Floats
    pairs: Floats
    skips: Floats
    triples: Floats
    long_presses: float

    def of(self, span: Span) -> Floats:
        return self.triples if span == "triples" else self.pairs if span == "pairs" else self.skips


def frequencies(
    counts: Counts, presses: Mapping[str, str], held: Collection[str] = (), *, spaces: bool = False
) -> Frequencies:
    """`presses` has the one or two presses that type each character, of which those `held` are long.

    Any other character is a gap. With `spaces`, each run of gaps is one press of the space bar.
    """
    symbols = tuple(dict.fromkeys("".join(presses.values())))
    gap, ways = len(symbols), [presses.get(char) for char in (*counts.alphabet.chars, "")]
    first, last = np.array([[symbols.index(way[end]) if way else gap for way in ways] for end in (0, -1)])
    before, middle, after = np.nonzero(counts.trigrams)
    times, is_double = counts.trigrams[before, middle, after], first[middle] != last[middle]
    # Each press stays the middle of one trigram.
    table = np.zeros((gap + 1,) * 3)
    np.add.at(table, (last[before], first[middle], np.where(is_double, last[middle], first[after])), times)
    np.add.at(table, (first[middle], last[middle], first[after]), times * is_double)
    total = int(times[first[middle] != gap].sum())
    singles, pairs, long = table.sum(axis=(0, 2)), table.sum(axis=0), [char in held for char in counts.alphabet.chars]
    if spaces:
        singles[gap], pairs[gap, gap] = pairs[:gap, gap].sum(), 0
        symbols, total = (*symbols, " "), total + int(singles[gap])
    singles, pairs, skips, triples = (
        each[(slice(len(symbols)),) * each.ndim] / total for each in (singles, pairs, table.sum(axis=1), table)
    )
    return Frequencies(symbols, total, singles, pairs, skips, triples, int(counts.singles[:-1] @ long) / total)
