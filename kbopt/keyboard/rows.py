"""A layout as three lines of text, as designers pass them around, or as HeliBoard's text files have it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import TypeGuard

from kbopt.errors import InputError
from kbopt.files import Source, builtin_name, display_name
from kbopt.keyboard.characters import describe, from_label, label, spellings
from kbopt.keyboard.foreign import Fault, read_text, typed
from kbopt.keyboard.geometry import Keyboard, load_keyboard
from kbopt.keyboard.keycaps import Frame, Keycap, places_under
from kbopt.keyboard.keys import LETTER_ROWS, row_key
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.keyboard.layout_file import PHONE_STANDARD, read_layout
from kbopt.keyboard.rehousing import Rehousing
from kbopt.keyboard.screen import MAX_ROW_LENGTH, row_lengths
from kbopt.keyboard.xkb import is_xkb_file

SUFFIXES = (".txt", ".rows")
EMPTY_KEY = "~"
_LRM = "\u200e"
_DIRECTION_MARKS = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# People add these to a letter to show one of its shapes.
_SHAPERS = "\u200c\u200d\u0640◌"
# Among HeliBoard's long presses, these say how to show the others.
_DIRECTIVE = re.compile(r"%|\$\$\$|!\w+!.*")


@dataclass(frozen=True)
class _Key:
    line: int
    char: str
    long_presses: tuple[str, ...]


@dataclass(frozen=True)
class Rows:
    path: Path
    keys: list[list[_Key]]

    def on_phone(self, standard: Layout) -> Layout:
        """The fourth row and each letter's other long presses are the standard's."""
        chars = {place: char for place, char in standard.chars.items() if not place.key.startswith(LETTER_ROWS)}
        names = [[row_key(row, column) for column in range(MAX_ROW_LENGTH)] for row in range(len(self.keys))]
        placed, held = self._placed(names), dict(standard.long_presses)
        own = {char for key in placed.values() for char in key.long_presses}
        for key in placed.values():
            inherited = (char for char in held.get(key.char, ()) if char not in own)
            held[key.char] = tuple(dict.fromkeys((*key.long_presses, *inherited)))
        chars |= {Place(name, Level.PLAIN): key.char for name, key in placed.items()}
        return self._named(replace(standard, chars=chars, long_presses=held))

    def on_desk(self, standard: Layout, board: Keyboard, keycaps: Iterable[Keycap], symbols: Collection[str]) -> Layout:
        """The standard with these keycaps. The rows are an ordinary keyboard's, unless only this board's hold them."""
        ordinary, own = _letter_rows(load_keyboard()), _letter_rows(board)
        fits = all(len(keys) <= len(names) for keys, names in zip(self.keys, ordinary, strict=True))
        placed = self._placed(ordinary if fits else own)
        if held := next((key for key in placed.values() if key.long_presses), None):
            cause = f"{held.char}{''.join(held.long_presses)} is no single key; put spaces between keys"
            raise InputError(
                f"{self.path}: line {held.line}: {cause}, or for a phone's long presses give `model` phone."
            )
        plain = {key.char for key in placed.values()}
        shifts = {keycap.plain: keycap.shift for keycap in keycaps if keycap.shift not in plain}
        placement = {name: Keycap(key.char, shifts.get(key.char, "")) for name, key in placed.items()}
        lifted = places_under(standard, placement.values())
        rest = {place: char for place, char in standard.chars.items() if place not in lifted}
        emptied = {Place(name, Level.PLAIN): "" for name, key in placed.items() if not key.char}
        rehousing = Rehousing(load_keyboard() if fits else board, {*placed, *standard.key_names}, rest, symbols)
        return self._named(Frame(emptied, rehousing, (), standard).assemble(placement, "")[0])

    def _placed(self, names: Sequence[Sequence[str]]) -> dict[str, _Key]:
        for keys, room in zip(self.keys, names, strict=True):
            if len(keys) > len(room):
                cause = f"{len(keys)} keys, where this row of the keyboard has {len(room)}; take some out"
                raise InputError(f"{self.path}: line {keys[len(room)].line}: {cause}.")
        return {name: key for row in zip(names, self.keys, strict=True) for name, key in zip(*row, strict=False)}

    def _named(self, layout: Layout) -> Layout:
        return replace(layout.derived(display_name(self.path.stem), layout.chars), from_rows=True)


def is_rows_file(source: Source | Layout) -> TypeGuard[Source]:
    if isinstance(source, Layout) or builtin_name(source, "layout"):
        return False
    return (path := Path(source)).suffix.lower() in SUFFIXES and path.is_file() and not is_xkb_file(path)


def read_rows(path: Path, standard: Layout) -> Rows:
    """The first key of a row, in stored order, is its leftmost."""
    try:
        text = unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", read_text(path)))
        lines = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
        blocks = [list(block) for is_filled, block in groupby(lines, lambda line: bool(line[1])) if is_filled]
        if sum(map(len, blocks)) == len(LETTER_ROWS):
            rows = [_row(number, words, standard) for block in blocks for number, words in block]
        elif len(blocks) == len(LETTER_ROWS) and standard.is_phone:
            rows = [[_heliboard_key(number, words) for number, words in block] for block in blocks]
        else:
            other = "HeliBoard's three blocks" if standard.is_phone else "a HeliBoard file with `model` phone"
            raise InputError(f"{path}: not a layout; give three lines of keys, {other}, or a text with `corpus`.")
        seen: dict[str, int] = {}
        for key in (key for row in rows for key in row if key.char):
            if key.char in seen:
                raise Fault(key.line, f"{describe(key.char)} is given twice, first in line {seen[key.char]}; keep one")
            seen[key.char] = key.line
    except Fault as fault:
        raise InputError(f"{path}: {fault}.") from fault
    letters = set(filter(str.isalpha, seen))
    if 2 * len(letters.difference(standard.chars.values())) > len(letters):
        raise InputError(
            f"{path}: {standard.name!r}, which would complete these rows, lacks most of their letters; "
            "give `standard` a whole layout of their language."
        )
    return Rows(path, rows)


def _row(line: int, words: list[str], standard: Layout) -> list[_Key]:
    keys = []
    for word in words if len(words) > 1 else list(words[0]):
        word = "" if word == EMPTY_KEY else typed(from_label(word.strip(_SHAPERS) or word), line)
        # Several characters are a key with its long presses, unless the standard has them on one key.
        first, *held = [word] if word in (*standard.chars.values(), "") else list(word)
        keys.append(_Key(line, _as_in(standard, first), tuple(held)))
    return keys


def _heliboard_key(line: int, words: list[str]) -> _Key:
    """`label|text` shows one thing and types another."""
    kept = [words[0], *(word for word in words[1:] if not _DIRECTIVE.fullmatch(word))]
    first, *held = (typed(word.partition("|")[2] or word, line) for word in kept)
    return _Key(line, first, tuple(held))


def _as_in(standard: Layout, char: str) -> str:
    """A capital or an Arabic form stands for the letter that the standard has on a plain place."""
    plain = {each for place, each in standard.chars.items() if place.level is Level.PLAIN}
    return next((each for each in (*spellings(char), char.lower()) if each in plain), char)


def _letter_rows(board: Keyboard) -> list[list[str]]:
    rows = board.rows()
    return [next((keys for keys in rows if board.keys[keys[0]].row == row), []) for row in ("top", "home", "bottom")]


def plain_rows(layout: Layout) -> list[list[str]]:
    """The plain characters of the three letter rows, from the left."""
    if layout.is_phone:
        lengths = enumerate(row_lengths(layout.key_names))
        return [[layout.get(row_key(row, column)) for column in range(length)] for row, length in lengths]
    rows = _letter_rows(load_keyboard())
    return [[layout.get(key) for key in keys if key != "BKSL" or layout.get(key).isalpha()] for keys in rows]


def format_rows(layout: Layout) -> str:
    """The mark before each key keeps editors from turning a row around. A reader adds the stock long presses."""
    stock = read_layout(PHONE_STANDARD).long_presses

    def word(char: str) -> str:
        held = (
            each for each in layout.long_presses.get(char, ()) if len(each) == 1 and each not in stock.get(char, ())
        )
        return label(char) + "".join(held) if char else EMPTY_KEY

    return "".join(" ".join(_LRM + word(char) for char in row) + "\n" for row in plain_rows(layout))
