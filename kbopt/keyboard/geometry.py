"""A keyboard: where its keys are and which fingers press them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, ValidationError, model_validator

from kbopt.files import Schema, Source, builtin_name, display_name, locate, read_stored
from kbopt.keyboard.keys import SPACE, KeyName
from kbopt.keyboard.screen import Screen, row_lengths

KEYBOARD_VERSION = 3
DEFAULT_KEYBOARD = "staggered"
# The proof keeps tables whose size is the cube of the number of movable keys.
MAX_KEYS, MAX_MOVABLE = 150, 64
_SPACE_BAR_WIDTH = 5.0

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
    width: Annotated[float, Field(gt=0, le=1000, exclude_if=lambda width: width == 1)] = 1.0
    """A row is 1 high."""

    def distance(self, other: "Key") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def rows_from(self, other: "Key") -> int:
        return abs(ROW_NAMES.index(self.row) - ROW_NAMES.index(other.row))

    def shares_hand(self, other: "Key") -> bool:
        return self.hand == other.hand != "neither"

    def shares_finger(self, other: "Key") -> bool:
        return self.shares_hand(other) and self.finger == other.finger


def _screen_key(name: str, row: int, left: float, right: float, scale: float) -> Key:
    """Each thumb has its half of the screen, and either may take the space."""
    middle = (left + right) / 2
    hand: Any = "neither" if name == SPACE else "right" if round(middle, 9) > 0.5 else "left"
    width = (right - left) * scale
    return Key(x=middle * scale, y=row, row=ROW_NAMES[row + 1], hand=hand, finger="thumb", width=width)


class _KeyboardFile(Schema):
    movable: tuple[KeyName, ...] = Field(max_length=MAX_MOVABLE)
    home: tuple[KeyName, ...]
    keys: dict[KeyName, Key] = Field(min_length=1, max_length=MAX_KEYS)
    screen: Screen | None = Field(default=None, exclude_if=lambda screen: screen is None)
    """A phone's, from which the other fields follow."""

    @model_validator(mode="before")
    @classmethod
    def _share_out(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or fields.get("screen") is None:
            return fields
        try:
            screen = Screen.model_validate(fields["screen"])
        except ValidationError:  # It is met again as a field, which names its place.
            return fields | {"movable": (), "home": (), "keys": {SPACE: _screen_key(SPACE, 3, 0, 1, 1)}}
        scale = screen.width / screen.row_height
        keys = {name: _screen_key(name, row, left, right, scale) for name, row, left, right in screen.spans()}
        return fields | {"movable": [name for name in keys if name not in screen.last_row], "home": (), "keys": keys}

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name in (*self.movable, *self.home):
            if name not in self.keys:
                raise ValueError(f"keys.{name}: missing; add it, or take it out of movable and home")
        if SPACE in self.movable:
            raise ValueError(f"movable: spaces have no cost, so {SPACE} must stay as it is; remove it")
        for name, times in Counter(self.movable).items():
            if times > 1:
                raise ValueError(f"movable: {name} is listed twice; remove one")
        for name, key in self.keys.items():
            homes = [home for home in self.home if self.keys[home].shares_finger(key)]
            if key.hand != "neither" and not self.screen and len(homes) != 1:
                raise ValueError(
                    f"home: the {key.hand} {key.finger} finger, which presses {name}, has {len(homes)} home keys; "
                    "list exactly one"
                )
        return self


class Keyboard(_KeyboardFile):
    name: str

    def __hash__(self) -> int:
        return hash(tuple(self.keys))  # In their order, which the tables that are cached for a board follow.

    @cached_property
    def reaches(self) -> dict[str, float]:
        """How far each key is from where its finger rests. A key in neither hand takes no reach."""
        homes = [self.keys[name] for name in self.home]
        return {
            name: next((key.distance(home) for home in homes if home.shares_finger(key)), 0.0)
            for name, key in self.keys.items()
        }

    def reachable[Place: tuple[str, object]](self, chars: Mapping[Place, str]) -> set[str]:
        """What a layout types on the keys that this board has."""
        return {char for (key, _), char in chars.items() if key in self.keys}

    def width(self, name: str) -> float:
        """In key widths. A file gives only the middle of each key, so the space bar is as wide as there is room."""
        if name != SPACE or self.screen:
            return self.keys[name].width
        space = self.keys[SPACE]
        beside = (key for other, key in self.keys.items() if other != SPACE and abs(key.y - space.y) < 1)
        return max(1.0, min([_SPACE_BAR_WIDTH, *(2 * abs(key.x - space.x) - 1 for key in beside)]))

    def with_rows_for(self, keys: Iterable[str]) -> "Keyboard":
        """A screen, shared out among the keys of a layout."""
        if self.screen is None or (lengths := row_lengths(keys)) == self.screen.rows:
            return self
        return Keyboard.model_validate({"name": self.name, "screen": self.screen.model_dump() | {"rows": lengths}})

    def rows(self) -> list[list[str]]:
        """The keys of each row that has any, from the top and from the left."""
        from_left = sorted(self.keys, key=lambda name: self.keys[name].x)
        return [keys for row in ROW_NAMES if (keys := [name for name in from_left if self.keys[name].row == row])]


def load_keyboard(source: Source | Keyboard = DEFAULT_KEYBOARD) -> Keyboard:
    """A built-in keyboard by name, or a keyboard file."""
    if isinstance(source, Keyboard):
        return source
    path, name = locate(source, "keyboard"), builtin_name(source, "keyboard")
    return _read_builtin(path, name) if name else _read_keyboard(path, display_name(source))


def _read_keyboard(path: Path, name: str) -> Keyboard:
    return Keyboard(name=name, **vars(read_stored(path, "keyboard", _KeyboardFile, version=KEYBOARD_VERSION)))


_read_builtin = cache(_read_keyboard)
