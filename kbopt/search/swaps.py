"""The cost of a solution, the change that one swap makes to it, and local search by swaps.

The local search is a tabu search (after Taillard, 1991). It keeps the change of every swap in a table, and brings
the whole table up to date after a swap in constant time an entry. It sees no triples: see `nearest_in_pairs`.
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
    packs_in,
    padded,
    spread,
    store,
    where_equal,
    where_less,
)
from kbopt.search.problem import LIMIT_TOLERANCE, Arrays, Floats, Ints, Problem

_REPAIR_ONLY = -1


class _Walk(NamedTuple):
    """The working space of a local search. Arrays of swaps hold [item, earlier item]."""

    slots: Ints  # [item]
    offers: Floats  # [item, slot]: what the item would cost there, with all others where they are
    tabu: Floats  # [item, slot]: the last step at which the item may not return there
    change: Floats  # [swap]: of the cost
    resting: Floats  # [swap]: the last step at which both of its moves are tabu
    loading: Floats  # [limit, swap]: the change of the load
    spare: Floats  # [limit]: the capacity less the load
    shift: Floats  # [slot]: how much farther the first item of the last swap now is
    pull: Floats  # [item]: its flow with the first item of the last swap, less that with the second
    drift: Floats  # [item]: the shift at its slot
    numbers: Floats  # [item]: 0, 1, 2 ...


def costs(problem: Problem, population: Ints) -> Floats:
    """The cost of each row."""
    rows = _checked_copy(problem, population)
    totals = np.empty(len(rows))
    _costs(problem.arrays, rows, totals)
    return totals + problem.constant


def bare_cost(problem: Problem, slots: Ints) -> float:
    """The cost of one solution without the constant. Subtracting a large one would round away the tolerance."""
    totals = np.empty(1)
    _costs(problem.arrays, _checked_copy(problem, slots[None]), totals)
    return float(totals[0])


def improve(problem: Problem, population: Ints, patience: int = 0) -> Ints:
    """Each row after `repair`, and after swaps have lowered its cost until none that the limits allow can.

    With `patience`, the search goes on uphill until that many swaps in a row have found nothing cheaper.
    """
    rows = _checked_copy(problem, population)
    _search(problem.arrays, rows, patience, _new_walk(problem.arrays))
    return rows


def repair(problem: Problem, population: Ints) -> Ints:
    """Each row after swaps, cheapest first, have brought it within the limits or as near as they can."""
    rows = _checked_copy(problem, population)
    if len(problem.arrays.loads):
        _search(problem.arrays, rows, _REPAIR_ONLY, _new_walk(problem.arrays))
    return rows


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    problem = Problem(np.zeros((1, 1)), np.zeros((0, 1, 1)), np.zeros((0, 1, 1)))
    costs(problem, improve(problem, np.zeros((1, 1), np.int64)))


def _checked_copy(problem: Problem, population: Ints) -> Ints:
    """The kernels check no index, so nothing but permutations may reach them."""
    rows = np.array(population, np.int64, order="C")
    if rows.ndim != 2 or rows.shape[1] != problem.size or (np.sort(rows) != np.arange(problem.size)).any():
        raise ValueError(f"each solution must be a permutation of {problem.size} slots")
    return rows


def _new_walk(arrays: Arrays) -> _Walk:
    limits, size, _ = arrays.loads.shape
    columns = padded(size)
    offers, tabu, change, resting = aligned(4, size, columns)
    loading, spare = aligned(limits, size, columns), np.zeros(limits)
    shift, pull, drift = aligned(3, columns)
    change[:] = np.inf  # Stays so wherever the table holds no swap.
    numbers = np.arange(columns, dtype=np.float64)
    return _Walk(np.zeros(size, np.int64), offers, tabu, change, resting, loading, spare, shift, pull, drift, numbers)


@kernel
def _costs(arrays: Arrays, rows: Ints, totals: Floats) -> None:
    linear, flows, distances = arrays.linear, arrays.flows, arrays.distances
    for row in range(len(rows)):
        slots = rows[row]
        total = 0.0
        for item in range(len(slots)):
            slot = slots[item]
            share = linear[item, slot]
            for term in range(len(flows)):
                for other in range(item):
                    share += flows[term, item, other] * distances[term, slot, slots[other]]
            for term in range(len(arrays.triple_flows)):
                for other in range(item):
                    flow, distance = (
                        arrays.triple_flows[term, item, other],
                        arrays.triple_distances[term, slot, slots[other]],
                    )
                    for third in range(other):
                        share += flow[third] * distance[unsigned(slots[third])]
            total += share
        totals[row] = total


@inner
def _begin(arrays: Arrays, start: Ints, walk: _Walk) -> None:
    """Fill the offers and the spare capacities for a new solution."""
    size = len(start)
    for limit in range(len(walk.spare)):
        walk.spare[limit] = arrays.capacities[limit]
        for item in range(size):
            walk.spare[limit] -= arrays.loads[limit, item, start[item]]
    for item in range(size):
        walk.slots[item] = start[item]
        for slot in range(size):
            walk.offers[item, slot], walk.tabu[item, slot] = arrays.linear[item, slot], -1.0
    for term in range(len(arrays.flows)):
        for other in range(size):
            for slot in range(size):
                walk.shift[slot] = arrays.distances[term, unsigned(start[other]), slot]
            _add_to_offers(arrays.flows[term, other], walk)


@inner
def _add_to_offers(flow: Floats, walk: _Walk) -> None:
    for pack in range(len(walk.shift) // PACK):
        shift = load(walk.shift, pack * PACK)
        for item in range(len(walk.slots)):
            offers = load(walk.offers, item, pack * PACK) + spread(flow[item]) * shift
            store(offers, walk.offers, item, pack * PACK)


@inner
def _rate_swaps(arrays: Arrays, item: int, others: int, walk: _Walk) -> None:
    """Work out the swaps of an item with the first `others` items from the offers."""
    offers, loads = walk.offers, arrays.loads
    one = unsigned(item)
    a = unsigned(walk.slots[one])
    for other in range(others):
        two, b = unsigned(other), unsigned(walk.slots[other])
        if other == item:
            continue
        change = offers[one, b] - offers[one, a] + offers[two, a] - offers[two, b]
        # The offers remove the pair's own cost twice and never add it.
        for term in range(len(arrays.flows)):
            change += arrays.flows[term, one, two] * (arrays.distances[term, a, b] + arrays.distances[term, b, a])
        swap = max(one, two), min(one, two)
        walk.change[swap], walk.resting[swap] = change, min(walk.tabu[one, b], walk.tabu[two, a])
        for limit in range(len(loads)):
            added = loads[limit, one, b] - loads[limit, one, a] + loads[limit, two, a] - loads[limit, two, b]
            walk.loading[limit, swap[0], swap[1]] = added


@inner
def _excess(walk: _Walk) -> float:
    """By how much the loads exceed their capacities, in all."""
    excess = 0.0
    for limit in range(len(walk.spare)):
        excess += max(0.0, -walk.spare[limit])
    return excess


@inner
def _best_swap(step: int, record: float, most_excess: float, walk: _Walk) -> tuple[float, int, int]:
    """The cheapest swap that leaves at most `most_excess`, and is not tabu or has a change below `record`."""
    size = len(walk.slots)
    least = swaps = never = spread(np.inf)
    for item in range(1, size):
        row_least = seconds = never
        for pack in range(packs_in(item)):
            at = pack * PACK
            excess = spread(0.0)
            for limit in range(len(walk.spare)):
                excess = excess + greater(load(walk.loading, limit, item, at) - spread(walk.spare[limit]), spread(0.0))
            change = where_less(spread(most_excess), excess, never, load(walk.change, item, at))
            if_tabu = where_less(change, spread(record), change, never)
            change = where_less(load(walk.resting, item, at), spread(float(step)), change, if_tabu)
            seconds = where_less(change, row_least, load(walk.numbers, at), seconds)
            row_least = lesser(change, row_least)
        swaps = where_less(row_least, least, seconds + spread(float(item * size)), swaps)
        least = lesser(row_least, least)
    value = least_of(least)
    if value == np.inf:
        return value, 0, 0
    swap = int(least_of(where_equal(least, spread(value), swaps, never)))
    return value, swap // size, swap % size


@inner
def _swap(arrays: Arrays, first: int, second: int, walk: _Walk) -> None:
    """Make the swap. The ratings of swaps that involve one of its two items are left out of date."""
    slots, pull, drift = walk.slots, walk.pull, walk.drift
    size = len(slots)
    a, b = slots[first], slots[second]
    slots[first], slots[second] = b, a
    for limit in range(len(walk.spare)):
        walk.spare[limit] -= walk.loading[limit, first, second]
    for term in range(len(arrays.flows)):
        for index in range(size):
            walk.shift[index] = arrays.distances[term, b, index] - arrays.distances[term, a, index]
            pull[index] = arrays.flows[term, first, index] - arrays.flows[term, second, index]
        for item in range(size):
            drift[item] = walk.shift[unsigned(slots[item])]
        _add_to_offers(pull, walk)
        for item in range(size):
            for pack in range(packs_in(item)):
                at = pack * PACK
                added = (spread(pull[item]) - load(pull, at)) * (load(drift, at) - spread(drift[item]))
                store(load(walk.change, item, at) + added, walk.change, item, at)


@kernel
def _search(arrays: Arrays, rows: Ints, patience: int, walk: _Walk) -> None:
    slots, size = walk.slots, len(walk.slots)
    for row in range(len(rows)):
        _begin(arrays, rows[row], walk)
        # Costs are counted from the best solution so far.
        above, step, improved_at, first, second = 0.0, variable(0), 0, -1, -1
        while patience != _REPAIR_ONLY or _excess(walk) > 0:
            excess = _excess(walk)
            for item in range(size):
                if step == 0 or item in (first, second):
                    _rate_swaps(arrays, item, size if step else item, walk)
            record = -above - arrays.tolerance
            change, first, second = _best_swap(step, record, max(0.0, excess - LIMIT_TOLERANCE), walk)
            is_best = excess > 0 or change < record
            if change == np.inf or not (is_best or step - improved_at < patience):
                break
            if excess == 0:
                # A tenure that varies from step to step breaks cycles.
                until = step + 1 + ((step + slots[first]) * 2654435761 >> 16) % size
                walk.tabu[first, slots[first]] = walk.tabu[second, slots[second]] = until
            _swap(arrays, first, second, walk)
            above += change
            step += 1
            if is_best:
                above, improved_at = 0.0, step
                for item in range(size):
                    rows[row, item] = slots[item]
