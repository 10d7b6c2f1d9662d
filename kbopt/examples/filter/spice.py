"""A circuit as a SPICE netlist."""

from kbopt.examples.filter.circuit import GROUND, INPUT, OUTPUT, Circuit
from kbopt.examples.filter.specification import DECADES, OHMS, PER_DECADE, SOURCE_VOLTS

_PREFIXES = {"L": "m", "C": "n"}


def _name(node: int) -> str:
    return {GROUND: "0", INPUT: "in", OUTPUT: "out"}.get(node, f"n{node - OUTPUT}")


def elements(circuit: Circuit) -> list[str]:
    """The lines of all that lies between the source and the load."""
    lines = [
        f"{kind}{number} {_name(tail)} {_name(head)} {value:.10g}{_PREFIXES[kind]}"
        for number, (kind, tail, head, value) in enumerate(circuit.parts, 1)
    ]
    # SPICE has no wire but a source of 0 V.
    wires = [(node, joined) for node, joined in ((INPUT, circuit.source), (OUTPUT, circuit.load)) if node != joined]
    return lines + [f"VWIRE{node} {_name(node)} {_name(joined)} 0" for node, joined in wires]


def netlist(circuit: Circuit, title: str) -> str:
    lines = [
        f"* {title}",
        "* `ngspice -b THIS_FILE` prints the volts across the load at each frequency.",
        f"VSOURCE source 0 DC 0 AC {SOURCE_VOLTS:g}",
        f"RSOURCE source in {OHMS:g}",
        f"RLOAD out 0 {OHMS:g}",
        *elements(circuit),
        "* A linear circuit needs no DC operating point, and a loop of inductors has none.",
        ".options noopac nopage",
        f".ac dec {PER_DECADE} 1 {10**DECADES}",
        ".print ac vm(out)",
        ".end",
    ]
    return "\n".join(lines) + "\n"
