"""The file of saved counts: JSON with the alphabet, and each trigram's count and its held-out part in each fold."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from kbopt.files import DATA, Schema, read_stored, stamp
from kbopt.reading.refusals import Unreadable
from kbopt.text.alphabet import PERSIAN, Alphabet
from kbopt.text.counts import Counts
from kbopt.text.held_out import FOLDS

KIND, VERSION = "counts", 2
HEAD_BYTES = 4096
MAX_TOTAL = 2**53  # Up to here, sums are exact as floats too.

_STAMP = re.compile(rb'\s*\{.*"format"\s*:\s*"kbopt-counts"', re.DOTALL)
_CHARACTERS_SHOWN = 6

type _Count = Annotated[int, Field(strict=True, ge=0)]


class _SavedCounts(Schema):
    language: Annotated[str, Field(pattern="^[a-z]{1,8}$")]
    alphabet: str
    trigrams: dict[str, Annotated[list[_Count], Field(min_length=1, max_length=1 + FOLDS)]]

    @model_validator(mode="after")
    def _check(self) -> Self:
        counted = set(Alphabet(self.alphabet, self.language).chars + " ")
        for trigram, (count, *folds) in self.trigrams.items():
            if len(trigram) != 3 or not counted.issuperset(trigram):
                raise ValueError(f"the trigram {trigram[:20]!r} is not three counted characters; count the text again")
            if sum(folds) > count:
                raise ValueError(f"more of {trigram!r} is held out than was counted; count the text again")
        if sum(numbers[0] for numbers in self.trigrams.values()) > MAX_TOTAL:
            raise ValueError("the counts are larger than any text's; count the text again")
        return self


def _from_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Its counts were all Persian, and its held-out part reads as one fold."""
    return {"language": PERSIAN.language, "alphabet": PERSIAN.chars} | fields


def builtin_path(name: str) -> Path:
    return DATA / "counts" / f"{name}.json"


def is_saved_counts(head: bytes) -> bool:
    """Whether a file that begins so holds counts, even after an editor has indented it or changed its UTF."""
    return _STAMP.match(head[:HEAD_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")) is not None


def read_counts(path: Path, alphabet: Alphabet) -> tuple[Counts, tuple[Counts, ...]]:
    """The counts and their held-out folds, or `Unreadable` if they are over another alphabet."""
    saved = read_stored(path, KIND, _SavedCounts, version=VERSION, syntax="JSON", migrations={1: _from_version_1})
    _check_fit(Alphabet(saved.alphabet, saved.language), alphabet)
    indices = {char: index for index, char in enumerate(alphabet.chars + " ")}
    cells = np.array([indices[char] for char in "".join(saved.trigrams)], np.intp).reshape(-1, 3)
    width = max(map(len, saved.trigrams.values()), default=1)
    rows = [numbers + [0] * (width - len(numbers)) for numbers in saved.trigrams.values()]
    tables = np.zeros((width, *alphabet.shape), np.int64)
    tables[:, *cells.T] = np.array(rows, np.int64).reshape(-1, width).T
    return Counts(tables[0], alphabet), tuple(Counts(fold, alphabet) for fold in tables[1:])


def format_counts(counts: Counts, folds: Sequence[Counts]) -> str:
    chars, cells = counts.alphabet.chars, np.nonzero(counts.trigrams)
    names = ("".join((chars + " ")[index] for index in cell) for cell in zip(*cells, strict=True))
    rows = np.column_stack([part.trigrams[cells] for part in (counts, *folds)]).tolist()
    for numbers in rows:
        while not numbers[-1]:
            numbers.pop()
    trigrams = dict(zip(names, rows, strict=True))
    fields = {**stamp(KIND, VERSION), "language": counts.alphabet.language, "alphabet": chars, "trigrams": trigrams}
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")) + "\n"


def _check_fit(saved: Alphabet, wanted: Alphabet) -> None:
    """The tags may differ, since only the characters and Persian spelling shape the counts."""
    if saved.is_persian != wanted.is_persian:
        cause = "of Persian text, and the standard is not Persian"
        if wanted.is_persian:
            cause = f"for the language {saved.language!r}, and the standard is Persian"
    elif different := sorted(set(saved.chars) ^ set(wanted.chars)):
        shown = " ".join(different[:_CHARACTERS_SHOWN]) + " …" * (len(different) > _CHARACTERS_SHOWN)
        cause = f"for the language {saved.language!r}, over other characters than the standard's ({shown})"
    else:
        return
    raise Unreadable(f"these counts are {cause}; give text in the standard's language, or a --standard that fits them")
