"""A phone's screen, whose rows are shared out among their keys."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from kbopt.files import Schema
from kbopt.keyboard.keys import LETTER_ROWS, SPACE, KeyName, row_key

MAX_ROW_LENGTH = 21

Share = Annotated[float, Field(strict=True, ge=0, le=1)]
RowLength = Annotated[int, Field(strict=True, ge=1, le=MAX_ROW_LENGTH)]


class Screen(Schema):
    width: Annotated[float, Field(strict=True, ge=20, le=400)]
    row_height: Annotated[float, Field(strict=True, ge=4, le=40)]
    """Both in millimetres."""
    rows: tuple[RowLength, RowLength, RowLength]
    """The number of letter keys in each."""
    backspace: Annotated[float, Field(strict=True, ge=0, le=0.5)]
    """Its share of the third row, at the right."""
    last_row: dict[KeyName, tuple[Share, Share]] = Field(max_length=MAX_ROW_LENGTH)
    """Where each key of the fourth row begins and ends, as shares of the width."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if SPACE not in self.last_row:
            raise ValueError(f"last_row: {SPACE} is missing; add it")
        end = 0.0
        for name, (left, right) in sorted(self.last_row.items(), key=lambda each: each[1]):
            if name.startswith(LETTER_ROWS) or not end <= left < right:
                raise ValueError(f"last_row: {name} is a letter's key, overlaps another or has no width; mend it")
            end = right
        return self

    def spans(self) -> Iterator[tuple[str, int, float, float]]:
        """Each key with its row, and where it begins and ends as shares of the width."""
        for row, (length, room) in enumerate(zip(self.rows, (1, 1, 1 - self.backspace), strict=True)):
            for column in range(length):
                yield row_key(row, column), row, room * column / length, room * (column + 1) / length
        for name, (left, right) in self.last_row.items():
            yield name, len(self.rows), left, right


def row_lengths(keys: Iterable[str]) -> tuple[int, ...]:
    """The screen's rows that a layout with these keys needs."""
    used = set(keys)
    return tuple(
        max((column + 1 for column in range(MAX_ROW_LENGTH) if row_key(row, column) in used), default=1)
        for row in range(len(LETTER_ROWS))
    )
