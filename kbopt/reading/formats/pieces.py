"""What the readers share: lines, and feeding a parser."""

import io
import re
from collections.abc import Callable, Iterable, Iterator

from kbopt.reading import limits

type Pieces = Iterable[str]

NON_ASCII_LETTER = re.compile(r"[^\W\d\x00-\x7f]")
"""A sign of prose among markup, whose own words are ASCII."""


def lines(pieces: Pieces) -> Iterator[str]:
    """Whole lines, each ending in a line feed whatever ended it in the file."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    begun: list[str] = []
    length = 0
    for piece in pieces:
        *ended, rest = newlines.decode(piece).split("\n")
        if ended:
            limits.check_value(length + len(ended[0]), "a line")
            ended[0], begun, length = "".join([*begun, ended[0]]), [], 0
        for line in ended:
            yield line + "\n"
        begun.append(rest)
        length += len(rest)
        limits.check_value(length, "a line")
    if length:
        yield "".join([*begun, "\n"])


def batches(pieces: Pieces, held: Callable[[], int], what: str) -> Iterator[str]:
    """Pieces for a parser that holds back `held()` characters of an unfinished token.

    Such parsers scan the token afresh at each call, so a batch is as long as the token, which keeps the time linear.
    """
    batch: list[str] = []
    length = 0
    for piece in pieces:
        batch.append(piece)
        length += len(piece)
        if length >= held() or length + held() > limits.VALUE_CHARACTERS:
            yield "".join(batch)
            batch, length = [], 0
            limits.check_value(held(), what)
    if length:
        yield "".join(batch)


def drain(found: list[str]) -> str:
    text = "".join(found)
    found.clear()
    return text
