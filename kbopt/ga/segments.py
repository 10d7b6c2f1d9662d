"""Runs of neighbouring places, one for each row: from `start` up to, but without, `stop`."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kbopt.ga.population import Indices, Mask


def column(values: ArrayLike) -> Indices:
    return np.asarray(values, dtype=np.intp).reshape(-1, 1)


def segment_mask(length: int, start: ArrayLike, stop: ArrayLike) -> Mask:
    places = np.arange(length)
    return (column(start) <= places) & (places < column(stop))


def two_places(count: int, length: int, rng: Generator) -> tuple[Indices, Indices]:
    """`count` pairs of different places below `length`, the lower first."""
    first = rng.integers(length, size=count)
    second = (first + rng.integers(1, length, size=count)) % length
    return np.minimum(first, second), np.maximum(first, second)
