"""The blocks, what a program can do with them, and the starts that it is tried on."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from kbopt import ga
from kbopt.compiling import compiled

WORD = "UNIVERSAL"
"""A stack is written from the bottom up. The blocks that are not in it lie on the table."""
TURNS, REPEATS = 25, 100
"""One loop gives up after TURNS turns. Once all loops together have gone back REPEATS times, none does again."""
RANDOM_CASES = 148

TREES = ga.Trees(
    [ga.Function("MS", 1), ga.Function("MT", 1), ga.Function("NOT", 1), ga.Function("EQ", 2), ga.Function("DU", 2)],
    ["CS", "TB", "NN"],
    max_size=50,
)
MS, MT, NOT, EQ, DU, CS, TB, NN = range(len(TREES.names))
FALSE, TRUE, AWAITED = -1, -2, -3
"""The values that are no block. A block is its place in the word."""

type Integers = NDArray[np.int32]


def cases(rng: Generator) -> list[str]:
    """Ten correct stacks, eight with one wrong block on top, and the random ones."""
    correct = [WORD[:height] for height in range(len(WORD) + 1)]
    one_wrong = [WORD[:height] + WORD[rng.integers(height + 1, len(WORD))] for height in range(len(WORD) - 1)]
    return correct + one_wrong + random_starts(RANDOM_CASES, rng, one_wrong)


def random_starts(count: int, rng: Generator, taken: Collection[str]) -> list[str]:
    """Distinct stacks, none of them taken, empty or wholly correct."""
    starts: dict[str, None] = {}
    while len(starts) < count:
        stack = "".join(rng.permutation(list(WORD))[: rng.integers(len(WORD)) + 1])
        if not WORD.startswith(stack) and stack not in taken:
            starts[stack] = None
    return list(starts)


def moves_left(genes: ga.Genes, starts: Sequence[str]) -> Integers:
    """By program and start: the fewest moves that would finish the word after the program has run."""
    stacks = np.array([[WORD.index(block) for block in start.ljust(len(WORD), WORD[0])] for start in starts], np.int32)
    left: Integers = _moves_left(genes, stacks, np.array([len(start) for start in starts]))
    return left


def solved(tree: ga.Genes, starts: Sequence[str]) -> int:
    return int((moves_left(tree[None], starts) == 0).sum())


@compiled
def _moves_left(genes: Integers, stacks: Integers, heights: Integers) -> Integers:
    blocks = stacks.shape[1]
    left = np.empty((len(genes), len(stacks)), np.int32)
    stack = np.empty(blocks, np.int32)
    # For each function under way: its place, its first argument's value, and its loop's turns.
    calls = np.empty((genes.shape[1], 3), np.int32)
    for row in range(len(genes)):
        for case in range(len(stacks)):
            height, correct, stacked = heights[case], 0, 0  # `stacked` has a bit for each block in the stack.
            for level in range(height):
                stack[level] = stacks[case, level]
                stacked |= 1 << stack[level]
                correct += correct == level == stack[level]
            place, depth, repeats, value = 0, 0, 0, AWAITED
            while depth or value == AWAITED:
                if value == AWAITED:  # Go down to the next node.
                    code = genes[row, place]
                    if code == CS:
                        value = stack[height - 1] if height else FALSE
                    elif code == TB:
                        value = correct - 1 if correct else FALSE
                    elif code == NN:
                        value = correct if correct < blocks else FALSE
                    else:
                        calls[depth, 0], calls[depth, 1], calls[depth, 2] = place, AWAITED, 0
                        depth += 1
                    place += 1
                    continue
                call = depth - 1  # Hand the value up.
                code = genes[row, calls[call, 0]]
                if code in (EQ, DU) and calls[call, 1] == AWAITED:
                    calls[call, 1], value = value, AWAITED
                    continue
                if code == MS:
                    if success := value >= 0 and (stacked >> value) & 1 == 0:
                        stack[height] = value
                        stacked |= 1 << value
                        correct += correct == height == value
                        height += 1
                elif code == MT:
                    if success := value >= 0 and (stacked >> value) & 1 == 1:
                        height -= 1
                        stacked ^= 1 << stack[height]
                        correct = min(correct, height)
                elif code == NOT:
                    success = value == FALSE
                elif code == EQ:
                    success = value == calls[call, 1]
                else:
                    success = value != FALSE
                    calls[call, 2] += 1
                    if not success and calls[call, 2] < TURNS and repeats < REPEATS:
                        repeats += 1
                        place, calls[call, 1], value = calls[call, 0] + 1, AWAITED, AWAITED
                        continue
                depth, value = call, TRUE if success else FALSE
            left[row, case] = (height - correct) + (blocks - correct)
    return left
