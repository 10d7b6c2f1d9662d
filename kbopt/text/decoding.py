"""Bytes to text, as a stream that never seeks, so that a pipe reads like a file."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from kbopt.errors import InputError

CHUNK_BYTES = 2**18

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1256")
# In UTF-16 and UTF-32, Latin letters bring the byte 0 and Persian ones the byte 6.
_NOT_PLAIN = re.compile(rb"[\x00\x06\x80-\xff]")


class Unreadable(Exception):
    """One file gives no counts. The message is the cause and the remedy; the caller adds the file's name."""


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
        codecs.getincrementaldecoder(encoding)("ignore").decode(b"")
    except (LookupError, ValueError) as error:
        raise InputError(
            f"--encoding: {encoding!r} is not a text encoding; give one such as utf-8, utf-16 or windows-1256."
        ) from error


def decode(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """The text of a file that comes in chunks of `CHUNK_BYTES`. A byte that does not decode is a refusal."""
    chunks = iter(chunks)
    if encoding is None:
        for chunk in chunks:
            if found := _NOT_PLAIN.search(chunk):
                chunk += next(chunks, b"")
                encoding = _detect(chunk[found.start() // 4 * 4 :])  # From a whole unit of UTF-16 or UTF-32.
                chunks = chain([chunk], chunks)
                break
            yield chunk.decode("ascii")
        else:
            return
    try:
        yield from codecs.iterdecode(chunks, encoding)
    except UnicodeError as error:
        raise Unreadable(
            f"not valid {encoding}; save it again as UTF-8, or name its encoding with --encoding"
        ) from error


def _detect(sample: bytes) -> str:
    import chardet

    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8")["encoding"]
    if encoding is None:
        raise Unreadable("not a plain text file; save its text as UTF-8")
    return encoding
