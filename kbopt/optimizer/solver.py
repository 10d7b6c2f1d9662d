"""Search, then proof, over arrays."""

import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice

import numpy as np

from kbopt.compiling import on_compiling
from kbopt.optimizer.history import History, snapshot
from kbopt.optimizer.islands import island_snapshots
from kbopt.optimizer.recipe import populations
from kbopt.optimizer.settings import Settings
from kbopt.optimizer.stopping import Stop, StopReason
from kbopt.search import proof, swaps
from kbopt.search.problem import Ints, Problem

STAGNANT_GENERATIONS = 45


@dataclass(frozen=True)
class Solution:
    places: Ints
    lower_bound: float
    proven: bool
    stopped_by: StopReason | None
    history: History
    nodes: int
    search_seconds: float
    proof_seconds: float


def load_kernels(progress: Callable[[str], None], load: Callable[[], None] = proof.warm_up) -> None:
    """Compile or load the kernels, so that this time is not taken from the time limit."""
    progress("Loading the search kernels")
    with on_compiling(lambda: progress("Compiling the search kernels (the first run only; it takes some seconds)")):
        load()


def solve(
    problem: Problem, settings: Settings, progress: Callable[[str], None], executor: Executor | None = None
) -> Solution:
    load_kernels(progress)
    if executor:
        progress("Loading the search kernels on the workers")
        for loading in [executor.submit(swaps.warm_up) for _ in range(settings.islands)]:
            loading.result()

    def show_bounds(cost: float, bound: float) -> None:
        progress(f"Proving: best cost {cost:.6f}, none below {bound:.6f} (Ctrl+C keeps the best layout)")

    with Stop(settings.time_limit) as stop:
        began = time.perf_counter()
        places, history = search(problem, settings, stop, progress, executor)
        searched = time.perf_counter()
        if settings.search == "ga":
            bound, proven, nodes = proof.root_bound(problem), False, 0
        else:
            outcome = proof.prove(problem, places, should_stop=stop, progress=show_bounds)
            places, bound, proven, nodes = outcome.places, outcome.lower_bound, outcome.proven, outcome.nodes
        seconds = searched - began, time.perf_counter() - searched
    return Solution(places, bound, proven, None if proven else stop.reason, history, nodes, *seconds)


def search(
    problem: Problem,
    settings: Settings,
    should_stop: Callable[[], bool],
    progress: Callable[[str], None],
    executor: Executor | None = None,
) -> tuple[Ints, History]:
    """The best individual that the GA meets, or the starting layout if that is no worse; and the GA's curves."""
    auto = settings.search == "auto"
    history = History()
    champion, least, improved_at = np.arange(problem.size), np.inf, 0
    if settings.islands > 1:
        generations = island_snapshots(problem, settings, should_stop, executor)
    else:
        run = populations(problem, settings.ga, settings.seed, local_search=auto, should_stop=should_stop)
        generations = (snapshot(population, settings.ga.elite_size) for population in run)
    for number, generation in enumerate(islice(generations, settings.ga.generations + 1)):
        history.record(generation)
        if generation.best < least - problem.tables.tolerance:
            champion, least, improved_at = generation.champion, generation.best, number
        progress(f"Searching: generation {number}, best cost {least:.6f}")
        if (auto and number - improved_at >= STAGNANT_GENERATIONS) or should_stop():
            break
    if problem.origin is not None:
        start = _at_origin(problem.origin)
        if swaps.costs(problem, start[None])[0] <= least:
            return start, history
    return champion, history


def _at_origin(origin: Ints) -> Ints:
    """Each item where it began, and those whose place a pin took on the places that are left."""
    places = origin.copy()
    places[origin < 0] = np.setdiff1d(np.arange(len(origin)), origin)
    return places
