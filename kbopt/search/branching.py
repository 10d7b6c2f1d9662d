"""The kernels of the branch and bound.

Items are placed from the highest number down, so those that are left at a node are the `count` lowest. They are the
columns of the node's table of costs, padded to whole packs, and the free slots are its rows. A node's bound adds

1. the cost among the placed items;
2. an assignment problem over that table, which holds the cost of each item alone and against the placed ones, and
   perhaps its Gilmore-Lawler sum against the unplaced ones;
3. the least that the unplaced items cost together besides, however they split among the zones. Whatever the
   assignment's prices leave over (its reduced costs) is charged to this split as well.

docs/proof.md shows why the bound is valid.
"""

import math
from typing import NamedTuple

import numpy as np

from kbopt.compiling import variable
from kbopt.search.assignment import Assignment, assign, new_assignment
from kbopt.search.fares import MOST, ZONES
from kbopt.search.gilmore_lawler import Sorted, Sums, add_sums, new_sums, remove_sums
from kbopt.search.inlining import inner, kernel, outer, unsigned
from kbopt.search.packs import PACK, aligned, load, packs_in, padded, spread, store
from kbopt.search.problem import Floats, Ints
from kbopt.search.splitting import Split, Zones, new_split, set_fares, split
from kbopt.search.tolls import Climb, Limits, blend, fine_overloads, new_climb, set_tolls, take_tangent

# A zone stays open if its split takes more steps than this.
SPLIT_STEPS = 500
# A split seats at most this many items after the first.
SPLIT_DEPTH = 9
# How far a remembered shift of the prices moves toward the latest one.
SHIFT_RATE = 0.3
# How many tolls a node tries, and how many the root does, which starts from none.
TOLL_TRIALS = 4
ROOT_TOLL_TRIALS = 200
# The first step of the tolls aims this far past the cutoff. Each gain then makes the steps so much longer.
OVERSHOOT = 1.5
GROWTH = 2.0


class Terms(NamedTuple):
    """What placing an item adds to the others' costs: for each term, a row of flows times a row of distances."""

    flows: Floats  # [row, item]. The rows are [pair term, item], then [triple term, item, earlier item], then zeros.
    distances: Floats  # [row, slot]. The rows are likewise, for the slots of those items.
    matters: Ints  # [row]: whether its distances are not all zero
    pairs: int
    triples: int


class Bound(NamedTuple):
    """One way to bound what the unplaced items cost together. It shares their costs between its two parts."""

    sorted_term: Sorted
    zones: Zones


class Stack(NamedTuple):
    """A path from the root, one level for each count of unplaced items. A level's rows stand for its free slots."""

    free: Ints  # [count, row]: the slot
    cost: Floats  # [count, row, item]: the item's cost there, alone and against the placed items, with the tolls
    price: Floats  # [count, item]: the dual of the assignment problem
    pending: Floats  # [count, row]: a bound for the child that puts the next item there; infinite once closed
    spent: Floats  # [count]: the cost among the placed items
    spare: Floats  # [count, limit]: the capacity that they leave
    tolls: Floats  # [count, limit]
    slots: Ints  # [item]: where the placed items are
    best_slots: Ints  # [item]: the last solution that beat the cutoff
    shift: Floats  # [item, slot, item]: how the prices moved when the first item was last put there


class Scratch(NamedTuple):
    """Working space that holds nothing from one node to the next."""

    assignment: Assignment
    split: Split
    climb: Climb
    sums: Sums
    rows: Ints  # [term, flows or distances]: the rows of `Terms` that a placing adds


def new_stack(size: int, limits: int) -> Stack:
    levels, columns = size + 1, padded(size)
    return Stack(
        free=np.zeros((levels, size), np.int64),
        cost=aligned(levels, size, columns),
        price=aligned(levels, columns),
        pending=np.full((levels, size), np.inf),
        spent=np.zeros(levels),
        spare=np.zeros((levels, limits)),
        tolls=np.zeros((levels, limits)),
        slots=np.zeros(size, np.int64),
        best_slots=np.zeros(size, np.int64),
        shift=aligned(size, size, columns),
    )


def new_scratch(size: int, limits: int, terms: Terms) -> Scratch:
    rows = np.zeros((terms.pairs + terms.triples * size + 2, 2), np.int64)
    return Scratch(new_assignment(size), new_split(size), new_climb(size, limits), new_sums(size), rows)


@outer
def _bound_by_assignment(stack: Stack, count: int, known: float, cutoff: float, work: Assignment) -> float:
    """`known` plus the assignment problem, or `cutoff` if that is less. Each child adds its reduced cost."""
    cost, price, pending, item = stack.cost[count], stack.price[count], stack.pending[count], unsigned(count - 1)
    for limit in range(stack.tolls.shape[1]):
        known -= stack.tolls[count, limit] * stack.spare[count, limit]
    assigned = assign(cost, price, count, cutoff - known, work)
    if assigned >= cutoff - known:
        return cutoff
    for row in range(count):
        pending[row] = max(pending[row], known + assigned + cost[row, item] - price[item] - work.row_price[row])
    return known + assigned


@outer
def _bound_by_tolls(limits: Limits, stack: Stack, count: int, known: float, cutoff: float, scratch: Scratch) -> float:
    """The best `_bound_by_assignment` among a few tolls. Leaves the level with those tolls and their prices."""
    cost, free, spare, tolls = stack.cost[count], stack.free[count], stack.spare[count], stack.tolls[count]
    work, climb = scratch.assignment, scratch.climb
    if not fine_overloads(limits, cost, free, count, spare, work.numbers, climb):
        return cutoff
    trials = ROOT_TOLL_TRIALS if count == len(free) else TOLL_TRIALS
    best, stride, height = -np.inf, 0.0, 0.0
    while True:
        bound = _bound_by_assignment(stack, count, known, cutoff, work)
        trials -= 1
        if bound >= cutoff or trials < 0:
            return bound
        steepness = take_tangent(limits, free, count, work.owner, spare, tolls, climb)
        if steepness == 0 or (trials == 0 and bound > best):
            return bound
        if best == -np.inf:
            stride = OVERSHOOT * (cutoff - bound) / steepness
            for limit in range(len(tolls)):
                climb.best[limit], climb.slope[limit] = tolls[limit], climb.excess[limit]
        else:
            stride *= GROWTH if bound > best else 1.0
            height = blend(tolls, bound - best, height, stride, climb)
        best = max(bound, best)
        set_tolls(limits, cost, free, count, tolls, stride if trials else 0.0, climb)


@outer
def _bound_by_split(zones: Zones, stack: Stack, count: int, room: float, cutoff: float, scratch: Scratch) -> int:
    """Close the children in each zone where the next item leaves no split that costs less than `room`.

    Returns the steps taken.
    """
    free, pending, work, item = stack.free[count], stack.pending[count], scratch.split, count - 1
    set_fares(zones, stack.cost[count], stack.price[count], free, count, scratch.assignment, work)
    open_zones = 0
    for row in range(count):
        open_zones |= (pending[row] < cutoff) << zones.zone[unsigned(free[row])]
    last, limit, steps = max(0, item - SPLIT_DEPTH), math.ceil(room / zones.unit), 0
    for zone in range(ZONES):
        if open_zones >> zone & 1:
            least, left = split(zones, item, zone, last, limit, limit, variable(SPLIT_STEPS), work)
            steps += SPLIT_STEPS - left
            if left > 0 and least >= limit:
                open_zones ^= 1 << zone
    for row in range(count):
        pending[row] = pending[row] if open_zones >> zones.zone[unsigned(free[row])] & 1 else np.inf
    return steps


@outer
def _open_node(
    bound: Bound, limits: Limits, stack: Stack, count: int, inherited: float, cutoff: float, scratch: Scratch
) -> tuple[bool, int]:
    """Bound the node's children. Returns whether any of them may cost less than `cutoff`, and the split's steps."""
    sorted_term, zones = bound
    for row in range(count):
        stack.pending[count, row] = inherited
    if len(sorted_term.flows):
        add_sums(sorted_term, stack.cost[count], stack.free[count], count, scratch.sums)
    floor = zones.floor[count] * zones.unit
    least = _bound_by_tolls(limits, stack, count, stack.spent[count] + zones.base[count] + floor, cutoff, scratch)
    if least >= cutoff:
        return False, 0
    room, steps, is_open = cutoff - least + floor, 0, False
    if room < MOST * zones.unit:
        steps = _bound_by_split(zones, stack, count, room, cutoff, scratch)
    for row in range(count):
        is_open |= stack.pending[count, row] < cutoff
    if is_open and len(sorted_term.flows):
        remove_sums(stack.cost[count], count, scratch.sums)
    return is_open, steps


@inner
def _list_terms(terms: Terms, slots: Ints, item: int, rows: Ints) -> int:
    """Fill `rows` for an item that has just been placed, up to an even number. Returns half that number."""
    size, slot, listed = len(slots), slots[item], 0
    for term in range(terms.pairs):
        rows[listed, 0], rows[listed, 1] = term * size + item, term * size + slot
        listed += 1
    for term in range(terms.triples):
        first = (terms.pairs + term * size) * size
        for earlier in range(item + 1, size):
            rows[listed, 0], rows[listed, 1] = first + item * size + earlier, first + slot * size + slots[earlier]
            listed += terms.matters[rows[listed, 1]]
    for filler in range(listed, listed + 2):
        rows[filler, 0] = rows[filler, 1] = len(terms.flows) - 1
    return max(1, (listed + 1) // 2)


@inner
def _put(terms: Terms, limits: Limits, stack: Stack, count: int, chosen: int, rows: Ints) -> None:
    """Fill the next level with the next item in row `chosen`."""
    item = count - 1
    slot = stack.slots[item] = stack.free[count, chosen]
    stack.spent[item] = stack.spent[count] + stack.cost[count, chosen, item]
    for limit in range(len(limits.loads)):
        stack.spent[item] -= stack.tolls[count, limit] * limits.loads[limit, slot, item]
        stack.spare[item, limit] = stack.spare[count, limit] - limits.loads[limit, slot, item]
        stack.tolls[item, limit] = stack.tolls[count, limit]
    free, cost, source = stack.free[item], stack.cost[item], stack.cost[count]
    for row in range(item):
        free[row] = stack.free[count, unsigned(row + (row >= chosen))]
    for pack in range(packs_in(item)):
        at = pack * PACK
        store(load(stack.price, count, at) + load(stack.shift, item, slot, at), stack.price, item, at)

    # Two terms are added in one pass. The first pass also leaves out the chosen row.
    for pair in range(_list_terms(terms, stack.slots, item, rows)):
        one, other = terms.distances[rows[2 * pair, 1]], terms.distances[rows[2 * pair + 1, 1]]
        for pack in range(packs_in(item)):
            at = pack * PACK
            one_flow, other_flow = (
                load(terms.flows, rows[2 * pair, 0], at),
                load(terms.flows, rows[2 * pair + 1, 0], at),
            )
            for row in range(item):
                added = one_flow * spread(one[unsigned(free[row])]) + other_flow * spread(other[unsigned(free[row])])
                store(load(source, row + (row >= chosen), at) + added, cost, row, at)
        source, chosen = cost, item


@inner
def _remember_shift(stack: Stack, item: int) -> None:
    """An item moves the prices in much the same way each time that it takes a slot, whatever came before it."""
    shift, before, after = stack.shift[item, stack.slots[item]], stack.price[item + 1], stack.price[item]
    # Only differences of prices matter. Left to drift together, they would lose precision.
    drift = after[0] - before[0]
    for lower in range(item):
        shift[lower] += SHIFT_RATE * (after[lower] - before[lower] - drift - shift[lower])


@kernel
def explore(
    terms: Terms,
    bound: Bound,
    limits: Limits,
    stack: Stack,
    top: int,
    count: int,
    best: float,
    tolerance: float,
    budget: int,
    node_work: int,
    scratch: Scratch,
) -> tuple[int, float, int, int]:
    """Go on, depth first, with the levels from `top` down to `count`, until the work reaches `budget`.

    A step of the split is one of work. The level above the root has the root for its only child. Returns the count to
    go on from (more than `top` when all is closed), the best cost, the nodes visited and the work done.
    """
    size = len(stack.slots)
    nodes = work = 0
    while count <= top and work < budget:
        cutoff = best - tolerance
        least, chosen = -np.inf, variable(-1)
        if count <= size:
            least = cutoff
            for row in range(count):
                if stack.pending[count, row] < least:
                    least, chosen = stack.pending[count, row], row
            if chosen < 0:
                count += 1
                continue
            stack.pending[count, chosen] = np.inf
            _put(terms, limits, stack, count, chosen, scratch.rows)
        nodes += 1
        work += node_work
        if count == 1:
            # The last item's limits were checked with its node.
            if stack.spent[0] < cutoff:
                best = stack.spent[0]
                for item in range(size):
                    stack.best_slots[item] = stack.slots[item]
            continue
        is_open, steps = _open_node(bound, limits, stack, count - 1, least, cutoff, scratch)
        work += steps
        if count <= size:
            _remember_shift(stack, count - 1)
        if is_open:
            count -= 1
    return count, best, nodes, work
