"""Choosing a bound by a race. Each must show that nothing costs less than a target, which rises from heat to heat.

Work is counted and not timed, so every machine makes the same choice.
"""

from collections.abc import Callable

from kbopt.search.branching import Bound
from kbopt.search.planning import Plan
from kbopt.search.tree import TURN_WORK, Lane, Tree

# Each target leaves this share of the gap that is open.
GAP_LEFT = 0.7
HEATS = 10
# A heat takes about this many times the work of the one before.
GROWTH = 5
# A bound stays in the race if it needs at most so many times the winner's work, plus this share of the budget.
LAG = 2
GRACE = 0.03


def fastest(
    plan: Plan, bounds: list[Bound], best: float, budget: int, should_stop: Callable[[], bool]
) -> tuple[Bound, float]:
    """The bound that is likely to close the tree below `best` soonest, and the lower bound that the race has shown.

    None does more work in a heat than `budget`.
    """
    roots = [Tree(plan, bound, best).lower_bound for bound in bounds]
    bounds = [bounds[index] for index in sorted(range(len(bounds)), key=lambda index: -roots[index])]
    shown = max(roots)
    for heat in range(1, HEATS + 1):
        target, allowed = best - GAP_LEFT**heat * (best - max(roots)), budget
        finishers: list[tuple[int, Bound]] = []
        for bound in bounds:
            lane, work = Lane(plan, bound, target), 0
            lane.open_root()
            while lane.busy and work < allowed and not should_stop():
                work += lane.advance(min(TURN_WORK, allowed - work))
            if not lane.busy:
                finishers.append((work, bound))
                shown = lane.best - plan.tolerance
                allowed = min(allowed, LAG * work + int(GRACE * budget))
        finishers.sort(key=lambda finisher: finisher[0])
        bounds = [bound for work, bound in finishers if work <= allowed] or bounds[:1]
        if len(bounds) == 1 or GROWTH * finishers[0][0] > budget:
            break
    return bounds[0], shown
