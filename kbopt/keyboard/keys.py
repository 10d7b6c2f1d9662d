"""The names of the physical keys, which are XKB's, and the QWERTY caps that people know them by."""

from typing import Annotated

from pydantic import AfterValidator


def _row(prefix: str, length: int) -> tuple[str, ...]:
    return tuple(f"{prefix}{column:02}" for column in range(1, length + 1))


SPACE = "SPCE"
ROWS = (("TLDE", *_row("AE", 12)), (*_row("AD", 12), "BKSL"), _row("AC", 11), _row("AB", 10), (SPACE,))
KEY_NAMES = tuple(name for row in ROWS for name in row)
QWERTY = dict(zip(KEY_NAMES, "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./ ", strict=True))


def find_key(text: str) -> str | None:
    """The key that an XKB name or a QWERTY cap stands for, in either letter case."""
    return next((name for name, cap in QWERTY.items() if text.upper() == name or text.lower() == cap), None)


def cap_of(key: str) -> str:
    """What is printed on the key of a QWERTY keyboard."""
    return "Space" if key == SPACE else QWERTY[key].upper()


def _known(name: str) -> str:
    if name not in KEY_NAMES:
        raise ValueError("no such key; use an XKB name, such as AC01 for QWERTY's A")
    return name


KeyName = Annotated[str, AfterValidator(_known)]
