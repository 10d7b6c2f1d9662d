"""What a typist gains and loses by changing layouts."""

import math
from typing import NamedTuple

from kbopt.cost.evaluator import Evaluator
from kbopt.cost.metrics import FINGER_LOADS, PAIR_METRICS, metrics
from kbopt.keyboard.layout import Layout

SHOWN = 4
# A typist would not notice a smaller change, in share or in proportion.
_LEAST_CHANGE, _LEAST_PROPORTION = 0.005, 0.05
# Index fingers and thumbs are strong, so a lighter load is no gain to them; a heavier one still deserves a word.
_STRONG = ("left_index", "right_index", "thumbs")
_BURDENS = (*FINGER_LOADS, "number_row", "bottom_row", "with_modifier", *PAIR_METRICS, "redirect")
_RELIEFS = ("home_row",)


class Change(NamedTuple):
    metric: str
    before: float
    after: float

    @property
    def size(self) -> float:
        """Between the change in share, which hides small loads, and that in proportion, which inflates them."""
        return abs(math.sqrt(self.after) - math.sqrt(self.before))


def tradeoffs(known: Layout, new: Layout, evaluator: Evaluator) -> tuple[list[Change], list[Change]]:
    """The metrics that improve most, and those that worsen most."""
    before, after = (metrics(evaluator.fitted(known, new).typing(layout)) for layout in (known, new))
    busier = max(("left_hand", "right_hand"), key=lambda hand: after[hand])
    is_less_even = after[busier] > max(before["left_hand"], before["right_hand"])
    watched = ("same_hand_bigrams", "long_presses") if evaluator.model.touch else (*_BURDENS, *_RELIEFS)
    changes = [Change(name, before[name], after[name]) for name in (*watched, *[busier] * is_less_even)]
    better, worse = [], []
    for change in sorted(changes, key=lambda change: -change.size):
        if abs(change.after - change.before) < max(_LEAST_CHANGE, _LEAST_PROPORTION * change.before):
            continue
        if (change.after > change.before) != (change.metric in _RELIEFS):
            worse.append(change)
        elif change.metric not in _STRONG:
            better.append(change)
    return better[:SHOWN], worse[:SHOWN]
