"""Schemata: patterns over 0, 1 and *, and what the schema theorem says of them."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from kbopt.ga.checks import check_range
from kbopt.ga.fitness import probabilities
from kbopt.ga.population import Genes, Mask


def _fixed(schema: str) -> list[int]:
    if set(schema) - set("01*"):
        raise ValueError(f"a schema is made of 0, 1 and *, not {schema!r}")
    return [place for place, sign in enumerate(schema) if sign != "*"]


def order(schema: str) -> int:
    return len(_fixed(schema))


def defining_length(schema: str) -> int:
    fixed = _fixed(schema)
    return fixed[-1] - fixed[0] if fixed else 0


def matches(schema: str, genes: Genes) -> Mask:
    if genes.shape[-1] != len(schema):
        raise ValueError(f"the schema {schema} has {len(schema)} places, but the genes have {genes.shape[-1]}")
    fixed = _fixed(schema)
    return np.asarray((genes[..., fixed] == [int(schema[place]) for place in fixed]).all(axis=-1))


def containing(string: str) -> list[str]:
    """The 2 ** length schemata to which a string of bits belongs."""
    check_range("the string's length", len(string), 0, 20)
    if order(string) != len(string):
        raise ValueError(f"expected a string of 0 and 1, not {string!r}")
    return ["".join(signs) for signs in product(*((bit, "*") for bit in string))]


def bound(schema: str, genes: Genes, fitness: ArrayLike, crossover: float, mutation: float) -> float:
    """The least expected count one generation on, under roulette, one-point crossover and bit flips at these rates."""
    check_range("crossover", crossover)
    check_range("mutation", mutation)
    selected = len(genes) * probabilities(fitness)[matches(schema, genes)].sum()
    uncut = 1 - crossover * defining_length(schema) / max(len(schema) - 1, 1)
    return float(selected * uncut * (1 - mutation) ** order(schema))
