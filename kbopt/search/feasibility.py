"""Finding any solution within the limits, or proving that there is none."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from kbopt.search.planning import bounds, plan
from kbopt.search.problem import Ints, Problem
from kbopt.search.swaps import repair
from kbopt.search.tree import Tree

# Random solutions that are repaired before the branch and bound is asked.
ATTEMPTS = 8


class InfeasibleError(Exception):
    """It is proved that no solution meets these limits together, and that fewer of them can be met if time allowed."""

    def __init__(self, limits: list[int]) -> None:
        super().__init__(limits)
        self.limits = limits


class NoneFoundError(Exception):
    """The search was stopped before it had a solution within the limits. There may be one."""


def within_limits(problem: Problem, should_stop: Callable[[], bool]) -> Ints:
    """Some solution that the problem allows. Raises `InfeasibleError` or `NoneFoundError`."""
    if (slots := _find(problem, should_stop)) is not None:
        return slots

    # Drop one limit after another, unless that makes room for a solution.
    blamed = list(range(len(problem.capacities)))
    for limit in reversed(range(len(blamed))):
        rest = [other for other in blamed if other != limit]
        eased = replace(problem, loads=problem.loads[rest], capacities=problem.capacities[rest])
        with suppress(NoneFoundError):
            if _find(eased, should_stop) is None:
                blamed = rest
    raise InfeasibleError(blamed)


def _find(problem: Problem, should_stop: Callable[[], bool]) -> Ints | None:
    """A solution, or None if there is none."""
    rows = repair(problem, np.random.default_rng(0).random((ATTEMPTS, problem.size)).argsort(axis=1))
    if len(allowed := rows[problem.allows(rows)]):
        return np.asarray(allowed[0])
    # Every solution of this problem costs nothing, so any positive bound closes a node, and tolls may rise far.
    free = replace(
        problem, linear=0 * problem.linear, flows=problem.flows[:0], distances=problem.distances[:0], triples=()
    )
    prepared = plan(free, tolerance=1e-3)
    tree = Tree(prepared, next(bounds(prepared)), 1.0)
    while tree.slots is None and not tree.closed:
        if should_stop():
            raise NoneFoundError
        for lane in tree.lanes:
            lane.advance()
        tree.synchronize()
    return tree.slots
