"""`response(grow(tree))` for a whole population, compiled.

Inductors and capacitors have imaginary admittances, so the inner nodes can be eliminated in real arithmetic, each by
replacing its star of branches with a mesh. That leaves three branches, among the input, the output and ground.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbopt.compiling import compiled, variable
from kbopt.examples import Reals
from kbopt.examples.filter.circuit import FARADS_PER_UNIT, GROUND, HENRIES_PER_UNIT, INPUT, OUTPUT
from kbopt.examples.filter.growth import MIDDLE_VALUE, NUMBERS, WIDEST_EXPONENT
from kbopt.examples.filter.specification import HERTZ, OHMS, SOURCE_VOLTS
from kbopt.ga import Genes

type Ints = NDArray[np.int64]

# The opcodes of growth.TREES.
L, C, SERIES, PARALLEL, TO_GROUND, TO_INPUT, TO_OUTPUT, FLIP, PLUS, END, WIRE, CUT, NUMBER = range(13)
TAIL, HEAD, KIND, VALUE = range(4)
# Two rows of the susceptances have no branch: one stays zero, for nodes that nothing links, and one is for sums.
UNLINKED, TOTAL = range(2)
# An inner node can be linked to no older ones but the ends of the branch that it split, and the embryo's three.
MOST_OLDER_NEIGHBOURS = 5

# Exponents are added as whole numbers of these steps.
_STEPS = 10**NUMBERS.digits
_ZERO = NUMBER + int(NUMBERS.index(0))
_VALUES = np.array(
    [MIDDLE_VALUE * 10 ** (step / _STEPS) for step in range(-WIDEST_EXPONENT * _STEPS, WIDEST_EXPONENT * _STEPS + 1)]
)
_OMEGA = 2 * np.pi * HERTZ
# Of 1 mH and of 1 nF, as multiples of the load's conductance.
_UNIT_SUSCEPTANCES = OHMS * np.array([-1 / (_OMEGA * HENRIES_PER_UNIT), _OMEGA * FARADS_PER_UNIT])

# Nothing here allocates, so it can do without reference counts (_nrt). Dividing by zero gives inf, as in numpy.


def _compiled[F: Callable[..., Any]](function: F) -> F:
    return compiled(function, _nrt=False, error_model="numpy")


class _Scratch(NamedTuple):
    waiting: Ints
    """The branches whose subtrees are yet to come."""
    parts: Ints
    joined_to: Ints
    """For each node, an older one that wires join it to, or itself."""
    neighbours: Ints
    links: Ints
    """By the newer node and the older one, their row in `susceptances`."""
    susceptances: Reals


def responses(genes: Genes) -> Reals:
    """A row of volts for each program; NaN where its circuit cannot be simulated."""
    branches = genes.shape[1] // 2 + 1
    nodes = branches + OUTPUT
    scratch = _Scratch(
        waiting=np.empty((branches, 4), np.int64),
        parts=np.empty((branches, 4), np.int64),
        joined_to=np.empty(nodes, np.int64),
        neighbours=np.empty(MOST_OLDER_NEIGHBOURS, np.int64),
        links=np.empty((nodes, nodes), np.int64),
        susceptances=np.zeros((nodes * MOST_OLDER_NEIGHBOURS, len(HERTZ))),
    )
    gains = np.full((len(genes), len(HERTZ)), np.nan)
    _simulate(np.ascontiguousarray(genes), _ZERO, _VALUES, _UNIT_SUSCEPTANCES, scratch, gains)
    return np.asarray(SOURCE_VOLTS * gains)


@_compiled
def _simulate(genes: Genes, zero: int, values: Reals, units: Reals, scratch: _Scratch, gains: Reals) -> None:
    for program in range(len(genes)):
        parts, nodes = _grow(genes[program], zero, len(values) // 2, scratch)
        rows = _connect(parts, nodes, values, units, scratch)
        if _eliminate(nodes, rows, scratch):
            _solve(scratch, gains[program])


@_compiled
def _grow(tree: Genes, zero: int, widest: int, scratch: _Scratch) -> tuple[int, int]:
    """Fill `parts` and `joined_to`, and give how many parts and nodes there are."""
    joined_to = scratch.joined_to
    parts, nodes, waiting, place = 0, OUTPUT + 1, 0, 0
    for node in range(nodes):
        joined_to[node] = node
    tail, head, kind, value = INPUT, OUTPUT, WIRE, 0
    while waiting >= 0:
        code = tree[place]
        place += 1
        if code in (L, C):
            kind, exponent, awaited = code, 0, 1
            while awaited:
                if tree[place] == PLUS:
                    awaited += 1
                else:
                    awaited -= 1
                    exponent += tree[place] - zero
                place += 1
            value = widest + min(max(exponent, -widest), widest)
        elif code == FLIP:
            tail, head = head, tail
        elif code < FLIP:
            second = scratch.waiting[waiting]
            waiting += 1
            second[TAIL], second[HEAD], second[KIND], second[VALUE] = tail, head, kind, value
            if code == SERIES:
                head = second[TAIL] = joined_to[nodes] = nodes
                nodes += 1
            elif code != PARALLEL:
                second[TAIL], second[HEAD], second[KIND] = head, GROUND + code - TO_GROUND, WIRE
        else:
            if code == END and kind != WIRE:
                part = scratch.parts[parts]
                parts += 1
                part[TAIL], part[HEAD], part[KIND], part[VALUE] = tail, head, kind, value
            elif code != CUT:
                while joined_to[tail] != tail or joined_to[head] != head:
                    tail, head = joined_to[tail], joined_to[head]
                joined_to[max(tail, head)] = min(tail, head)
            waiting -= 1
            if waiting >= 0:
                second = scratch.waiting[waiting]
                tail, head, kind, value = second[TAIL], second[HEAD], second[KIND], second[VALUE]
    for node in range(nodes):
        joined_to[node] = joined_to[joined_to[node]]
    return parts, nodes


@_compiled
def _link(newer: int, older: int, rows: int, scratch: _Scratch) -> int:
    """Give two nodes a row of susceptances if they have none. Takes and gives the number of rows in use."""
    if scratch.links[newer, older] != UNLINKED:
        return rows
    scratch.links[newer, older] = rows
    for point in range(scratch.susceptances.shape[1]):
        scratch.susceptances[rows, point] = 0.0
    return rows + 1


@_compiled
def _connect(parts: int, nodes: int, values: Reals, units: Reals, scratch: _Scratch) -> int:
    """Add each part to the link between its ends, and give the number of rows in use."""
    for newer in range(nodes):
        for older in range(newer):
            scratch.links[newer, older] = UNLINKED
    rows = variable(TOTAL + 1)
    for number in range(parts):
        part = scratch.parts[number]
        tail, head = scratch.joined_to[part[TAIL]], scratch.joined_to[part[HEAD]]
        if tail != head:
            newer, older = max(tail, head), min(tail, head)
            rows = _link(newer, older, rows, scratch)
            link, unit = scratch.susceptances[scratch.links[newer, older]], units[part[KIND]]
            factor = values[part[VALUE]] if part[KIND] == C else 1 / values[part[VALUE]]
            for point in range(len(link)):
                link[point] += factor * unit[point]
    return int(rows)


@_compiled
def _eliminate(nodes: int, rows: int, scratch: _Scratch) -> bool:
    """Remove the inner nodes, the newest first. False if a piece of the circuit floats."""
    links, neighbours, susceptances = scratch.links, scratch.neighbours, scratch.susceptances
    total = susceptances[TOTAL]
    for node in range(nodes - 1, OUTPUT, -1):
        degree = 0
        for older in range(node):
            if links[node, older] != UNLINKED:
                neighbours[degree] = older
                degree += 1
        if degree == 0:
            for newer in range(node + 1, nodes):
                if links[newer, node] != UNLINKED:
                    return False
        if degree < 2:
            continue
        for point in range(len(total)):
            total[point] = 0.0
        for one in range(degree):
            ray = susceptances[links[node, neighbours[one]]]
            for point in range(len(total)):
                total[point] += ray[point]
        for one in range(degree):
            for other in range(one):
                newer, older = neighbours[one], neighbours[other]
                rows = _link(newer, older, rows, scratch)
                side = susceptances[links[newer, older]]
                ray, other_ray = susceptances[links[node, newer]], susceptances[links[node, older]]
                for point in range(len(total)):
                    side[point] += ray[point] * other_ray[point] / total[point]
    return True


@_compiled
def _solve(scratch: _Scratch, gain: Reals) -> None:
    """The output as a share of the source's voltage, by Cramer's rule."""
    links, susceptances = scratch.links, scratch.susceptances
    before, after = susceptances[links[INPUT, GROUND]], susceptances[links[OUTPUT, GROUND]]
    through = susceptances[links[OUTPUT, INPUT]]
    if scratch.joined_to[OUTPUT] == INPUT:
        for point in range(len(gain)):
            gain[point] = 1 / np.sqrt(4 + before[point] * before[point])
    else:
        for point in range(len(gain)):
            real = 1 - before[point] * after[point] - through[point] * (before[point] + after[point])
            imaginary = before[point] + after[point] + 2 * through[point]
            gain[point] = abs(through[point]) / np.sqrt(real * real + imaginary * imaginary)
