"""The kernels of the branch and bound. They call one another, so they share a file and with it a cache stamp.

Item `d` is placed at depth `d`. The bound of a node is the sum of three parts:

1. the cost among the placed items;
2. an assignment problem, which holds the cost of each unplaced item alone and against the placed ones;
3. the least cost among the unplaced items, however they split between two sides. Whatever the assignment's duals
   leave over (its reduced costs) is charged to this split as well.

A limit on moves enters the assignment problem through a Lagrange multiplier, a reward for staying.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from kbopt.search.problem import Floats, Ints, Tables

# A node falls back on the floor if its split takes more steps than this.
SPLIT_STEPS = 300
# How many rewards for staying a node tries.
REWARD_TRIALS = 4


class Sides(NamedTuple):
    """A division of the places in two, and what it says about pairs of items."""

    side: Ints  # [place]: 0 or 1
    penalty: Floats  # [item, item]: what a pair on one side pays at least, beyond its base; never negative
    base: Floats  # [depth]: what the pairs of items from that depth on pay at least, wherever they are
    floor: Floats  # [depth]: the least sum of their penalties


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
    owner: Ints  # [column]: the item assigned to it, or -1
    waiting: Ints  # items without a column
    reach: Floats  # [column]: the length of the shortest alternating path to it
    previous: Ints  # [column]: the column before it on that path
    unvisited: Ints  # columns


def new_stack(size: int) -> Stack:
    levels = size + 1
    return Stack(
        free=np.zeros((levels, size), np.int64),
        cost=np.zeros((levels, size, size)),
        price=np.zeros((levels, size)),
        shift=np.zeros((size, size, size)),
        pending=np.full((levels, size), np.inf),
        spent=np.zeros(levels),
        reward=np.zeros(levels),
        missing=np.zeros(levels, np.int64),
        places=np.zeros(size, np.int64),
        best_places=np.zeros(size, np.int64),
    )


def new_scratch(size: int) -> Scratch:
    levels = size + 1
    return Scratch(
        rewarded=np.zeros((size, size)),
        lean=np.zeros((levels, size)),
        paid=np.zeros(levels),
        tried=np.zeros(levels, np.int64),
        seated=np.zeros(levels, np.int64),
        row_price=np.zeros(size),
        owner=np.zeros(size, np.int64),
        waiting=np.zeros(size, np.int64),
        reach=np.zeros(size),
        previous=np.zeros(size, np.int64),
        unvisited=np.zeros(size, np.int64),
    )


# The kernels allocate nothing, so they can do without reference counts (_nrt), which are slow to compile and to run.
@njit(cache=True, nogil=True, _nrt=False)
def assign(cost: Floats, price: Floats, first: int, limit: float, scratch: Scratch) -> float:
    """The least cost of giving rows `first` and later one column each, by shortest augmenting paths.

    Any prices will do to start from, and the parent's leave little to do. The dual value only rises, so the work
    stops as soon as it reaches `limit`.
    """
    row_price, owner, waiting = scratch.row_price, scratch.owner, scratch.waiting
    reach, previous, unvisited = scratch.reach, scratch.previous, scratch.unvisited
    width = len(cost) - first
    # Raise each price as far as the rows' present minima allow: every column is then some row's cheapest.
    for column in range(width):
        reach[column] = np.inf
    for row in range(first, len(cost)):
        least = np.inf
        for column in range(width):
            least = min(least, cost[row, column] - price[column])
        for column in range(width):
            reach[column] = min(reach[column], cost[row, column] - least)

    value = 0.0
    for column in range(width):
        price[column], owner[column] = reach[column], -1
        value += price[column]
    unassigned = 0
    for row in range(first, len(cost)):
        least, cheapest = np.inf, 0
        for column in range(width):
            reduced = cost[row, column] - price[column]
            if reduced < least:
                least, cheapest = reduced, column
        row_price[row] = least
        value += least
        if owner[cheapest] < 0:
            owner[cheapest] = row
        else:
            waiting[unassigned] = row
            unassigned += 1

    for turn in range(unassigned):
        if value >= limit:
            break
        for column in range(width):
            reach[column], unvisited[column] = np.inf, column
        row, end, left, length = waiting[turn], -1, width, 0.0
        while row >= 0:
            offset = length - row_price[row]
            length, nearest = np.inf, 0
            for index in range(left):
                column = unvisited[index]
                through = offset + cost[row, column] - price[column]
                if through < reach[column]:
                    reach[column], previous[column] = through, end
                if reach[column] < length:
                    length, nearest = reach[column], index
            if value + length >= limit:
                return limit
            left -= 1
            end = unvisited[nearest]
            unvisited[nearest], unvisited[left] = unvisited[left], end
            row = owner[end]
        for index in range(left + 1, width):
            column = unvisited[index]
            price[column] -= length - reach[column]
            row_price[owner[column]] += length - reach[column]
        row_price[waiting[turn]] += length
        value += length
        while previous[end] >= 0:
            owner[end] = owner[previous[end]]
            end = previous[end]
        owner[end] = waiting[turn]
    return value


@njit(cache=True, nogil=True, _nrt=False, fastmath={"reassoc", "nsz"})
def split(
    sides: Sides, first: int, side: int, seats: tuple[int, int], limit: float, steps: int, scratch: Scratch
) -> tuple[float, int]:
    """The least that items `first` and later pay in penalties and for going against `scratch.lean[first]`.

    Item `first` is on `side`, and each side takes at most its `seats`. Returns that sum or `limit`, whichever is
    less, and the steps left. With no steps left, the sum is no lower bound.
    """
    lean, paid, tried, seated = scratch.lean, scratch.paid, scratch.tried, scratch.seated
    size = len(sides.side)
    item = first
    paid[item], tried[item], seated[item] = 0.0, 0, 0
    lean[first, first] = np.inf if side else -np.inf
    while item >= first and steps > 0:
        if tried[item] == 2:
            item -= 1
            continue
        total = paid[item]
        sign = 1.0 if lean[item, item] <= 0 else -1.0
        if tried[item] == 1:
            total += abs(lean[item, item])
            sign = -sign
        tried[item] += 1
        on_right = seated[item] + (sign < 0)
        if total + sides.floor[item] >= limit or on_right > seats[1] or item + 1 - first - on_right > seats[0]:
            continue
        steps -= 1
        before, after, penalty = lean[item, item + 1 :], lean[item + 1, item + 1 :], sides.penalty[item, item + 1 :]
        for other in range(len(before)):
            # A later item that prefers this side pays the penalty or goes to the other side, whichever is less.
            total += min(penalty[other], max(0.0, -sign * before[other]))
            after[other] = before[other] + sign * penalty[other]
        if total + sides.floor[item + 1] < limit:
            if item + 1 < size:
                item += 1
                paid[item], tried[item], seated[item] = total, 0, on_right
            else:
                limit = total
    return limit, steps


@njit(cache=True, nogil=True, _nrt=False)
def _bound_by_split(
    sides: Sides, cost: Floats, stack: Stack, depth: int, bound: float, cutoff: float, scratch: Scratch
) -> bool:
    """Raise each child's bound to `bound`, plus its reduced cost, plus the least split with the item on its side.

    False if that closes them all.
    """
    size = len(cost)
    free, price, pending = stack.free[depth], stack.price[depth], stack.pending[depth]
    room = cutoff - bound
    barrier = scratch.reach  # Keeps the other side's columns out of a minimum, with no branch in the loop.
    for column in range(size - depth):
        barrier[column] = room * sides.side[free[column]]
    for item in range(depth, size):
        left, right = np.inf, np.inf
        for column in range(size - depth):
            reduced = cost[item, column] - price[column]
            left = min(left, reduced + barrier[column])
            right = min(right, reduced + (room - barrier[column]))
        scratch.lean[depth, item] = left - right

    lean = scratch.lean[depth, depth]
    any_open = False
    for side in range(2):
        limit = room - max(0.0, -lean if side else lean)
        least, steps_left = split(sides, depth, side, (size, size), limit, np.int64(SPLIT_STEPS), scratch)
        if steps_left == 0:
            least = sides.floor[depth]
        for column in range(size - depth):
            if sides.side[free[column]] == side:
                reduced = cost[depth, column] - price[column] - scratch.row_price[depth]
                pending[column] = max(pending[column], bound + reduced + least if least < limit else np.inf)
                any_open |= pending[column] < cutoff
    return any_open


@njit(cache=True, nogil=True, _nrt=False)
def open_node(tables: Tables, sides: Sides, stack: Stack, depth: int, cutoff: float, scratch: Scratch) -> bool:
    """Bound the children of the node at `depth`. False if nothing below it can cost less than `cutoff`."""
    size = len(tables.linear)
    width = size - depth
    free, price, pending = stack.free[depth], stack.price[depth], stack.pending[depth]
    missing = stack.missing[depth]
    reward = stack.reward[depth] if missing > 0 else 0.0
    cost = scratch.rewarded if missing > 0 else stack.cost[depth]
    for column in range(width):
        pending[column] = -np.inf

    best_bound = -np.inf
    # The bound is concave in the reward. These are its tangents on either side of the peak.
    rise, rise_at_zero, fall, fall_at_zero = 0, 0.0, 0, 0.0
    for _ in range(REWARD_TRIALS):
        if missing > 0:
            can_stay = 0
            for item in range(depth, size):
                for column in range(width):
                    stays = free[column] == tables.origin[item]
                    cost[item, column] = stack.cost[depth, item, column] - reward * stays
                    can_stay += stays
            if can_stay < missing:
                return False
        known = stack.spent[depth] + sides.base[depth] + reward * missing
        limit = cutoff - known - sides.floor[depth]
        assigned = assign(cost, price, depth, limit, scratch)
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


@njit(cache=True, nogil=True, _nrt=False)
def _place(tables: Tables, stack: Stack, depth: int, chosen: int, scratch: Scratch) -> None:
    """Fill the next level with item `depth` in column `chosen`. The last column takes the place of that one."""
    size = len(tables.linear)
    last = size - depth - 1
    place = stack.free[depth, chosen]
    stack.places[depth] = place
    stack.spent[depth + 1] = stack.spent[depth] + stack.cost[depth, depth, chosen]
    stack.missing[depth + 1] = stack.missing[depth] - (place == tables.origin[depth])
    stack.reward[depth + 1] = stack.reward[depth]
    free, price, distance = stack.free[depth + 1], stack.price[depth + 1], scratch.reach
    for column in range(last):
        free[column], price[column] = stack.free[depth, column], stack.price[depth, column]
    free[chosen], price[chosen] = stack.free[depth, last], stack.price[depth, last]
    for column in range(last):
        price[column] += stack.shift[depth, place, free[column]]
    parent, child = stack.cost[depth, depth + 1 :], stack.cost[depth + 1, depth + 1 :]
    for row in range(last):
        for column in range(last):
            child[row, column] = parent[row, column]
        child[row, chosen] = parent[row, last]
    for term in range(len(tables.flows)):
        for column in range(last):
            distance[column] = tables.distances[term, place, free[column]]
        flows = tables.flows[term, depth, depth + 1 :]
        for row in range(last):
            flow = flows[row]
            for column in range(last):
                child[row, column] += flow * distance[column]


@njit(cache=True, nogil=True, _nrt=False)
def _remember_shift(stack: Stack, depth: int, chosen: int) -> None:
    """An item moves the prices in much the same way each time that it takes a place, whatever came before it."""
    last = len(stack.places) - depth - 1
    shift, free = stack.shift[depth, stack.places[depth]], stack.free[depth + 1]
    mean = 0.0
    for column in range(last):
        shift[free[column]] = stack.price[depth + 1, column] - stack.price[depth, last if column == chosen else column]
        mean += shift[free[column]] / last
    # Only differences of prices matter. Left to drift together, they would lose precision.
    for column in range(last):
        shift[free[column]] -= mean


@njit(cache=True, nogil=True, _nrt=False)
def explore(
    tables: Tables, sides: Sides, stack: Stack, top: int, depth: int, best: float, budget: int, scratch: Scratch
) -> tuple[int, float, int]:
    """Go on, depth first, with the levels from `top` to `depth`, for at most `budget` nodes.

    Returns the depth to go on from (less than `top` when all is closed), the best cost and the nodes visited.
    """
    size = len(tables.linear)
    nodes = 0
    while depth >= top and nodes < budget:
        cutoff = best - tables.tolerance
        least, chosen = cutoff, -1
        for column in range(size - depth):
            if stack.pending[depth, column] < least:
                least, chosen = stack.pending[depth, column], column
        if chosen < 0:
            depth -= 1
            continue
        stack.pending[depth, chosen] = np.inf
        nodes += 1
        _place(tables, stack, depth, chosen, scratch)
        if depth + 1 == size:
            if stack.spent[size] < cutoff and stack.missing[size] <= 0:
                best = stack.spent[size]
                for item in range(size):
                    stack.best_places[item] = stack.places[item]
            continue
        is_open = open_node(tables, sides, stack, depth + 1, cutoff, scratch)
        _remember_shift(stack, depth, chosen)
        if is_open:
            depth += 1
            for column in range(size - depth):
                stack.pending[depth, column] = max(stack.pending[depth, column], least)
    return depth, best, nodes
