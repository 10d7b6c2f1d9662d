"""Running the GA until it ends, stagnates or is stopped."""

import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from functools import partial
from itertools import islice

import numpy as np

from kbopt.ga import evolve, permutations
from kbopt.search import swaps
from kbopt.search.blocks import block_moves
from kbopt.search.feasibility import within_limits
from kbopt.search.history import History, snapshot
from kbopt.search.islands import island_snapshots
from kbopt.search.problem import Ints, Problem
from kbopt.search.recipe import Scorer, descend, elite_normal
from kbopt.search.reduction import nearest_in_pairs
from kbopt.search.settings import Settings

STAGNANT_GENERATIONS = 45


def search(
    problem: Problem,
    settings: Settings,
    should_stop: Callable[[], bool],
    on_generation: Callable[[int, Ints, float], None] | None = None,
    executor: Executor | None = None,
    on_lost_worker: Callable[[], None] = lambda: None,
    stagnant_generations: int = STAGNANT_GENERATIONS,
) -> tuple[Ints, History]:
    """The best individual that the GA meets, or the starting layout if that is no worse; and the GA's curves.

    `on_generation` gets the generation's number, and the best individual so far with its cost. Raises as
    `within_limits` does.
    """
    auto = settings.search == "auto"
    history = History()
    champion, least, improved_at = within_limits(problem, should_stop), np.inf, 0
    local_search = partial(descend, problem, nearest_in_pairs(problem), *block_moves(problem)) if auto else None
    scorer, ga = Scorer(problem, champion, should_stop, local_search), settings.ga
    if settings.islands > 1:
        generations = island_snapshots(scorer, settings, executor)
    else:
        rng = np.random.default_rng(settings.seed)
        run = evolve(permutations(ga.population, problem.size, rng), partial(scorer, rng=rng), elite_normal(ga), rng)
        generations = (snapshot(population, ga.elite_size) for population in run)
    try:
        for number, generation in enumerate(islice(generations, settings.ga.generations + 1)):
            history.record(generation)
            if generation.best < least - problem.arrays.tolerance:
                champion, least, improved_at = generation.champion, generation.best, number
            if on_generation:
                on_generation(number, champion, least)
            if (auto and number - improved_at >= stagnant_generations) or should_stop():
                break
    except BrokenExecutor:
        logging.getLogger(__name__).warning("A worker was lost, so the search ends with its best layout so far.")
        on_lost_worker()
    if problem.origin is not None:
        start = problem.at_origin
        if problem.allows(start) and swaps.costs(problem, start[None])[0] <= least:
            return start, history
    return champion, history
