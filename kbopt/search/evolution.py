"""Running the GA until it ends, stagnates or is stopped."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from itertools import islice

import numpy as np

from kbopt.search import swaps
from kbopt.search.feasibility import within_limits
from kbopt.search.history import History, Snapshot, snapshot
from kbopt.search.islands import island_snapshots
from kbopt.search.problem import Ints, Problem
from kbopt.search.recipe import populations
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
    if settings.islands > 1:
        snapshots = island_snapshots(problem, champion, settings, should_stop, executor)
        generations = _while_workers_last(snapshots, on_lost_worker)
    else:
        run = populations(problem, champion, settings.ga, settings.seed, local_search=auto, should_stop=should_stop)
        generations = (snapshot(population, settings.ga.elite_size) for population in run)
    for number, generation in enumerate(islice(generations, settings.ga.generations + 1)):
        history.record(generation)
        if generation.best < least - problem.arrays.tolerance:
            champion, least, improved_at = generation.champion, generation.best, number
        if on_generation:
            on_generation(number, champion, least)
        if (auto and number - improved_at >= stagnant_generations) or should_stop():
            break
    if problem.origin is not None:
        start = _at_origin(problem.origin)
        if problem.allows(start) and swaps.costs(problem, start[None])[0] <= least:
            return start, history
    return champion, history


def _while_workers_last(generations: Iterator[Snapshot], on_lost_worker: Callable[[], None]) -> Iterator[Snapshot]:
    try:
        yield from generations
    except BrokenExecutor:
        logging.getLogger(__name__).warning("A worker was lost, so the search ends with its best layout so far.")
        on_lost_worker()


def _at_origin(origin: Ints) -> Ints:
    """Each item where it began, and those whose slot a pin took on the slots that are left."""
    slots = origin.copy()
    slots[origin < 0] = np.setdiff1d(np.arange(len(origin)), origin)
    return slots
