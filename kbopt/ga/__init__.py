"""A small genetic algorithm library: populations are arrays, operators are functions, and the caller owns the loop."""

from kbopt.ga.encodings import permutations
from kbopt.ga.evolution import Brood, evolve, generation
from kbopt.ga.learning import lamarckian
from kbopt.ga.mutation import swap
from kbopt.ga.population import Population
from kbopt.ga.selection import best

__all__ = ["Brood", "Population", "best", "evolve", "generation", "lamarckian", "permutations", "swap"]
