"""A small genetic algorithm library: populations are arrays, operators are functions, and the caller owns the loop."""

from kbopt.ga import schemata
from kbopt.ga.crossover import blend, cycle, one_point, order, pmx, two_point, uniform
from kbopt.ga.encodings import (
    bits,
    from_gray,
    from_integers,
    from_strings,
    permutations,
    reals,
    to_gray,
    to_integers,
    to_reals,
    to_string,
)
from kbopt.ga.evaluation import each, maximize, penalized, repaired
from kbopt.ga.evolution import Brood, evolve, generation, with_parents
from kbopt.ga.fitness import (
    below,
    below_worst,
    euclidean,
    hamming,
    negated,
    probabilities,
    ranked,
    reciprocal,
    scaled,
    shared,
)
from kbopt.ga.islands import Archipelago, Islands
from kbopt.ga.language import OutOfSteps, Program
from kbopt.ga.learning import baldwinian, lamarckian
from kbopt.ga.mutation import flip, flip_one, gaussian, reverse, scramble, shift, swap
from kbopt.ga.population import Costs, Evaluate, Genes, Individual, Population, Select, Step, Vary, Weigh, joined
from kbopt.ga.primitives import Constants, Function, Terminal
from kbopt.ga.rules import Rules
from kbopt.ga.selection import best, expected_value, rank, roulette, tournament, truncation
from kbopt.ga.stopping import fittest, until
from kbopt.ga.textbook import mitchell
from kbopt.ga.trees import Trees
from kbopt.ga.variation import Crossover, chain, clip, one_of, sometimes, up_to

__all__ = [
    "Archipelago",
    "Brood",
    "Constants",
    "Costs",
    "Crossover",
    "Evaluate",
    "Function",
    "Genes",
    "Individual",
    "Islands",
    "OutOfSteps",
    "Population",
    "Program",
    "Rules",
    "Select",
    "Step",
    "Terminal",
    "Trees",
    "Vary",
    "Weigh",
    "baldwinian",
    "below",
    "below_worst",
    "best",
    "bits",
    "blend",
    "chain",
    "clip",
    "cycle",
    "each",
    "euclidean",
    "evolve",
    "expected_value",
    "fittest",
    "flip",
    "flip_one",
    "from_gray",
    "from_integers",
    "from_strings",
    "gaussian",
    "generation",
    "hamming",
    "joined",
    "lamarckian",
    "maximize",
    "mitchell",
    "negated",
    "one_of",
    "one_point",
    "order",
    "penalized",
    "permutations",
    "pmx",
    "probabilities",
    "rank",
    "ranked",
    "reals",
    "reciprocal",
    "repaired",
    "reverse",
    "roulette",
    "scaled",
    "schemata",
    "scramble",
    "shared",
    "shift",
    "sometimes",
    "swap",
    "to_gray",
    "to_integers",
    "to_reals",
    "to_string",
    "tournament",
    "truncation",
    "two_point",
    "uniform",
    "until",
    "up_to",
    "with_parents",
]
