"""Choosing parents."""

import numpy as np
from numpy.random import Generator

from kbopt.ga.population import Indices, Population, Select


def best(skip: int = 0) -> Select:
    """The cheapest individuals in order, after the first `skip`."""

    def select(population: Population, size: int, rng: Generator) -> Indices:
        if skip + size > len(population):
            raise ValueError(f"cannot select {size} after the best {skip} of {len(population)}")
        return np.argsort(population.cost, kind="stable")[skip : skip + size]

    return select
