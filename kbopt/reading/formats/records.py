"""What was typed in JSON: the strings of its records, less what a program filled in or stored twice."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from kbopt.reading import limits
from kbopt.reading.formats.html import without_tags
from kbopt.reading.formats.json import Events, Field, key_above, with_paths
from kbopt.reading.formats.labels import LABEL_CHARACTERS, label_fields
from kbopt.reading.formats.prose_markup import markdown_text, without_code_marks
from kbopt.reading.formats.word_lists import COUNT_NAME, WORD_NAME

TEXT_KEY = re.compile(r"(?:full|message|msg|plain)?_?(?:text|contents?|body|message|msg)", re.IGNORECASE)
_PERSON_KEY = re.compile("(?:real|display|first|last|nick|user|screen|sender)_?name", re.IGNORECASE)
_COPY_CHARACTERS, _BATCH, _MOST_HELD, _DEEPEST = 40, 1000, 10_000, 12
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
    """What the first records hold."""

    def __init__(self, head: str, events: Events) -> None:
        self.is_lines = bool(_SECOND_LINE.search(head))
        self.strings: dict[Field, list[str]] = defaultdict(list)
        self.records: list[tuple[Field, tuple[str, ...]]] = []
        """Where each lies, and its keys."""
        self.lists: list[list[str]] = [[]]
        """The strings of each list that has no key."""
        keys: dict[int, set[str]] = defaultdict(set)
        for event, value, path in with_paths(events):
            if path and path[-1]:
                keys[len(path)].add(path[-1])
            if event == "string":
                texts = self.strings[tuple(path[-_DEEPEST:])] if any(path[-2:]) else self.lists[-1]
                texts.append(typed_string(value))
            elif event == "end_map":
                self.records.append((tuple(path[-_DEEPEST:]), tuple(keys.pop(len(path) + 1, ()))))
            elif event == "end_array" and self.lists[-1]:
                self.lists.append([])
        self.lists.pop()
        recurring = label_fields(self.strings)
        self.labels = {
            field
            for field in self.strings
            if (self.is_lines or None in field[:-1]) and not TEXT_KEY.fullmatch(key := key_above(field))
            if _PERSON_KEY.match(key) or (field in recurring and not WORD_NAME.fullmatch(key))
        }
        others = (texts for field, texts in self.strings.items() if not WORD_NAME.fullmatch(key_above(field)))
        self.rows = "".join(json_rows(events)) if all(map(str.isdecimal, chain.from_iterable(others))) else ""
        """As a word-frequency list would have them. There are none if a field holds anything but words or numbers."""


def _copies(survey: Survey) -> Iterator[Field]:
    """The fields that spell out another's text again, in more pieces or as the bulk of a file's only record."""
    first: dict[str, Field] = {}
    joined = {field: "".join("".join(texts).split()) for field, texts in survey.strings.items()}
    bulk = sum(map(len, joined.values())) / 4
    for field, texts in sorted(survey.strings.items(), key=lambda item: len(item[1])):
        if field not in survey.labels and len(text := joined[field]) >= _COPY_CHARACTERS:
            whole = joined[original := first.setdefault(text[:_COPY_CHARACTERS], field)]
            # The head may end inside either.
            is_alike = whole.startswith(text) or (text.startswith(whole) and len(whole) > 0.9 * len(text))
            is_twin = len(texts) == 1 and len(text) > bulk and not key_above(field)[-1].isdecimal()
            if is_alike and original != field and (len(texts) > len(survey.strings[original]) + 1 or is_twin):
                yield field


def json_text(events: Events, survey: Survey) -> Iterator[str]:
    """A record is an object in a list, or a line of JSON Lines. What it holds under two keys counts once."""
    left_out_up_to = dict.fromkeys(survey.labels, LABEL_CHARACTERS) | dict.fromkeys(
        _copies(survey), limits.VALUE_CHARACTERS
    )
    held: dict[str, Field] = {}
    texts: list[str] = []
    record_depth = None
    for event, value, path in with_paths(events):
        if event == "string":
            text = typed_string(value)
            if record_depth is not None or left_out_up_to:
                field = tuple(path if len(path) < _DEEPEST else path[-_DEEPEST:])
                if len(text) <= left_out_up_to.get(field, 0):
                    continue
                if record_depth is not None and held.setdefault(text.strip(), field) != field:
                    continue
                if len(held) > _MOST_HELD:
                    held = {}
            texts.append(text)
            if len(texts) > _BATCH or len(text) > _BATCH:  # One by one, short strings take a tenth longer.
                yield "\n".join([*texts, ""])
                texts = []
        elif event == "start_map" and record_depth is None and (survey.is_lines or (path and path[-1] is None)):
            record_depth = len(path)
        elif event == "end_map" and len(path) == record_depth:
            held, record_depth = {}, None
    yield "\n".join([*texts, ""])


def json_lists(events: Events) -> Iterator[list[str]]:
    """The strings of each list, as the rows of a table."""
    row: list[str] = []
    size = 0
    for event, value, _ in with_paths(events):
        if event == "string":
            row.append(typed_string(value))
            size += len(value) + 1
        if row and (event in {"start_array", "end_array"} or size > limits.VALUE_CHARACTERS):
            yield row
            row, size = [], 0
    yield row


def json_rows(events: Events) -> Iterator[str]:
    """A word-frequency list as lines. A count goes with the string before it, or else with its key."""
    word = ""
    for event, value, path in with_paths(events):
        key = path[-1] if path else None
        if event in ("number", "null") or (event == "string" and value.isdecimal()):
            if word and (not key or COUNT_NAME.search(key)):
                key, word = word, ""
            yield f"{key}\t{value}\n" if key else "a bare number\n"
        else:
            yield word and word + "\n"
            word = typed_string(value)


def notebook_text(events: Events) -> Iterator[str]:
    """The cells, without what they printed."""
    for cell in (cell for event, cell, _ in with_paths(events, [("cells", None)]) if event == "object"):
        source = cell.get("source") or cell.get("input")
        source = "".join(map(str, source)) if isinstance(source, list) else str(source or "")
        yield from [without_code_marks(source)] if cell.get("cell_type") == "code" else markdown_text([source])
        yield "\n"
