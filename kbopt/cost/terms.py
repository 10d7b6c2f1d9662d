"""The terms of a model. A new one for two presses is one function here and one line in `PAIR_TERMS`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from kbopt.cost.touch import GRIPS
from kbopt.cost.trigrams import TRIGRAM_CLASSES
from kbopt.keyboard.geometry import Key

STRETCH_WIDTH = 2.0


def same_hand(a: Key, b: Key) -> float:
    return float(a.shares_hand(b))


def finger_travel(a: Key, b: Key) -> float:
    return a.distance(b) if a.shares_finger(b) else 0.0


def rows_jumped(a: Key, b: Key) -> float:
    """A thumb rests on its own keys, so the hand does not leave its row for them."""
    two_fingers = a.shares_hand(b) and not a.shares_finger(b) and "thumb" not in (a.finger, b.finger)
    return a.rows_from(b) if two_fingers else 0.0


def lateral_stretch(a: Key, b: Key) -> float:
    # Rounded, because 4.1 - 2.1 is just under 2 in binary.
    wide = round(abs(a.x - b.x), 9) >= STRETCH_WIDTH
    return float(a.shares_hand(b) and {a.finger, b.finger} == {"index", "middle"} and wide)


type Span = Literal["pairs", "skips", "triples"]
"""Two presses in a row, two with one character or gap between, or three in a row."""


class PairTerm(NamedTuple):
    span: Span
    amount: Callable[[Key, Key], float]


PAIR_TERMS = {
    "hand": PairTerm("pairs", same_hand),
    "finger": PairTerm("pairs", finger_travel),
    "jump": PairTerm("pairs", rows_jumped),
    "stretch": PairTerm("pairs", lateral_stretch),
    "skip": PairTerm("skips", finger_travel),
}
ERGONOMIC, TABLE = "ergonomic", "table"
SPANS: dict[str, Span] = {
    **{name: term.span for name, term in PAIR_TERMS.items()},
    TABLE: "pairs",
    **dict.fromkeys(GRIPS, "pairs"),
    **dict.fromkeys(TRIGRAM_CLASSES, "triples"),
}
TERMS = (*SPANS, ERGONOMIC)
