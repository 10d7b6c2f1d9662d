"""Fields and columns that a program filled in: a name or a category has few distinct values."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from kbopt.reading.formats.pieces import NON_ASCII_LETTER

LABEL_CHARACTERS = 80
_FEW_RECORDS, _LONG_RUN = 3, 5


def label_fields[Field](fields: Mapping[Field, Sequence[str]]) -> set[Field]:
    """The field with the most text may recur as often as it likes."""
    recurring = {field for field, texts in fields.items() if len(texts) >= _FEW_RECORDS and _recur(texts)}
    return recurring and recurring - {max(fields, key=lambda field: _variety(fields[field]))}


def _recur(texts: Sequence[str]) -> bool:
    """Senders take turns and a category fills a long run, while a headword stands only by its few meanings."""
    counts = Counter(texts := list(filter(None, texts)))
    if len(texts) < max(_FEW_RECORDS, 3 * list(counts.values()).count(1)):
        return False
    distinct, runs = len(counts), len(list(groupby(texts)))
    return len(texts) >= (2 * distinct - 1 if 2 * runs >= 3 * distinct else min(distinct, _LONG_RUN) * distinct)


def _variety(texts: Sequence[str]) -> tuple[int, int]:
    """Ids and dates vary too, but they have no letter beyond ASCII, and in any language hardly a space."""
    return sum(map(len, filter(NON_ASCII_LETTER.search, set(texts)))), "".join(set(texts)).count(" ")


class Table:
    """The labels among the columns of CSV, or of lists in JSON, as the first rows show them."""

    def __init__(self, rows: Sequence[list[str]]) -> None:
        self._width, number = max(Counter(map(len, rows)).items(), key=lambda pair: pair[1], default=(0, 0))
        # Rows of many widths are sentences. The first may be a header.
        below = [row for row in rows[1:] if len(row) == self._width] if number > 0.8 * len(rows) else []
        columns = dict(enumerate(zip(*below, strict=True)))
        self.labels = [place for place in label_fields(columns) if NON_ASCII_LETTER.search("".join(columns[place]))]

    def text(self, rows: Iterable[list[str]]) -> Iterator[str]:
        for row in rows:
            for place in self.labels if len(row) == self._width else ():
                if len(row[place]) <= LABEL_CHARACTERS:
                    row[place] = ""
            yield "\n".join(row) + "\n"
