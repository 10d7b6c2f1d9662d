"""The elite/normal swap-mutation GA, as a recipe in `kbopt.ga`."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from kbopt.ga import Brood, Population, best, evolve, generation, lamarckian, permutations, swap
from kbopt.ga.population import Genes, Step
from kbopt.optimizer.settings import GaSettings
from kbopt.search.problem import Problem
from kbopt.search.swaps import costs, improve, repair

# Rows given to the local search between two looks at the clock.
_SLICE = 128


def elite_normal(settings: GaSettings) -> Step:
    return generation(
        Brood(settings.survivors, best()),
        Brood(settings.elite_size, best(), swap(settings.elite_swaps)),
        Brood(settings.normal_size, best(skip=settings.elite_size), swap(settings.swaps)),
    )


def populations(
    problem: Problem, settings: GaSettings, seed: int, *, local_search: bool, should_stop: Callable[[], bool]
) -> Iterator[Population]:
    """Every generation, from a random first one."""

    def learn(genes: Genes) -> Genes:
        genes = np.array(repair(problem, genes))
        for first in range(0, len(genes) if local_search else 0, _SLICE):
            genes[first : first + _SLICE] = improve(problem, genes[first : first + _SLICE])
            if should_stop():
                break
        return genes

    rng = np.random.default_rng(seed)
    first = permutations(settings.population, problem.size, rng)
    return evolve(first, lamarckian(partial(costs, problem), learn), elite_normal(settings), rng)
