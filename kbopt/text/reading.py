"""One file of raw text to counts, or to the reason why it gives none."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

from kbopt.text.alphabet import COUNTED
from kbopt.text.counting import count_text
from kbopt.text.counts import Counts
from kbopt.text.decoding import CHUNK_BYTES, Text, Unreadable
from kbopt.text.saved import is_saved_counts

# Read as Windows-1256, the first byte of most Persian letters in UTF-8 is ط or ظ. Real text has under 1% of them.
_GARBLE = [COUNTED.index(letter) for letter in "طظ"]
_GARBLE_SHARE, _GARBLE_LEAST = 0.3, 5


def read_text(file: BinaryIO, encoding: str | None, on_bytes: Callable[[int], None]) -> tuple[Counts, Counts, int]:
    """The file's counts, their held-out part, and its undecodable bytes. `on_bytes` hears how much has been read."""
    text = Text(_chunks(file, on_bytes), encoding)
    counts, held_out = count_text(text)
    if counts.letter_total == 0:
        remedy = "give a file with Persian text in it" if encoding is None else f"check that it is in {encoding}"
        raise Unreadable(f"holds no Persian text; {remedy}")
    if counts.singles[_GARBLE].sum() >= max(_GARBLE_LEAST, _GARBLE_SHARE * counts.letter_total):
        raise Unreadable(
            "garbled, most likely UTF-8 read as Windows-1256; try --encoding utf-8, or go back to the original file"
        )
    return counts, held_out, text.undecodable_bytes


def _chunks(file: BinaryIO, on_bytes: Callable[[int], None]) -> Iterator[bytes]:
    done = 0
    while chunk := file.read(CHUNK_BYTES):
        if done == 0 and is_saved_counts(chunk):
            # In a folder, they are most often that folder's own, and would count its text twice.
            raise Unreadable("holds saved counts, not text; give the file by its own name to use them")
        done += len(chunk)
        on_bytes(done)
        yield chunk
