"""The same response from fewer parts: evolution leaves some that do nothing, and some in pieces."""

from dataclasses import replace
from itertools import combinations

from kbopt.examples.filter.circuit import GROUND, INPUT, OUTPUT, Circuit, Part


def tidied(circuit: Circuit) -> Circuit:
    """Without dead ends, with like parts in series or in parallel as one, and numbered outward from the input."""
    if circuit.floats:
        return circuit
    while (parts := _fewer_parts(circuit)) is not None:
        circuit = replace(circuit, parts=tuple(parts))
    return _in_order(circuit)


def _in_order(circuit: Circuit) -> Circuit:
    order = [INPUT]
    for node in order:  # It grows on the way: a search by breadth.
        order += sorted(_ends(*(part for part in circuit.parts if node in _ends(part))) - {GROUND, *order})
    order += [node for node in reversed(circuit.nodes) if node not in order]
    number = {node: new for new, node in enumerate((node for node in order if node > OUTPUT), OUTPUT + 1)}
    renamed = [number.get(node, node) for node in order]
    placed = sorted((sorted(map(order.index, _ends(part))), part) for part in circuit.parts)
    parts = [part._replace(tail=renamed[tail], head=renamed[head]) for (tail, head), part in placed]
    return replace(circuit, parts=tuple(parts))


def _ends(*parts: Part) -> set[int]:
    return {node for part in parts for node in (part.tail, part.head)}


def _fewer_parts(circuit: Circuit) -> list[Part] | None:
    for (here, one), (there, other) in combinations(enumerate(circuit.parts), 2):
        if one.kind == other.kind and _ends(one) == _ends(other):
            rest = [part for place, part in enumerate(circuit.parts) if place not in (here, there)]
            return [*rest, one._replace(value=_combined(one, other, adds=one.kind == "C"))]
    for node in (node for node in circuit.nodes if node > OUTPUT):
        star = [part for part in circuit.parts if node in _ends(part)]
        rest = [part for part in circuit.parts if node not in _ends(part)]
        neighbours = _ends(*star) - {node}
        if len(neighbours) == 1:
            return rest
        if len(star) == 2 and (kind := star[0].kind) == star[1].kind:
            return [*rest, Part(kind, min(neighbours), max(neighbours), _combined(*star, adds=kind == "L"))]
    return None


def _combined(*parts: Part, adds: bool) -> float:
    return sum(part.value for part in parts) if adds else 1 / sum(1 / part.value for part in parts)
