"""The classes of three presses in a row, which are both metrics and terms."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kbopt.keyboard.geometry import FINGERS, Finger, Key

TRIGRAM_CLASSES = ("alternation", "inward_roll", "outward_roll", "one_hand_run", "redirect", "other_trigrams")


def classify_trigram(a: Key, b: Key, c: Key) -> str:
    """`other_trigrams` use one finger twice in a row, or a key of neither hand."""
    if "neither" in (a.hand, b.hand, c.hand) or a.shares_finger(b) or b.shares_finger(c):
        return "other_trigrams"
    inward = [FINGERS.index(q.finger) > FINGERS.index(p.finger) for p, q in ((a, b), (b, c)) if p.shares_hand(q)]
    match inward:
        case []:
            return "alternation"
        case [toward_thumb]:
            return "inward_roll" if toward_thumb else "outward_roll"
        case _:
            return "one_hand_run" if inward[0] == inward[1] else "redirect"


def trigram_classes(keys: Sequence[Key]) -> NDArray[np.intp]:
    """For each three of the keys in a row, the index of their class in `TRIGRAM_CLASSES`."""
    fingers = sorted({(key.hand, key.finger) for key in keys})
    numbers = [fingers.index((key.hand, key.finger)) for key in keys]
    return _finger_classes(tuple(fingers))[np.ix_(numbers, numbers, numbers)]


@lru_cache(maxsize=16)
def _finger_classes(fingers: tuple[tuple[Any, Finger], ...]) -> NDArray[np.intp]:
    """A class depends on the fingers alone, so any key stands for its finger."""
    keys = [Key(x=0, y=0, row="home", hand=hand, finger=finger) for hand, finger in fingers]
    classes = [TRIGRAM_CLASSES.index(classify_trigram(*three)) for three in product(keys, repeat=3)]
    return np.reshape(classes, (len(keys),) * 3)
