"""Word-frequency lists: every row but a header is one word and the number of times that it was typed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from kbopt.reading import limits
from kbopt.reading.formats.escapes import unescape
from kbopt.reading.formats.pieces import Pieces, lines
from kbopt.reading.refusals import Unreadable
from kbopt.reading.typed import Repeated

_SEPARATORS = "\t,;|؛،: "
_BLANK = _SEPARATORS + '\r\n"\ufeff'
_OPENING = re.compile(r'(?:sep=.\s+)?(?:[^\r\n]{0,80}[\r\n][\s,;]*+)??(?:"?\d|[^\r\n]{1,80}\d"?[\t ,;]*(?:[\r\n]|$))')
_LETTER = re.compile(r"[^\W\d_]")
_HEADER_WORDS = 6
_BATCH_CHARACTERS = 2**19
_NO_GROUPING = str.maketrans("", "", ",٬\xa0\u202f")
_AS_TEXT = "add --no-word-lists to read it as text"


class Shape(NamedTuple):
    row: re.Pattern[str]
    has_header: bool


def word_list_shape(head: str, *, is_whole: bool) -> Shape | None:
    """How its rows are written, if all that are in `head` are those of a word list."""
    if not _OPENING.match(head):
        return None
    rows = [row for row in head.splitlines()[: None if is_whole else -1] if _has_cells(row)]
    for separator in _SEPARATORS if rows else "":
        for number_first in (False, True):
            pattern = _row(separator, number_first=number_first)
            has_header = not pattern.match(rows[0])
            if has_header and (separator not in rows[0] or len(rows[0].split()) > _HEADER_WORDS):
                continue
            found = [row for row in map(pattern.match, rows[has_header:]) if row] if pattern.match(rows[-1]) else []
            # One row with a space in it is as likely a title, and numbers that count the rows are no frequencies.
            if (
                len(found) == len(rows) - has_header >= (1 if separator in "\t,;" else 2)
                and 2 * sum(bool(_LETTER.search(row["word"])) for row in found) > len(found)
                and not (number_first and _are_row_numbers([_number(row) for row in found]))
            ):
                return Shape(pattern, has_header)
    return None


def repeated_words(pieces: Pieces, shape: Shape) -> Iterator[Repeated]:
    words: defaultdict[int, list[str]] = defaultdict(list)
    held = total = 0
    rows = ((place, line) for place, line in enumerate(lines(pieces), 1) if _has_cells(line))
    if shape.has_header:
        next(rows, None)
    for place, line in rows:
        if not (row := shape.row.match(line)):
            raise Unreadable(
                f"a word-frequency list, but line {place:,} is not one word and one number; mend it, or {_AS_TEXT}"
            )
        word, number = row["word"], _number(row)
        words[number].append(word)
        held += len(word) + 1
        total += (len(word) + 1) * number
        if total > limits.WORD_LIST_CHARACTERS:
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


@cache
def _row(separator: str, *, number_first: bool) -> re.Pattern[str]:
    mark = re.escape(separator)
    word = rf'(?P<quote>")?(?P<word>(?(quote)[^\s"]+|[^\s{mark}]+))(?(quote)")'
    # A number that begins with 0 is a telephone's or a code. A bare comma that separates cells cannot group digits.
    grouping = "(?(quoted)[,٬]|٬)" if separator == "," else "[,٬\xa0\u202f]"
    number = rf'(?P<quoted>")?(?![0۰٠]\d)(?P<number>\d{{1,3}}(?:{grouping}\d{{3}})+|\d+)(?:\.0)?(?(quoted)")'
    cells = (number, word) if number_first else (word, number)
    between = " ++" if separator == " " else f" *+{mark}[\t ]*+"
    return re.compile(rf"[\s\ufeff]*+{between.join(cells)}[\s{mark}]*+$")


def _has_cells(row: str) -> bool:
    """Excel is told the separator by a row "sep=;"."""
    return row.strip(_BLANK) not in ("", "sep=")


def _number(row: re.Match[str]) -> int:
    """Digits past the twentieth cannot bring it back under the limit."""
    digits = row["number"]
    return int((digits if digits.isdecimal() else digits.translate(_NO_GROUPING))[:20])


def _are_row_numbers(numbers: list[int]) -> bool:
    return all(after == before + 1 for before, after in pairwise(numbers))
