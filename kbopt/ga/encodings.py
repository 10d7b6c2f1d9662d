"""Random first populations, and what strings of bits stand for. The first bit is the most significant."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from kbopt.ga.checks import check_count, check_range
from kbopt.ga.population import Genes

type Shape = int | tuple[int, ...]
"""Of one individual: a length, or (rows, columns) for a matrix."""


def _whole_shape(size: int, shape: Shape) -> tuple[int, ...]:
    lengths = shape if isinstance(shape, tuple) else (shape,)
    check_count("the population's size", size, 1)
    for length in lengths:
        check_count("the number of genes", length)
    return size, *lengths


def bits(size: int, shape: Shape, rng: Generator) -> Genes:
    return rng.integers(2, size=_whole_shape(size, shape), dtype=np.bool_)


def reals(size: int, shape: Shape, rng: Generator, low: ArrayLike = 0.0, high: ArrayLike = 1.0) -> Genes:
    return rng.uniform(np.asarray(low, float), np.asarray(high, float), _whole_shape(size, shape))


def permutations(size: int, length: int, rng: Generator) -> Genes:
    return rng.permuted(np.broadcast_to(np.arange(length), _whole_shape(size, length)).copy(), axis=1)


def from_strings(*strings: str) -> Genes:
    """One row for each string of 0 and 1. Spaces are ignored."""
    rows = [string.replace(" ", "") for string in strings]
    if set("".join(rows)) - {"0", "1"} or len({len(row) for row in rows}) != 1:
        raise ValueError(f"expected strings of 0 and 1, all of one length, not {strings}")
    return np.array([[bit == "1" for bit in row] for row in rows])


def to_string(individual: Genes) -> str:
    return "".join("1" if bit else "0" for bit in individual.flat)


def _place_values(length: int) -> NDArray[np.int64]:
    check_range("the number of bits in an integer", length, 1, 63)
    return 1 << np.arange(length - 1, -1, -1, dtype=np.int64)


def to_integers(genes: Genes) -> NDArray[np.int64]:
    """Read the last axis as a binary number. Reshape first to read several numbers a row."""
    return np.asarray(genes.astype(np.int64) @ _place_values(genes.shape[-1]))


def from_integers(numbers: ArrayLike, length: int) -> Genes:
    values, places = np.asarray(numbers), _place_values(length)
    if (values >> length).any():
        raise ValueError(f"{length} bits hold only the numbers from 0 to {2**length - 1}")
    return np.asarray(values[..., None] & places != 0)


def to_reals(genes: Genes, low: float, high: float) -> NDArray[Any]:
    """Spread the binary numbers evenly from `low` to `high`, both included."""
    return np.asarray(low + (high - low) * (to_integers(genes) / (2 ** genes.shape[-1] - 1)))


def to_gray(genes: Genes) -> Genes:
    """Binary to Gray code, in which neighbouring numbers differ in one bit."""
    gray = genes.copy()
    gray[..., 1:] ^= genes[..., :-1]
    return gray


def from_gray(genes: Genes) -> Genes:
    return np.bitwise_xor.accumulate(genes, axis=-1, dtype=genes.dtype)
