"""Zones of slots that the tables treat alike, and what pairs of items must pay for their zones alone."""

from itertools import product

import numpy as np

from kbopt.search.packs import aligned, padded
from kbopt.search.problem import Arrays, Floats, Ints
from kbopt.search.splitting import FULL, ZONES, Zones, new_split, split

# The steps for one floor: half a millisecond.
FLOOR_STEPS = 10_000
# How many items a floor's search seats, while its steps last.
FLOOR_DEPTHS = (6, 10, 1000)


def derive_zones(arrays: Arrays) -> Zones:
    """Valid for any division and any signs, since each penalty is a minimum over the tables themselves."""
    distance = np.tensordot(arrays.flows.sum(axis=(1, 2)), arrays.distances, 1)
    halves, zone = _divisions(distance + distance.T)
    least = _least_pair_costs(arrays, zone)
    anywhere = np.nan_to_num(least.min(axis=(0, 1)), posinf=0.0)
    floor = np.zeros(len(zone) + 1)
    # Two zones can be searched to the end, where six may run out of steps.
    for division, costs in ((halves, _least_pair_costs(arrays, halves)), (zone, least)):
        penalty = np.maximum(0.0, costs - anywhere)
        ceiling = _sums(np.nan_to_num(penalty, posinf=0.0).max(axis=(0, 1)))
        zones = Zones(division, _for_split(penalty), _sums(anywhere) + _triple_bases(arrays), floor, ceiling)
        _raise_floors(zones)
    return zones


def _divisions(distance: Floats) -> tuple[Ints, Ints]:
    """The zone of each slot, for two zones and for `ZONES`.

    Two zones count as being as near as their nearest slots. From single slots on, those two zones are merged by
    which that rule loses the least.
    """
    size = len(distance)
    near = np.where(np.eye(size), distance.max(initial=0), distance)
    pairs = 1 - np.eye(size)
    zone = fine = np.arange(size)
    for count in range(size, 2, -1):
        diagonal = np.eye(count, dtype=np.bool_)
        outer = np.maximum(0, near[:, None] - near) * pairs[:, None] * ~(diagonal[:, None] | diagonal)
        within = np.minimum(near, np.minimum.outer(near.diagonal(), near.diagonal()))
        inner = (near - within) * pairs + (near.diagonal() - within) * pairs.diagonal()
        loss = 2 * outer.sum(axis=2) + inner
        kept, gone = divmod(int(np.where(diagonal, np.inf, loss + loss.T).argmin()), count)
        for _ in range(2):
            near[kept], pairs[kept] = np.minimum(near[kept], near[gone]), pairs[kept] + pairs[gone]
            near, pairs = np.delete(near, gone, axis=0).T, np.delete(pairs, gone, axis=0).T
        zone = np.where(zone == gone, kept, zone - (zone > gone))
        if count > ZONES:
            fine = zone
    return zone, fine


def _least_pair_costs(arrays: Arrays, zone: Ints) -> Floats:
    """[zone, zone, item, item]: the least cost of two items in two zones; infinite where they have no room."""
    size = len(zone)
    least = np.full((ZONES, ZONES, size, size), np.inf)
    for first, second in product(range(ZONES), repeat=2):
        slots = np.outer(zone == first, zone == second) & ~np.eye(size, dtype=np.bool_)
        if slots.any():
            least[first, second] = np.tensordot(arrays.distances[:, slots].T, arrays.flows, 1).min(axis=0)
    return least


def _for_split(penalty: Floats) -> Floats:
    size = penalty.shape[-1]
    table = aligned(size, ZONES, ZONES + 1, padded(size))
    table[:, :, :ZONES, :size] = np.tril(penalty, -1).transpose(2, 0, 1, 3)
    table[:, :, FULL, :size] = np.tril(np.full((size, size), np.inf), -1)[:, None]
    return table


def _sums(pairs: Floats) -> Floats:
    """For each count, the sum over the pairs among so many of the lowest items."""
    return np.append(0.0, np.tril(pairs, -1).sum(axis=1).cumsum())


def _triple_bases(arrays: Arrays) -> Floats:
    """For each count, the least cost of the triples that hold two or three of so many of the lowest items."""
    size = len(arrays.linear)
    least = np.zeros((size, size))
    for flow, distance in zip(arrays.triple_flows, arrays.triple_distances, strict=True):
        costs = np.minimum(flow * distance.min(), flow * distance.max())
        least += np.einsum("ijk,ij->jk", costs, np.tri(size, k=-1))
    return _sums(least)


def _raise_floors(zones: Zones) -> None:
    """Work from the lowest item up, so that each floor prunes the search for the next."""
    size = len(zones.zone)
    work = new_split(size)
    work.seats[:] = np.bincount(zones.zone, minlength=ZONES)
    for first in range(size):
        # One more item cannot lower the floor, so this stands if the steps run out.
        zones.floor[first + 1] = zones.floor[first : first + 2].max()
        work.fare[first], work.least[first] = np.where(work.seats, 0.0, np.inf)[:, None], 0.0
        steps = FLOOR_STEPS
        for depth in FLOOR_DEPTHS:
            least = np.inf
            for zone in np.flatnonzero(work.seats).tolist():
                least, steps = split(zones, first, zone, max(0, first - depth), least, 0.0, steps, work)
            if steps > 0:
                zones.floor[first + 1] = max(least, zones.floor[first + 1])
