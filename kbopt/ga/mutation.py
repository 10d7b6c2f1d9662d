"""Changing genes at random. Each `_at` function is an operator without its chance. Places count from 0."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kbopt.ga.checks import check_count, check_range
from kbopt.ga.population import Genes, Indices, Mask, Vary
from kbopt.ga.segments import column, segment_mask, two_places

type Direction = Literal["left", "right"]


def flip_at(genes: Genes, mask: Mask) -> Genes:
    if genes.dtype.kind != "b" and (genes.dtype.kind not in "iu" or (genes >> 1).any()):
        raise ValueError("flip needs bits: booleans, or the integers 0 and 1")
    return np.asarray(genes ^ mask)


def flip(rate: float | None = None) -> Vary:
    """Flip each bit with probability `rate`; by default one bit an individual, on average."""
    if rate is not None:
        check_range("rate", rate)
    return partial(_flip, rate)


def _flip(rate: float | None, genes: Genes, rng: Generator) -> Genes:
    if not genes.size:
        return genes
    # Flips are rare, so drawing how many and then where beats a draw for every bit.
    flips = rng.binomial(genes.size, len(genes) / genes.size if rate is None else rate)
    mask = np.zeros(genes.shape, np.bool_)
    mask.flat[rng.choice(genes.size, flips, replace=False, shuffle=False)] = True
    return flip_at(genes, mask)


def flip_one() -> Vary:
    """Flip exactly one bit of each individual."""
    return _flip_one


def _flip_one(genes: Genes, rng: Generator) -> Genes:
    length = genes[0].size
    place = rng.integers(length, size=len(genes))
    return flip_at(genes, segment_mask(length, place, place + 1).reshape(genes.shape))


def gaussian_at(genes: Genes, noise: ArrayLike, mask: Mask) -> Genes:
    if genes.dtype.kind != "f":
        raise ValueError(f"gaussian needs real genes, not {genes.dtype}")
    return np.where(mask, genes + np.asarray(noise, genes.dtype), genes)


def gaussian(sigma: float, rate: float = 1.0) -> Vary:
    """Add normal noise to each gene with probability `rate`."""
    check_range("sigma", sigma, high=np.inf)
    check_range("rate", rate)
    return partial(_gaussian, sigma, rate)


def _gaussian(sigma: float, rate: float, genes: Genes, rng: Generator) -> Genes:
    return gaussian_at(genes, rng.normal(0, sigma, genes.shape), rng.random(genes.shape) < rate)


def swap_at(genes: Genes, first: Indices, second: Indices) -> Genes:
    """Exchange two places in each row, once for each column of `first` and `second`."""
    children, (count, length) = genes.copy(), genes.shape[:2]
    # One index into all the rows takes half the time of a row and a place.
    flat, starts = children.reshape(count * length, *genes.shape[2:]), length * np.arange(count)
    a, b = (np.arange(length).take(places.T) + starts for places in (first, second))
    for targets, sources in zip(np.concatenate([a, b], axis=1), np.concatenate([b, a], axis=1), strict=True):
        flat[targets] = flat[sources]
    return children


def swap(times: int = 1) -> Vary:
    """Exchange two different places, `times` over."""
    check_count("times", times)
    return partial(_swap, times)


def _swap(times: int, genes: Genes, rng: Generator) -> Genes:
    count, length = genes.shape[:2]
    if length < 2:
        return genes
    first = rng.integers(length, size=(count, times))
    return swap_at(genes, first, (first + rng.integers(1, length, size=(count, times))) % length)


def _rearranged(genes: Genes, start: ArrayLike, stop: ArrayLike, sources: Indices) -> Genes:
    length = genes.shape[1]
    order = np.where(segment_mask(length, start, stop), sources, np.arange(length))
    return np.asarray(genes[np.arange(len(genes))[:, None], order])


def shift_at(genes: Genes, start: ArrayLike, stop: ArrayLike, direction: Direction = "left") -> Genes:
    """Rotate the segment by one place."""
    offsets = np.arange(genes.shape[1]) - column(start) + {"left": 1, "right": -1}[direction]
    return _rearranged(genes, start, stop, column(start) + offsets % np.maximum(column(stop) - column(start), 1))


def reverse_at(genes: Genes, start: ArrayLike, stop: ArrayLike) -> Genes:
    return _rearranged(genes, start, stop, column(start) + column(stop) - 1 - np.arange(genes.shape[1]))


def scramble_at(genes: Genes, start: ArrayLike, stop: ArrayLike, draws: ArrayLike) -> Genes:
    """Order the segment by `draws`, one from [0, 1) for each place of the row."""
    length = genes.shape[1]
    ranks = np.where(segment_mask(length, start, stop), column(start) + np.asarray(draws), np.arange(length))
    return _rearranged(genes, start, stop, ranks.argsort(axis=1, kind="stable"))


def _on_a_segment(change: Callable[[Genes, Indices, Indices], Genes], genes: Genes, rng: Generator) -> Genes:
    if genes.shape[1] < 2:
        return genes
    first, last = two_places(len(genes), genes.shape[1], rng)
    return change(genes, first, last + 1)


def shift(direction: Direction = "left") -> Vary:
    """Rotate a random segment by one place."""
    if direction not in ("left", "right"):
        raise ValueError(f"direction must be 'left' or 'right', not {direction!r}")
    return partial(_on_a_segment, partial(shift_at, direction=direction))


def reverse() -> Vary:
    """Reverse a random segment."""
    return partial(_on_a_segment, reverse_at)


def scramble() -> Vary:
    """Shuffle a random segment."""
    return _scramble


def _scramble(genes: Genes, rng: Generator) -> Genes:
    return _on_a_segment(partial(scramble_at, draws=rng.random(genes.shape[:2])), genes, rng)
