"""Word-frequency lists: below any title and header, each row has a word and the number of times that it was typed."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kbopt.reading import limits
from kbopt.reading.formats.escapes import unescape
from kbopt.reading.formats.pieces import Pieces, lines
from kbopt.reading.refusals import Unreadable
from kbopt.reading.typed import Repeated

_SEPARATORS = "\t,;|؛،: "
_BLANK = " \t\r\n\xa0\ufeff\u200e\u200f\u202a\u202b\u202c"
_LETTER, _DIGIT = re.compile(r"[^\W\d_]"), re.compile(r"\d")
_SHORT_WITH_DIGIT = re.compile(r"(?!(?:\S*+\s++){10})\D*+\d")
# A number that begins with 0 is a telephone's or a code.
_WHOLE = re.compile(r"(?![0۰٠].)(?:\d{1,3}([,.،٬' \xa0\u202f])\d{3}(?:\1\d{3})*|\d+)(?P<zeros>[.,]00?)?|0[.,]00?")
_FIGURE = re.compile(r"[\d.,٫]+(?:[eE][-+]?\d+| ?[%٪])?")
WORD_NAME = re.compile("word|token|term|lemma|واژه|[کك]لمه|لغت", re.IGNORECASE)
COUNT_NAME = re.compile("count|freq|occurrence|تعداد|بسامد|فراوان|ت[کك]رار", re.IGNORECASE)
_TOTAL_NAME = re.compile("(grand )?total|sum|جمع( کل)?|مجموع", re.IGNORECASE)
_MOST_CELLS, _MOST_HEADINGS, _HEADING_WORDS = 8, 6, 6
_MOST_ROWS, _FEW_ROWS, _SAMPLE = 0.8, 5, 16
_BATCH_CHARACTERS = 2**19
_AS_TEXT = "add `word_lists=False` to read it as text"


class Shape(NamedTuple):
    separator: str
    width: int
    word: int
    number: int
    """These two are columns."""
    headings: frozenset[str] = frozenset()
    is_clear: bool = False
    """If not, it only resembles a list: some rows do not fit, or nothing says which column holds the counts."""

    def entry(self, cells: list[str]) -> tuple[str, int] | None:
        number = _number(cells[self.number]) if max(self.word, self.number) < len(cells) <= self.width else None
        return None if number is None else (cells[self.word], number)

    def has_odd_count(self, cells: list[str]) -> bool:
        """A row such as "word,1.2E+04" or "word,12,500" is no heading."""
        return len(cells) >= self.width and all(map(_FIGURE.fullmatch, [cells[self.number], *cells[self.width :]]))


def word_list_shape(head: str, *, is_whole: bool) -> Shape | None:
    """How its rows are written, if most of those in `head` are a word list's."""
    rows = head.replace("\r", "\n").split("\n")[: None if is_whole else -1]
    # A few rows settle nearly all prose at once.
    if not (sample := list(filter(_SHORT_WITH_DIGIT.match, rows[:_SAMPLE] + rows[_SAMPLE:][-4:]))):
        return None
    shapes = (
        _shape([row for row in rows if not _is_blank(row)], separator)
        for separator in _SEPARATORS
        if any(_may_be_entry(_cells(row, separator), separator) for row in sample if separator in row)
    )
    return max(filter(None, shapes), key=lambda shape: shape.is_clear, default=None)


def _may_be_entry(cells: list[str], separator: str) -> bool:
    """More cells between spaces are a sentence."""
    return 1 < len(cells) <= (3 if separator == " " else _MOST_CELLS) and any(map(_WHOLE.fullmatch, cells))


def _shape(rows: list[str], separator: str) -> Shape | None:
    table = [_cells(row, separator) for row in rows]
    entries = [cells for cells in table if _may_be_entry(cells, separator)]
    width = max(widths := Counter(map(len, entries)), key=widths.__getitem__, default=0)
    entries = [cells for cells in entries if len(cells) == width]
    single_words = sum(" " not in "".join(filter(_LETTER.search, cells)) for cells in entries)
    if 2 * len(entries) < len(table) - _MOST_HEADINGS or single_words < max(1, _MOST_ROWS * len(entries)):
        return None
    start = table.index(entries[0])
    # What lies between the columns' names and the first entry is a faulty row, and no heading.
    named = (place for place in range(start, 0, -1) if COUNT_NAME.search("".join(table[place - 1][1:width])))
    start = next(named, start) if separator != " " else start
    columns, is_plain = _columns(entries, table[start - 1] if start else [])
    if columns is None:
        return None
    shape = Shape(separator, width, *columns, frozenset(row.strip(_BLANK) for row in rows[:start]))
    below = [cells for row, cells in zip(rows, table, strict=True) if row.strip(_BLANK) not in shape.headings]
    fits = [bool(shape.entry(cells)) for cells in below if shape.entry(cells) or _LETTER.search("".join(cells))]
    is_clear = (
        is_plain
        and all(fits)
        and len(fits) >= (1 if separator in "\t,;" else 2)  # One row with a space in it is as likely a title.
        and start <= _MOST_HEADINGS
        and sum(len(row.split()) for row in rows[:start] if row[0] != "#") <= _HEADING_WORDS + len(fits)
        and not any(map(shape.has_odd_count, table[:start]))
    )
    resembles = len(table) >= _FEW_ROWS and sum(fits) >= _MOST_ROWS * (len(table) - 1)
    return shape._replace(is_clear=is_clear) if is_clear or resembles else None


def _columns(entries: list[list[str]], header: list[str]) -> tuple[tuple[int, int] | None, bool]:
    """The likeliest columns of words and of counts, and whether nothing speaks for others."""
    words, counts, others = [], [], 0
    for place, column in enumerate(zip(*entries, strict=True)):
        if all(map(_WHOLE.fullmatch, column)):
            if place or not _are_row_numbers(column):
                counts.append(place)
        elif 2 * sum(bool(_LETTER.search(cell)) for cell in column) > len(column):
            words.append(place)
        else:
            others += not all(map(_FIGURE.fullmatch, filter(None, column)))  # A share says nothing new.
    named_words, named_counts = (
        [place for place in places if place < len(header) and name.search(header[place])]
        for places, name in ((words, WORD_NAME), (counts, COUNT_NAME))
    )
    if named_words and named_counts:
        return (named_words[0], named_counts[0]), True
    if not (words and counts):
        return None, False
    # Beside a rank or a share, frequencies come largest first, which ages and prices do not.
    numbers = [_number(cells[counts[-1]]) or 0 for cells in entries]
    is_ranked = len(words) + len(counts) + others == 2 and numbers == sorted(numbers, reverse=True)
    return (words[0], counts[-1]), len(entries[0]) == 2 or is_ranked


def repeated_words(pieces: Pieces, shape: Shape) -> Iterator[Repeated]:
    words: defaultdict[int, list[str]] = defaultdict(list)
    held = characters = total = 0
    for place, line in enumerate(lines(pieces), 1):
        if not (entry := shape.entry(_cells(line, shape.separator))):
            if _is_blank(line) or line.strip(_BLANK) in shape.headings or not _LETTER.search(line):
                continue
            raise Unreadable(
                f"a word-frequency list, but line {place:,} is not one word and one number; mend it, or {_AS_TEXT}"
            )
        word, number = entry
        if number == total and _TOTAL_NAME.fullmatch(word):
            continue
        words[number].append(word)
        held += len(word) + 1
        characters += (len(word) + 1) * number
        total += number
        if characters > limits.WORD_LIST_CHARACTERS:
            raise Unreadable(
                f"a word-frequency list that comes to over {limits.WORD_LIST_CHARACTERS:.0e} characters by line "
                f"{place:,}; scale its numbers down, or {_AS_TEXT}"
            )
        if held > _BATCH_CHARACTERS:
            yield from _by_powers_of_two(words)
            words.clear()
            held = 0
    yield from _by_powers_of_two(words)


def _by_powers_of_two(words: dict[int, list[str]]) -> Iterator[Repeated]:
    """A word that counts 5 times goes into the pieces for 1 and for 4, so that any numbers make a few dozen pieces."""
    texts = {number: unescape("\n".join(alike)) + "\n" for number, alike in words.items()}
    for bit in range(max(texts, default=0).bit_length()):
        if text := "".join(text for number, text in texts.items() if number >> bit & 1):
            yield Repeated(text, 1 << bit)


def _cells(row: str, separator: str) -> list[str]:
    row = row.rstrip(_BLANK + separator).removeprefix("|")  # So begins a row of a table in Markdown.
    if row.count('"') > 1 and len(row) < csv.field_size_limit():
        cells = next(csv.reader([row.lstrip(_BLANK)], delimiter=separator, skipinitialspace=True))
    else:
        cells = row.split(None if separator == " " else separator)
    # Words are lined up with several tabs.
    return [cell.strip(_BLANK) for cell in cells if cell or separator != "\t"]


def _is_blank(row: str) -> bool:
    """Excel is told the separator by a row "sep=;"."""
    return row.strip(_BLANK + _SEPARATORS + '"-') in ("", "sep=")


def _number(cell: str) -> int | None:
    """Digits past the twentieth cannot bring it back under the limit."""
    if not (found := _WHOLE.fullmatch(cell)):
        return None
    digits = cell if cell.isdecimal() else "".join(_DIGIT.findall(cell.removesuffix(found["zeros"] or "")))
    return int(digits[:20])


def _are_row_numbers(column: Sequence[str]) -> bool:
    return all(after == (before or 0) + 1 for before, after in pairwise(map(_number, column)))
