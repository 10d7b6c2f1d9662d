"""Mixing two parents. Each `_at` function is an operator without its chance: it takes the cuts or draws."""

from collections.abc import Callable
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


def _paired(operator: str, mothers: Genes, fathers: Genes) -> tuple[Genes, Genes, Indices]:
    """Both parents, the mate of each, and where that mate has each of its items.

    A place counts through all rows of both parents, since one index is much quicker than three.
    """
    parents = np.array([mothers, fathers])
    ranked, starts = parents.argsort(), _row_starts(parents)
    by_item = ranked + starts
    items = parents.take(by_item)
    if (items[0] != items[1]).any() or (items[0, :, 1:] == items[0, :, :-1]).any():
        raise ValueError(f"{operator} needs permutations of the same distinct items")
    in_mate = np.empty(parents.size, np.intp)
    in_mate[by_item] = ranked[::-1] + starts
    return parents, parents[::-1], in_mate.reshape(parents.shape)


def _row_starts(parents: Genes) -> Indices:
    return np.arange(0, parents.size, parents.shape[2], dtype=np.intp).reshape(2, -1, 1)


def pmx_at(mothers: Genes, fathers: Genes, start: ArrayLike, stop: ArrayLike) -> Children:
    """Exchange the segments, then mend each duplicate outside by following the segments' pairing."""
    parents, mates, in_mate = _paired("pmx", mothers, fathers)
    length = mothers.shape[1]
    inside = np.broadcast_to(segment_mask(length, start, stop), parents.shape)
    source = np.where(inside.take(in_mate), in_mate, np.arange(parents.size).reshape(parents.shape))
    for _ in range(length.bit_length()):  # Each turn doubles the steps that are followed.
        source = source.take(source)
    first, second = np.where(inside, mates, parents.take(source))
    return first, second


def pmx(rate: float = 1.0) -> Crossover:
    """Partially matched crossover, for permutations."""
    return Crossover(partial(_on_a_segment, pmx_at), rate)


def _on_a_segment(cross: Callable[..., Children], mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    return cross(mothers, fathers, *two_places(len(mothers), mothers.shape[1] + 1, rng))


def order_at(mothers: Genes, fathers: Genes, start: ArrayLike, stop: ArrayLike) -> Children:
    """Keep the segment. Fill the rest in the mate's order, reading and writing from `stop` on, round the end."""
    parents, _, in_mate = _paired("order", mothers, fathers)
    length = mothers.shape[1]
    outside = np.broadcast_to(~segment_mask(length, start, stop), parents.shape)
    from_stop = _row_starts(parents) + (column(stop) + np.arange(length)) % length
    given = from_stop[::-1]
    children = parents.flatten()
    children[from_stop[outside.take(from_stop)]] = parents.take(given[outside.take(in_mate.take(given))])
    first, second = children.reshape(parents.shape)
    return first, second


def order(rate: float = 1.0) -> Crossover:
    """Order crossover (OX), for permutations."""
    return Crossover(partial(_on_a_segment, order_at), rate)


def cycle_at(mothers: Genes, fathers: Genes, place: ArrayLike) -> Children:
    """Keep the cycle through `place`, the fewest places that hold the same items in both, and exchange the rest."""
    parents, _, in_mate = _paired("cycle", mothers, fathers)
    onward, kept = in_mate[0], np.zeros(mothers.size, np.bool_)
    kept[_row_starts(parents)[0] + column(place)] = True
    for _ in range(mothers.shape[1].bit_length()):  # Each turn doubles the part of the cycle that is known.
        kept |= kept.take(onward.ravel())
        onward = onward.take(onward)
    return mask_at(mothers, fathers, kept.reshape(mothers.shape))


def cycle(rate: float = 1.0) -> Crossover:
    """Cycle crossover (CX), for permutations: every item stays at a place where a parent had it."""
    return Crossover(_cycle, rate)


def _cycle(mothers: Genes, fathers: Genes, rng: Generator) -> Children:
    return cycle_at(mothers, fathers, rng.integers(mothers.shape[1], size=len(mothers)))
