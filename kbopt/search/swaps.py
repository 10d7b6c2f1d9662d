"""The cost of a solution, the change that one swap makes to it, and local search by swaps."""

import numpy as np
from numba import njit

from kbopt.search.problem import Floats, Ints, Problem, Tables


def costs(problem: Problem, population: Ints) -> Floats:
    """The cost of each row."""
    rows = _checked_copy(problem, population)
    totals = np.empty(len(rows))
    _costs(problem.tables, rows, totals)
    return totals + problem.constant


def swap_change(problem: Problem, places: Ints, first: int, second: int) -> float:
    """How much the cost rises when two items trade places. Takes time linear in the number of items."""
    if not (0 <= first < problem.size and 0 <= second < problem.size):
        raise ValueError(f"items are numbered from 0 to {problem.size - 1}")
    (row,) = _checked_copy(problem, places[None])
    linear, flows, distances, *_ = problem.tables
    a, b = row[first], row[second]
    flow_change = flows[:, first] - flows[:, second]
    flow_change[:, [first, second]] = 0.0  # The cost between the two is counted on its own.
    against_others = np.vdot(flow_change, distances[:, b, row] - distances[:, a, row])
    between = flows[:, first, second] @ (distances[:, b, a] - distances[:, a, b])
    alone = linear[first, b] - linear[first, a] + linear[second, a] - linear[second, b]
    return float(alone + between + against_others)


def improve(problem: Problem, population: Ints) -> Ints:
    """Each row after swaps have lowered its cost until none can. Rows within `max_moves` stay within it."""
    rows = _checked_copy(problem, population)
    _improve(problem.tables, rows, np.empty((problem.size, problem.size)), np.empty(problem.size))
    return rows


def repair(problem: Problem, population: Ints) -> Ints:
    """Each row after items have been sent to their origins, cheapest first, until it is within `max_moves`."""
    rows = _checked_copy(problem, population)
    if problem.tables.stays:
        _repair(problem.tables, rows, np.empty((problem.size, problem.size)), np.empty(problem.size))
    return rows


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    problem = Problem(np.zeros((1, 1)), np.zeros((0, 1, 1)), np.zeros((0, 1, 1)), 0.0, None, np.arange(1), 0)
    costs(problem, improve(problem, repair(problem, np.zeros((1, 1), np.int64))))


def _checked_copy(problem: Problem, population: Ints) -> Ints:
    """The kernels check no index, so nothing but permutations may reach them."""
    rows = np.array(population, np.int64, order="C")
    if rows.ndim != 2 or rows.shape[1] != problem.size or (np.sort(rows) != np.arange(problem.size)).any():
        raise ValueError(f"each solution must be a permutation of {problem.size} places")
    return rows


# The kernels allocate nothing, so they can do without reference counts (_nrt), which are slow to compile and to run.
@njit(cache=True, nogil=True, _nrt=False)
def _costs(tables: Tables, rows: Ints, totals: Floats) -> None:
    linear, flows, distances = tables.linear, tables.flows, tables.distances
    for row in range(len(rows)):
        places = rows[row]
        total = 0.0
        for item in range(len(places)):
            place = places[item]
            share = linear[item, place]
            for term in range(len(flows)):
                for other in range(item):
                    share += flows[term, item, other] * distances[term, place, places[other]]
            total += share
        totals[row] = total


@njit(cache=True, nogil=True, _nrt=False)
def _fill_offers(tables: Tables, places: Ints, offers: Floats) -> None:
    """Set offers[item, place] to what the item would cost there, with all others where they are."""
    size = len(places)
    for item in range(size):
        for place in range(size):
            offers[item, place] = tables.linear[item, place]
        for term in range(len(tables.flows)):
            for other in range(size):
                flow, distance = tables.flows[term, other, item], tables.distances[term, places[other]]
                for place in range(size):
                    offers[item, place] += flow * distance[place]


@njit(cache=True, nogil=True, _nrt=False, forceinline=True)
def _change(tables: Tables, places: Ints, offers: Floats, first: int, second: int) -> float:
    """The change in cost of a swap, in time that does not depend on the number of items."""
    a, b = places[first], places[second]
    change: float = offers[first, b] - offers[first, a] + offers[second, a] - offers[second, b]
    # The offers remove the pair's own cost twice and never add it.
    for term in range(len(tables.flows)):
        change += tables.flows[term, first, second] * (tables.distances[term, a, b] + tables.distances[term, b, a])
    return change


@njit(cache=True, nogil=True, _nrt=False)
def _swap(tables: Tables, places: Ints, offers: Floats, shift: Floats, first: int, second: int) -> None:
    size = len(places)
    a, b = places[first], places[second]
    places[first], places[second] = b, a
    for term in range(len(tables.flows)):
        for place in range(size):
            shift[place] = tables.distances[term, b, place] - tables.distances[term, a, place]
        for item in range(size):
            flow = tables.flows[term, first, item] - tables.flows[term, second, item]
            for place in range(size):
                offers[item, place] += flow * shift[place]


@njit(cache=True, nogil=True, _nrt=False)
def _count_stays(origin: Ints, places: Ints) -> int:
    stays = 0
    for item in range(len(places)):
        stays += places[item] == origin[item]
    return stays


@njit(cache=True, nogil=True, _nrt=False)
def _improve(tables: Tables, rows: Ints, offers: Floats, shift: Floats) -> None:
    origin = tables.origin
    for row in range(len(rows)):
        places = rows[row]
        _fill_offers(tables, places, offers)
        stays = _count_stays(origin, places)
        improved = True
        while improved:
            improved = False
            for first in range(len(places)):
                best_change, partner, stays_after = -tables.tolerance, -1, stays
                for second in range(len(places)):
                    change = _change(tables, places, offers, first, second)
                    if change < best_change and second != first:
                        a, b = places[first], places[second]
                        gained = (b == origin[first]) + (a == origin[second])
                        gained -= (a == origin[first]) + (b == origin[second])
                        if gained >= 0 or stays + gained >= tables.stays:
                            best_change, partner, stays_after = change, second, stays + gained
                if partner >= 0:
                    _swap(tables, places, offers, shift, first, partner)
                    stays, improved = stays_after, True


@njit(cache=True, nogil=True, _nrt=False)
def _repair(tables: Tables, rows: Ints, offers: Floats, shift: Floats) -> None:
    origin = tables.origin
    for row in range(len(rows)):
        places = rows[row]
        _fill_offers(tables, places, offers)
        while _count_stays(origin, places) < tables.stays:
            best_change, returning, displaced = np.inf, -1, -1
            for first in range(len(places)):
                for second in range(len(places)):
                    if second != first and places[second] == origin[first]:
                        change = _change(tables, places, offers, first, second)
                        if returning < 0 or change < best_change:
                            best_change, returning, displaced = change, first, second
            _swap(tables, places, offers, shift, returning, displaced)
