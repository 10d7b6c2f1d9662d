"""The file of saved counts: JSON with the alphabet, and each trigram's count and its held-out part in each fold."""

import json
import re
from collections.abc import Sequence
from functools import cache
from itertools import islice, zip_longest
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator
from pydantic_core import from_json

from kbopt.files import DATA, Schema, read_bytes, read_stored, stamp
from kbopt.reading.refusals import Unreadable
from kbopt.text.alphabet import PERSIAN, Alphabet
from kbopt.text.counts import Counts
from kbopt.text.held_out import FOLDS

KIND, VERSION = "counts", 2
HEAD_BYTES = 4096
MAX_TOTAL = 2**53  # Up to here, sums are exact as floats too.

# A tool that reorders the keys may put the trigrams before the stamp.
_STAMP = re.compile(rb'\s*\{.*"(?:format"\s*:\s*"kbopt-counts"|trigrams"\s*:\s*\{\s*"[^"]{3,18}"\s*:\s*\[\s*\d)', re.S)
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
    return _unpacked(saved.trigrams, alphabet)


def read_builtin(name: str, alphabet: Alphabet) -> tuple[Counts, tuple[Counts, ...]]:
    """`read_counts`, without the checks that a user's file needs, which take longer than the reading."""
    _check_fit(PERSIAN, alphabet)
    return _unpacked(_builtin_trigrams(name), PERSIAN)


@cache
def builtin_counts(name: str) -> Counts:
    return _unpacked(_builtin_trigrams(name), PERSIAN, most_folds=0)[0]


def _builtin_trigrams(name: str) -> Any:
    return from_json(read_bytes(builtin_path(name), KIND))["trigrams"]


def _unpacked(
    trigrams: dict[str, list[int]], alphabet: Alphabet, most_folds: int = FOLDS
) -> tuple[Counts, tuple[Counts, ...]]:
    indices = {ord(char): index for index, char in enumerate(alphabet.chars + " ")}
    cells = np.frombuffer("".join(trigrams).translate(indices).encode("latin-1"), np.uint8).reshape(-1, 3)
    parts = []
    for numbers in islice(zip_longest(*trigrams.values(), fillvalue=0), 1 + most_folds):
        table = np.zeros(alphabet.shape, np.int64)
        table[*cells.T] = numbers
        parts.append(Counts(table, alphabet))
    return parts[0] if parts else Counts.empty(alphabet), tuple(parts[1:])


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
    raise Unreadable(f"these counts are {cause}; give text in the standard's language, or a `standard` that fits them")
