"""The Gilmore-Lawler bound, for costs that grow with distance.

An item in a slot pays least against the other unplaced items if its largest flow goes to the nearest free slot, its
second largest to the second nearest, and so on. That sum joins the item's cost there in the assignment problem.
"""

from typing import NamedTuple

import numpy as np

from kbopt.search.inlining import inner, unsigned
from kbopt.search.packs import PACK, aligned, load, packs_in, padded, spread, store
from kbopt.search.problem import Arrays, Floats, Ints

# Of what a pair pays for being in one half of the slots, this share is left to the split. The sorted sums miss it,
# since each item may suppose that all its partners are in the other half.
LEFT_TO_THE_SPLIT = 0.75


class Sorted(NamedTuple):
    """One flow and one distance, in order. All are empty where the bound is not used."""

    flows: Floats  # [count, rank, item]: its share of the flows to so many of the lowest items, the largest first
    neighbours: Ints  # [slot, rank]: the other slots, the nearest first
    distances: Floats  # [slot, rank]: to those


UNUSED = Sorted(np.zeros((0, 0, 0)), np.zeros((0, 0), np.int64), np.zeros((0, 0)))


class Sums(NamedTuple):
    """The outcome of `add_sums`, and its working space."""

    added: Floats  # [row, item]
    is_free: Ints  # [slot]
    distances: Floats  # [rank]: from one slot to the free ones


def new_sums(size: int) -> Sums:
    return Sums(aligned(size, padded(size)), np.zeros(size, np.int64), np.zeros(size))


def take_main_term(arrays: Arrays, halves: Ints) -> tuple[Sorted, Arrays]:
    """The term that matters most, and the costs without it. The rest is found by subtraction, so any term is valid."""
    flows = arrays.flows + arrays.flows.mT
    flow = flows[np.argmax(np.abs(flows).sum(axis=(1, 2)) * arrays.distances.std(axis=(1, 2)))]
    # Other terms join it as far as their flows hold a multiple of its own.
    multiples = (flows[:, flow != 0] / flow[flow != 0]).min(axis=1, initial=np.inf)
    multiples = np.nan_to_num(multiples, posinf=0.0).clip(0)
    distance = np.tensordot(multiples / 2, np.minimum(arrays.distances, arrays.distances.mT), 1)
    same_half, apart = halves[:, None] == halves, ~np.eye(len(halves), dtype=np.bool_)
    surcharge = distance[same_half & apart].mean() - distance[~same_half].mean()
    distance -= LEFT_TO_THE_SPLIT * max(0.0, surcharge) * same_half
    rest = arrays._replace(
        flows=np.append(arrays.flows, [flow], 0), distances=np.append(arrays.distances, [-distance], 0)
    )
    return _sort(flow, distance), rest


def _sort(flow: Floats, distance: Floats) -> Sorted:
    size = len(flow)
    # The busier item of a pair is charged most of its flow. That leaves a fraction of the nodes that halves do.
    weight = (np.abs(flow).sum(axis=1) / (np.abs(flow).sum() or 1.0)) ** 2 + 1e-12
    shares, itself = flow * (weight[:, None] / (weight[:, None] + weight)), np.diag(np.full(size, np.inf))
    flows = aligned(size + 1, size, padded(size))
    for count in range(1, size + 1):
        flows[count, : count - 1, :count] = -np.sort((itself - shares)[:count, :count])[:, :-1].T
    neighbours = np.argsort(distance + itself, kind="stable")[:, :-1].copy()
    return Sorted(flows, neighbours, np.take_along_axis(distance, neighbours, axis=1))


@inner
def add_sums(term: Sorted, cost: Floats, free: Ints, count: int, work: Sums) -> None:
    """Add to each item in each free slot the least that it pays against the other unplaced items."""
    for any_slot in range(len(work.is_free)):
        work.is_free[any_slot] = 0
    for row in range(count):
        work.is_free[unsigned(free[row])] = 1
    for row in range(count):
        slot, found = unsigned(free[row]), 0
        for rank in range(term.neighbours.shape[1]):
            work.distances[unsigned(found)] = term.distances[slot, rank]
            found += work.is_free[unsigned(term.neighbours[slot, rank])]
        for pack in range(packs_in(count)):
            at, total = pack * PACK, spread(0.0)
            for rank in range(count - 1):
                total = total + spread(work.distances[rank]) * load(term.flows, count, rank, at)
            store(total, work.added, row, at)
            store(load(cost, row, at) + total, cost, row, at)


@inner
def remove_sums(cost: Floats, count: int, work: Sums) -> None:
    """Take them out again, since the children have sums of their own."""
    for row in range(count):
        for pack in range(packs_in(count)):
            store(load(cost, row, pack * PACK) - load(work.added, row, pack * PACK), cost, row, pack * PACK)
