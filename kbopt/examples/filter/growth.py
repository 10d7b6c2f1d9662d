"""The programs, and how one grows a circuit.

The embryo is a source and a load with one wire between them. Each subtree works on one branch, the root on that wire:

    (L value x), (C value x)    make the branch an inductor or a capacitor; x works on it further
    (SERIES x y)                two copies of it, end to end
    (PARALLEL x y)              two copies, side by side
    (FLIP x)                    exchange its head and its tail
    (TO-GROUND x y)             add a wire, for y, from its head to ground; TO-INPUT and TO-OUTPUT do likewise
    END, WIRE, CUT              leave it as it is, make it a wire, or remove it

A value is a number or (+ value value), and v, kept within ±5, stands for 100 × 10^v mH or nF.
"""

import numpy as np

from kbopt.compiling import compiled
from kbopt.examples.filter.circuit import GROUND, INPUT, OUTPUT, Circuit, Part
from kbopt.ga import Constants, Function, Genes, Trees, prefix

MIDDLE_VALUE, WIDEST_EXPONENT = 100.0, 5
NUMBERS = Constants(-1, 1, digits=3, gives="value")

TREES = Trees(
    [
        *(Function(name, ("value", "")) for name in ("L", "C")),
        *(Function(name, 2) for name in ("SERIES", "PARALLEL", "TO-GROUND", "TO-INPUT", "TO-OUTPUT")),
        Function("FLIP", 1),
        Function("+", 2, gives="value"),
    ],
    ["END", "WIRE", "CUT"],
    NUMBERS,
    max_size=200,
    max_depth=30,
)
# The opcodes of TREES.
L, C, SERIES, PARALLEL, TO_GROUND, TO_INPUT, TO_OUTPUT, FLIP, PLUS, END, WIRE, CUT, NUMBER = range(13)
# Exponents are added as whole numbers of steps, which are counted from the code of 0.
_STEPS, _ZERO = 10**NUMBERS.digits, NUMBER + int(NUMBERS.index(0))

type Branch = tuple[int, int, int, float]
"""Its kind (L, C or WIRE), tail, head and value."""


@compiled
def develop(tree: Genes) -> tuple[list[Branch], list[int]]:
    """The inductors and capacitors, and for each node the oldest that wires join it to."""
    parts = []
    joined_to, place = [GROUND, INPUT, OUTPUT], 0
    waiting = [(WIRE, INPUT, OUTPUT, 0.0)]  # The branches whose subtrees are yet to come, the next one last.
    while waiting:
        kind, tail, head, value = waiting.pop()
        code = tree[place]
        place += 1
        if code in (L, C):
            steps, awaited = 0, 1
            while awaited:
                if tree[place] == PLUS:
                    awaited += 1
                else:
                    awaited -= 1
                    steps += tree[place] - _ZERO
                place += 1
            exponent = min(max(steps / _STEPS, -WIDEST_EXPONENT), WIDEST_EXPONENT)
            waiting.append((code, tail, head, MIDDLE_VALUE * 10**exponent))
        elif code == FLIP:
            waiting.append((kind, head, tail, value))
        elif code == SERIES:
            middle = len(joined_to)
            joined_to.append(middle)
            waiting.append((kind, middle, head, value))
            waiting.append((kind, tail, middle, value))
        elif code == PARALLEL:
            waiting.append((kind, tail, head, value))
            waiting.append((kind, tail, head, value))
        elif code in (TO_GROUND, TO_INPUT, TO_OUTPUT):
            waiting.append((WIRE, head, GROUND + code - TO_GROUND, 0.0))
            waiting.append((kind, tail, head, value))
        elif code == END and kind != WIRE:
            parts.append((kind, tail, head, value))
        elif code != CUT:
            while joined_to[tail] != tail or joined_to[head] != head:
                tail, head = joined_to[tail], joined_to[head]
            joined_to[max(tail, head)] = min(tail, head)
    for node in range(len(joined_to)):
        joined_to[node] = joined_to[joined_to[node]]
    return parts, joined_to


def grow(tree: Genes) -> Circuit:
    branches, joined_to = develop(tree)
    parts = (Part("LC"[kind], joined_to[tail], joined_to[head], value) for kind, tail, head, value in branches)
    return Circuit(tuple(part for part in parts if part.tail != part.head), joined_to[INPUT], joined_to[OUTPUT])


def well_formed(genes: Genes) -> bool:
    """Whether every row is a whole program. The kernel checks nothing, so genes from a file must pass this."""
    if genes.min() < prefix.END or genes.max() >= NUMBER + NUMBERS.count:
        return False
    present, number, plus, part = genes != prefix.END, genes >= NUMBER, genes == PLUS, np.isin(genes, (L, C))
    # What is still awaited after each node: subtrees of any kind, and values.
    subtrees = 1 + np.where(present, TREES.arities(genes) - 1, 0).cumsum(axis=1)
    values = ((part | plus).astype(int) - number).cumsum(axis=1)
    return bool(
        (present[:, 0] & ~(plus | number)[:, 0] & (subtrees[:, -1] == 0)).all()
        and np.array_equal(present[:, 1:], subtrees[:, :-1] > 0)
        and np.array_equal((plus | number)[:, 1:], values[:, :-1] > 0)
    )
