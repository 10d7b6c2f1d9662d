"""The elite/normal swap-mutation GA, as a recipe in `kbopt.ga`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from kbopt import ga
from kbopt.ga import Brood, Population, best, generation, swap
from kbopt.ga.population import Costs, Genes, Step, Vary
from kbopt.search.problem import Floats, Ints, Problem
from kbopt.search.settings import GaSettings
from kbopt.search.swaps import costs, improve, repair

# Rows repaired and improved between two looks at the clock.
_SLICE = 64
# Swaps in a row that may find nothing cheaper before a local search ends.
PATIENCE = 15
# Three exchanges can put the four fingers of a hand in any order.
MOST_EXCHANGES = 3


def elite_normal(settings: GaSettings) -> Step:
    survivors, elite, normal = Brood(settings.survivors, best()), settings.elite_size, settings.normal_size
    few, many = swap(settings.elite_swaps), swap(settings.swaps)
    if settings.crossover == "none":
        return generation(survivors, Brood(elite, best(), few), Brood(normal, best(skip=elite), many))
    # One brood, since much of a crossover's time is the same for a few rows as for all.
    vary = partial(_crossed, getattr(ga, settings.crossover)(), elite, few, many)
    return generation(survivors, Brood(elite + normal, best(), vary))


def _crossed(cross: Vary, elite: int, few: Vary, many: Vary, ranked: Genes, rng: Generator) -> Genes:
    """A child for each parent. The elite mate among themselves, and so do the others."""
    first, second = _couples(elite, rng), elite + _couples(len(ranked) - elite, rng)
    children = cross(ranked[np.concatenate([first, second])], rng)
    return np.concatenate([few(children[:elite], rng), many(children[len(first) :][: len(ranked) - elite], rng)])


def _couples(size: int, rng: Generator) -> Ints:
    """At random, since neighbours in rank are often the same layout. An odd one out mates with the first."""
    order = rng.permutation(size)
    return np.concatenate([order, order[: size % 2]])


@dataclass(frozen=True)
class Scorer:
    """Scores children once they are within the limits and, with `local_search`, improved.

    Where swaps cannot bring a child within the limits, another stands in for it, or else `stand_in`.
    """

    problem: Problem
    stand_in: Ints
    should_stop: Callable[[], bool]
    local_search: Callable[[Genes, Generator], Genes] | None = None

    def __call__(self, genes: Genes, rng: Generator | None = None) -> Costs | Population:
        """Without `rng`, nothing is improved."""
        search = self.local_search if rng else None
        if not search and not len(self.problem.loads):
            return costs(self.problem, genes)
        genes = genes.copy()
        for first in range(0, len(genes), _SLICE):
            if first and self.should_stop():
                # The rest may break a limit, so finished rows stand in for them.
                genes = np.resize(genes[:first], genes.shape)
                break
            rows = repair(self.problem, genes[first : first + _SLICE])
            genes[first : first + _SLICE] = search(rows, rng) if search and rng else rows
        allowed = self.problem.allows(genes)
        genes[~allowed] = np.resize(genes[allowed] if allowed.any() else self.stand_in, genes[~allowed].shape)
        return Population(genes, costs(self.problem, genes))


def descend(problem: Problem, guide: Problem, moves: Ints, chances: Floats, genes: Genes, rng: Generator) -> Genes:
    """Search by swaps, then once more after exchanging some blocks of slots, and keep the cheaper outcome."""
    genes = improve(guide, genes, PATIENCE)
    if not len(moves):
        return genes
    exchanged, turns = genes, rng.integers(MOST_EXCHANGES, size=(len(genes), 1))
    for turn, drawn in enumerate(rng.choice(moves, (MOST_EXCHANGES, len(genes)), p=chances)):
        exchanged = np.where(turn <= turns, np.take_along_axis(drawn, exchanged, axis=1), exchanged)
    rivals = improve(guide, exchanged, PATIENCE)
    cheaper = costs(problem, rivals) < costs(problem, genes) - problem.arrays.tolerance
    return np.where((cheaper & problem.allows(rivals))[:, None], rivals, genes)
