"""Random first populations."""

import numpy as np
from numpy.random import Generator

from kbopt.ga.population import Genes


def permutations(size: int, length: int, rng: Generator) -> Genes:
    return rng.permuted(np.tile(np.arange(length), (size, 1)), axis=1)
