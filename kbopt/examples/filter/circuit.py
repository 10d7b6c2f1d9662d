"""A circuit of inductors and capacitors between a source and a load, and its nodal analysis."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbopt.examples import Reals
from kbopt.examples.filter.specification import HERTZ, OHMS, SOURCE_VOLTS

GROUND, INPUT, OUTPUT = range(3)
# At 1 kHz, 159 of either unit has the impedance of the load, so one range of numbers suits both kinds of part.
HENRIES_PER_UNIT, FARADS_PER_UNIT = 1e-3, 1e-9


class Part(NamedTuple):
    kind: str
    """L or C."""
    tail: int
    head: int
    value: float
    """In mH or nF."""

    def admittance(self, hertz: Reals) -> NDArray[np.complex128]:
        s = 2j * np.pi * hertz
        siemens = 1 / (s * self.value * HENRIES_PER_UNIT) if self.kind == "L" else s * self.value * FARADS_PER_UNIT
        return np.asarray(siemens, np.complex128)


@dataclass(frozen=True)
class Circuit:
    """Nodes that wires join are one node, so the source and the load may share theirs, or be at ground."""

    parts: tuple[Part, ...]
    source: int = INPUT
    """The node that the source's resistor feeds."""
    load: int = OUTPUT

    @property
    def nodes(self) -> list[int]:
        ends = (node for part in self.parts for node in (part.tail, part.head))
        return sorted({GROUND, self.source, self.load, *ends})

    @property
    def floats(self) -> bool:
        """Whether some part has no path to ground, so that nothing settles its voltage."""
        reached = {GROUND, self.source, self.load}
        while beyond := [part for part in self.parts if (part.tail in reached) != (part.head in reached)]:
            reached.update(node for part in beyond for node in (part.tail, part.head))
        return len(reached) < len(self.nodes)


def response(circuit: Circuit, hertz: Reals = HERTZ) -> Reals:
    """The amplitude across the load at each frequency, from Y·v = i. NaN if the circuit cannot be simulated."""
    unknown = np.full(len(hertz), np.nan)
    # Rounding can hide from the solver that such a circuit's matrix is singular.
    if circuit.floats:
        return unknown
    row = {node: place for place, node in enumerate(circuit.nodes)}
    matrix = np.zeros((len(hertz), len(row), len(row)), np.complex128)
    for part in circuit.parts:
        tail, head, admittance = row[part.tail], row[part.head], part.admittance(hertz)
        matrix[:, tail, tail] += admittance
        matrix[:, head, head] += admittance
        matrix[:, tail, head] -= admittance
        matrix[:, head, tail] -= admittance
    source, load = row[circuit.source], row[circuit.load]
    matrix[:, source, source] += 1 / OHMS
    matrix[:, load, load] += 1 / OHMS
    # A voltage behind a resistor acts as a current beside it.
    current = np.zeros(len(row))
    current[source] = SOURCE_VOLTS / OHMS
    volts = np.zeros((len(hertz), len(row)), np.complex128)
    try:
        volts[:, 1:] = np.linalg.solve(matrix[:, 1:, 1:], current[1:])  # Row 0 is the ground's.
    except np.linalg.LinAlgError:
        return unknown
    return np.abs(volts[:, load])
