"""What the nodes of a program can be: functions, terminals and constants."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from kbopt.ga.checks import check_count

NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def check_name(name: str) -> None:
    if not re.fullmatch(r"[^\s()]+", name) or NUMBER.fullmatch(name):
        raise ValueError(f"a name must have no spaces or parentheses and be no number, unlike {name!r}")


@dataclass(frozen=True)
class Function:
    """`takes` is the number of arguments, or the kind of each. An argument is a subtree that `gives` that kind.

    `apply` gets the arguments' values. If `lazy`, it gets the state and then the arguments unevaluated, each a
    function of the state: that makes branches, loops and actions. Without `apply`, you walk the trees yourself.
    """

    name: str
    takes: int | Sequence[str]
    apply: Callable[..., Any] | None = None
    lazy: bool = False
    gives: str = ""

    def __post_init__(self) -> None:
        check_name(self.name)
        if isinstance(self.takes, str):
            raise ValueError(f"{self.name} must take a number of arguments or a list of kinds, not {self.takes!r}")
        check_count(f"the number of arguments of {self.name}", len(self.arguments), 1)

    @property
    def arguments(self) -> tuple[str, ...]:
        return tuple(self.takes) if isinstance(self.takes, Sequence) else (self.gives,) * self.takes


@dataclass(frozen=True)
class Terminal:
    """Its value is `read(state)`, by default `state[name]`."""

    name: str
    read: Callable[[Any], Any] | None = None
    gives: str = ""

    def __post_init__(self) -> None:
        check_name(self.name)


@dataclass(frozen=True)
class Constants:
    """Random numbers from `low` to `high`, with `digits` decimals. They are counted, so one fits in a node's code."""

    low: float
    high: float
    digits: int = 3
    gives: str = ""

    def __post_init__(self) -> None:
        check_count("digits", self.digits)
        if not (-1e15 < self.low * 10**self.digits <= self.high * 10**self.digits < 1e15 and self.count <= 10**9 + 1):
            raise ValueError(f"constants need low <= high, and at most a billion steps between them, unlike {self}")

    @property
    def count(self) -> int:
        return int(self.index(self.high)) + 1

    def index(self, value: Any) -> Any:
        """The place of the nearest step, counted from `low`."""
        return np.rint(value * 10**self.digits) - round(self.low * 10**self.digits)

    def value(self, index: Any) -> Any:
        return (index + float(round(self.low * 10**self.digits))) / 10**self.digits
