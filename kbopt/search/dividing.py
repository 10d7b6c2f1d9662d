"""Dividing the slots into zones. Any division gives a valid bound, and a good one gives a high bound."""

from collections.abc import Callable

import numpy as np

from kbopt.search.fares import ZONES
from kbopt.search.problem import Arrays, Floats, Ints

# Fewer zones make a faster split. They are used if they keep this share of the distance that `ZONES` of them do.
KEPT = 0.96

type Loss = Callable[[Floats, Floats], Floats]
"""For each two zones, what merging them loses: from the least distance and the number of pairs between any two."""


def divide(arrays: Arrays, loss: Loss) -> tuple[Ints, Ints]:
    """The zone of each slot, for two zones and for up to `ZONES`.

    From single slots on, the two zones that lose least are merged.
    """
    distance = np.tensordot(arrays.flows.sum(axis=(1, 2)), arrays.distances + arrays.distances.mT, 1)
    size = len(distance)
    near, pairs = np.where(np.eye(size), distance.max(initial=0), distance), 1 - np.eye(size)
    near -= near.min(initial=np.inf)
    zone = fine = np.arange(size)
    enough = np.inf
    for count in range(size, 2, -1):
        kept, gone = divmod(int(np.where(np.eye(count), np.inf, loss(near, pairs)).argmin()), count)
        others = np.arange(count) != gone
        for _ in range(2):
            near[kept], pairs[kept] = np.minimum(near[kept], near[gone]), pairs[kept] + pairs[gone]
            near, pairs = near[others].T, pairs[others].T
        zone = np.where(zone == gone, kept, zone - (zone > gone))
        if count > ZONES:
            enough = KEPT * (near * pairs).sum()
        if (near * pairs).sum() >= enough:
            fine = zone
    return zone, fine


def alike(near: Floats, pairs: Floats) -> Floats:
    """The distance that is lost when zones count as being as near as their nearest slots. It tends to give rows."""
    diagonal = np.eye(len(near), dtype=np.bool_)
    outer = np.maximum(0, near[:, None] - near) * pairs[:, None] * ~(diagonal[:, None] | diagonal)
    within = np.minimum(near, np.minimum.outer(near.diagonal(), near.diagonal()))
    loss = 2 * outer.sum(axis=2) + (near - within) * pairs + (near.diagonal() - within) * pairs.diagonal()
    return np.asarray(loss + loss.T)


def costly_together(near: Floats, pairs: Floats) -> Floats:
    """Merges the slots that cost most as a pair. It tends to give fingers."""
    return -near
