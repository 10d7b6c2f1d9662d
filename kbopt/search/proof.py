"""Branch and bound: the optimum with its proof or, when cut short, a true lower bound.

Threads decide when a lane of the tree runs and never what it does, so the result is the same for any number of them.
"""

import os
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from subprocess import DEVNULL, Popen

import numpy as np

from kbopt.compiling import on_compiling
from kbopt.search import swaps
from kbopt.search.planning import bounds, plan
from kbopt.search.problem import Ints, Problem
from kbopt.search.racing import GAP_LEFT, fastest
from kbopt.search.tree import Tree

# A tree that is open after one of these rounds is worth a race between the bounds, with so much work for a heat.
RACES = {3: 1_000_000, 75: 10_000_000}
# A depth-first tree has a poor lower bound until it is nearly closed. So some rounds go to a smaller tree, which
# only shows that nothing costs less than a target: from each of these rounds on, one in so many.
BOUNDING = ((5, 16), (100, 8), (500, 4))


@dataclass(frozen=True, eq=False)
class Proof:
    """The best solution found. When `proven`, none is cheaper by more than rounding (`Arrays.tolerance`)."""

    slots: Ints
    cost: float
    lower_bound: float
    proven: bool
    nodes: int


def prove(
    problem: Problem,
    start: Ints,
    *,
    should_stop: Callable[[], bool],
    progress: Callable[[Ints, float, float], None] | None = None,
    threads: int | None = None,
) -> Proof:
    """Find the optimum, or keep `start` if nothing is cheaper.

    `should_stop` is polled every few milliseconds, and `progress` gets the best solution, its cost and the lower bound
    after each round. Both are called on the calling thread. `threads` is one for each core by default.
    """
    threads = threads or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
    slots = np.array(start, np.int64)
    best = swaps.bare_cost(problem, slots)
    if not problem.allows(slots):
        raise ValueError("start is not within the limits")
    prepared = plan(problem)
    bound = next(untried := bounds(prepared))
    entrants = [bound]
    tree, bounding = Tree(prepared, bound, best), None
    lower, rounds, nodes, going = min(best, tree.lower_bound), 0, 1, True
    with ThreadPoolExecutor(threads) as pool:
        while going and not tree.closed:
            if rounds in RACES:
                entrants += untried
                bound, shown = fastest(prepared, entrants, best, RACES[rounds], should_stop)
                tree.use(bound)
                lower = max(lower, shown)
            rounds += 1
            turn = tree
            if any(rounds > first and rounds % every == 0 for first, every in BOUNDING):
                if not bounding or bounding.closed:
                    bounding = Tree(prepared, bound, best - GAP_LEFT * (best - lower))
                turn = bounding
            going = _run_round(turn, pool, threads, should_stop)
            nodes += turn.synchronize()
            if turn.slots is not None and (cost := swaps.bare_cost(problem, turn.slots)) < best:
                slots, best = turn.slots, cost
                tree.cut_at(best)
                if bounding:
                    bounding.cut_at(best)
            lower = best if tree.closed else min(best, max(lower, turn.lower_bound))
            if progress:
                progress(slots, best + problem.constant, lower + problem.constant)
    return Proof(
        slots, best + problem.constant, (best if tree.closed else lower) + problem.constant, tree.closed, nodes
    )


def root_bound(problem: Problem, solution: Ints) -> float:
    """A lower bound on every solution's cost, found without branching."""
    prepared, cost = plan(problem), swaps.bare_cost(problem, solution)
    return problem.constant + max(Tree(prepared, bound, cost).lower_bound for bound in bounds(prepared))


def warm_up() -> None:
    """Compile the kernels, or load them from the cache.

    numba compiles on one core, so a second process puts the local search into the cache meanwhile. Should that fail,
    this one compiles it afterwards.
    """
    command = [sys.executable, "-P", "-c", f"from {swaps.__name__} import warm_up; warm_up()"]
    with ExitStack() as others:

        def start_other() -> None:
            with suppress(OSError):
                others.enter_context(Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL))

        with on_compiling(start_other):
            prepared = plan(Problem(np.eye(2), np.zeros((0, 2, 2)), np.zeros((0, 2, 2))))
            Tree(prepared, next(bounds(prepared)), 0.0)
    swaps.warm_up()


def _run_round(tree: Tree, pool: ThreadPoolExecutor, threads: int, should_stop: Callable[[], bool]) -> bool:
    """Give each busy lane a turn. False if told to stop."""
    queue = deque(lane for lane in tree.lanes if lane.busy)

    def work(stop: Callable[[], bool]) -> bool:
        while not stop():
            try:
                lane = queue.popleft()
            except IndexError:
                return True
            lane.advance()
        return False

    others = [pool.submit(work, lambda: False) for _ in range(min(threads, len(queue)) - 1)]
    try:
        finished = work(should_stop)
    finally:
        queue.clear()
    for other in others:
        other.result()
    return finished
