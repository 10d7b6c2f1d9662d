"""Choosing a bound by a race. Each must show that nothing costs less than a target, which rises from heat to heat.

Work is counted and not timed, so every machine makes the same choice.
"""

from kbopt.search.branching import Bound
from kbopt.search.planning import Plan
from kbopt.search.tree import Lane, Tree

# Each target leaves this share of the gap that is open.
GAP_LEFT = 0.7
HEATS = 8
# In steps of the split. No bound gets more in a heat (some 30 ms), and a winner that needs a fifth of it ends the race.
MOST_WORK = 1_200_000
# A bound stays in the race if it needs at most so many times the winner's work, and so much more.
LAG = 2
GRACE = 40_000


def fastest(plan: Plan, bounds: list[Bound], best: float) -> Bound:
    """The bound that is likely to close the tree below `best` soonest."""
    roots = [Tree(plan, bound, best).lower_bound for bound in bounds]
    bounds = [bounds[index] for index in sorted(range(len(bounds)), key=lambda index: -roots[index])]
    for heat in range(1, HEATS + 1):
        target, allowed = best - GAP_LEFT**heat * (best - max(roots)), MOST_WORK
        finishers: list[tuple[int, Bound]] = []
        for bound in bounds:
            lane = Lane(plan, bound, target)
            lane.open_root()
            work = lane.advance(allowed)
            if not lane.busy:
                finishers.append((work, bound))
                allowed = min(allowed, LAG * work + GRACE)
        finishers.sort(key=lambda finisher: finisher[0])
        bounds = [bound for work, bound in finishers if work <= allowed] or bounds[:1]
        if len(bounds) == 1 or finishers[0][0] > MOST_WORK / 5:
            break
    return bounds[0]
