"""The elite/normal swap-mutation GA, as a recipe in `kbopt.ga`."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from kbopt import ga
from kbopt.ga import Brood, Population, best, evolve, generation, lamarckian, permutations, swap
from kbopt.ga.population import Evaluate, Genes, Step, Vary
from kbopt.search.blocks import block_moves
from kbopt.search.problem import Floats, Ints, Problem
from kbopt.search.reduction import nearest_in_pairs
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


def _crossed(cross: Vary, elite: int, few: Vary, many: Vary, ranked: Genes, rng: np.random.Generator) -> Genes:
    """A child for each parent. The elite mate among themselves, and so do the others."""
    first, second = _couples(elite, rng), elite + _couples(len(ranked) - elite, rng)
    children = cross(ranked[np.concatenate([first, second])], rng)
    return np.concatenate([few(children[:elite], rng), many(children[len(first) :][: len(ranked) - elite], rng)])


def _couples(size: int, rng: np.random.Generator) -> Ints:
    """At random, since neighbours in rank are often the same layout. An odd one out mates with the first."""
    order = rng.permutation(size)
    return np.concatenate([order, order[: size % 2]])


def populations(
    problem: Problem,
    stand_in: Ints,
    settings: GaSettings,
    seed: int,
    *,
    local_search: bool,
    should_stop: Callable[[], bool],
) -> Iterator[Population]:
    """Every generation, from a random first one."""
    rng = np.random.default_rng(seed)
    evaluate = evaluator(problem, stand_in, should_stop, partial(descent(problem), rng) if local_search else None)
    return evolve(permutations(settings.population, problem.size, rng), evaluate, elite_normal(settings), rng)


def evaluator(
    problem: Problem, stand_in: Ints, should_stop: Callable[[], bool], descend: Callable[[Genes], Genes] | None = None
) -> Evaluate:
    """Scores children once they are within the limits and, with `descend`, improved.

    Where swaps cannot bring a child within the limits, another stands in for it, or else `stand_in`.
    """
    if not descend and not len(problem.arrays.loads):
        return partial(costs, problem)

    def learn(genes: Genes) -> Genes:
        genes = genes.copy()
        for first in range(0, len(genes), _SLICE):
            if first and should_stop():
                # The rest may break a limit, so finished rows stand in for them.
                genes = np.resize(genes[:first], genes.shape)
                break
            rows = repair(problem, genes[first : first + _SLICE])
            genes[first : first + _SLICE] = descend(rows) if descend else rows
        allowed = problem.allows(genes)
        genes[~allowed] = np.resize(genes[allowed] if allowed.any() else stand_in, genes[~allowed].shape)
        return genes

    return lamarckian(partial(costs, problem), learn)


def descent(problem: Problem) -> Callable[[np.random.Generator, Genes], Genes]:
    """The local search. Finding its block moves takes as long as a generation, so make it once a run."""
    return partial(_descend, problem, nearest_in_pairs(problem), *block_moves(problem))


def _descend(
    problem: Problem, guide: Problem, moves: Ints, chances: Floats, rng: np.random.Generator, genes: Genes
) -> Genes:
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
