"""JSON and JSON Lines as a stream of events, and the objects under a given key."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import ijson  # type: ignore[import-untyped]

from kbopt.reading import limits
from kbopt.reading.formats.pieces import Pieces, batches, recut
from kbopt.reading.refusals import Unreadable

_ERRORS = (ijson.JSONError, ValueError, ArithmeticError)
# Python and JavaScript write these, and the parser refuses or misreads them: half an emoji, and NaN.
_SURROGATES = re.compile(r"\\u[dD](?:([89abAB]\w\w\\u[dD][c-fC-F])|[89a-fA-F])\w\w")
_NOT_A_NUMBER = re.compile(r"(?:NaN|Infinity)(?=\s*+(?:[,\]}]|$))")
# Telegram Desktop writes a control character as \x0C. An escaped backslash is matched only to be passed over.
_CONTROLS = re.compile(r"\\(?:\\|x([01][0-9A-Fa-f]))")
_is_id = lru_cache(1024)(re.compile(r"\d|^-|^[a-zA-Z]{20}$").search)  # The last two are Firebase's.
_STARTS, _ENDS = {"start_map", "start_array"}, {"end_map", "end_array"}
_LONGEST_WORD = 4096
_CHARACTERS_AN_ITEM = 32  # About the memory that a number or a bracket takes.


def begins_as_json(head: str) -> bool:
    """A text may begin with a bracket too, but it does not go on as JSON."""
    events = ijson.sendable_list()
    parser = _parser(events)
    try:
        parser.send(_mended(head).encode())
    except _ERRORS:
        return False
    with suppress(*_ERRORS):
        parser.close()
    return len(events) > 1 or '"' in head


def key_above(path: Sequence[str | None]) -> str:
    """The key that holds a value, alone or in a list; "" at the top."""
    return next(filter(None, path[:-3:-1]), "")


def json_objects(pieces: Pieces, keys: Collection[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object that one of the keys holds, with that key."""
    building: list[Any] = []
    key, size = "", 0
    for event, value, path in json_events(pieces):
        # An object that begins with a record under an id is only their list.
        if event == "start_map" and (not building or (building == [{}] and path[-1] is None)):
            key, size = key_above(path), 0
            building = [{}] if key in keys else []
        elif not building:
            continue
        elif event in _ENDS:
            whole = building.pop()
            if not building:
                yield key, whole
        else:
            inner = building[-1]
            if event in _STARTS:
                building.append(value := {} if event == "start_map" else [])
            if type(inner) is list:
                inner.append(value)
            else:
                inner[path[-1] or ""] = value
            size += len(value) + _CHARACTERS_AN_ITEM if event == "string" else _CHARACTERS_AN_ITEM
            if size > limits.VALUE_CHARACTERS:
                limits.check_value(size, "a message")


def _parser(events: list[tuple[str, Any]]) -> Any:
    return ijson.basic_parse_coro(events, multiple_values=True, allow_comments=True)


def _mended(text: str) -> str:
    """Strict JSON with the same words in it. Files that were joined end to end each bring a BOM."""
    text = text.replace("\ufeff", "")
    if "NaN" in text or "Infinity" in text:
        text = _NOT_A_NUMBER.sub("0", text)
    if "\\x" in text:
        text = _CONTROLS.sub(lambda found: rf"\u00{found[1]}" if found[1] else found[0], text)
    return _SURROGATES.sub(lambda found: found[0] if found[1] else r"\u0020", text) if "\\" in text else text


def _after_last_word(text: str) -> int:
    cut = max(text.rfind(separator, -_LONGEST_WORD) for separator in ' ,"') + 1
    return cut if cut or len(text) <= _LONGEST_WORD else len(text)


def json_events(pieces: Pieces) -> Iterator[tuple[str, Any, list[str | None]]]:
    """Each value or bracket, with the keys that lead to it. None stands for a list, or a record's id."""
    path: list[str | None] = []
    for events in _batches_of_events(pieces):
        for event, value in events:
            if event == "map_key":
                path[-1] = value
            elif value is not None or event == "null":
                yield event, value, path
            elif event in _ENDS:
                path.pop()
                yield event, value, path
            else:
                if path and path[-1] and event == "start_map" and _is_id(path[-1]):
                    path[-1] = None
                yield event, value, path
                path.append("" if event == "start_map" else None)
                if len(path) > limits.NESTING:
                    limits.check_nesting(len(path))


def _batches_of_events(pieces: Pieces) -> Iterator[list[tuple[str, Any]]]:
    events = ijson.sendable_list()
    parser, unfinished = _parser(events), 0
    mended = map(_mended, recut(pieces, _after_last_word))
    try:
        for batch in batches(mended, lambda: unfinished, "a value"):  # noqa: B023 (it is to see each value)
            parser.send(batch.encode())
            unfinished = 0 if events else unfinished + len(batch)
            yield events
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
    yield events
