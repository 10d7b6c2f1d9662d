"""The prototypical GA of Tom Mitchell's Machine Learning, chapter 9."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from kbopt.ga.checks import check_count, check_range
from kbopt.ga.crossover import one_point
from kbopt.ga.encodings import bits
from kbopt.ga.evaluation import maximize
from kbopt.ga.evolution import Brood, evolve, generation
from kbopt.ga.fitness import negated
from kbopt.ga.mutation import flip_one
from kbopt.ga.population import Evaluate, Genes, Population, Step, evaluated
from kbopt.ga.selection import roulette
from kbopt.ga.stopping import until
from kbopt.ga.variation import vary_where


def mitchell(
    fitness: Evaluate, threshold: float, p: int, r: float, m: float, *, length: int, rng: Generator, steps: int = 1000
) -> Iterator[Population]:
    """Evolve `p` strings of `length` bits until a fitness reaches `threshold`, for at most `steps` generations.

    Roulette picks (1 - r)·p survivors and r·p/2 pairs to cross. Then one bit flips in a share `m` of them all.
    """
    check_count("p", p, 1)
    check_count("length", length, 1)
    check_range("r", r)
    check_range("m", m)
    children = 2 * min(round(r * p / 2), p // 2)
    breed = generation(Brood(p - children, roulette(negated)), Brood(children, roulette(negated), one_point()))
    run = evolve(bits(p, length, rng), maximize(fitness), partial(_step, breed, round(m * p)), rng)
    return until(run, cost=-threshold, steps=steps)


def _step(breed: Step, mutants: int, population: Population, evaluate: Evaluate, rng: Generator) -> Population:
    genes = breed(population, _unscored, rng).genes
    return evaluated(vary_where(rng.permutation(len(genes)) < mutants, flip_one(), genes, rng), evaluate)


def _unscored(genes: Genes) -> Genes:
    """Scoring waits until after the mutation."""
    return np.zeros(len(genes))
