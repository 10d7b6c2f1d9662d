"""Limits in the proof. Each enters the assignment problem through a toll on its load: a Lagrange multiplier.

A node's costs include its tolls, and its bound gives back the toll on the spare capacity. That is valid for any tolls
of zero or more. The bound is concave in them, and each trial gives a tangent plane. A step goes up the ridge between
the newest plane and a blend of the older ones (a bundle method with two planes).
"""

from typing import NamedTuple

import numpy as np

from kbopt.search.inlining import inner, unsigned
from kbopt.search.packs import PACK, aligned, lesser, load, packs_in, padded, spread, store, sum_of, where_less
from kbopt.search.problem import Floats, Ints


class Limits(NamedTuple):
    loads: Floats  # [limit, slot, item]
    most: Floats  # [limit, count]: the largest load that so many of the lowest items can have
    highest_toll: float  # Rounding errors grow with the tolls.
    fine: float  # A cost that no solution below the cutoff can hold.


class Climb(NamedTuple):
    """The working space of a search for the best tolls."""

    least: Floats  # [item]: its least load at a free slot
    excess: Floats  # [limit]: the assignment's load less the spare capacity, which is the bound's slope in that toll
    slope: Floats  # [limit]: of a plane above the bound, which is a blend of the tangents so far
    best: Floats  # [limit]: the tolls with the highest bound so far


def new_climb(size: int, limits: int) -> Climb:
    return Climb(aligned(padded(size)), *np.zeros((3, limits)))


@inner
def fine_overloads(
    limits: Limits, cost: Floats, free: Ints, count: int, spare: Floats, numbers: Floats, work: Climb
) -> bool:
    """Fine each item at the slots where it leaves the others too little capacity. False if there is none at all."""
    for limit in range(len(spare)):
        if spare[limit] >= limits.most[limit, count]:
            continue
        slack = spare[limit]
        for pack in range(packs_in(count)):
            at, least = pack * PACK, spread(np.inf)
            for row in range(count):
                least = lesser(load(limits.loads, limit, free[row], at), least)
            store(least, work.least, at)
            slack -= sum_of(where_less(load(numbers, at), spread(float(count)), least, spread(0.0)))
        if slack < 0:
            return False
        for pack in range(packs_in(count)):
            at = pack * PACK
            most = load(work.least, at) + spread(slack)
            for row in range(count):
                loads = load(limits.loads, limit, free[row], at)
                store(where_less(most, loads, spread(limits.fine), load(cost, row, at)), cost, row, at)
    return True


@inner
def set_tolls(limits: Limits, cost: Floats, free: Ints, count: int, tolls: Floats, stride: float, work: Climb) -> None:
    """Move the tolls to the best ones so far, plus `stride` times the slope."""
    for limit in range(len(tolls)):
        toll = min(max(0.0, work.best[limit] + stride * work.slope[limit]), limits.highest_toll)
        change, tolls[limit] = toll - tolls[limit], toll
        for pack in range(packs_in(count) if change else 0):
            at = pack * PACK
            for row in range(count):
                store(load(cost, row, at) + spread(change) * load(limits.loads, limit, free[row], at), cost, row, at)


@inner
def take_tangent(
    limits: Limits, free: Ints, count: int, owner: Ints, spare: Floats, tolls: Floats, work: Climb
) -> float:
    """Fill `work.excess` from an assignment. Returns the square of the steepest slope that the tolls can follow."""
    steepness = 0.0
    for limit in range(len(spare)):
        total = 0.0
        for item in range(count):
            total += limits.loads[limit, unsigned(free[unsigned(owner[item])]), item]
        work.excess[limit] = total - spare[limit]
        if tolls[limit] > 0 or total > spare[limit]:
            steepness += work.excess[limit] ** 2
    return steepness


@inner
def blend(tolls: Floats, gain: float, height: float, stride: float, work: Climb) -> float:
    """Blend the newest tangent into the plane, so that a step of `stride` ends where the two meet.

    The newest trial's bound is `gain` above the best before it, and the plane is `height` above that at the best
    tolls. Returns the new height, and keeps the tolls if they are the best.
    """
    excess, slope = work.excess, work.slope
    new_height, turn, difference = gain, 0.0, 0.0
    for limit in range(len(tolls)):
        moved = tolls[limit] - work.best[limit]
        if gain > 0:
            height, work.best[limit] = height + moved * slope[limit], tolls[limit]
        else:
            new_height -= moved * excess[limit]
        if tolls[limit] > 0 or excess[limit] > 0:
            turn += excess[limit] * (excess[limit] - slope[limit])
            difference += (excess[limit] - slope[limit]) ** 2
    kept = min(max(0.0, (turn - (height - new_height) / stride) / difference), 1.0) if difference > 0 else 0.0
    for limit in range(len(tolls)):
        slope[limit] = kept * slope[limit] + (1 - kept) * excess[limit]
    return kept * height + (1 - kept) * new_height - max(0.0, gain)
