"""The kernels of the branch and bound. They call one another, so they share a file and with it a cache stamp.

Item `d` is placed at depth `d`. The bound of a node is the sum of three parts:

1. the cost among the placed items;
2. an assignment problem, which holds the cost of each unplaced item alone and against the placed ones;
3. the least cost among the unplaced items, however they split between two sides. Whatever the assignment's duals
   leave over (its reduced costs) is charged to this split as well.

Rows of floats are padded to whole packs. docs/proof.md shows why the bound is valid.

A limit on moves enters the assignment problem through a Lagrange multiplier, a reward for staying.
"""

from typing import NamedTuple

import numpy as np

from kbopt.compiling import variable
from kbopt.search.inlining import inner, kernel, unsigned
from kbopt.search.packs import (
    PACK,
    aligned,
    greater,
    least_of,
    lesser,
    load,
    padded,
    spread,
    store,
    sum_of,
    where_equal,
    where_less,
)
from kbopt.search.problem import Floats, Ints, Tables

# A node falls back on the floor if its split takes more steps than this.
SPLIT_STEPS = 300
# A split leaves out the last items once their penalties come to less than this share of the room below the cutoff.
SPLIT_SLACK = 0.05
# How far a remembered shift of the prices moves toward the latest one.
SHIFT_RATE = 0.3
# How many rewards for staying a node tries.
REWARD_TRIALS = 4


class Sides(NamedTuple):
    """A division of the places in two, and what it says about pairs of items."""

    side: Ints  # [place]: 0 or 1
    penalty: Floats  # [item, later item]: what a pair on one side pays at least, beyond its base; never negative
    base: Floats  # [depth]: what the pairs of items from that depth on pay at least, wherever they are
    floor: Floats  # [depth]: the least sum of their penalties
    ceiling: Floats  # [depth]: the sum of all their penalties


class Stack(NamedTuple):
    """A path from the root, one level for each depth. A level's columns stand for its free places."""

    free: Ints  # [depth, column]: the place
    cost: Floats  # [depth, item, column]: the item's cost there, alone and against the placed items
    price: Floats  # [depth, column]: the dual of the assignment problem
    shift: Floats  # [item, place, place]: how the prices moved when the item was last put there
    pending: Floats  # [depth, column]: a bound for the child that puts the next item there; infinite once closed
    spent: Floats  # [depth]: the cost among the placed items
    reward: Floats  # [depth]: the multiplier of the limit on moves
    missing: Ints  # [depth]: how many more items must stay at their origin
    places: Ints  # [item]: where the placed items are
    best_places: Ints  # [item]: the last solution that beat the cutoff


class Scratch(NamedTuple):
    """Working space that holds nothing from one node to the next."""

    rewarded: Floats  # [item, column]
    lean: Floats  # [depth, item]: how much more the item pays on side 0 than on side 1
    paid: Floats  # [depth]: what the split so far costs
    tried: Ints  # [depth]: how many sides the item has tried
    seated: Ints  # [depth]: how many earlier items are on side 1
    row_price: Floats  # [item]
    owner: Ints  # [column]: the item assigned to it, or -1; one spare entry at the end
    waiting: Ints  # items without a column
    reach: Floats  # [step, column]: the length of the shortest alternating path to it; NaN once that is settled
    previous: Floats  # [step, column]: the column before it on that path
    settled: Ints  # [step]: the column
    lengths: Floats  # [step]: the length of its path
    side_price: Floats  # [side, column]
    numbers: Floats  # [column]: 0, 1, 2 ...
    column_of: Ints  # [place]: its column, or -1 if it is taken
    distance: Floats  # [one of two terms, column]: from the place just taken


def new_stack(size: int) -> Stack:
    levels, columns = size + 1, padded(size)
    return Stack(
        free=np.zeros((levels, size), np.int64),
        cost=aligned(levels, size, columns),
        price=aligned(levels, columns),
        shift=np.zeros((size, size, size)),
        pending=np.full((levels, size), np.inf),
        spent=np.zeros(levels),
        reward=np.zeros(levels),
        missing=np.zeros(levels, np.int64),
        places=np.zeros(size, np.int64),
        best_places=np.zeros(size, np.int64),
    )


def new_scratch(size: int) -> Scratch:
    levels, columns = size + 1, padded(size)
    reach = aligned(levels, columns)
    reach[0] = np.inf
    return Scratch(
        rewarded=aligned(size, columns),
        lean=aligned(levels, columns),
        paid=np.zeros(levels),
        tried=np.zeros(levels, np.int64),
        seated=np.zeros(levels, np.int64),
        row_price=np.zeros(size),
        owner=np.zeros(size + 1, np.int64),
        waiting=np.zeros(size, np.int64),
        reach=reach,
        previous=aligned(levels, columns),
        settled=np.zeros(size, np.int64),
        lengths=np.zeros(size),
        side_price=aligned(2, columns),
        numbers=np.arange(columns, dtype=np.float64),
        column_of=np.zeros(size + 1, np.int64),
        distance=aligned(2, columns),
    )


@inner
def _packs_in(length: int) -> int:
    return (length + PACK - 1) // PACK


@inner
def _reduce(cost: Floats, price: Floats, first: int, scratch: Scratch) -> float:
    """Raise the duals of the rows, then of the columns, as far as they go alone. Returns their sum.

    Leaves in `scratch.previous[0]` a row that each column is cheapest for.
    """
    row_price, numbers = scratch.row_price, scratch.numbers
    size = len(cost)
    packs, width = _packs_in(size - first), spread(float(size - first))
    # A price of minus infinity keeps the padding out of every minimum.
    last = (packs - 1) * PACK
    store(where_less(load(numbers, last), width, load(price, last), spread(-np.inf)), price, last)
    value = 0.0
    for row in range(first, size):
        least = load(cost, row, 0) - load(price, 0)
        for pack in range(1, packs):
            least = lesser(least, load(cost, row, pack * PACK) - load(price, pack * PACK))
        row_price[unsigned(row)] = least_of(least)
        value += least_of(least)
    for pack in range(packs):
        at = pack * PACK
        least = rows = spread(np.inf)
        for row in range(first, size):
            reduced = load(cost, row, at) - spread(row_price[unsigned(row)])
            rows = where_less(reduced, least, spread(numbers[unsigned(row)]), rows)
            least = lesser(reduced, least)
        store(rows, scratch.previous, 0, at)
        store(where_less(load(numbers, at), width, least, spread(-np.inf)), price, at)
        value += sum_of(where_less(load(numbers, at), width, least, spread(0.0)))
    return value


@inner
def _assign(cost: Floats, price: Floats, first: int, limit: float, scratch: Scratch) -> float:
    """The least cost of giving rows `first` and later one column each, by shortest augmenting paths.

    Any prices will do to start from, and the parent's leave little to do. The dual value only rises, so the work
    stops as soon as it reaches `limit`.
    """
    row_price, owner, waiting = scratch.row_price, scratch.owner, scratch.waiting
    reach, previous = scratch.reach, scratch.previous
    size = len(cost)
    packs = _packs_in(size - first)
    value = _reduce(cost, price, first, scratch)
    if value >= limit:
        return limit

    for column in range(size - first):
        waiting[unsigned(first + column)], owner[column] = -1, -1
    for column in range(size - first):
        waiting[unsigned(int(previous[0, column]))] = column
    unassigned = 0
    for row in range(first, size):
        # Without a branch, which could not be predicted: a row that has no column writes to the spare last owner.
        column = waiting[unsigned(row)]
        owner[column], waiting[unsigned(unassigned)] = row, row
        unassigned += column < 0

    for turn in range(unassigned):
        row, end, step, length = waiting[turn], -1, 0, 0.0
        while row >= 0:
            offset, source = spread(length - row_price[row]), spread(float(end))
            least = columns = spread(np.inf)
            for pack in range(packs):
                at = pack * PACK
                numbers = load(scratch.numbers, at)
                known = where_equal(numbers, source, spread(np.nan), load(reach, step, at))
                through = load(cost, row, at) - load(price, at) + offset
                store(where_less(through, known, source, load(previous, step, at)), previous, step + 1, at)
                known = lesser(through, known)
                store(known, reach, step + 1, at)
                columns = where_less(known, least, numbers, columns)
                least = lesser(known, least)
            length = least_of(least)
            if value + length >= limit:
                return limit
            end = int(least_of(where_equal(least, spread(length), columns, spread(np.inf))))
            scratch.settled[unsigned(step)], scratch.lengths[unsigned(step)] = end, length
            step += 1
            row = owner[unsigned(end)]
        for index in range(step - 1):
            passed, gain = unsigned(scratch.settled[index]), length - scratch.lengths[index]
            price[passed] -= gain
            row_price[unsigned(owner[passed])] += gain
        row_price[waiting[turn]] += length
        value += length
        while previous[step, end] >= 0:
            owner[end] = owner[int(previous[step, end])]
            end = int(previous[step, end])
        owner[end] = waiting[turn]
    return value


@kernel
def split(
    sides: Sides,
    first: int,
    side: int,
    seats: tuple[int, int],
    limit: float,
    slack: float,
    steps: int,
    scratch: Scratch,
) -> tuple[float, int]:
    """The least that items `first` and later pay in penalties and for going against `scratch.lean[first]`.

    Item `first` is on `side`, and each side takes at most its `seats`. Returns a lower bound on that sum or `limit`,
    whichever is less, and the steps left. With no steps left, it is no lower bound. The last items, whose penalties
    come to less than `slack`, are only charged their floor.
    """
    lean, paid, tried, seated = scratch.lean, scratch.paid, scratch.tried, scratch.seated
    size = len(sides.side)
    packs = _packs_in(size)
    item = first
    paid[item], tried[item], seated[item] = 0.0, 0, 0
    lean[first, first] = np.inf if side else -np.inf
    while item >= first and steps > 0:
        at = unsigned(item)
        if tried[at] == 2:
            item -= 1
            continue
        total = paid[at]
        sign = 1.0 if lean[at, at] <= 0 else -1.0
        if tried[at] == 1:
            total += abs(lean[at, at])
            sign = -sign
        tried[at] += 1
        on_right = seated[at] + (sign < 0)
        if total + sides.floor[at] >= limit or on_right > seats[1] or item + 1 - first - on_right > seats[0]:
            continue
        steps -= 1
        charged = spread(0.0)
        for pack in range((item + 1) // PACK, packs):
            before, penalty = load(lean, item, pack * PACK), load(sides.penalty, item, pack * PACK)
            # A later item that prefers this side pays the penalty or goes to the other side, whichever is less.
            charged = charged + lesser(penalty, greater(spread(-sign) * before, spread(0.0)))
            store(before + spread(sign) * penalty, lean, item + 1, pack * PACK)
        total += sum_of(charged)
        at = unsigned(item + 1)
        if total + sides.floor[at] < limit:
            if item + 1 < size and sides.ceiling[at] >= slack:
                item += 1
                paid[at], tried[at], seated[at] = total, 0, on_right
            else:
                limit = total + sides.floor[at]
    return limit, steps


@inner
def _bound_by_split(
    sides: Sides, cost: Floats, stack: Stack, depth: int, bound: float, cutoff: float, scratch: Scratch
) -> bool:
    """Raise each child's bound to `bound`, plus its reduced cost, plus the least split with the item on its side.

    False if that closes them all.
    """
    size = len(cost)
    width = size - depth
    packs = _packs_in(width)
    free, price, pending = stack.free[depth], stack.price[depth], stack.pending[depth]
    room = cutoff - bound
    # Lower prices keep the other side's columns out of a minimum, as far as the cutoff needs it.
    left_price, right_price = scratch.side_price[0], scratch.side_price[1]
    store(spread(-np.inf), left_price, (packs - 1) * PACK)
    store(spread(-np.inf), right_price, (packs - 1) * PACK)
    for column in range(width):
        barrier = room * sides.side[unsigned(free[column])]
        left_price[column], right_price[column] = price[column] - barrier, price[column] - (room - barrier)
    for item in range(depth, size):
        left = right = spread(np.inf)
        for pack in range(packs):
            costs = load(cost, item, pack * PACK)
            left = lesser(left, costs - load(left_price, pack * PACK))
            right = lesser(right, costs - load(right_price, pack * PACK))
        scratch.lean[depth, unsigned(item)] = least_of(left) - least_of(right)

    lean = scratch.lean[depth, depth]
    any_open = False
    steps = variable(SPLIT_STEPS)
    for side in range(2):
        limit = room - max(0.0, -lean if side else lean)
        least, steps_left = split(sides, depth, side, (size, size), limit, SPLIT_SLACK * room, steps, scratch)
        least = max(least if steps_left else 0.0, sides.floor[depth])
        for column in range(width):
            if sides.side[unsigned(free[column])] == side:
                reduced = cost[depth, column] - price[column] - scratch.row_price[depth]
                pending[column] = max(pending[column], bound + reduced + least if least < limit else np.inf)
                any_open |= pending[column] < cutoff
    return any_open


@inner
def _open_node(tables: Tables, sides: Sides, stack: Stack, depth: int, cutoff: float, scratch: Scratch) -> bool:
    """Bound the children of the node at `depth`. False if nothing below it can cost less than `cutoff`."""
    size = len(tables.linear)
    width = size - depth
    free, price, pending = stack.free[depth], stack.price[depth], stack.pending[depth]
    missing = stack.missing[depth]
    reward = stack.reward[depth] if missing > 0 else 0.0
    cost = scratch.rewarded if missing > 0 else stack.cost[depth]
    for column in range(width):
        pending[column] = -np.inf

    column_of = scratch.column_of  # An origin of -1 reads its last entry, which is no place's.
    if missing > 0:
        for place in range(size + 1):
            column_of[place] = -1
        for column in range(width):
            column_of[free[column]] = column
        can_stay = 0
        for item in range(depth, size):
            can_stay += column_of[tables.origin[item]] >= 0
            for pack in range(_packs_in(width)):
                store(load(stack.cost, depth, item, pack * PACK), cost, item, pack * PACK)
        if can_stay < missing:
            return False

    best_bound = -np.inf
    # The bound is concave in the reward. These are its tangents on either side of the peak.
    rise, rise_at_zero, fall, fall_at_zero = 0, 0.0, 0, 0.0
    for _ in range(REWARD_TRIALS):
        if missing > 0:
            for item in range(depth, size):
                column = column_of[tables.origin[item]]
                if column >= 0:
                    cost[item, column] = stack.cost[depth, item, column] - reward
        known = stack.spent[depth] + sides.base[depth] + reward * missing
        limit = cutoff - known - sides.floor[depth]
        assigned = _assign(cost, price, depth, limit, scratch)
        if assigned >= limit:
            return False
        bound = known + assigned + sides.floor[depth]
        for column in range(width):
            reduced = cost[depth, column] - price[column] - scratch.row_price[depth]
            pending[column] = max(pending[column], bound + reduced)
        if bound > best_bound:
            best_bound, stack.reward[depth] = bound, reward
            if sides.floor[depth] > 0 and not _bound_by_split(
                sides, cost, stack, depth, known + assigned, cutoff, scratch
            ):
                return False
        if missing <= 0:
            break

        slope = missing
        for column in range(width):
            slope -= free[column] == tables.origin[scratch.owner[column]]
        if slope == 0 or (slope < 0 and reward == 0):
            break
        if slope > 0:
            rise, rise_at_zero = slope, bound - slope * reward
        else:
            fall, fall_at_zero = slope, bound - slope * reward
        if rise and fall:
            reward = max(0.0, (fall_at_zero - rise_at_zero) / (rise - fall))
        else:
            reward = max(0.0, reward + 1.5 * (cutoff - bound) / slope)
    return True


@inner
def _place(tables: Tables, stack: Stack, depth: int, chosen: int, scratch: Scratch) -> None:
    """Fill the next level with item `depth` in column `chosen`. The last column takes the place of that one."""
    size = len(tables.linear)
    last = size - depth - 1
    place = stack.free[depth, chosen]
    stack.places[depth] = place
    stack.spent[depth + 1] = stack.spent[depth] + stack.cost[depth, depth, chosen]
    stack.missing[depth + 1] = stack.missing[depth] - (place == tables.origin[depth])
    stack.reward[depth + 1] = stack.reward[depth]
    free, price, distance = stack.free[depth + 1], stack.price[depth + 1], scratch.distance
    for column in range(last):
        free[column], price[column] = stack.free[depth, column], stack.price[depth, column]
    free[chosen], price[chosen] = stack.free[depth, last], stack.price[depth, last]
    shift = stack.shift[depth, place]
    for column in range(last):
        price[column] += shift[unsigned(free[column])]

    source, replaced = depth, float(chosen)
    for pair in range(len(tables.flows) // 2):
        one, other = tables.distances[2 * pair, place], tables.distances[2 * pair + 1, place]
        for column in range(last):
            distance[0, column], distance[1, column] = one[unsigned(free[column])], other[unsigned(free[column])]
        one, other = tables.flows[2 * pair, depth], tables.flows[2 * pair + 1, depth]
        for pack in range(_packs_in(last)):
            at = pack * PACK
            numbers, one_distance, other_distance = (
                load(scratch.numbers, at),
                load(distance, 0, at),
                load(distance, 1, at),
            )
            for item in range(depth + 1, size):
                moved = spread(stack.cost[depth, unsigned(item), last])
                costs = where_equal(numbers, spread(replaced), moved, load(stack.cost, source, item, at))
                added = spread(one[unsigned(item)]) * one_distance + spread(other[unsigned(item)]) * other_distance
                store(costs + added, stack.cost, depth + 1, item, at)
        source, replaced = depth + 1, -1.0


@inner
def _remember_shift(stack: Stack, depth: int, chosen: int) -> None:
    """An item moves the prices in much the same way each time that it takes a place, whatever came before it."""
    last = len(stack.places) - depth - 1
    shift, free = stack.shift[depth, stack.places[depth]], stack.free[depth + 1]
    before, after = stack.price[depth], stack.price[depth + 1]
    # Only differences of prices matter. Left to drift together, they would lose precision.
    drift = before[chosen]
    for column in range(last + 1):
        drift -= before[column]
    for column in range(last):
        drift += after[column]
    drift /= last
    for column in range(last):
        moved = after[column] - before[unsigned(last if column == chosen else column)] - drift
        place = unsigned(free[column])
        shift[place] += SHIFT_RATE * (moved - shift[place])


@kernel
def explore(
    tables: Tables, sides: Sides, stack: Stack, top: int, depth: int, best: float, budget: int, scratch: Scratch
) -> tuple[int, float, int]:
    """Go on, depth first, with the levels from `top` to `depth`, for at most `budget` nodes.

    The tables must hold an even number of terms, two at least.
    Level -1 has the root for its only child. Returns the depth to go on from (less than `top` when all is closed),
    the best cost and the nodes visited.
    """
    size = len(tables.linear)
    nodes = 0
    while depth >= top and nodes < budget:
        cutoff = best - tables.tolerance
        least, chosen = -np.inf, variable(-1)
        if depth >= 0:
            least = cutoff
            for column in range(size - depth):
                if stack.pending[depth, column] < least:
                    least, chosen = stack.pending[depth, column], column
            if chosen < 0:
                depth -= 1
                continue
            stack.pending[depth, chosen] = np.inf
            _place(tables, stack, depth, chosen, scratch)
        nodes += 1
        if depth + 1 == size:
            if stack.spent[size] < cutoff and stack.missing[size] <= 0:
                best = stack.spent[size]
                for item in range(size):
                    stack.best_places[item] = stack.places[item]
            continue
        is_open = _open_node(tables, sides, stack, depth + 1, cutoff, scratch)
        if depth >= 0:
            _remember_shift(stack, depth, chosen)
        if is_open:
            depth += 1
            for column in range(size - depth):
                stack.pending[depth, column] = max(stack.pending[depth, column], least)
    return depth, best, nodes
