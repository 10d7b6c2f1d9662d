"""The split: a small branch and bound that seats items in zones of slots, not at the slots themselves.

Items are seated from the highest number down, as in the proof. Costs are counted in whole units and rounded down, so
that 16 bits hold one and a few vector instructions make a step. docs/proof.md shows why the result is a lower bound.
"""

from typing import NamedTuple

import numpy as np

from kbopt.search.assignment import Assignment
from kbopt.search.fares import MOST, WIDTH, ZONES, Units, add_fares, blocks_in, cheap_zones
from kbopt.search.inlining import inner, kernel, unsigned
from kbopt.search.packs import PACK, aligned, greater, lesser, load, lowest_bit, packs_in, spread, store, where_less
from kbopt.search.problem import Floats, Ints


class Zones(NamedTuple):
    """A division of the slots, and what it says about items that are not placed yet."""

    zone: Ints  # [slot]
    unit: float
    penalty: Units  # [item, its zone, whether that is then full, *fares]: what seating the item adds to the fares
    floor: Ints  # [count]: the least sum of penalties among so many of the lowest items, in units
    base: Floats  # [count]: what they pay together at least, besides their penalties


class Split(NamedTuple):
    """The working space of `split`. It starts from `seats`, and from the `fare` of the count that includes `first`."""

    seats: Ints  # [zone]: how many items it can take
    fare: Units  # [count, block, zone, item in the block]: what it pays there, alone and against the seated items
    least: Floats  # [zone, item]: a fare before it is rounded
    seats_left: Ints  # [zone]
    untried: Ints  # [item]: the zones that are still worth trying, a bit for each
    taken: Ints  # [item]: its zone


def new_split(size: int) -> Split:
    seats, seats_left = np.zeros((2, ZONES), np.int64)
    untried, taken = np.zeros((2, size), np.int64)
    fare = aligned(size + 1, blocks_in(size), ZONES, WIDTH, dtype=np.uint16)
    return Split(seats, fare, aligned(ZONES, blocks_in(size) * WIDTH), seats_left, untried, taken)


@inner
def set_fares(
    zones: Zones, cost: Floats, price: Floats, free: Ints, count: int, duals: Assignment, work: Split
) -> None:
    """Start from a node of the proof. An item's fare in a zone is its least reduced cost there."""
    fare, least, zero = work.fare[count], work.least, spread(0.0)
    for zone in range(ZONES):
        work.seats[zone] = 0
    for pack in range(packs_in(count)):
        most = where_less(load(duals.numbers, pack * PACK), spread(float(count)), spread(MOST * zones.unit), zero)
        for zone in range(ZONES):
            store(most, least, zone, pack * PACK)
    for row in range(count):
        zone, row_price = zones.zone[unsigned(free[row])], spread(duals.row_price[row])
        work.seats[unsigned(zone)] += 1
        for pack in range(packs_in(count)):
            at = pack * PACK
            reduced = load(cost, row, at) - load(price, at) - row_price
            # Without `greater`, this becomes a masked store, which takes AMD's processors several times as long.
            store(greater(lesser(reduced, load(least, zone, at)), zero), least, zone, at)
    for pack in range(len(fare) * WIDTH // PACK):
        at = pack * PACK
        per_unit = spread(1 / zones.unit if at < count else 0.0)
        for zone in range(ZONES):
            store(load(least, zone, at) * per_unit, fare, at // WIDTH, zone, at % WIDTH)


@kernel
def split(
    zones: Zones, first: int, zone: int, last: int, limit: int, enough: int, steps: int, work: Split
) -> tuple[int, int]:
    """The least that `first` and the items below it pay, if `first` is in `zone`.

    Items below `last` take no seat: they pay their least fares, and the floor among themselves. Returns that sum or
    `limit`, whichever is less, and the steps left. Any sum below `enough` ends the search, as does the last step.
    """
    fare, untried, seats = work.fare, work.untried, work.seats_left
    for other in range(ZONES):
        seats[other] = work.seats[other]
    item, untried[first] = first, 0
    while steps > 0:
        steps -= 1
        level = unsigned(item)
        penalty = zones.penalty[level, unsigned(zone), unsigned(seats[unsigned(zone)] == 1)]
        total = zones.floor[level]
        for block in range(first // WIDTH + 1):
            total += add_fares(fare[unsigned(item + 1), block], penalty[block], fare[level, block])
        if total < limit and item > last:
            work.taken[level] = zone
            seats[unsigned(zone)] -= 1
            item -= 1
            # The next item tries its cheapest zone first, and none that its fare alone rules out.
            cheapest, hopeful = cheap_zones(fare[level, unsigned(item // WIDTH)], item % WIDTH, limit - total)
            zone = lowest_bit(cheapest)
            untried[unsigned(item)] = hopeful ^ 1 << zone
            continue
        if total < limit:
            limit = total
            if limit < enough:
                break
        while not untried[unsigned(item)]:
            if item == first:
                return limit, steps
            item += 1
            seats[unsigned(work.taken[unsigned(item)])] += 1
        zone = lowest_bit(untried[unsigned(item)])
        untried[unsigned(item)] ^= 1 << zone
    return limit, steps
