"""Moves that exchange whole blocks of slots, such as the keys of two fingers or of the two hands.

Such a move keeps most distances, so it leads from one good solution to another that no few swaps reach.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from kbopt.search.problem import Floats, Ints, Problem

_APART = 0.25

type Block = tuple[int, ...]


def block_moves(problem: Problem) -> tuple[Ints, Floats]:
    """The moves [move, slot] that exchange two blocks, and the chance with which to try each. There may be none."""
    arrays = problem.arrays
    worth = arrays.linear.sum(axis=0)
    divisions = sorted(_divisions(arrays.distances), key=lambda blocks: (len(blocks), blocks))
    moves, weights = [], []
    for blocks in divisions:
        for pair in combinations(blocks, 2):
            move = np.arange(problem.size)
            # The cheapest part of one block meets the cheapest of the other, and so do the slots within them.
            for parts in zip(*(_parts(block, divisions[-1], worth) for block in pair), strict=False):
                for a, b in zip(*parts, strict=False):
                    move[a], move[b] = b, a
            moves.append(move)
            # Blocks on different sides seldom trade well. The few large ones must not be drowned by the many small.
            apart = any({*pair[0]} <= {*side} and not {*pair[1]} <= {*side} for side in divisions[0])
            weights.append((_APART if apart and blocks is not divisions[0] else 1.0) / (len(blocks) - 1))
    return np.array(moves, np.int64).reshape(len(moves), problem.size), np.array(weights) / (sum(weights) or 1)


def _divisions(distances: Floats) -> set[tuple[Block, ...]]:
    """The blocks that hang together by more than a term's least distance, and by more than its next."""
    found = set()
    for distance in np.abs(distances):
        for level in np.unique(distance)[:2]:
            blocks = tuple(block for block in _components(distance > level) if len(block) > 1)
            if len(blocks) > 1:
                found.add(blocks)
    return found


def _components(linked: NDArray[np.bool_]) -> list[Block]:
    reach = linked | linked.T | np.eye(len(linked), dtype=np.bool_)
    for _ in range(len(linked).bit_length()):
        reach = reach @ reach
    return sorted({tuple(np.flatnonzero(row).tolist()) for row in reach})


def _parts(block: Block, finest: tuple[Block, ...], worth: Floats) -> list[list[int]]:
    """The block's slots, by the finest blocks that they lie in, the cheapest first."""
    label = {slot: part for part in finest for slot in part}
    parts: dict[Block, list[int]] = {}
    for slot in sorted(block, key=lambda slot: worth[slot]):
        parts.setdefault(label.get(slot, (slot,)), []).append(slot)
    return list(parts.values())
