"""The assignment problem: give each row of a square table a column of its own, at the least cost.

What the proof needs of it are the duals, a price for each row and each column. No entry is less than the sum of its
two prices, so the sum of all prices is a lower bound at every moment.
"""

from typing import NamedTuple

import numpy as np

from kbopt.search.inlining import inner, unsigned
from kbopt.search.packs import (
    PACK,
    aligned,
    equal_bits,
    least_of,
    lesser,
    load,
    lowest_bit,
    packs_in,
    padded,
    spread,
    store,
    sum_of,
    where_equal,
    where_less,
)
from kbopt.search.problem import Floats, Ints


class Assignment(NamedTuple):
    """The outcome of `assign`, and its working space."""

    row_price: Floats  # [row]
    owner: Ints  # [column]: the row assigned to it, or -1; one spare entry at the end
    waiting: Ints  # rows without a column
    reach: Floats  # [step, column]: the length of the shortest alternating path to it; NaN once that is settled
    cheapest: Floats  # [column]: a row that it is cheapest for, before any path
    settled: Ints  # [step]: the column
    lengths: Floats  # [step]: the length of its path
    numbers: Floats  # [column]: 0, 1, 2 ...


def new_assignment(size: int) -> Assignment:
    reach, cheapest = aligned(size + 1, padded(size)), aligned(padded(size))
    reach[0] = np.inf
    owner, waiting, settled = np.zeros((3, size + 1), np.int64)
    row_price, lengths = np.zeros((2, size))
    numbers = np.arange(padded(size), dtype=np.float64)
    return Assignment(row_price, owner, waiting, reach, cheapest, settled, lengths, numbers)


@inner
def _reduce(cost: Floats, price: Floats, size: int, work: Assignment) -> float:
    """Raise the prices of the rows, then of the columns, as far as they go alone. Returns their sum."""
    row_price, numbers = work.row_price, work.numbers
    packs, width = packs_in(size), spread(float(size))
    # A price of minus infinity keeps the padding out of every minimum.
    last = (packs - 1) * PACK
    store(where_less(load(numbers, last), width, load(price, last), spread(-np.inf)), price, last)
    value = 0.0
    for row in range(size):
        least = load(cost, row, 0) - load(price, 0)
        for pack in range(1, packs):
            least = lesser(least, load(cost, row, pack * PACK) - load(price, pack * PACK))
        row_price[row] = least_of(least)
        value += least_of(least)
    for pack in range(packs):
        at = pack * PACK
        least = rows = spread(np.inf)
        for row in range(size):
            reduced = load(cost, row, at) - spread(row_price[row])
            rows = where_less(reduced, least, spread(numbers[row]), rows)
            least = lesser(reduced, least)
        store(rows, work.cheapest, at)
        store(where_less(load(numbers, at), width, least, spread(-np.inf)), price, at)
        value += sum_of(where_less(load(numbers, at), width, least, spread(0.0)))
    return value


@inner
def _first_equal(values: Floats, packs: int, value: float) -> int:
    """The first index that holds the value. One word has a bit for each of 64, which spares most sizes any branch."""
    first = 0
    while True:
        bits = 0
        for pack in range(min(packs - first // PACK, 64 // PACK)):
            bits |= equal_bits(load(values, first + pack * PACK), spread(value)) << pack * PACK
        if bits:
            return first + lowest_bit(bits)
        first += 64


@inner
def assign(cost: Floats, price: Floats, size: int, limit: float, work: Assignment) -> float:
    """The least cost for the first `size` rows and columns, by shortest augmenting paths.

    Any `price` of the columns will do to start from, and good ones leave little to do. The sum of the prices only
    rises, so the work stops as soon as it reaches `limit`.
    """
    row_price, owner, waiting = work.row_price, work.owner, work.waiting
    reach = work.reach
    packs = packs_in(size)
    value = _reduce(cost, price, size, work)
    if value >= limit:
        return limit

    for column in range(size):
        waiting[column], owner[column] = -1, -1
    for column in range(size):
        waiting[unsigned(int(work.cheapest[column]))] = column
    unassigned = 0
    for row in range(size):
        # Without a branch, which could not be predicted: a row that has no column writes to the spare last owner.
        column = waiting[row]
        owner[column], waiting[unsigned(unassigned)] = row, row
        unassigned += column < 0

    for turn in range(unassigned):
        row, end, step, length = waiting[turn], -1, 0, 0.0
        while row >= 0:
            offset, source = spread(length - row_price[unsigned(row)]), spread(float(end))
            least = spread(np.inf)
            for pack in range(packs):
                at = pack * PACK
                numbers = load(work.numbers, at)
                known = where_equal(numbers, source, spread(np.nan), load(reach, step, at))
                through = load(cost, row, at) - load(price, at) + offset
                known = lesser(through, known)
                store(known, reach, step + 1, at)
                least = lesser(known, least)
            length = least_of(least)
            if value + length >= limit:
                return limit
            end = _first_equal(reach[step + 1], packs, length)
            work.settled[unsigned(step)], work.lengths[unsigned(step)] = end, length
            step += 1
            row = owner[unsigned(end)]
        # Back along the path: each column on it goes to the row that last shortened its reach.
        for back in range(step - 1):
            now = step - 1 - back
            passed, gain = work.settled[unsigned(now - 1)], length - work.lengths[unsigned(now - 1)]
            row = owner[unsigned(passed)]
            price[unsigned(passed)] -= gain
            row_price[unsigned(row)] += gain
            is_on_path = reach[unsigned(now + 1), unsigned(end)] < reach[unsigned(now), unsigned(end)]
            owner[unsigned(end)] = row
            end = passed if is_on_path else end
        owner[unsigned(end)] = waiting[turn]
        row_price[unsigned(waiting[turn])] += length
        value += length
    return value
