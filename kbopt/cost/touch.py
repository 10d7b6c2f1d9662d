"""What a press on a phone's screen takes, in milliseconds, by Fitts's law. Each grip is one term."""

import math
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from kbopt.files import Schema
from kbopt.keyboard.geometry import Key

GRIPS = ("one_finger", "two_thumbs")

Milliseconds = Annotated[float, Field(strict=True, ge=0, le=10_000)]


def bits(a: Key, b: Key) -> float:
    """The difficulty of hitting `b` from `a`. A row is one unit high, so that or its width is its shorter side."""
    return math.log2(a.distance(b) / min(b.width, 1) + 1)


class OneFinger(Schema):
    start: Milliseconds
    per_bit: Milliseconds
    same_key: Milliseconds

    def __call__(self, a: Key, b: Key) -> float:
        return self.same_key if a == b else self.start + self.per_bit * bits(a, b)


class TwoThumbs(Schema):
    start: Milliseconds
    per_bit: Milliseconds
    other_thumb: Milliseconds
    """The idle thumb has travelled already. It also takes the space."""

    def __call__(self, a: Key, b: Key) -> float:
        return self.start + self.per_bit * bits(a, b) if a.shares_hand(b) else self.other_thumb


class Touch(Schema):
    long_press: Milliseconds
    one_finger: OneFinger
    two_thumbs: TwoThumbs

    def term(self, grip: str) -> Callable[[Key, Key], float]:
        return self.one_finger if grip == "one_finger" else self.two_thumbs
