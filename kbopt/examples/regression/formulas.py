"""What formulas are made of, and how they are written."""

from collections.abc import Sequence

import numpy as np

from kbopt import ga
from kbopt.errors import InputError

# None is protected: a formula that divides by zero or overflows at any point gets the worst cost.
FUNCTIONS = {
    function.name: function
    for function in (
        ga.Function("+", 2, np.add),
        ga.Function("-", 2, np.subtract),
        ga.Function("*", 2, np.multiply),
        ga.Function("/", 2, np.divide),
        ga.Function("sin", 1, np.sin),
        ga.Function("cos", 1, np.cos),
        ga.Function("exp", 1, np.exp),
        ga.Function("log", 1, np.log),
        ga.Function("sqrt", 1, np.sqrt),
        ga.Function("abs", 1, np.abs),
        ga.Function("tanh", 1, np.tanh),
        ga.Function("pow", 2, np.power),
    )
}
WRITTEN = ga.Trees(FUNCTIONS.values(), ["x", "y", "z"], ga.Constants(-1000, 1000, digits=5), max_depth=50)
"""The formulas that a user can give."""


def languages(functions: str, variables: Sequence[str]) -> list[ga.Trees]:
    """From poor to rich. The richer a language, the more approximations it has to hide an exact formula among."""
    names = functions.replace(",", " ").split()
    if not names or not set(names) <= FUNCTIONS.keys():
        raise InputError(f"--functions {functions!r}: name one or more of {' '.join(FUNCTIONS)}, with spaces between.")
    chosen = [function for name, function in FUNCTIONS.items() if name in names]
    arithmetic = [function for function in chosen if function.name in ("+", "-", "*", "/")]
    return [
        ga.Trees(some, variables, constants, max_size=40)
        for constants in (None, ga.Constants(-5, 5, digits=1))
        for some in (arithmetic or chosen, chosen)
    ]


def scaled(expression: str, offset: float, scale: float) -> str:
    def number(value: float) -> str:
        return repr(value + 0.0).removesuffix(".0")

    if scale == 0:
        return number(offset)
    if scale != 1:
        expression = f"(* {number(scale)} {expression})"
    return f"(+ {number(offset)} {expression})" if offset else expression
