"""Learning within a lifetime, as a wrapper around the evaluator."""

from collections.abc import Callable

from kbopt.ga.population import Evaluate, Genes, evaluated


def lamarckian(evaluate: Evaluate, learn: Callable[[Genes], Genes]) -> Evaluate:
    """What an individual learns, its children inherit."""
    return lambda genes: evaluated(learn(genes), evaluate)
