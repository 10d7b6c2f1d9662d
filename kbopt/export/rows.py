"""Three lines of text, as other layout analyzers take them."""

from kbopt.errors import InputError
from kbopt.export.parts import Step
from kbopt.keyboard.characters import describe
from kbopt.keyboard.layout import Layout, Level
from kbopt.keyboard.rows import format_rows, plain_rows


def write(layout: Layout) -> bytes:
    held = {char for row in plain_rows(layout) for char in row}
    for place, char in layout.chars.items():
        if place.level is Level.PLAIN and char.isalpha() and char not in held:
            raise InputError(
                f"{layout.name!r}: {describe(char)} is on {place}, outside the three rows; use another format."
            )
    return format_rows(layout).encode()


def install(layout: Layout, path: str) -> list[Step]:
    return []


def removal(layout: Layout) -> list[Step]:
    return []
