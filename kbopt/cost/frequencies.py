"""Counts as a model sees them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kbopt.cost.model import Model
from kbopt.cost.terms import Span
from kbopt.errors import InputError
from kbopt.search.problem import Floats
from kbopt.text.counts import Counts


@dataclass(frozen=True)
class Frequencies:
    """Counts over the symbols that occur, each divided by the number of symbols counted."""

    symbols: tuple[str, ...]
    total: int
    singles: Floats
    pairs: Floats
    skips: Floats
    _counts: Counts
    _fold: Floats

    @cached_property
    def triples(self) -> Floats:
        """On demand, since they take longer than all the rest of a score."""
        folded: Floats = np.einsum("xyz,xa,yb,zc->abc", self._counts.trigrams, *[self._fold] * 3, optimize=True)
        return folded / self.total

    def of(self, span: Span) -> Floats:
        return self.triples if span == "triples" else self.pairs if span == "pairs" else self.skips


def frequencies(counts: Counts, model: Model) -> Frequencies:
    alphabet, folds = counts.alphabet, model.folds
    if alphabet != model.alphabet:
        raise InputError(
            f"The text was counted over another alphabet than that of {model.standard.name!r}; "
            "count it again with load_corpus(..., alphabet=model.alphabet)."
        )
    seen_as = [folds.get(char, char) for char in alphabet.chars]
    occurring = {symbol for symbol, count in zip(seen_as, counts.singles, strict=False) if count}
    symbols = tuple(symbol for symbol in model.counted if symbol in occurring)
    if not symbols:
        raise InputError(f"{model.name}: the text has none of this model's symbols; use another text or model.")
    # A character outside the model has no column here, so it acts as a gap.
    fold = np.zeros((alphabet.gap + 1, len(symbols)))
    fold[: alphabet.gap] = [[seen == symbol for symbol in symbols] for seen in seen_as]
    singles = counts.singles @ fold
    total = int(singles.sum())
    return Frequencies(
        symbols,
        total,
        singles / total,
        fold.T @ counts.pairs @ fold / total,
        fold.T @ counts.skips @ fold / total,
        counts,
        fold,
    )
