"""Changing genes at random."""

import numpy as np
from numpy.random import Generator

from kbopt.ga.population import Genes, Indices, Vary


def swap_at(genes: Genes, first: Indices, second: Indices) -> Genes:
    """Exchange two places in each row, once for each column of `first` and `second`."""
    children, rows = genes.copy(), np.arange(len(genes))
    for a, b in zip(first.T, second.T, strict=True):
        children[rows, a], children[rows, b] = children[rows, b], children[rows, a]
    return children


def swap(times: int = 1) -> Vary:
    """Exchange two different places, `times` over."""

    def vary(genes: Genes, rng: Generator) -> Genes:
        count, length = genes.shape
        if length < 2:
            return genes
        first = rng.integers(length, size=(count, times))
        return swap_at(genes, first, (first + rng.integers(1, length, size=(count, times))) % length)

    return vary
