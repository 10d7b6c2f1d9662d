"""The split: a small branch and bound that seats items in zones of slots, not at the slots themselves.

Items are seated from the highest number down, as in the proof. docs/proof.md shows why the result is a lower bound.
"""

from typing import NamedTuple

import numpy as np

from kbopt.search.inlining import kernel, unsigned
from kbopt.search.packs import PACK, aligned, lesser, load, packs_in, padded, spread, store, sum_of
from kbopt.search.problem import Floats, Ints

# A constant, so that loops over the zones are unrolled. Six can tell three rows on each of two hands apart.
ZONES = 6
# Instead of the later item's zone: the earlier item's own, once that item has taken its last seat.
FULL = ZONES


class Zones(NamedTuple):
    """A division of the slots, and what it says about items that are not placed yet."""

    zone: Ints  # [slot]
    penalty: Floats  # [item, its zone, zone or FULL, lower item]: what the pair pays at least, beyond its base
    base: Floats  # [count]: what so many of the lowest items pay together at least, wherever they are
    floor: Floats  # [count]: the least sum of their penalties
    ceiling: Floats  # [count]: the sum of their largest penalties


class Split(NamedTuple):
    """The working space of `split`. The caller fills `seats`, and the first item's level of `fare` and `least`."""

    seats: Ints  # [zone]: how many items it can take
    fare: Floats  # [level, zone, item]: what the item pays there, alone and against the items above the level
    least: Floats  # [level, item]: its least fare
    seats_left: Ints  # [zone]
    paid: Floats  # [level]: the fares of the seated items, and the least fares of the others
    tried: Ints  # [level]: the zones that the level's item has tried, a bit for each
    taken: Ints  # [level]: its zone


def new_split(size: int) -> Split:
    seats, seats_left = np.zeros((2, ZONES), np.int64)
    tried, taken = np.zeros((2, size), np.int64)
    fare, least = aligned(size, ZONES, padded(size)), aligned(size, padded(size))
    return Split(seats, fare, least, seats_left, np.zeros(size), tried, taken)


@kernel
def split(
    zones: Zones, first: int, zone: int, last: int, limit: float, enough: float, steps: int, work: Split
) -> tuple[float, int]:
    """The least that the items below `first` pay beyond their least fares, if `first` is in `zone`.

    Items below `last` take no seat: they pay their least fares, and the floor among themselves. Returns that sum or
    `limit`, whichever is less, and the steps left. Any sum below `enough` ends the search, as does the last step.
    """
    fare, least, paid, tried, seats = work.fare, work.least, work.paid, work.tried, work.seats_left
    for other in range(ZONES):
        seats[other] = work.seats[other]
    item = first
    paid[item], tried[item] = least[item, item] - fare[item, zone, item], ~(1 << zone)
    while item <= first and steps > 0 and limit >= enough:
        level, own = unsigned(item), np.inf
        for other in range(ZONES):
            offer = np.inf if tried[level] >> other & 1 else fare[level, other, level]
            zone = other if offer < own else zone
            own = min(offer, own)
        total = paid[level] + own - least[level, level]
        if total + zones.floor[unsigned(item + 1)] >= limit:
            item += 1
            if item <= first:
                seats[unsigned(work.taken[unsigned(item)])] += 1
            continue
        tried[level] |= 1 << zone
        steps -= 1
        penalty, filled = zones.penalty[level, unsigned(zone)], zone if seats[unsigned(zone)] == 1 else -1
        rise = spread(0.0)
        for pack in range(packs_in(item)):
            at, cheapest = pack * PACK, spread(np.inf)
            for other in range(ZONES):
                fares = load(fare, item, other, at) + load(penalty, FULL if other == filled else other, at)
                store(fares, fare, item - 1, other, at)
                cheapest = lesser(fares, cheapest)
            rise = rise + (cheapest - load(least, item, at))
            store(cheapest, least, item - 1, at)
        total += sum_of(rise)
        if total + zones.floor[level] < limit:
            if item > last:
                work.taken[level] = zone
                seats[unsigned(zone)] -= 1
                item -= 1
                paid[unsigned(item)], tried[unsigned(item)] = total, 0
            else:
                limit = total + zones.floor[level]
    return limit, steps
