"""The tree of the branch and bound. Its costs leave out the problem's constant.

The tree is shared among a fixed number of lanes, which advance in rounds of a fixed number of nodes. Only between
rounds do they trade work and solutions.
"""

from typing import NamedTuple

import numpy as np

from kbopt.search.branching import TOLL_TRIALS, Terms, explore, new_scratch, new_stack
from kbopt.search.packs import aligned, padded
from kbopt.search.problem import Arrays, Floats, Ints, Problem
from kbopt.search.reduction import reduced
from kbopt.search.splitting import Zones
from kbopt.search.tolls import Limits
from kbopt.search.zones import derive_zones

LANES = 16
# A lane's turn, in nodes times the square of the problem's size: a few milliseconds.
TURN_WORK = 2_500_000
# In tolerances. Such a toll on a load of 1 is rounded by a hundredth of the tolerance.
HIGHEST_TOLL = 1e14


class Plan(NamedTuple):
    """A problem as the kernels read it, with its items numbered by how much their slot matters."""

    items: Ints  # [number]: the problem's item
    linear: Floats  # [slot, number]
    terms: Terms
    zones: Zones
    limits: Limits
    capacities: Floats
    tolerance: float


def plan(problem: Problem, tolerance: float = 0.0) -> Plan:
    tolerance = tolerance or problem.arrays.tolerance or 1e-13
    arrays = reduced(problem).arrays
    items = _branching_order(arrays)
    arrays = arrays._replace(
        linear=arrays.linear[items],
        flows=arrays.flows[:, items][:, :, items],
        triple_flows=arrays.triple_flows[:, items][:, :, items][:, :, :, items],
        loads=arrays.loads[:, items],
    )
    # A slot that breaks a limit by itself is fined once, here. A limit that bars slots then needs no more thought.
    fine = HIGHEST_TOLL * tolerance * (1 + len(arrays.loads))
    least = arrays.loads.min(axis=2, keepdims=True, initial=np.inf)
    barred = (arrays.loads - least > arrays.capacities[:, None, None] - least.sum(axis=1, keepdims=True)).any(axis=0)
    most = np.pad(np.where(barred, least, arrays.loads).max(axis=2, initial=-np.inf).cumsum(axis=1), ((0, 0), (1, 0)))
    binding = most[:, -1] > arrays.capacities
    limits = Limits(_in_packs(arrays.loads[binding].mT), most[binding], HIGHEST_TOLL * tolerance, fine)
    linear = np.where(barred, fine, arrays.linear).T
    return Plan(items, linear, _terms(arrays), derive_zones(arrays), limits, arrays.capacities[binding], tolerance)


def _branching_order(arrays: Arrays) -> Ints:
    """The items, those whose slot matters least first."""
    size = len(arrays.linear)
    if not size:
        return np.arange(0)
    weight = arrays.linear.std(axis=1) + arrays.distances.std(axis=(1, 2)) @ np.abs(arrays.flows).sum(axis=2)
    weight += arrays.triple_distances.std(axis=(1, 2, 3)) @ np.abs(arrays.triple_flows).sum(axis=(2, 3)) / 2
    return np.lexsort((arrays.loads.std(axis=2).sum(axis=0), weight))


def _terms(arrays: Arrays) -> Terms:
    size = len(arrays.linear)

    def rows(pairs: Floats, triples: Floats) -> Floats:
        return np.vstack([*pairs, *(table for term in triples for table in term), np.zeros(size)])

    flows, distances = rows(arrays.flows, arrays.triple_flows), rows(arrays.distances, arrays.triple_distances)
    matters = distances.any(axis=1).astype(np.int64)
    return Terms(_in_packs(flows), _in_packs(distances), matters, len(arrays.flows), len(arrays.triple_flows))


def _in_packs(table: Floats) -> Floats:
    packed = aligned(*table.shape[:-1], padded(table.shape[-1]))
    packed[..., : table.shape[-1]] = table
    return packed


class Lane:
    """A depth-first search that can pause. Its open nodes are the pending children of levels `top` down to `count`."""

    def __init__(self, plan: Plan, best: float) -> None:
        size, limits = len(plan.items), len(plan.capacities)
        self.plan, self.stack, self.scratch = plan, new_stack(size, limits), new_scratch(size, limits, plan.terms)
        self.top, self.count, self.best, self.nodes = size, size + 1, best, 0
        self.budget = max(1, TURN_WORK // (1 + size**2) // (TOLL_TRIALS if limits else 1))

    @property
    def busy(self) -> bool:
        return self.count <= self.top

    def open_root(self) -> None:
        size = self.top
        self.stack.free[size] = np.arange(size)
        self.stack.cost[size, :, :size] = self.plan.linear
        self.stack.spare[size] = self.plan.capacities
        self._explore(size + 1, 1)

    def advance(self) -> None:
        self.nodes += self._explore(self.top, self.budget)

    def _explore(self, top: int, budget: int) -> int:
        _, _, terms, zones, limits, _, tolerance = self.plan
        self.count, self.best, nodes = explore(
            terms, zones, limits, self.stack, top, self.count, self.best, tolerance, budget, self.scratch
        )
        return nodes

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

    def __init__(self, plan: Plan, best: float) -> None:
        self.plan, self.best = plan, best
        self.slots: Ints | None = None
        self.lanes = [Lane(plan, best)]
        self.lanes[0].open_root()

    @property
    def closed(self) -> bool:
        return not any(lane.busy for lane in self.lanes)

    @property
    def lower_bound(self) -> float:
        open_levels = (lane.stack.pending[lane.count : lane.top + 1] for lane in self.lanes if lane.busy)
        return min([self.best, *(float(levels.min()) for levels in open_levels)]) - self.plan.tolerance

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
            self.lanes += [Lane(self.plan, self.best) for _ in range(LANES - len(self.lanes))]
        nodes = sum(lane.nodes for lane in self.lanes)
        for lane in self.lanes:
            lane.nodes = 0
            while not lane.busy and (donors := [donor for donor in self.lanes if donor.top > donor.count]):
                max(donors, key=lambda donor: donor.top).share_with(lane)
        return nodes
