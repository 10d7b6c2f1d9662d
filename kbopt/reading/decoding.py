"""Bytes to text, as a stream that never seeks, so that a pipe reads like a file."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from kbopt.errors import InputError
from kbopt.reading.refusals import Unreadable

CHUNK_BYTES = 2**18

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1256")
# In UTF-16 and UTF-32, Latin letters bring the byte 0 and Persian ones the byte 6.
_NOT_PLAIN = re.compile(rb"[\x00\x06\x80-\xff]")
_LEAD_BYTES = 1024
# In Windows-1256, under a tenth of the letters happen to pair up as a character of UTF-8.
_SOUND_PER_STRAY = 3

# An undecodable byte becomes a lone surrogate, which sound text never holds, so that it can be counted.
_BAD_BYTE, _MARK_BAD_BYTES = "\udfff", "kbopt-mark"


def _mark_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return _BAD_BYTE * (error.end - error.start), error.end


codecs.register_error(_MARK_BAD_BYTES, _mark_bad_bytes)


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
        codecs.getincrementaldecoder(encoding)(_MARK_BAD_BYTES).decode(b"")
    except (LookupError, ValueError) as error:
        raise InputError(
            f"`encoding`: {encoding!r} is not a text encoding; give one such as utf-8, utf-16 or windows-1256."
        ) from error


class Text:
    """The text of a file that comes in chunks of `CHUNK_BYTES`, to be iterated once.

    A byte that does not decode puts a detected encoding in doubt, so it is a refusal. Under an encoding that the user
    has named, it is left out and added to `undecodable_bytes`.
    """

    def __init__(self, chunks: Iterable[bytes], encoding: str | None = None, *, also: tuple[str, ...] = ()) -> None:
        self._chunks, self.named, self._candidates = iter(chunks), encoding, _ENCODINGS + also
        self.detected: str | None = None
        self.undecodable_bytes = 0

    @property
    def is_guessed(self) -> bool:
        """Whether it was taken for Windows-1256, in which any bytes at all are valid."""
        return self.detected in ("cp1256", "windows-1256")

    def __iter__(self) -> Iterator[str]:
        return self._detected() if self.named is None else self._named(self.named)

    def _named(self, encoding: str) -> Iterator[str]:
        try:
            for piece in codecs.iterdecode(self._chunks, encoding, _MARK_BAD_BYTES):
                sound = piece.replace(_BAD_BYTE, "")
                self.undecodable_bytes += len(piece) - len(sound)
                yield sound
        except UnicodeError as error:
            raise Unreadable(f"cannot be read as {encoding}; leave out `encoding` to have it detected") from error

    def _detected(self) -> Iterator[str]:
        for chunk in self._chunks:
            if found := _NOT_PLAIN.search(chunk):
                break
            yield chunk.decode("ascii")
        else:
            return
        chunk += next(self._chunks, b"")
        start = max(0, found.start() - _LEAD_BYTES) // 4 * 4  # From a whole unit of any UTF.
        encoding = self.detected = _detect(chunk[start:], self._candidates)
        try:
            yield from codecs.iterdecode(chain([chunk], self._chunks), encoding)
        except UnicodeError as error:
            raise Unreadable(
                f"looks like {encoding}, but some bytes are not; add `encoding` {encoding} to leave them out"
            ) from error


def _detect(sample: bytes, candidates: tuple[str, ...]) -> str:
    # chardet rules UTF-8 out for one stray byte, and takes longer over a small file than all else that is done to it.
    text = sample.decode("utf-8", "ignore")
    strays = len(sample) - len(text.encode()) + sample.count(0) + sample.count(6)
    if len(text) - len(text.encode("ascii", "ignore")) >= _SOUND_PER_STRAY * strays:
        return "utf-8"
    import chardet

    found = chardet.detect(sample, include_encodings=candidates, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise Unreadable("not text but binary data; give a text file")
    return found["encoding"].lower()
