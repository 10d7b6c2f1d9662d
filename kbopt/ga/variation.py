"""Building one operator from others, for genes of any kind."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kbopt.ga.checks import check_count, check_range
from kbopt.ga.population import Genes, Mask, Vary

type Cross = Callable[[Genes, Genes, Generator], tuple[Genes, Genes]]
"""Gives two children for each row of mothers and fathers."""


@dataclass(frozen=True)
class Crossover:
    """Mates neighbouring rows, each pair with probability `rate`. An odd last row mates with the first."""

    cross: Cross
    rate: float = 1.0

    def __post_init__(self) -> None:
        check_range("rate", self.rate)

    def __call__(self, genes: Genes, rng: Generator) -> Genes:
        children = np.concatenate([genes, genes[: len(genes) % 2]])
        mothers = 2 * np.flatnonzero(rng.random(len(children) // 2) < self.rate)
        if mothers.size:
            children[mothers], children[mothers + 1] = self.cross(children[mothers], children[mothers + 1], rng)
        return children[: len(genes)]


@dataclass(frozen=True)
class _Chain:
    operators: tuple[Vary, ...]

    def __call__(self, genes: Genes, rng: Generator) -> Genes:
        for vary in self.operators:
            genes = vary(genes, rng)
        return genes


def chain(*operators: Vary) -> Vary:
    """One after another."""
    return _Chain(operators)


def needs_mates(vary: Vary | None) -> bool:
    return any(map(needs_mates, vary.operators)) if isinstance(vary, _Chain) else isinstance(vary, Crossover)


def vary_where(chosen: Mask, vary: Vary, genes: Genes, rng: Generator) -> Genes:
    children = genes.copy()
    if chosen.any():
        children[chosen] = vary(genes[chosen], rng)
    return children


def sometimes(rate: float, mutate: Vary) -> Vary:
    """Mutate each individual with probability `rate`."""
    check_range("rate", rate)
    return partial(_sometimes, rate, mutate)


def _sometimes(rate: float, mutate: Vary, genes: Genes, rng: Generator) -> Genes:
    return vary_where(rng.random(len(genes)) < rate, mutate, genes, rng)


def up_to(times: int, mutate: Vary) -> Vary:
    """Mutate each individual from once to `times` times, with equal chances."""
    check_count("times", times, 1)
    return partial(_up_to, times, mutate)


def _up_to(times: int, mutate: Vary, genes: Genes, rng: Generator) -> Genes:
    last_turn = rng.integers(times, size=len(genes))
    for turn in range(times):
        genes = vary_where(turn <= last_turn, mutate, genes, rng)
    return genes


def one_of(*mutations: Vary) -> Vary:
    """Give each individual one of the mutations, with equal chances."""
    check_count("the number of mutations", len(mutations), 1)
    return partial(_one_of, mutations)


def _one_of(mutations: tuple[Vary, ...], genes: Genes, rng: Generator) -> Genes:
    choices = rng.integers(len(mutations), size=len(genes))
    for choice, mutate in enumerate(mutations):
        genes = vary_where(choices == choice, mutate, genes, rng)
    return genes


def clip(low: ArrayLike, high: ArrayLike) -> Vary:
    """Keep real genes within bounds, at the end of a chain."""
    if not np.less_equal(low, high).all():
        raise ValueError(f"low must be at most high, not {low!r} and {high!r}")
    return partial(_clip, low, high)


def _clip(low: ArrayLike, high: ArrayLike, genes: Genes, rng: Generator) -> Genes:
    return np.asarray(np.clip(genes, low, high))
