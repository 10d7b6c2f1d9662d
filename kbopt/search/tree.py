"""The tree of the branch and bound. Its costs leave out the problem's constant.

The tree is shared among a fixed number of lanes, which advance in rounds of a fixed amount of work. Only between
rounds do they trade work and solutions.
"""

import numpy as np

from kbopt.search.branching import TOLL_TRIALS, Bound, explore, new_scratch, new_stack
from kbopt.search.planning import Plan
from kbopt.search.problem import Ints

LANES = 16
# A lane's turn, in steps of the split: a few milliseconds.
TURN_WORK = 240_000
# A node takes about as long as one such step for so many entries in the problem's table of costs.
ENTRIES_A_STEP = 17


class Lane:
    """A depth-first search that can pause. Its open nodes are the pending children of levels `top` down to `count`."""

    def __init__(self, plan: Plan, bound: Bound, best: float) -> None:
        size, limits = len(plan.items), len(plan.capacities)
        self.plan, self.bound, self.best = plan, bound, best
        self.stack, self.scratch = new_stack(size, limits), new_scratch(size, limits, plan.terms)
        self.top, self.count, self.nodes = size, size + 1, 0

    @property
    def busy(self) -> bool:
        return self.count <= self.top

    def open_root(self) -> None:
        size = self.top
        self.stack.free[size] = np.arange(size)
        self.stack.cost[size, :, :size] = self.plan.linear
        self.stack.spare[size] = self.plan.capacities
        self._explore(size + 1, 1)
        self.nodes = 0

    def advance(self, budget: int | None = None) -> int:
        """Take a turn, or go on for so much work. Returns the work done."""
        return self._explore(self.top, budget or TURN_WORK)

    def _explore(self, top: int, budget: int) -> int:
        terms, limits, tolerance = self.plan.terms, self.plan.limits, self.plan.tolerance
        # Each trial of the tolls takes about as long as a plain node, and the Gilmore-Lawler sums twice as long.
        passes = (TOLL_TRIALS if len(limits.loads) else 1) + 2 * bool(len(self.bound.sorted_term.flows))
        node_work = passes * (1 + self.plan.linear.size // ENTRIES_A_STEP)
        self.count, self.best, nodes, work = explore(
            terms,
            self.bound,
            limits,
            self.stack,
            top,
            self.count,
            self.best,
            tolerance,
            budget,
            node_work,
            self.scratch,
        )
        self.nodes += nodes
        return work

    def share_with(self, idle: "Lane") -> None:
        """Give away every other open child of the highest level that has any, unless that is the last level."""
        while self.top > self.count:
            level = self.top
            pending = self.stack.pending[level]
            rows = np.flatnonzero(pending < self.best - self.plan.tolerance)[::2]
            if len(rows):
                for name in ("free", "cost", "price", "spent", "spare", "tolls"):
                    getattr(idle.stack, name)[level] = getattr(self.stack, name)[level]
                idle.stack.slots[:] = self.stack.slots
                idle.stack.pending[level] = np.inf
                idle.stack.pending[level, rows] = pending[rows]
                pending[rows] = np.inf
                idle.top = idle.count = level
                return
            self.top -= 1


class Tree:
    """A search for the cheapest solution below `best`. `slots` is the last one that it found."""

    def __init__(self, plan: Plan, bound: Bound, best: float) -> None:
        self.plan, self.best = plan, best
        self.slots: Ints | None = None
        self.lanes = [Lane(plan, bound, best)]
        self.lanes[0].open_root()

    @property
    def closed(self) -> bool:
        return not any(lane.busy for lane in self.lanes)

    @property
    def lower_bound(self) -> float:
        open_levels = (lane.stack.pending[lane.count : lane.top + 1] for lane in self.lanes if lane.busy)
        return min([self.best, *(float(levels.min()) for levels in open_levels)]) - self.plan.tolerance

    def use(self, bound: Bound) -> None:
        """Go on with another bound. What is closed stays closed."""
        for lane in self.lanes:
            lane.bound = bound

    def cut_at(self, best: float) -> None:
        self.best = min(best, self.best)
        for lane in self.lanes:
            lane.best = self.best

    def synchronize(self) -> int:
        """Tell all lanes of the best solution, and give the idle ones work. Returns the nodes since the last call."""
        leader = min(self.lanes, key=lambda lane: lane.best)
        if leader.best < self.best:
            self.slots = leader.stack.best_slots[np.argsort(self.plan.items)]
            self.cut_at(leader.best)
        if not self.closed:  # Many a tree is closed in its first round.
            self.lanes += [Lane(self.plan, leader.bound, self.best) for _ in range(LANES - len(self.lanes))]
        nodes = sum(lane.nodes for lane in self.lanes)
        for lane in self.lanes:
            lane.nodes = 0
            while not lane.busy and (donors := [donor for donor in self.lanes if donor.top > donor.count]):
                max(donors, key=lambda donor: donor.top).share_with(lane)
        return nodes
