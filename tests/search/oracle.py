"""Seeded problems, and their costs worked out the slow, plain way."""

from dataclasses import replace
from functools import cache
from itertools import combinations, permutations, product

import numpy as np

from kbopt.search.problem import Problem


def random_problem(seed, size=None):
    """With ties, zero flows, asymmetric and negative terms, row and column constants, and a limit on moves."""
    rng = np.random.default_rng(seed)
    size = int(rng.choice([0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 8])) if size is None else size
    terms = rng.choice([0, 1, 1, 2, 2, 3])
    tied, low = rng.random() < 0.5, -2 if rng.random() < 0.3 else 0

    def table(*shape):
        return rng.integers(low, 3, shape) * 0.1 if tied else rng.uniform(low, 3, shape)

    linear, flows, distances = table(size, size), table(terms, size, size), table(terms, size, size)
    flows *= rng.random(flows.shape) < rng.choice([0.2, 0.7, 1.0])
    if rng.random() < 0.3:
        flows += flows.transpose(0, 2, 1)
    if rng.random() < 0.5:
        distances += distances.transpose(0, 2, 1)
    if rng.random() < 0.2:
        flows[1:] = flows[:1]
    hands = rng.integers(*[(0, 2), (0, 2), (0, 2), (-1, 2), (0, 3)][rng.integers(5)], size)
    if rng.random() < 0.7:
        distances = (rng.choice([0, 0.3, 1]) * distances + 1) * ((hands[:, None] == hands) & (hands >= 0))
    origin = max_moves = None
    if rng.random() < 0.4:
        origin = np.where(rng.random(size) < 0.15, -1, rng.permutation(size))
        max_moves = int(rng.integers((origin < 0).sum(), size + 1))
    if rng.random() < 0.3:
        distances += 3 * (table(terms, size, 1) + table(terms, 1, size))
    problem = Problem(linear, flows, distances, rng.normal())
    return problem if origin is None else within_moves(problem, origin, max_moves)


def within_moves(problem, origin, max_moves):
    return replace(problem, origin=origin).limited(origin[:, None] != np.arange(problem.size), max_moves)


def unlimited(problem):
    return replace(problem, origin=None, loads=np.zeros(0), capacities=np.zeros(0))


def with_triples(problem, seed):
    """With up to two terms of three items, of either sign, which may be symmetric or owe much to two of the slots."""
    rng, shape, triples = np.random.default_rng([seed, 3]), (problem.size,) * 3, []
    for _ in range(rng.integers(3)):
        flow = rng.uniform(rng.choice([0, 0, -0.3]), 0.5, shape) * (rng.random(shape) < 0.5)
        distance = rng.choice([1, -1]) * (rng.random(shape) < 0.3) + rng.choice([0, 1]) * rng.normal(size=shape[1:])
        triples.append((flow, distance + distance.T if rng.random() < 0.3 else distance))
    return replace(problem, triples=triples)


def with_rolls(problem, seed):
    """With a reward for each three items of which two in a row go inward on one hand, and the third is on the other."""
    rng, size = np.random.default_rng([seed, 4]), problem.size
    hand, finger = np.arange(size) % 2, rng.permutation(size)
    same = hand[:, None] == hand
    inward = same & (finger[:, None] < finger)
    roll = (inward[:, :, None] & ~same) | (~same[:, :, None] & inward)
    return replace(problem, triples=[*problem.triples, (rng.random((size,) * 3), -0.3 * roll)])


def with_limits(problem, seed):
    """Perhaps with bars, and with up to three limits, which may be met exactly or not at all."""
    rng, size = np.random.default_rng([seed, 1]), problem.size
    if rng.random() < 0.3:
        problem = problem.limited(rng.random((size, size)) < 0.25, 0)
    for _ in range(rng.integers(4)):
        shares = np.outer(rng.integers(0, 9, size) / 7, rng.random(size) < 0.4)
        load = [shares, rng.normal(size=(size, size)), rng.integers(2, size=(size, size))][rng.integers(3)]
        sums = load[np.arange(size), random_population(problem, rng.choice([1, 5, 50]), seed + 1)].sum(axis=1)
        problem = problem.limited(load, sums.min() - rng.choice([0, 0, 0.05]))
    return problem


def random_population(problem, rows, seed):
    return np.random.default_rng(seed).random((rows, problem.size)).argsort(axis=1)


def plain_costs(problem, population):
    totals = np.full(len(population), problem.constant)
    for i in range(problem.size):
        totals += problem.linear[i, population[:, i]]
        for j in range(problem.size):
            for flow, distance in zip(problem.flows, problem.distances, strict=True):
                totals += flow[i, j] * distance[population[:, i], population[:, j]]
            for flow, distance in problem.triples:
                totals += distance[population[:, [i]], population[:, [j]], population] @ flow[i, j]
    return totals


def allowed(problem, population):
    within = np.ones(len(population), bool)
    for load, capacity in zip(problem.loads, problem.capacities, strict=True):
        within &= load[np.arange(problem.size), population].sum(axis=1) <= capacity + 1e-12
    return within


@cache
def _all_permutations(size):
    return np.array(list(permutations(range(size))), np.int64, order="F")


def brute_force(problem):
    """Every allowed solution and its cost, the cheapest first."""
    solutions = _all_permutations(problem.size)
    return _ranked(problem, solutions[allowed(problem, solutions)])


def _ranked(problem, solutions):
    totals = plain_costs(problem, solutions)
    order = totals.argsort()
    return solutions[order], totals[order]


def wide_problem(seed):
    """A problem of more items than one pack holds, with the few solutions that can be best, the cheapest first.

    Either few items may move, or a fine pins each item to a room of one to four slots.
    """
    rng = np.random.default_rng(seed)
    size = int(rng.integers(9, 19))
    problem, origin = with_triples(random_problem(seed, size), seed), rng.permutation(size)
    if rng.random() < 0.5:
        problem = within_moves(unlimited(problem), origin, 3)
        orders = [
            _reordered(size, [room], [order]) for room in combinations(range(size), 3) for order in permutations(room)
        ]
    else:
        rooms = [room for room in np.split(rng.permutation(size), rng.integers(1, 5, 4).cumsum()) if 0 < len(room) <= 4]
        rooms = [room.tolist() for room in rooms[:3]]
        fine = np.full((size, size), 1e4)
        fine[np.arange(size), origin] = 0
        for room in rooms:
            fine[np.ix_(room, origin[room])] = 0
        problem = replace(unlimited(problem), linear=problem.linear + fine)
        orders = [_reordered(size, rooms, order) for order in product(*map(permutations, rooms))]
    return problem, *_ranked(problem, origin[orders])


def _reordered(size, rooms, orders):
    items = list(range(size))
    for room, order in zip(rooms, orders, strict=True):
        for item, other in zip(room, order, strict=True):
            items[item] = other
    return items
