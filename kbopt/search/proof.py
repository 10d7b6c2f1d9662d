"""Branch and bound: the optimum with its proof or, when cut short, a true lower bound.

The tree is shared among a fixed number of lanes, which advance in rounds of a fixed number of nodes. Only between
rounds do they trade work and solutions. Threads decide when a lane runs and never what it does, so the result is
the same for any number of them.
"""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from kbopt.search import swaps
from kbopt.search.branching import REWARD_TRIALS, Sides, explore, new_scratch, new_stack
from kbopt.search.problem import RELATIVE_TOLERANCE, Ints, Problem, Tables
from kbopt.search.sides import derive_sides

LANES = 16
# A lane's turn, in nodes times the square of the problem's size: a few milliseconds.
TURN_WORK = 2_000_000


@dataclass(frozen=True, eq=False)
class Proof:
    """The best solution found. When `proven`, none is cheaper by more than rounding (`Tables.tolerance`).

    The cost is infinite if no solution within the limits was found.
    """

    places: Ints
    cost: float
    lower_bound: float
    proven: bool
    nodes: int


def prove(
    problem: Problem,
    start: Ints,
    *,
    should_stop: Callable[[], bool],
    progress: Callable[[float, float], None] | None = None,
    threads: int | None = None,
) -> Proof:
    """Find the optimum, or keep `start` if nothing is cheaper.

    `should_stop` is polled every few milliseconds, and `progress` gets the best cost and the lower bound after each
    round. Both are called on the calling thread. `threads` is one for each core by default.
    """
    if threads is None:
        threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if threads < 1:
        raise ValueError("threads must be at least 1")
    tree = _Tree(problem, start)
    with ThreadPoolExecutor(threads) as pool:
        while not tree.closed and _run_round(tree, pool, threads, should_stop):
            if progress:
                progress(tree.cost, tree.lower_bound)
    return Proof(tree.places, tree.cost, tree.lower_bound, tree.closed, tree.nodes)


def root_bound(problem: Problem) -> float:
    """A lower bound on every solution's cost, found without branching."""
    return _Tree(problem, np.arange(problem.size)).lower_bound


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    swaps.warm_up()
    problem = Problem(np.eye(2), np.zeros((0, 2, 2)), np.zeros((0, 2, 2)))
    prove(problem, np.arange(2), should_stop=lambda: False, threads=1)


class _Lane:
    """A depth-first search that can pause. Its open nodes are the pending children of levels `top` to `depth`."""

    def __init__(self, tables: Tables, sides: Sides) -> None:
        self.tables, self.sides, self.size = tables, sides, len(tables.linear)
        self.stack, self.scratch = new_stack(self.size), new_scratch(self.size)
        self.top, self.depth, self.best, self.nodes = 0, -1, np.inf, 0
        self.budget = max(1, TURN_WORK // (1 + self.size**2) // (REWARD_TRIALS if tables.stays else 1))

    @property
    def busy(self) -> bool:
        return self.depth >= self.top

    def open_root(self) -> None:
        self.stack.free[0] = np.arange(self.size)
        self.stack.cost[0, :, : self.size] = self.tables.linear
        self.stack.missing[0] = self.tables.stays
        self.depth, *_ = explore(self.tables, self.sides, self.stack, -1, -1, self.best, 1, self.scratch)

    def advance(self) -> None:
        self.depth, self.best, nodes = explore(
            self.tables, self.sides, self.stack, self.top, self.depth, self.best, self.budget, self.scratch
        )
        self.nodes += nodes

    def share_with(self, idle: "_Lane") -> None:
        """Give away every other open child of the highest level that has any, unless that is the last level."""
        while self.top < self.depth:
            level = self.top
            pending = self.stack.pending[level]
            columns = np.flatnonzero(pending < self.best - self.tables.tolerance)[::2]
            if len(columns):
                for name in ("free", "cost", "price", "spent", "reward", "missing"):
                    getattr(idle.stack, name)[level] = getattr(self.stack, name)[level]
                idle.stack.places[:] = self.stack.places
                idle.stack.pending[level] = np.inf
                idle.stack.pending[level, columns] = pending[columns]
                pending[columns] = np.inf
                idle.top = idle.depth = level
                return
            self.top += 1


class _Tree:
    """The state of a proof between rounds."""

    def __init__(self, problem: Problem, start: Ints) -> None:
        self.problem = problem
        self.places = np.array(start, np.int64)
        self.cost = float(swaps.costs(problem, self.places[None])[0])
        tables = problem.tables
        self.order = _branching_order(tables)
        # No solution costs as much as this, or as little as its negative.
        ceiling = 2 * tables.tolerance / RELATIVE_TOLERANCE or 1.0
        if problem.barred is not None:
            tables = tables._replace(linear=tables.linear + 2 * ceiling * problem.barred)
        tables = tables._replace(
            linear=tables.linear[self.order],
            flows=np.ascontiguousarray(tables.flows[:, self.order][:, :, self.order]),
            origin=tables.origin[self.order],
        )
        sides = derive_sides(tables, problem.groups)
        tables = _in_pairs_of_terms(tables)
        self.tolerance = tables.tolerance
        # Scored anew without the constant: subtracting a large one would round away more than the tolerance.
        bare = Problem(problem.linear, problem.flows, problem.distances)
        self.best = float(swaps.costs(bare, self.places[None])[0])
        if not problem.allows(self.places):
            self.best, self.cost = ceiling, np.inf
        self.lanes = [_Lane(tables, sides) for _ in range(LANES)]
        self.lanes[0].best = self.best
        self.lanes[0].open_root()

    @property
    def closed(self) -> bool:
        return not any(lane.busy for lane in self.lanes)

    @property
    def nodes(self) -> int:
        return 1 + sum(lane.nodes for lane in self.lanes)

    @property
    def lower_bound(self) -> float:
        open_levels = (lane.stack.pending[lane.top : lane.depth + 1] for lane in self.lanes if lane.busy)
        least = min((float(levels.min()) for levels in open_levels), default=np.inf)
        return min(self.cost, least - self.tolerance + self.problem.constant)

    def synchronize(self) -> None:
        """Tell all lanes of the best solution, and give the idle ones work from those nearest the root."""
        leader = min(self.lanes, key=lambda lane: lane.best)
        if leader.best < self.best:
            self.best = leader.best
            self.places[self.order] = leader.stack.best_places
            self.cost = float(swaps.costs(self.problem, self.places[None])[0])
        for lane in self.lanes:
            lane.best = self.best
        for idle in self.lanes:
            while not idle.busy and (donors := [lane for lane in self.lanes if lane.top < lane.depth]):
                min(donors, key=lambda lane: lane.top).share_with(idle)


def _in_pairs_of_terms(tables: Tables) -> Tables:
    """The kernel adds two terms in one pass, so fill up with terms of zeros."""
    extra = (0, len(tables.flows) % 2 if len(tables.flows) else 2), (0, 0), (0, 0)
    return tables._replace(flows=np.pad(tables.flows, extra), distances=np.pad(tables.distances, extra))


def _branching_order(tables: Tables) -> Ints:
    """The items, those whose place matters most first."""
    if not len(tables.linear):
        return np.arange(0)
    weight = tables.linear.std(axis=1) + tables.distances.std(axis=(1, 2)) @ np.abs(tables.flows).sum(axis=2)
    return np.argsort(-weight, kind="stable")


def _run_round(tree: _Tree, pool: ThreadPoolExecutor, threads: int, should_stop: Callable[[], bool]) -> bool:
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
    tree.synchronize()
    return finished
