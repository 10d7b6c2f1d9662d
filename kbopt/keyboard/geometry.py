"""A keyboard: where its keys are and which fingers press them."""

import math
from collections import Counter
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from kbopt.files import Schema, Source, builtin_name, display_name, locate, read_stored
from kbopt.keyboard.keys import KEY_NAMES, SPACE, KeyName

KEYBOARD_VERSION = 1

Hand = Literal["left", "right"]
Finger = Literal["little", "ring", "middle", "index", "thumb"]
Row = Literal["number", "top", "home", "bottom", "space"]
FINGERS: tuple[Finger, ...] = get_args(Finger)
ROW_NAMES: tuple[Row, ...] = get_args(Row)

Coordinate = Annotated[float, Field(strict=True, ge=-100, le=100)]


class Key(Schema):
    x: Coordinate
    y: Coordinate
    row: Row
    hand: Literal["left", "right", "neither"]
    finger: Finger

    def distance(self, other: "Key") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def rows_from(self, other: "Key") -> int:
        return abs(ROW_NAMES.index(self.row) - ROW_NAMES.index(other.row))

    def shares_hand(self, other: "Key") -> bool:
        return self.hand == other.hand != "neither"

    def shares_finger(self, other: "Key") -> bool:
        return self.shares_hand(other) and self.finger == other.finger


class _KeyboardFile(Schema):
    movable: tuple[KeyName, ...]
    home: tuple[KeyName, ...]
    keys: dict[KeyName, Key]

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name in KEY_NAMES:
            if name not in self.keys:
                raise ValueError(f"keys.{name}: missing; add it")
        if SPACE in self.movable:
            raise ValueError(f"movable: spaces have no cost, so {SPACE} must stay as it is; remove it")
        for name, times in Counter(self.movable).items():
            if times > 1:
                raise ValueError(f"movable: {name} is listed twice; remove one")
        for name, key in self.keys.items():
            homes = [home for home in self.home if self.keys[home].shares_finger(key)]
            if key.hand != "neither" and len(homes) != 1:
                raise ValueError(
                    f"home: the {key.hand} {key.finger} finger, which presses {name}, has {len(homes)} home keys; "
                    "list exactly one"
                )
        return self


class Keyboard(_KeyboardFile):
    name: str

    def reach(self, name: str) -> float:
        """How far the key is from where its finger rests. A key in neither hand takes no reach."""
        key = self.keys[name]
        return next((key.distance(self.keys[home]) for home in self.home if self.keys[home].shares_finger(key)), 0.0)


def load_keyboard(source: Source = "staggered") -> Keyboard:
    """A built-in keyboard by name, or a keyboard file."""
    path = locate(source, "keyboard")
    stored = read_stored(path, "keyboard", _KeyboardFile, version=KEYBOARD_VERSION)
    return Keyboard(name=builtin_name(source, "keyboard") or display_name(source), **vars(stored))
