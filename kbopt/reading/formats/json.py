"""The strings of JSON and JSON Lines, without the keys, and the messages of chats that are exported as JSON."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import ijson  # type: ignore[import-untyped]

from kbopt.reading import limits
from kbopt.reading.formats.pieces import Pieces, batches, field
from kbopt.reading.refusals import Unreadable

_ERRORS = (ijson.JSONError, ValueError, ArithmeticError)
# Python and JavaScript write these, and the parser refuses or misreads them: half an emoji, and NaN.
_SURROGATES = re.compile(r"\\u[dD](?:([89abAB]\w\w\\u[dD][c-fC-F])|[89a-fA-F])\w\w")
_LONGEST_WORD = 4096


def begins_as_json(head: str) -> bool:
    """A text may begin with a bracket too, but it does not go on as JSON."""
    events = ijson.sendable_list()
    parser = _parser(events)
    try:
        parser.send("".join(_mended([head])).encode())
    except _ERRORS:
        return False
    with suppress(*_ERRORS):
        parser.close()
    return len(events) > 1 or '"' in head


def json_text(pieces: Pieces) -> Iterator[str]:
    return (field(value) for _, value in _strings(pieces) if value)


def telegram_json_text(pieces: Pieces) -> Iterator[str]:
    """A message's `text` is a string or a list of formatted runs, and `text_entities` holds it all a second time."""
    for path, value in _strings(pieces):
        if path[-3:] == ["messages", None, "text"]:
            yield "\n" if value is None else value + "\n"
        elif value and ["messages", None, "text", None] in (path[-4:], path[-5:-1]) and path[-1] in (None, "text"):
            yield value


def meta_json_text(pieces: Pieces) -> Iterator[str]:
    """Instagram and Messenger write each byte of UTF-8 as a character of its own."""
    for path, value in _strings(pieces):
        if value and path[-3:] == ["messages", None, "content"]:
            with suppress(UnicodeError):
                value = value.encode("latin-1").decode()
            yield value + "\n"


def _parser(events: list[tuple[str, Any]]) -> Any:
    return ijson.basic_parse_coro(events, multiple_values=True, allow_comments=True)


def _mended(pieces: Pieces) -> Iterator[str]:
    """Strict JSON with the same Persian in it. Files that were joined end to end each bring a BOM."""

    def mend(text: str) -> str:
        text = text.replace("NaN", "0").replace("Infinity", "0").replace("\ufeff", "")
        return _SURROGATES.sub(lambda found: found[0] if found[1] else r"\u0020", text)

    rest = ""
    for piece in pieces:
        text = rest + piece
        cut = max(text.rfind(separator, -_LONGEST_WORD) for separator in ' ,"') + 1
        if not cut and len(text) > _LONGEST_WORD:
            cut = len(text)
        if mended := mend(text[:cut]):
            yield mended
        rest = text[cut:]
    if mended := mend(rest):
        yield mended


def _strings(pieces: Pieces) -> Iterator[tuple[list[str | None], str | None]]:
    """Each string, and None at the end of each list, with the keys that lead to it. A list's key is None."""
    path: list[str | None] = []
    for event, value in _events(pieces):
        if event == "string":
            yield path, value
        elif event == "map_key":
            path[-1] = value
        elif event in ("start_map", "start_array"):
            path.append(None)
            limits.check_nesting(len(path))
        elif event in ("end_map", "end_array"):
            path.pop()
            if event == "end_array":
                yield path, None


def _events(pieces: Pieces) -> Iterator[tuple[str, Any]]:
    events = ijson.sendable_list()
    parser = _parser(events)
    unfinished = 0

    def held() -> int:
        return unfinished

    try:
        for batch in batches(_mended(pieces), held, "a value"):
            parser.send(batch.encode())
            unfinished = 0 if events else unfinished + len(batch)
            yield from events
            events.clear()
        parser.close()
    except _ERRORS as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        raise Unreadable(
            f"not valid JSON ({cause.splitlines()[0].rstrip('.')}); mend it, or export it again"
        ) from error
    finally:
        with suppress(*_ERRORS):
            parser.close()
    yield from events
