"""A generation is a list of broods; evolution repeats it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from kbopt.ga.population import Evaluate, Genes, Population, Select, Step, Vary, evaluated


@dataclass(frozen=True)
class Brood:
    """`size` individuals of the next generation. Without `vary`, those selected pass on unchanged."""

    size: int
    select: Select
    vary: Vary | None = None


def generation(*broods: Brood) -> Step:
    def step(population: Population, evaluate: Evaluate, rng: Generator) -> Population:
        parts = []
        for brood in broods:
            if brood.size:
                parents = population[brood.select(population, brood.size, rng)]
                parts.append(evaluated(brood.vary(parents.genes, rng), evaluate) if brood.vary else parents)
        return Population(np.concatenate([part.genes for part in parts]), np.concatenate([part.cost for part in parts]))

    return step


def evolve(genes: Genes, evaluate: Evaluate, step: Step, rng: Generator) -> Iterator[Population]:
    """Yield the first population, then each next one, without end."""
    population = evaluated(genes, evaluate)
    while True:
        yield population
        population = step(population, evaluate, rng)
