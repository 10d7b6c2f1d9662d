"""A way from the items' origins in stages, each item moving once, whose stages have the least sum of costs.

The last solution and the way to it are annealed together. Nothing is proved: `solver` can bound each stage.
"""

# ruff: noqa: NPY002  (in a kernel, np.random is numba's own generator, of which each thread has one)

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kbopt.search.inlining import inner, kernel, unsigned
from kbopt.search.problem import Arrays, Bools, Floats, Ints, Problem
from kbopt.search.reduction import nearest_in_pairs
from kbopt.search.swaps import costs

WALKERS, ROUNDS, STEPS_PER_MOVE = 32, 20, 600
# Temperatures, as shares of what one swap typically changes.
HOT, WARM = 0.7, 0.08
# Likewise, what a move must gain, so that none is made for nothing.
TOLL = 1e-7


class _Rules(NamedTuple):
    origin: Ints  # [item]: a permutation, in which an item without an origin has a slot that is left over
    holder: Ints  # [slot]: the item whose origin it is
    homeless: Bools  # [item]: it moves in the first stage, wherever it goes
    blank: Bools  # [item]
    rooms: Ints  # [stage]
    max_moves: int


class _Way(NamedTuple):
    slots: Ints  # [item]: where it ends
    stages: Ints  # [item]: when it goes there


def best_stages(
    problem: Problem,
    first: Ints,
    rooms: Sequence[int],
    max_moves: int,
    blank: Bools,
    seed: int = 0,
    should_stop: Callable[[], bool] = lambda: False,
) -> Ints:
    """A solution for each stage, within the problem's limits. `first` is any that the first stage may be.

    Stage `s` takes at most `rooms[s]` items from their origins, and all stages at most `max_moves`. An item without an
    origin finds its slot in the first stage, and is not counted. A `blank` one stands for an empty slot: it must cost
    nothing anywhere, and moves freely.
    """
    origin, generator = problem.at_origin, np.random.default_rng(seed)
    homeless = (origin != problem.origin) & ~blank
    rules = _Rules(origin, np.argsort(origin), homeless, blank, np.array(rooms, np.int64), max_moves)
    start = _Way(np.array(first, np.int64), np.zeros(problem.size, np.int64))
    if problem.size < 2:
        return _solutions(rules, start)
    heat, steps = _typical_change(problem, start.slots), STEPS_PER_MOVE * min(max(max_moves, 2), problem.size)
    away = (rules.origin[:, None] != np.arange(problem.size)) & ~blank[:, None]
    exact = replace(problem, linear=problem.linear + TOLL * heat * away)

    def total(way: _Way) -> float:
        return float(costs(exact, _solutions(rules, way)).sum())

    def walk(arrays: Arrays, ways: Sequence[_Way], steps: int, temperature: float) -> list[tuple[_Way, _Way]]:
        seeds = generator.integers(2**32, size=len(ways)).tolist()
        return list(pool.map(lambda way, seed: _walk(arrays, rules, way, steps, temperature * heat, seed), ways, seeds))

    # Triples would take as many times longer as there are items, so they only finish what pairs have begun.
    guide, walkers, found = nearest_in_pairs(exact).arrays, (start,) * WALKERS, [start]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for temperature in np.geomspace(HOT, WARM, ROUNDS):
            if should_stop():
                break
            walkers, cheapest = zip(*walk(guide, walkers, steps, temperature), strict=True)
            found.append(min(cheapest, key=total))
        found += [best for _, best in walk(exact.arrays, found, steps, 0.0)]
    return _solutions(rules, min(found, key=total))


def warm_up() -> None:
    """Compile the kernel, or load it from the cache."""
    problem = Problem(np.eye(2), np.zeros((0, 2, 2)), np.zeros((0, 2, 2)), origin=np.arange(2))
    best_stages(problem, np.arange(2), [2], 2, np.zeros(2, bool), should_stop=lambda: True)


def _typical_change(problem: Problem, slots: Ints) -> float:
    ones, others = np.triu_indices(problem.size, 1)
    swapped, rows = np.tile(slots, (len(ones), 1)), np.arange(len(ones))
    swapped[rows, ones], swapped[rows, others] = slots[others], slots[ones]
    return float(np.abs(costs(problem, swapped) - costs(problem, slots[None])).mean()) or 1.0


def _solutions(rules: _Rules, way: _Way) -> Ints:
    rows = np.array([np.where(way.stages <= stage, way.slots, rules.origin) for stage in range(len(rules.rooms))])
    for row in rows:
        row[rules.blank] = np.setdiff1d(rules.origin, row[~rules.blank])
    return rows


def _walk(arrays: Arrays, rules: _Rules, start: _Way, steps: int, temperature: float, seed: int) -> tuple[_Way, _Way]:
    """Where a walk at one temperature ends, and the cheapest way that it met."""
    best, now, tried = (_Way(*np.array(start)) for _ in range(3))
    slots, counts = np.empty_like(start.slots), np.empty_like(rules.rooms)
    _metropolis(arrays, rules, best, now, tried, slots, counts, steps, temperature, seed)
    return now, best


@kernel
def _metropolis(
    arrays: Arrays,
    rules: _Rules,
    best: _Way,
    now: _Way,
    tried: _Way,
    slots: Ints,
    counts: Ints,
    steps: int,
    temperature: float,
    seed: int,
) -> None:
    """The three ways begin alike. `slots` and `counts` are working space."""
    np.random.seed(seed)
    excess = 0.0  # Of `now` over `best`.
    for _ in range(steps):
        _vary(rules, tried)
        if _has_room(rules, tried, counts) and _finds_slots_free(rules, tried):
            change = _change(arrays, rules, now, tried, slots)
            if change <= -temperature * np.log(1 - np.random.random()) and _is_within_limits(arrays, rules, tried):
                _copy(tried, now)
                excess += change
                if excess < -arrays.tolerance:
                    _copy(now, best)
                    excess = 0.0
        _copy(now, tried)


@inner
def _copy(source: _Way, copy: _Way) -> None:
    for item in range(len(source.slots)):
        copy.slots[item], copy.stages[item] = source.slots[item], source.stages[item]


@inner
def _below(limit: int) -> int:
    return int(np.random.random() * limit)


@inner
def _moves(rules: _Rules, way: _Way, item: int) -> bool:
    return bool((way.slots[item] != rules.origin[item]) & ~rules.homeless[item] & ~rules.blank[item])


@inner
def _slot_at(rules: _Rules, way: _Way, item: int, stage: int) -> int:
    return int(way.slots[item] if way.stages[item] <= stage else rules.origin[item])


@inner
def _stage_for(rules: _Rules, way: _Way, item: int) -> int:
    """The stage in which it moves, or any if it stays."""
    return int(way.stages[item]) if _moves(rules, way, item) or rules.homeless[item] else _below(len(rules.rooms))


@inner
def _vary(rules: _Rules, way: _Way) -> None:
    """Make one random change, which may break the rules."""
    size, slots, stages = len(way.slots), way.slots, way.stages
    one, other = _below(size), _below(size)
    stage, other_stage = _stage_for(rules, way, one), _stage_for(rules, way, other)
    slots[one], slots[other] = slots[other], slots[one]
    if _below(2):  # They trade their last slots, in one stage.
        stages[one] = stages[other] = stage
    else:  # Each takes the other's part in the plan, which keeps the sizes of full stages.
        stages[one], stages[other] = other_stage, stage
        for item in range(size):
            if slots[item] == rules.origin[one] or slots[item] == rules.origin[other]:
                slots[item] = rules.origin[one] + rules.origin[other] - slots[item]


@inner
def _has_room(rules: _Rules, way: _Way, counts: Ints) -> bool:
    """Whether few enough items move, in each stage and in all."""
    for stage in range(len(counts)):
        counts[stage] = 0
    for item in range(len(way.slots)):
        counts[unsigned(way.stages[item])] += _moves(rules, way, item)
    total, fits = 0, True
    for stage in range(len(counts)):
        total += counts[stage]
        fits &= counts[stage] <= rules.rooms[stage]
    return fits and total <= rules.max_moves


@inner
def _finds_slots_free(rules: _Rules, way: _Way) -> bool:
    """Whether no item comes to a slot before its holder has left, and the homeless have one from the first stage."""
    clashes = False
    for item in range(len(way.slots)):
        holder = unsigned(rules.holder[unsigned(way.slots[item])])
        clashes |= (way.stages[holder] > way.stages[item]) & ~rules.blank[item] & ~rules.blank[holder]
        clashes |= rules.homeless[item] & (way.stages[item] > 0)
    return not clashes


@inner
def _change(arrays: Arrays, rules: _Rules, old: _Way, new: _Way, slots: Ints) -> float:
    """Of the sum of the stages' costs. The items move one at a time, so two may share a slot meanwhile."""
    change = 0.0
    for stage in range(len(rules.rooms)):
        for item in range(len(slots)):
            slots[item] = _slot_at(rules, old, item, stage)
        for item in range(len(slots)):
            slot = _slot_at(rules, new, item, stage)
            if slot != slots[item]:
                change += _change_of_one(arrays, slots, item, slot)
                slots[item] = slot
    return change


@inner
def _change_of_one(arrays: Arrays, slots: Ints, item: int, new: int) -> float:
    old = slots[item]
    change: float = arrays.linear[item, new] - arrays.linear[item, old]
    for term in range(len(arrays.flows)):
        change += _pull(arrays.flows[term, item], arrays.distances[term, new], arrays.distances[term, old], slots)
    for term in range(len(arrays.triple_flows)):
        flows, distances = arrays.triple_flows[term, item], arrays.triple_distances[term]
        for other in range(len(slots)):
            change += _pull(flows[other], distances[new, slots[other]], distances[old, slots[other]], slots) / 2
    return change


@inner
def _pull(flows: Floats, new: Floats, old: Floats, slots: Ints) -> float:
    total = 0.0
    for other in range(len(slots)):
        total += flows[other] * (new[unsigned(slots[other])] - old[unsigned(slots[other])])
    return total


@inner
def _is_within_limits(arrays: Arrays, rules: _Rules, way: _Way) -> bool:
    for limit in range(len(arrays.loads)):
        for stage in range(len(rules.rooms)):
            load = 0.0
            for item in range(len(way.slots)):
                load += arrays.loads[limit, item, _slot_at(rules, way, item, stage)]
            if load > arrays.capacities[limit]:
                return False
    return True
