"""Search, then proof, over arrays."""

import math
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from dataclasses import dataclass

from kbopt.compiling import on_compiling
from kbopt.search import proof, swaps
from kbopt.search.evolution import search
from kbopt.search.history import History
from kbopt.search.problem import Ints, Problem
from kbopt.search.settings import Settings
from kbopt.search.stopping import Stop, StopReason

# Fewer generations than a search alone waits for a gain, since the proof finds what it misses.
STAGNANT_BEFORE_PROOF = 10
SECONDS_BETWEEN_REPORTS = 0.2


type Watch = Callable[[Ints, float, float | None], None]
"""Gets the best solution so far, its cost, and a lower bound once the proof has begun."""


@dataclass(frozen=True, eq=False)
class Solution(proof.Proof):
    stopped_by: StopReason | None
    history: History
    seconds: tuple[float, float]
    """Of the search, and of the proof."""


def load_kernels(progress: Callable[[str], None], load: Callable[[], None] = proof.warm_up) -> None:
    """Compile or load the kernels, so that this time is not taken from the time limit."""
    progress("Loading the search kernels")
    with on_compiling(lambda: progress("Compiling the search kernels (the first run only; it takes some seconds)")):
        load()


def solve(
    problem: Problem,
    settings: Settings,
    progress: Callable[[str], None],
    executor: Executor | None = None,
    *,
    watch: Watch | None = None,
    stop: Stop | None = None,
) -> Solution:
    """Raises `InfeasibleError` or `NoneFoundError` if it has no solution within the problem's limits.

    `watch` is called on this thread: after the first generation, then a few times a second, and with the result.
    `stop` ends the run before its time limit, with the best solution so far.
    """
    load_kernels(progress)
    if executor:
        progress("Loading the search kernels on the workers")
        with suppress(BrokenExecutor):  # The search meets it again, when it has a layout to keep.
            for loading in [executor.submit(swaps.warm_up) for _ in range(settings.islands)]:
                loading.result()

    reported_at = -math.inf

    def report(slots: Ints, cost: float, bound: float | None) -> None:
        nonlocal reported_at
        if watch and time.perf_counter() - reported_at >= SECONDS_BETWEEN_REPORTS:
            watch(slots, cost, bound)
            reported_at = time.perf_counter()

    def show_generation(number: int, slots: Ints, cost: float) -> None:
        progress(f"Searching: generation {number}, best cost {cost:.6f}")
        report(slots, cost, None)

    def show_bounds(slots: Ints, cost: float, bound: float) -> None:
        progress(f"Proving: best cost {cost:.6f}, none below {bound:.6f} (Ctrl+C keeps the best layout)")
        report(slots, cost, bound)

    with Stop(settings.time_limit, within=stop) as stop:
        began = time.perf_counter()
        slots, history = search(
            problem, settings, stop, show_generation, executor, stop.interrupt, STAGNANT_BEFORE_PROOF
        )
        searched = time.perf_counter()
        if settings.search == "ga":
            cost = swaps.bare_cost(problem, slots) + problem.constant
            best = proof.Proof(slots, cost, proof.root_bound(problem, slots), False, 0)
        else:
            best = proof.prove(problem, slots, should_stop=stop, progress=show_bounds)
        seconds = searched - began, time.perf_counter() - searched
    if watch:
        watch(best.slots, best.cost, best.lower_bound)
    return Solution(**vars(best), stopped_by=None if best.proven else stop.reason, history=history, seconds=seconds)
