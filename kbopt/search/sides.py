"""What pairs of items must pay wherever they go, read off the tables for a division of the places in two."""

import numpy as np
from numpy.typing import NDArray

from kbopt.search.branching import Sides, new_scratch, split
from kbopt.search.packs import aligned, padded
from kbopt.search.problem import Floats, Ints, Tables

# Finding the floors is a maximum-cut problem. This many steps take some ten milliseconds.
FLOOR_STEPS = 300_000
ROOT_STEPS = 50_000


def derive_sides(tables: Tables, groups: Ints | None) -> Sides:
    """Set the largest group against all other places.

    The result is valid for any division and any signs, since each penalty is a minimum over the tables themselves.
    A division that does not suit the tables only yields penalties of zero.
    """
    size = len(tables.linear)
    side = np.zeros(size, np.int64)
    if groups is not None and (groups >= 0).any():
        labels, members = np.unique(groups[groups >= 0], return_counts=True)
        side[groups != labels[members.argmax()]] = 1
    together = side[:, None] == side
    distinct = ~np.eye(size, dtype=np.bool_)
    anywhere = _least_pair_costs(tables, distinct)
    penalty = np.maximum(0.0, _least_pair_costs(tables, together & distinct) - anywhere)
    later = aligned(size, padded(size))
    later[:, :size] = np.triu(penalty, 1)
    sides = Sides(side, later, _suffix_sums(anywhere), np.zeros(size + 1), _suffix_sums(penalty))
    _fill_floors(sides)
    if penalty.any():
        _raise_root_floor(sides)
    return sides


def _suffix_sums(pairs: Floats) -> Floats:
    """For each depth, the sum over the pairs of items from that depth on."""
    return np.append(np.triu(pairs, 1).sum(axis=1)[::-1].cumsum()[::-1], 0.0)


def _least_pair_costs(tables: Tables, allowed: NDArray[np.bool_]) -> Floats:
    """For each two items, a lower bound on their cost over the allowed pairs of places."""
    least = np.zeros_like(tables.linear)
    if allowed.any():
        for flow, distance in zip(tables.flows, tables.distances, strict=True):
            least += np.minimum(flow * distance[allowed].min(), flow * distance[allowed].max())
    return least


def _fill_floors(sides: Sides) -> None:
    """Work from the last item back, so that each floor prunes the search for the next."""
    size = len(sides.side)
    scratch = new_scratch(size)
    steps = FLOOR_STEPS
    for first in reversed(range(size)):
        # One more item cannot lower the floor, so this stands if the steps run out.
        sides.floor[first] = sides.floor[first + 1]
        scratch.lean[first] = 0.0
        least, steps = split(sides, first, 0, (size, size), np.inf, 0.0, steps, scratch)  # The sides are alike here.
        if steps > 0:
            sides.floor[first] = least


def _raise_root_floor(sides: Sides) -> None:
    """At the root it is known how many items each side takes.

    With items that are all alike but for their flows, nothing else in the bound notices that the sides differ in size.
    """
    size, on_right = len(sides.side), int(sides.side.sum())
    scratch = new_scratch(size)
    least, steps = np.inf, ROOT_STEPS
    for side in range(2):
        least, steps = split(sides, 0, side, (size - on_right, on_right), least, 0.0, steps, scratch)
    if steps > 0:
        sides.floor[0] = least
