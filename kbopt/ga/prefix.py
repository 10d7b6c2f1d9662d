"""Whole arrays of trees in prefix order: a row lists each node before its arguments, and is then filled with END."""

import numpy as np
from numpy.typing import ArrayLike

from kbopt.ga.population import Genes, Indices, Mask
from kbopt.ga.segments import column

END = -1


def sizes(genes: Genes) -> Indices:
    return np.asarray(np.count_nonzero(genes != END, axis=-1))


def trimmed(genes: Genes) -> Genes:
    """Without the columns that no tree reaches."""
    return genes[:, : sizes(genes).max(initial=1)]


def subtree_ends(arities: Genes, starts: ArrayLike) -> Indices:
    """The place after the subtree that begins at each row's start: where no argument is owed any more."""
    inside = np.arange(arities.shape[1]) >= column(starts)
    owed = np.cumsum((arities - 1) * inside, axis=1, dtype=np.int32)
    return np.asarray((owed < 0).argmax(axis=1) + 1)


def levels(arities: Genes, present: Mask) -> Genes:
    """How far below its root each node is; 0 after the tree."""
    # With all trees end to end, a subtree ends at the next place that is owed one argument fewer than its start.
    owed = np.concatenate([[0], np.cumsum(arities[present] - 1, dtype=np.int64)])
    order = np.argsort(owed, kind="stable")
    keys = owed[order] * len(owed) + order
    ends = order[np.searchsorted(keys, keys[order < len(owed) - 1] - len(owed))]
    found = np.zeros(arities.shape, np.int32)
    found[present] = np.arange(len(ends)) - np.bincount(ends, minlength=len(owed)).cumsum()[:-1]
    return found


def spliced(hosts: Genes, cut: tuple[Indices, Indices], donors: Genes, graft: tuple[Indices, Indices]) -> Genes:
    """Each host with the span `cut` replaced by the span `graft` of its donor; unchanged if that would not fit."""
    children = hosts.copy()
    spans = (span.tolist() for span in (sizes(hosts), *cut, *graft))
    for row, (size, start, end, first, last) in enumerate(zip(*spans, strict=True)):
        seam = start + last - first
        if (new_size := seam + size - end) <= hosts.shape[1]:
            children[row, start:seam] = donors[row, first:last]
            children[row, seam:new_size] = hosts[row, end:size]
            children[row, new_size:size] = END
    return children


def place_among(allowed: Mask, draws: ArrayLike) -> Indices:
    """For each row, the allowed place that its draw from [0, 1) picks; 0 if there is none."""
    seen = allowed.cumsum(axis=1, dtype=np.int32)
    return np.asarray((seen > column(seen[:, -1] * np.asarray(draws))).argmax(axis=1))
