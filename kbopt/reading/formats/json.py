"""JSON and JSON Lines as a stream of events, and the objects at a given place."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any

import ijson  # type: ignore[import-untyped]

from kbopt.reading import limits
from kbopt.reading.formats.pieces import Pieces, batches, recut
from kbopt.reading.refusals import Unreadable

type Events = Iterable[tuple[str, Any]]
type Field = tuple[str | None, ...]
"""The keys that lead to a value. None stands for a list, or a record's id."""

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


def json_events(pieces: Pieces) -> tuple[Events, Events]:
    """Those of the first piece, to be looked through beforehand, and then all of them."""
    first = next(found := _batches_of_events(pieces))
    return first, chain.from_iterable(chain([first], found))


def with_paths(events: Events, whole: Iterable[Field] = ()) -> Iterator[tuple[str, Any, list[str | None]]]:
    """Each value or bracket, with its field. An object whose field ends as one in `whole` comes as one "object"."""
    path: list[str | None] = []
    ends = [[*field[-2:]] for field in whole]
    for event, value in (events := iter(events)):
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
            while ends and event == "start_map" and path[-2:] in ends:
                if (found := _rest_of_object(events)) is not None:
                    yield "object", found, path
                    break
                path.append(None)
                limits.check_nesting(len(path))
            else:
                yield event, value, path
                path.append("" if event == "start_map" else None)
                if len(path) > limits.NESTING:
                    limits.check_nesting(len(path))


def _rest_of_object(events: Events) -> Any:
    """None if it begins with a record under an id, and so is only their list. That record has then begun."""
    inner: Any = {}
    around: list[tuple[Any, str | None]] = []
    key, size = None, 0
    for event, value in events:
        if event == "map_key":
            key = value
            continue
        if event == "string":
            size += len(value)
        elif event in _ENDS:
            if not around:
                break
            value, (inner, key) = inner, around.pop()
        elif event in _STARTS:
            if event == "start_map" and not (size or around) and _is_id(key):
                return None
            around.append((inner, key))
            inner, key = {} if event == "start_map" else [], None
            limits.check_nesting(len(around))
            continue
        if key is None:
            inner.append(value)
        else:
            inner[key] = value
        if (size := size + _CHARACTERS_AN_ITEM) > limits.VALUE_CHARACTERS:
            limits.check_value(size, "a message")
    return inner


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
    cut = max(text.rfind(separator, -_LONGEST_WORD) for separator in ' ,"]}') + 1
    return cut if cut or len(text) <= _LONGEST_WORD else len(text)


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
