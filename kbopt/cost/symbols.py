"""What a model counts, and how that sits on keycaps."""

from collections import Counter
from string import ascii_letters, ascii_lowercase
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from kbopt.files import Schema
from kbopt.keyboard.characters import describe, from_label, is_mark
from kbopt.keyboard.geometry import Keyboard
from kbopt.keyboard.keycaps import own_keycaps
from kbopt.keyboard.keys import SPACE
from kbopt.keyboard.layout import MAIN_LEVELS, Layout, Level
from kbopt.text.alphabet import PERSIAN, Alphabet, alphabet_for

_MANY_MARKS = 3


def _persian(text: str) -> str:
    char = from_label(text)
    if len(char) != 1 or char not in PERSIAN.chars:
        raise ValueError(f"{describe(char)} is not counted in text; use a Persian letter, ZWNJ or a counted mark")
    return char


PersianSymbol = Annotated[str, AfterValidator(_persian)]
"""What a model file may name. Any other language's symbols come from its standard."""


class KeycapLine[S: str](Schema):
    plain: S
    shift: S | None = None


class Fold[S: str](Schema):
    char: S
    counts_as: S


class Symbols[S: str](Schema):
    keycaps: tuple[KeycapLine[S], ...]
    fixed: tuple[S, ...] = ()
    folds: tuple[Fold[S], ...] = ()

    @property
    def listed(self) -> list[str]:
        return [*(char for line in self.keycaps for char in (line.plain, line.shift) if char), *self.fixed]

    @model_validator(mode="after")
    def _check(self) -> Self:
        folded: list[str] = [fold.char for fold in self.folds]
        for where, chars in (("keycaps and fixed", self.listed), ("folds", folded)):
            for char, times in Counter(chars).items():
                if times > 1:
                    raise ValueError(f"{describe(char)} is repeated in {where}; keep one")
        for fold in self.folds:
            if fold.counts_as not in self.listed or fold.counts_as in folded:
                raise ValueError(f"folds: {describe(fold.counts_as)} is not one of the symbols; fold into one that is")
        return self


# pickle finds a class by name, and pydantic names these in the module only if they are first made at its top level.
KeycapLine[str], Fold[str], Symbols[str]


def alphabet_of(standard: Layout) -> Alphabet:
    """A script that cannot do without its combining marks has them on plain keys. Optional ones are on Shift."""
    typed = {char for place, char in standard.chars.items() if place.level in MAIN_LEVELS}
    # Some layouts of other scripts fill spare places with Latin capitals, in which no word can be written.
    if len(typed.intersection(ascii_lowercase)) < len(ascii_lowercase) / 2:
        typed.difference_update(ascii_letters)
    plain_marks = sum(is_mark(char[0]) for place, char in standard.chars.items() if place.level is Level.PLAIN)
    return alphabet_for(typed, standard.language, marks=plain_marks >= _MANY_MARKS)


def symbols_of(standard: Layout, keyboard: Keyboard) -> Symbols[str]:
    """The standard's own keycaps on the movable keys, and the rest of its alphabet fixed where it is.

    Where movable keys are to spare, they take the keycaps of keys that the board lacks.
    """
    typed = set(standard.chars.values())
    counted = [char for char in alphabet_of(standard).chars if char in typed]
    lacking = [key for key in standard.key_names if key not in (*keyboard.keys, SPACE) and standard.get(key) in counted]
    lacking.sort(key=lambda key: not standard.get(key).isalpha())
    # A symbol on Shift of a dead key stays there, and a keycap with a Shift character could not share that key.
    room = sum(bool(standard.get(key)) or standard.get(key, Level.SHIFT) not in counted for key in keyboard.movable)
    lines: dict[str, KeycapLine[str]] = {}
    for plain, shift in own_keycaps(standard, [*keyboard.movable, *lacking], counted, {}):
        if plain.strip() and len(lines) < room:
            lines.setdefault(plain, KeycapLine(plain=plain, shift=shift or None))
    moving = Symbols[str](keycaps=tuple(lines.values()))
    return Symbols[str](keycaps=moving.keycaps, fixed=tuple(char for char in counted if char not in moving.listed))
