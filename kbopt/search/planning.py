"""A problem as the proof's kernels read it, and the bounds that they may use for it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kbopt.search.branching import Bound, Terms
from kbopt.search.dividing import alike, costly_together, divide
from kbopt.search.gilmore_lawler import UNUSED, take_main_term
from kbopt.search.packs import aligned, padded
from kbopt.search.problem import Arrays, Floats, Ints, Problem
from kbopt.search.reduction import reduced
from kbopt.search.tolls import Limits
from kbopt.search.zones import derive_zones

# In tolerances. Such a toll on a load of 1 is rounded by a hundredth of the tolerance.
HIGHEST_TOLL = 1e14


class Plan(NamedTuple):
    """The items are numbered by how much their slot matters."""

    items: Ints  # [number]: the problem's item
    arrays: Arrays
    linear: Floats  # [slot, number]
    terms: Terms
    limits: Limits
    capacities: Floats
    tolerance: float


def plan(problem: Problem, tolerance: float = 0.0) -> Plan:
    tolerance = tolerance or problem.arrays.tolerance or 1e-13
    arrays = reduced(problem).arrays
    items = _branching_order(arrays)
    arrays = arrays._replace(
        linear=arrays.linear[items],
        flows=arrays.flows[:, items][:, :, items],
        triple_flows=arrays.triple_flows[:, items][:, :, items][:, :, :, items],
        loads=arrays.loads[:, items],
    )
    # A slot that breaks a limit by itself is fined once, here. A limit that bars slots then needs no more thought.
    fine = HIGHEST_TOLL * tolerance * (1 + len(arrays.loads))
    least = arrays.loads.min(axis=2, keepdims=True, initial=np.inf)
    barred = (arrays.loads - least > arrays.capacities[:, None, None] - least.sum(axis=1, keepdims=True)).any(axis=0)
    most = np.pad(np.where(barred, least, arrays.loads).max(axis=2, initial=-np.inf).cumsum(axis=1), ((0, 0), (1, 0)))
    binding = most[:, -1] > arrays.capacities
    limits = Limits(_in_packs(arrays.loads[binding].mT), most[binding], HIGHEST_TOLL * tolerance, fine)
    linear = np.where(barred, fine, arrays.linear).T
    return Plan(items, arrays, linear, _terms(arrays), limits, arrays.capacities[binding], tolerance)


def bounds(plan: Plan) -> Iterator[Bound]:
    """Each is valid for every problem, and the fastest for some. The first suits the most."""
    halves, rows = divide(plan.arrays, alike)
    yield Bound(UNUSED, derive_zones(plan.arrays, halves, rows))
    if len(plan.arrays.flows) and len(plan.items) > 2:
        yield Bound(UNUSED, derive_zones(plan.arrays, halves, divide(plan.arrays, costly_together)[1]))
        sorted_term, rest = take_main_term(plan.arrays, halves)
        yield Bound(sorted_term, derive_zones(rest, halves))


def _branching_order(arrays: Arrays) -> Ints:
    """The items, those whose slot matters least first."""
    size = len(arrays.linear)
    if not size:
        return np.arange(0)
    weight = arrays.linear.std(axis=1) + arrays.distances.std(axis=(1, 2)) @ np.abs(arrays.flows).sum(axis=2)
    weight += arrays.triple_distances.std(axis=(1, 2, 3)) @ np.abs(arrays.triple_flows).sum(axis=(2, 3)) / 2
    return np.lexsort((arrays.loads.std(axis=2).sum(axis=0), weight))


def _terms(arrays: Arrays) -> Terms:
    size = len(arrays.linear)

    def rows(pairs: Floats, triples: Floats) -> Floats:
        return np.vstack([*pairs, *(table for term in triples for table in term), np.zeros(size)])

    flows, distances = rows(arrays.flows, arrays.triple_flows), rows(arrays.distances, arrays.triple_distances)
    matters = distances.any(axis=1).astype(np.int64)
    return Terms(_in_packs(flows), _in_packs(distances), matters, len(arrays.flows), len(arrays.triple_flows))


def _in_packs(table: Floats) -> Floats:
    packed = aligned(*table.shape[:-1], padded(table.shape[-1]))
    packed[..., : table.shape[-1]] = table
    return packed
