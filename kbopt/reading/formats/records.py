"""What was typed in JSON: the strings of its records, less what a program filled in or stored twice."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kbopt.reading.formats.html import without_tags
from kbopt.reading.formats.json import json_events, json_objects, key_above
from kbopt.reading.formats.pieces import NON_ASCII_LETTER, Pieces
from kbopt.reading.formats.prose_markup import markdown_text, without_code_marks
from kbopt.reading.formats.word_lists import COUNT_NAME, WORD_NAME
from kbopt.reading.refusals import Unreadable

type Field = tuple[str | None, ...]

TEXT_KEY = re.compile(r"(?:full|message|msg|plain)?_?(?:text|contents?|body|message|msg)", re.IGNORECASE)
_PERSON_KEY = re.compile("(?:real|display|first|last|nick|user|screen|sender)_?name", re.IGNORECASE)
_LABEL_CHARACTERS, _FEW_RECORDS, _MOST_HELD, _DEEPEST = 80, 3, 10_000, 12
_SECOND_LINE = re.compile(r"\}\s*\n\{")


def typed_string(value: Any) -> str:
    """Meta writes each byte of UTF-8 as a character of its own, and many apps store a message as HTML."""
    if not isinstance(value, str):
        return ""
    if value < "\u0100" and not value.isascii():
        with suppress(UnicodeError):
            value = value.encode("latin-1").decode()
    return without_tags(value) if "</" in value else value


class Survey:
    """What the first records hold. A field is a path of keys, with None for a list."""

    def __init__(self, head: str) -> None:
        self.is_lines = bool(_SECOND_LINE.search(head))
        self.strings: dict[Field, list[str]] = defaultdict(list)
        self.records: list[tuple[Field, tuple[str, ...]]] = []
        """Where each lies, and its keys."""
        keys: dict[int, list[str]] = defaultdict(list)
        with suppress(Unreadable):  # The head may end anywhere.
            for event, value, path in json_events([head]):
                if event == "map_key":
                    keys[len(path)].append(value)
                elif event == "string" and any(path[-2:]):
                    self.strings[tuple(path[-_DEEPEST:])].append(typed_string(value))
                elif event == "end_map":
                    self.records.append((tuple(path[-_DEEPEST:]), tuple(keys.pop(len(path) + 1, ()))))
        # A name or a category has few distinct values. The text itself may recur as often as it likes.
        richest = max(self.strings, key=lambda field: _variety(self.strings[field]), default=None)
        self.labels = {
            field
            for field, texts in self.strings.items()
            if (self.is_lines or None in field[:-1]) and not TEXT_KEY.fullmatch(key := key_above(field))
            if _PERSON_KEY.match(key) or (field != richest and len(texts) >= max(_FEW_RECORDS, 2 * len(set(texts)) - 1))
        }
        self.rows: list[str] = []
        """As a word-frequency list would have them. There are none if a field holds anything but words or numbers."""
        if all(
            WORD_NAME.fullmatch(key_above(field)) or all(map(str.isdecimal, texts))
            for field, texts in self.strings.items()
        ):
            with suppress(Unreadable):
                self.rows.extend(json_rows([head]))


def _variety(texts: list[str]) -> tuple[int, int]:
    """Ids and dates vary too, but they have no letter beyond ASCII, and in any language hardly a space."""
    return sum(len(text) for text in set(texts) if NON_ASCII_LETTER.search(text)), "".join(set(texts)).count(" ")


def json_text(pieces: Pieces, survey: Survey) -> Iterator[str]:
    """A record is an object in a list, or a line of JSON Lines. What it holds under two keys counts once."""
    held: dict[str, Field] = {}
    record_depth = None
    for event, value, path in json_events(pieces):
        if event == "string" and value:
            text = typed_string(value)
            if record_depth is None:
                yield text + "\n"
                continue
            field = tuple(path[-_DEEPEST:])
            is_label = len(text) <= _LABEL_CHARACTERS and field in survey.labels
            if not is_label and held.setdefault(text.strip(), field) == field:
                yield text + "\n"
            if len(held) > _MOST_HELD:
                held = {}
        elif event == "start_map" and record_depth is None and (survey.is_lines or path[-1:] == [None]):
            record_depth = len(path)
        elif event == "end_map" and len(path) == record_depth:
            held, record_depth = {}, None


def json_rows(pieces: Pieces) -> Iterator[str]:
    """A word-frequency list as lines. A count goes with the string before it, or else with its key."""
    word = ""
    for event, value, path in json_events(pieces):
        key = path[-1] if path else None
        if event in ("number", "null") or (event == "string" and value.isdecimal()):
            if word and (not key or COUNT_NAME.search(key)):
                key, word = word, ""
            yield f"{key}\t{value}\n" if key else "a bare number\n"
        elif event != "map_key":
            yield word and word + "\n"
            word = typed_string(value)


def notebook_text(pieces: Pieces) -> Iterator[str]:
    """The cells, without what they printed."""
    for _, cell in json_objects(pieces, ("cells",)):
        source = cell.get("source") or cell.get("input")
        source = "".join(map(str, source)) if isinstance(source, list) else str(source or "")
        yield from [without_code_marks(source)] if cell.get("cell_type") == "code" else markdown_text([source])
        yield "\n"
