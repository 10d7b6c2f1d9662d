"""How a program grows a circuit, by recursion over its text: what the compiled form is checked against."""

from typing import NamedTuple

from kbopt.examples.filter.circuit import GROUND, INPUT, OUTPUT, Circuit, Part
from kbopt.examples.filter.growth import MIDDLE_VALUE, TREES, WIDEST_EXPONENT

TARGETS = {"TO-GROUND": GROUND, "TO-INPUT": INPUT, "TO-OUTPUT": OUTPUT}


class Branch(NamedTuple):
    tail: int
    head: int
    kind: str = "wire"
    value: float = 0.0


def plain_grow(tree):
    words = iter(TREES.to_string(tree).replace("(", "").replace(")", "").split())
    branches = []
    joined_to = [GROUND, INPUT, OUTPUT]

    def exponent():
        return exponent() + exponent() if (word := next(words)) == "+" else float(word)

    def work_on(branch):
        match word := next(words):
            case "L" | "C":
                value = MIDDLE_VALUE * 10 ** min(max(exponent(), -WIDEST_EXPONENT), WIDEST_EXPONENT)
                work_on(branch._replace(kind=word, value=value))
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
                work_on(Branch(branch.head, TARGETS[word]))
            case "END":
                branches.append(branch)
            case "WIRE":
                branches.append(branch._replace(kind="wire"))
            case "CUT":
                pass

    def oldest(node):
        return node if joined_to[node] == node else oldest(joined_to[node])

    work_on(Branch(INPUT, OUTPUT))
    for tail, head, kind, _ in branches:
        if kind == "wire":
            older, newer = sorted((oldest(tail), oldest(head)))
            joined_to[newer] = older
    parts = (Part(kind, oldest(tail), oldest(head), value) for tail, head, kind, value in branches if kind != "wire")
    return Circuit(tuple(part for part in parts if part.tail != part.head), oldest(INPUT), oldest(OUTPUT))
