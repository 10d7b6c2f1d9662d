"""`response(grow(tree))` for a whole population, compiled.

Inductors and capacitors have imaginary admittances, so the inner nodes can be eliminated in real arithmetic, each by
replacing its star of branches with a mesh. That leaves three branches, among the input, the output and ground.
"""

from functools import partial

import numpy as np

from kbopt.compiling import compiled, variable
from kbopt.examples import Reals
from kbopt.examples.filter.circuit import FARADS_PER_UNIT, GROUND, HENRIES_PER_UNIT, INPUT, OUTPUT
from kbopt.examples.filter.growth import C, develop
from kbopt.examples.filter.specification import HERTZ, OHMS, SOURCE_VOLTS
from kbopt.ga import Genes
from kbopt.ga.population import Mask

_OMEGA = 2 * np.pi * HERTZ
# Of 1 mH and of 1 nF, as multiples of the load's conductance.
_UNIT_SUSCEPTANCES = OHMS * np.array([-1 / (_OMEGA * HENRIES_PER_UNIT), _OMEGA * FARADS_PER_UNIT])

_compiled = partial(compiled, error_model="numpy")  # Dividing by zero gives inf.


def responses(genes: Genes) -> Reals:
    """A row of volts for each program; NaN where its circuit cannot be simulated."""
    nodes = OUTPUT + 1 + genes.shape[1] // 2
    mesh, linked = np.empty((nodes, nodes, len(HERTZ))), np.empty((nodes, nodes), np.bool_)
    gains = np.full((len(genes), len(HERTZ)), np.nan)
    _simulate(np.ascontiguousarray(genes), mesh, linked, np.empty(len(HERTZ)), gains)
    return np.asarray(SOURCE_VOLTS * gains)


@_compiled
def _simulate(genes: Genes, mesh: Reals, linked: Mask, total: Reals, gains: Reals) -> None:
    """`mesh` holds the susceptances between a newer node and an older one, but only where they are `linked`."""
    for program in range(len(genes)):
        parts, joined_to = develop(genes[program])
        linked[: len(joined_to), : len(joined_to)] = False
        for kind, tail, head, value in parts:
            newer, older = max(joined_to[tail], joined_to[head]), min(joined_to[tail], joined_to[head])
            if newer != older:
                link, factor = _link(mesh, linked, newer, older), value if kind == C else 1 / value
                for point in range(len(link)):
                    link[point] += factor * _UNIT_SUSCEPTANCES[kind, point]
        if _eliminate(len(joined_to), mesh, linked, total):
            _solve(mesh, linked, joined_to[OUTPUT] == INPUT, gains[program])


@_compiled
def _link(mesh: Reals, linked: Mask, newer: int, older: int) -> Reals:
    """The susceptances between two nodes. Most pairs have none, so each is cleared only when it is first used."""
    link: Reals = mesh[newer, older]
    if not linked[newer, older]:
        linked[newer, older] = True
        link[:] = 0.0
    return link


@_compiled
def _eliminate(nodes: int, mesh: Reals, linked: Mask, total: Reals) -> bool:
    """Remove the inner nodes, the newest first. False if a piece of the circuit floats."""
    for node in range(nodes - 1, OUTPUT, -1):
        total[:] = 0.0
        degree = 0
        for older in range(node):
            if linked[node, older]:
                degree += 1
                for point in range(len(total)):
                    total[point] += mesh[node, older, point]
        for newer in range(node + 1, nodes):
            if linked[newer, node] and not degree:
                return False
        for newer in range(node):
            if not linked[node, newer]:
                continue
            for older in range(newer):
                if linked[node, older]:
                    side, ray, other_ray = _link(mesh, linked, newer, older), mesh[node, newer], mesh[node, older]
                    for point in range(len(total)):
                        side[point] += ray[point] * other_ray[point] / total[point]
    return True


@_compiled
def _solve(mesh: Reals, linked: Mask, shorted: bool, gain: Reals) -> None:
    """The output as a share of the source's voltage, by Cramer's rule."""
    ground, source, load = variable(GROUND), variable(INPUT), variable(OUTPUT)
    before, after = _link(mesh, linked, source, ground), _link(mesh, linked, load, ground)
    through = _link(mesh, linked, load, source)
    for point in range(len(gain)):
        if shorted:
            gain[point] = 1 / np.sqrt(4 + before[point] * before[point])
        else:
            real = 1 - before[point] * after[point] - through[point] * (before[point] + after[point])
            imaginary = before[point] + after[point] + 2 * through[point]
            gain[point] = abs(through[point]) / np.sqrt(real * real + imaginary * imaginary)
