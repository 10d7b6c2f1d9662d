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


@dataclass(frozen=True)
class BestSoFar:
    slots: Ints
    cost: float
    lower_bound: float | None
    """None until the proof begins."""


@dataclass(frozen=True)
class Solution:
    slots: Ints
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
    problem: Problem,
    settings: Settings,
    progress: Callable[[str], None],
    executor: Executor | None = None,
    *,
    watch: Callable[[BestSoFar], None] | None = None,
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

    def report(best: BestSoFar) -> None:
        nonlocal reported_at
        if watch and time.perf_counter() - reported_at >= SECONDS_BETWEEN_REPORTS:
            watch(best)
            reported_at = time.perf_counter()

    def show_generation(number: int, slots: Ints, cost: float) -> None:
        progress(f"Searching: generation {number}, best cost {cost:.6f}")
        report(BestSoFar(slots, cost, None))

    def show_bounds(slots: Ints, cost: float, bound: float) -> None:
        progress(f"Proving: best cost {cost:.6f}, none below {bound:.6f} (Ctrl+C keeps the best layout)")
        report(BestSoFar(slots, cost, bound))

    with Stop(settings.time_limit, within=stop) as stop:
        began = time.perf_counter()
        slots, history = search(
            problem, settings, stop, show_generation, executor, stop.interrupt, STAGNANT_BEFORE_PROOF
        )
        searched = time.perf_counter()
        if settings.search == "ga":
            bound, proven, nodes = proof.root_bound(problem, slots), False, 0
        else:
            outcome = proof.prove(problem, slots, should_stop=stop, progress=show_bounds)
            slots, bound, proven, nodes = outcome.slots, outcome.lower_bound, outcome.proven, outcome.nodes
        seconds = searched - began, time.perf_counter() - searched
    if watch:
        watch(BestSoFar(slots, swaps.bare_cost(problem, slots) + problem.constant, bound))
    return Solution(slots, bound, proven, None if proven else stop.reason, history, nodes, *seconds)
