"""What the readers share: a text comes in pieces that are cut anywhere, and each wants it cut in its own way."""

import io
import re
from collections.abc import Callable, Iterable, Iterator

from kbopt.reading import limits

type Pieces = Iterable[str]

NON_ASCII_LETTER = re.compile(r"[^\W\d\x00-\x7f]")
"""A sign of prose among markup, whose own words are ASCII."""
SHORTEST_BATCH = 2**14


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


def take(pieces: Iterator[str], characters: int) -> str:
    """The next pieces, up to the one that brings them to this length. Only the end of the text gives less."""
    batch, length = [], 0
    for piece in filter(None, pieces):
        batch.append(piece)
        if (length := length + len(piece)) >= characters:
            break
    return "".join(batch)


def recut(pieces: Pieces, last_cut: Callable[[str], int]) -> Iterator[str]:
    """Long pieces that each end where `last_cut` says. Searching each message by itself would outlast counting it."""
    pieces, rest = iter(pieces), ""
    while len(batch := take(pieces, SHORTEST_BATCH)) >= SHORTEST_BATCH:
        cut = last_cut(text := rest + batch)
        yield text[:cut]
        rest = text[cut:]
    yield rest + batch


def batches(pieces: Pieces, held: Callable[[], int], what: str) -> Iterator[str]:
    """Pieces for a parser that holds back `held()` characters of an unfinished token.

    Such parsers scan the token afresh at each call, so a batch is as long as the token, which keeps the time linear.
    """
    pieces = iter(pieces)
    while batch := take(pieces, min(held(), limits.VALUE_CHARACTERS + 1 - held())):
        yield batch
        limits.check_value(held(), what)


def drain(found: list[str]) -> str:
    text = "".join(found)
    found.clear()
    return text
