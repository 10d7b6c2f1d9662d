"""The file of saved counts: JSON that maps each trigram to its count and the held-out part of that count."""

import json
import re
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from kbopt.files import DATA, Schema, read_stored, stamp, write_file
from kbopt.text.alphabet import COUNTED
from kbopt.text.counts import SHAPE, Counts

KIND, VERSION = "counts", 1
HEAD_BYTES = 1024
MAX_TOTAL = 2**53  # Up to here, sums are exact as floats too.

_CHARACTERS = COUNTED + " "
_INDEX = {character: index for index, character in enumerate(_CHARACTERS)}
_STAMP = re.compile(rb'\s*\{.*"format"\s*:\s*"kbopt-counts"', re.DOTALL)

type _Count = Annotated[int, Field(strict=True, ge=0)]


class _SavedCounts(Schema):
    trigrams: dict[str, tuple[_Count, _Count]]

    @model_validator(mode="after")
    def _check(self) -> Self:
        for trigram, (count, held_out) in self.trigrams.items():
            if len(trigram) != 3 or not _INDEX.keys() >= set(trigram):
                raise ValueError(f"the trigram {trigram[:20]!r} is not three counted characters; count the text again")
            if held_out > count:
                raise ValueError(f"more of {trigram!r} is held out than was counted; count the text again")
        if sum(count for count, _ in self.trigrams.values()) > MAX_TOTAL:
            raise ValueError("the counts are larger than any text's; count the text again")
        return self


def builtin_path(name: str) -> Path:
    return DATA / "counts" / f"{name}.json"


def is_saved_counts(head: bytes) -> bool:
    """Whether a file that begins so holds counts, even after an editor has indented it or changed its UTF."""
    return _STAMP.match(head[:HEAD_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")) is not None


def read_counts(path: Path) -> tuple[Counts, Counts]:
    """The counts, and their held-out part."""
    trigrams = read_stored(path, KIND, _SavedCounts, version=VERSION, syntax="JSON").trigrams
    cells = np.array([_INDEX[character] for character in "".join(trigrams)], np.intp).reshape(-1, 3)
    tables = np.zeros((*SHAPE, 2), np.int64)
    tables[tuple(cells.T)] = np.array(list(trigrams.values()), np.int64).reshape(-1, 2)
    return Counts(tables[..., 0]), Counts(tables[..., 1])


def write_counts(path: Path, counts: Counts, held_out: Counts, *, force: bool = False) -> None:
    cells = np.nonzero(counts.trigrams)
    names = ("".join(_CHARACTERS[index] for index in cell) for cell in zip(*cells, strict=True))
    numbers = np.column_stack([counts.trigrams[cells], held_out.trigrams[cells]]).tolist()
    fields = {**stamp(KIND, VERSION), "trigrams": dict(zip(names, numbers, strict=True))}
    write_file(path, json.dumps(fields, ensure_ascii=False, separators=(",", ":")) + "\n", force=force)
