"""What pairs of items must pay for their zones alone, wherever in those zones their slots are."""

import math
from itertools import combinations_with_replacement

import numpy as np

from kbopt.search.fares import MOST, ZONES, Units, in_blocks
from kbopt.search.packs import aligned
from kbopt.search.problem import Arrays, Floats, Ints
from kbopt.search.splitting import Zones, new_split, split

# The steps for one floor: a tenth of a millisecond.
FLOOR_STEPS = 4000
# How many items a floor's search seats, while its steps last.
FLOOR_DEPTHS = (6, 10, 1000)


def derive_zones(arrays: Arrays, *divisions: Ints) -> Zones:
    """The zones of the last division. Those before it have fewer zones, whose floors are quicker to find.

    Valid for any signs, since each penalty is a minimum over the tables themselves.
    """
    costs = [_least_pair_costs(arrays, division) for division in divisions]
    anywhere = np.nan_to_num(costs[-1].min(axis=(0, 1)), posinf=0.0)
    penalties = [np.maximum(0.0, least - anywhere) for least in costs]
    unit = _unit(np.nan_to_num(penalties[-1], posinf=0.0), divisions[-1], arrays.tolerance)
    # Lest rounding take a unit from a whole number of them. Over all pairs, it adds up to less than a tie.
    nudge = min(arrays.tolerance / (1 + anywhere.size), unit / 2)
    base = _sums(anywhere) + _triple_bases(arrays)
    floor = np.zeros(len(base), np.int64)
    for division, penalty in zip(divisions, penalties, strict=True):
        zones = Zones(division, unit, _for_split((penalty + nudge) / unit), floor, base)
        _raise_floors(zones)
    return zones


def _unit(penalty: Floats, zone: Ints, tolerance: float) -> float:
    """Such that 16 bits hold half of what a random seating pays. Few nodes have more room below the cutoff.

    The least penalty and its multiples lose nothing to the unit, so that the floor can close the ties of a short text.
    """
    if not (penalty > tolerance).any():
        return 1.0
    shares, least = np.bincount(zone, minlength=ZONES) / len(zone), penalty[penalty > tolerance].min()
    at_random = float(shares @ penalty.sum(axis=(2, 3)) @ shares / 2)
    return math.ldexp(least, math.frexp(max(at_random / 2, float(penalty.max())) / MOST / least)[1])


def _least_pair_costs(arrays: Arrays, zone: Ints) -> Floats:
    """[zone, zone, item, item]: the least cost of two items in two zones; infinite where they have no room."""
    size = len(zone)
    least = np.full((ZONES, ZONES, size, size), np.inf)
    for first, second in combinations_with_replacement(range(ZONES), 2):
        slots = np.outer(zone == first, zone == second) & ~np.eye(size, dtype=np.bool_)
        if slots.any():
            least[first, second] = np.tensordot(arrays.distances[:, slots].T, arrays.flows, 1).min(axis=0)
            least[second, first] = least[first, second].T
    return least


def _for_split(penalty: Floats) -> Units:
    """`Zones.penalty`, from penalties in units by [zone, zone, item, item]."""
    size, own_zone = penalty.shape[-1], np.eye(ZONES, dtype=np.uint16)[..., None]
    with_room = np.tril(np.minimum(penalty, MOST).astype(np.uint16), -1).transpose(2, 0, 1, 3)
    # The seated item keeps the fare of its own zone alone. A zone that is full takes none of the lower items.
    with_room = with_room | MOST * (1 - own_zone) * np.eye(size, dtype=np.uint16)[:, None, None]
    full = with_room | MOST * own_zone * np.tri(size, k=-1, dtype=np.uint16)[:, None, None]
    blocks = in_blocks(np.stack([with_room, full], axis=2))
    table = aligned(*blocks.shape, dtype=np.uint16)
    table[:] = blocks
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
        work.fare[first + 1] = np.where(work.seats, 0, MOST)[:, None]
        steps = FLOOR_STEPS
        for depth in FLOOR_DEPTHS:
            least = MOST
            for zone in np.flatnonzero(work.seats).tolist():
                least, steps = split(zones, first, zone, max(0, first - depth), least, 0, steps, work)
            if steps > 0:
                zones.floor[first + 1] = max(least, zones.floor[first + 1])
