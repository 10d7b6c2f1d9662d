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

from typing import Literal, NamedTuple

import numpy as np

from kbopt.examples.filter.circuit import GROUND, INPUT, OUTPUT, Circuit, Part
from kbopt.ga import Constants, Function, Genes, Trees
from kbopt.ga.prefix import END

MIDDLE_VALUE, WIDEST_EXPONENT = 100.0, 5
NUMBERS = Constants(-1, 1, digits=3, gives="value")
TARGETS = {"TO-GROUND": GROUND, "TO-INPUT": INPUT, "TO-OUTPUT": OUTPUT}

TREES = Trees(
    [
        *(Function(name, ("value", "")) for name in ("L", "C")),
        *(Function(name, 2) for name in ("SERIES", "PARALLEL", *TARGETS)),
        Function("FLIP", 1),
        Function("+", 2, gives="value"),
    ],
    ["END", "WIRE", "CUT"],
    NUMBERS,
    max_size=200,
    max_depth=30,
)


class _Branch(NamedTuple):
    tail: int
    head: int
    kind: Literal["L", "C", "wire"] = "wire"
    value: float = 0.0


def grow(tree: Genes) -> Circuit:
    """The circuit of one program. The search uses the compiled form of this, in `kernel`."""
    words = iter(TREES.to_string(tree).replace("(", "").replace(")", "").split())
    branches: list[_Branch] = []
    joined_to = [GROUND, INPUT, OUTPUT]

    def exponent() -> float:
        return exponent() + exponent() if (word := next(words)) == "+" else float(word)

    def work_on(branch: _Branch) -> None:
        match word := next(words):
            case "L" | "C":
                value = MIDDLE_VALUE * 10 ** min(max(exponent(), -WIDEST_EXPONENT), WIDEST_EXPONENT)
                work_on(branch._replace(kind="L" if word == "L" else "C", value=value))
            case "SERIES":
                joined_to.append(middle := len(joined_to))
                work_on(branch._replace(head=middle))
                work_on(branch._replace(tail=middle))
            case "PARALLEL":
                work_on(branch)
                work_on(branch)
            case "FLIP":
                work_on(branch._replace(tail=branch.head, head=branch.tail))
            case "TO-GROUND" | "TO-INPUT" | "TO-OUTPUT":
                work_on(branch)
                work_on(_Branch(branch.head, TARGETS[word]))
            case "END":
                branches.append(branch)
            case "WIRE":
                branches.append(branch._replace(kind="wire"))
            case "CUT":
                pass

    def oldest(node: int) -> int:
        return node if joined_to[node] == node else oldest(joined_to[node])

    work_on(_Branch(INPUT, OUTPUT))
    for tail, head, kind, _ in branches:
        if kind == "wire":
            older, newer = sorted((oldest(tail), oldest(head)))
            joined_to[newer] = older
    parts = (Part(kind, oldest(tail), oldest(head), value) for tail, head, kind, value in branches if kind != "wire")
    return Circuit(tuple(part for part in parts if part.tail != part.head), oldest(INPUT), oldest(OUTPUT))


def well_formed(genes: Genes) -> bool:
    """Whether every row is a whole program. The kernel checks nothing, so genes from a file must pass this."""
    if genes.min() < END or genes.max() >= TREES.constant + NUMBERS.count:
        return False
    present, number = genes != END, genes >= TREES.constant
    plus, part = genes == TREES.names.index("+"), np.isin(genes, [TREES.names.index(name) for name in "LC"])
    # What is still awaited after each node: subtrees of any kind, and values.
    subtrees = 1 + np.where(present, TREES.arities(genes) - 1, 0).cumsum(axis=1)
    values = ((part | plus).astype(int) - number).cumsum(axis=1)
    return bool(
        (present[:, 0] & ~(plus | number)[:, 0] & (subtrees[:, -1] == 0)).all()
        and np.array_equal(present[:, 1:], subtrees[:, :-1] > 0)
        and np.array_equal((plus | number)[:, 1:], values[:, :-1] > 0)
    )
