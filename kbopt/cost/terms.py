"""The terms that two presses incur. A new term is one function here and one line in `PAIR_TERMS`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from kbopt.keyboard.geometry import Key

STRETCH_WIDTH = 2.0


def same_hand(a: Key, b: Key) -> float:
    return float(a.shares_hand(b))


def finger_travel(a: Key, b: Key) -> float:
    return a.distance(b) if a.shares_finger(b) else 0.0


def rows_jumped(a: Key, b: Key) -> float:
    return a.rows_from(b) if a.shares_hand(b) and not a.shares_finger(b) else 0.0


def lateral_stretch(a: Key, b: Key) -> float:
    # Rounded, because 4.1 - 2.1 is just under 2 in binary.
    wide = round(abs(a.x - b.x), 9) >= STRETCH_WIDTH
    return float(a.shares_hand(b) and {a.finger, b.finger} == {"index", "middle"} and wide)


type Span = Literal["pairs", "skips"]


class PairTerm(NamedTuple):
    span: Span
    """Whether the two presses are in a row, or have one character or gap between."""
    amount: Callable[[Key, Key], float]


PAIR_TERMS = {
    "hand": PairTerm("pairs", same_hand),
    "finger": PairTerm("pairs", finger_travel),
    "jump": PairTerm("pairs", rows_jumped),
    "stretch": PairTerm("pairs", lateral_stretch),
    "skip": PairTerm("skips", finger_travel),
}
ERGONOMIC = "ergonomic"
TERMS = (*PAIR_TERMS, ERGONOMIC)
