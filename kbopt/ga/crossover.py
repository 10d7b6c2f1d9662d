"""Mixing two parents. Each `_at` function is an operator without its chance: it takes the cuts or draws."""

from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kbopt.ga.checks import check_range
from kbopt.ga.population import Genes, Indices, Mask
from kbopt.ga.segments import column, segment_mask, two_places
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


def _places_in_mate(operator: str, mothers: Genes, fathers: Genes) -> tuple[Indices, Indices]:
    """Where the father has each of the mother's items, and where she has each of his."""
    rows = np.arange(len(mothers))[:, None]
    by_mother, by_father = mothers.argsort(axis=1), fathers.argsort(axis=1)
    items = mothers[rows, by_mother]
    if (items != fathers[rows, by_father]).any() or (items[:, 1:] == items[:, :-1]).any():
        raise ValueError(f"{operator} needs permutations of the same distinct items")
    in_father, in_mother = np.empty_like(by_mother), np.empty_like(by_father)
    in_father[rows, by_mother], in_mother[rows, by_father] = by_father, by_mother
    return in_father, in_mother


def pmx_at(mothers: Genes, fathers: Genes, start: ArrayLike, stop: ArrayLike) -> Children:
    """Exchange the segments, then mend each duplicate outside by following the segments' pairing."""
    rows = np.arange(len(mothers))[:, None]
    in_father, in_mother = _places_in_mate("pmx", mothers, fathers)
    inside = np.broadcast_to(segment_mask(mothers.shape[1], start, stop), mothers.shape)

    def child(keeper: Genes, giver: Genes, place_in_giver: Indices) -> Genes:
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

    return child(mothers, fathers, in_father), child(fathers, mothers, in_mother)


def pmx(rate: float = 1.0) -> Crossover:
    """Partially matched crossover, for permutations."""
    return Crossover(_pmx, rate)


def _pmx(mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    return pmx_at(mothers, fathers, *two_places(len(mothers), mothers.shape[1] + 1, rng))


def order_at(mothers: Genes, fathers: Genes, start: ArrayLike, stop: ArrayLike) -> Children:
    """Keep the segment. Fill the rest in the mate's order, reading and writing from `stop` on, round the end."""
    rows, length = np.arange(len(mothers))[:, None], mothers.shape[1]
    in_father, in_mother = _places_in_mate("order", mothers, fathers)
    inside = np.broadcast_to(segment_mask(length, start, stop), mothers.shape)
    from_stop = np.broadcast_to((column(stop) + np.arange(length)) % length, mothers.shape)
    row, turn = np.nonzero(~inside[rows, from_stop])

    def child(keeper: Genes, giver: Genes, place_in_keeper: Indices) -> Genes:
        genes, missing = keeper.copy(), ~inside[rows, place_in_keeper[rows, from_stop]]
        genes[row, from_stop[row, turn]] = giver[rows, from_stop][missing]
        return genes

    return child(mothers, fathers, in_mother), child(fathers, mothers, in_father)


def order(rate: float = 1.0) -> Crossover:
    """Order crossover (OX), for permutations."""
    return Crossover(_order, rate)


def _order(mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    return order_at(mothers, fathers, *two_places(len(mothers), mothers.shape[1] + 1, rng))


def cycle_at(mothers: Genes, fathers: Genes, place: ArrayLike) -> Children:
    """Keep the cycle through `place`, the fewest places that hold the same items in both, and exchange the rest."""
    rows, at = np.arange(len(mothers))[:, None], column(place)
    in_father, _ = _places_in_mate("cycle", mothers, fathers)
    kept = np.zeros(mothers.shape, np.bool_)
    while not kept[rows, at].all():
        kept[rows, at] = True
        at = in_father[rows, at]
    return mask_at(mothers, fathers, kept)


def cycle(rate: float = 1.0) -> Crossover:
    """Cycle crossover (CX), for permutations: every item stays at a place where a parent had it."""
    return Crossover(_cycle, rate)


def _cycle(mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    return cycle_at(mothers, fathers, rng.integers(mothers.shape[1], size=len(mothers)))
