"""Mixing two parents. Each `_at` function is an operator without its chance: it takes the cuts or draws."""

from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kbopt.ga.checks import check_range
from kbopt.ga.population import Genes, Mask
from kbopt.ga.segments import segment_mask, two_places
from kbopt.ga.variation import Crossover

type Children = tuple[Genes, Genes]


def mask_at(mothers: Genes, fathers: Genes, mask: Mask) -> Children:
    """The first child takes after its mother where `mask` is set, and the second where it is not."""
    if mothers.dtype == fathers.dtype == mask.dtype == np.bool_:
        exchanged = (mothers ^ fathers) & mask  # Unlike `where`, this does not branch on every bit.
        return fathers ^ exchanged, mothers ^ exchanged
    return np.where(mask, mothers, fathers), np.where(mask, fathers, mothers)


def two_point_at(mothers: Genes, fathers: Genes, start: ArrayLike, stop: ArrayLike) -> Children:
    """The mask is set from `start` up to `stop`. A matrix is read row by row."""
    return mask_at(mothers, fathers, segment_mask(mothers[0].size, start, stop).reshape(-1, *mothers.shape[1:]))


def one_point_at(mothers: Genes, fathers: Genes, cut: ArrayLike) -> Children:
    """Exchange all that follows the first `cut` genes."""
    return two_point_at(mothers, fathers, 0, cut)


def one_point(rate: float = 1.0) -> Crossover:
    return Crossover(_one_point, rate)


def _one_point(mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    return one_point_at(mothers, fathers, rng.integers(1, max(mothers[0].size, 2), size=len(mothers)))


def two_point(rate: float = 1.0) -> Crossover:
    return Crossover(_two_point, rate)


def _two_point(mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    start, stop = two_places(len(mothers), max(mothers[0].size, 2), rng)
    return two_point_at(mothers, fathers, start + 1, stop + 1)


def uniform(rate: float = 1.0) -> Crossover:
    return Crossover(_uniform, rate)


def _uniform(mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    return mask_at(mothers, fathers, rng.integers(2, size=mothers.shape, dtype=np.bool_))


def blend_at(mothers: Genes, fathers: Genes, shares: ArrayLike) -> Children:
    """Move each parent `shares` of the way to the other."""
    move = np.asarray(shares) * (fathers - mothers)
    return mothers + move, fathers - move


def blend(rate: float = 1.0, reach: float = 0.5) -> Crossover:
    """For reals: each gene falls between its parents', or up to `reach` times their distance outside."""
    check_range("reach", reach, high=np.inf)
    return Crossover(partial(_blend, reach), rate)


def _blend(reach: float, mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    if mothers.dtype.kind != "f":
        raise ValueError(f"blend needs real genes, not {mothers.dtype}")
    return blend_at(mothers, fathers, rng.uniform(-reach, 1 + reach, mothers.shape))


def pmx_at(mothers: Genes, fathers: Genes, start: ArrayLike, stop: ArrayLike) -> Children:
    """Exchange the segments, then mend each duplicate outside by following the segments' pairing."""
    rows = np.arange(len(mothers))[:, None]
    by_mother, by_father = mothers.argsort(axis=1), fathers.argsort(axis=1)
    items = mothers[rows, by_mother]
    if (items != fathers[rows, by_father]).any() or (items[:, 1:] == items[:, :-1]).any():
        raise ValueError("pmx needs permutations of the same distinct items")
    inside = np.broadcast_to(segment_mask(mothers.shape[1], start, stop), mothers.shape)

    def child(keeper: Genes, giver: Genes, by_keeper: Genes, by_giver: Genes) -> Genes:
        place_in_giver = np.empty_like(by_keeper)
        place_in_giver[rows, by_keeper] = by_giver
        clashes = inside[rows, place_in_giver]
        genes = np.where(inside, giver, keeper)
        row, place = np.nonzero(clashes & ~inside)
        source = place
        while row.size:
            source = place_in_giver[row, source]
            genes[row, place] = keeper[row, source]
            again = clashes[row, source]
            row, place, source = row[again], place[again], source[again]
        return genes

    return child(mothers, fathers, by_mother, by_father), child(fathers, mothers, by_father, by_mother)


def pmx(rate: float = 1.0) -> Crossover:
    """Partially matched crossover, for permutations."""
    return Crossover(_pmx, rate)


def _pmx(mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    return pmx_at(mothers, fathers, *two_places(len(mothers), mothers.shape[1] + 1, rng))
