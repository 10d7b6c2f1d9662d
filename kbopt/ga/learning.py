"""Learning within a lifetime, as a wrapper around the evaluator. `learn` gets a copy, which it may change."""

from collections.abc import Callable
from functools import partial

from kbopt.ga.evaluation import repaired
from kbopt.ga.population import Evaluate, Genes, Population, evaluated


def lamarckian(evaluate: Evaluate, learn: Callable[[Genes], Genes]) -> Evaluate:
    """What an individual learns, its children inherit."""
    return repaired(evaluate, learn)


def baldwinian(evaluate: Evaluate, learn: Callable[[Genes], Genes]) -> Evaluate:
    """An individual is scored by what it learns, and passes on the genes that it was born with."""
    return partial(_cost_only, lamarckian(evaluate, learn))


def _cost_only(evaluate: Evaluate, genes: Genes) -> Population:
    return Population(genes, evaluated(genes, evaluate).cost)
