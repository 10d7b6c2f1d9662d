"""How keys are named: as XKB names them, and by the QWERTY caps that people know. A keyboard says which it has."""

import re
from collections.abc import Collection
from itertools import groupby
from typing import Annotated

from pydantic import AfterValidator

from kbopt.keyboard.key_codes import KEY_CODES

SPACE, ISO_KEY = "SPCE", "LSGT"
LETTER_ROWS = ("AD", "AC", "AB")
QWERTY = {key: codes.qwerty[0] for key, codes in KEY_CODES.items() if codes.qwerty}

_QWERTY_ROWS = [list(row) for _, row in groupby(QWERTY, lambda key: {"TLDE": "AE", "BKSL": "AD"}.get(key, key[:2]))]
_POSITIONS = {name: (number, column) for number, row in enumerate(_QWERTY_ROWS) for column, name in enumerate(row)}
_POSITIONS[ISO_KEY] = _POSITIONS["AB01"][0], -1
_WORD_CAPS = {SPACE: "Space", "LFSH": "Shift", "RALT": "AltGr", "RTRN": "Enter"}
_NAME = re.compile("[A-Z][A-Z0-9_]{1,11}")
# AC1, ACO1 and AC99 are slips of the hand, not keys of somebody's own board.
_SLIP = re.compile(r"A[A-E](?!(0[0-9]|1[0-3])$)[O0-9]*")


def row_key(row: int, column: int) -> str:
    """A key of a letter row, both counted from 0. XKB's numbers end at 13."""
    return f"{LETTER_ROWS[row]}{'_' * (column >= 13)}{column + 1:02}"


def position(key: str) -> tuple[int, int, str]:
    """Sorts keys as QWERTY has them, by row and column, and all others after those."""
    return *_POSITIONS.get(key, (len(_QWERTY_ROWS), 0)), key


def find_key(text: str, others: Collection[str] = ()) -> str | None:
    """The key that an XKB name or a QWERTY cap stands for, in either letter case."""
    if (name := text.upper()) in QWERTY or name in others:
        return name
    return next((name for name, cap in QWERTY.items() if text.lower() == cap), None)


def cap_of(key: str) -> str:
    """What is printed on the key of a QWERTY keyboard, or else the key's name."""
    return _WORD_CAPS.get(key) or QWERTY.get(key, key).upper()


def is_key_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _SLIP.fullmatch(name)


def _well_formed(name: str) -> str:
    if not is_key_name(name):
        raise ValueError("no such key; use an XKB name, such as AC01 for QWERTY's A, or your own in capitals: THUMB1")
    return name


KeyName = Annotated[str, AfterValidator(_well_formed)]
