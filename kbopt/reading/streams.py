"""Bytes read once from front to back, so that a pipe or an archive's member reads like a file."""

import io
from collections.abc import Callable, Iterator
from typing import IO

from kbopt.reading import limits
from kbopt.reading.decoding import CHUNK_BYTES
from kbopt.reading.refusals import TooLarge

type Binary = IO[bytes] | io.BufferedIOBase

_HEAD_BYTES = 8192


class Stream(io.BufferedIOBase):
    """A file whose first bytes can be looked at before it is read. `on_read` hears the size of each read."""

    def __init__(self, file: Binary, on_read: Callable[[int], None], *, seekable: bool = False) -> None:
        self._file, self._on_read, self._seekable = file, on_read, seekable
        self.head = self._ahead = file.read(_HEAD_BYTES)
        on_read(len(self.head))

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and 0 <= size <= len(self._ahead):
            data, self._ahead = self._ahead[:size], self._ahead[size:]
            return data
        ahead, self._ahead = self._ahead, b""
        data = self._file.read(-1 if size is None or size < 0 else size - len(ahead))
        self._on_read(len(data))
        return ahead + data

    def chunks(self) -> Iterator[bytes]:
        return iter(lambda: self.read(CHUNK_BYTES), b"")

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_CUR:
            offset -= len(self._ahead)
        self._ahead = b""
        return self._file.seek(offset, whence)


class Meter:
    """What has been read from one file and unpacked from it, for progress and for the limits."""

    def __init__(self, on_bytes: Callable[[int], None]) -> None:
        self._on_bytes = on_bytes
        self._packed = self._unpacked = self._members = 0

    def outermost(self, file: Binary) -> Stream:
        return Stream(file, self._add_packed, seekable=file.seekable())

    def inner(self, file: Binary) -> Stream:
        return Stream(file, self._add_unpacked)

    def expect(self, packed: int, unpacked: int) -> None:
        """Refuse now what would be refused once it had been read."""
        if self._unpacked + unpacked > limits.FREE_BYTES + limits.EXPANSION * (self._packed + packed):
            raise TooLarge(f"unpacks to over {limits.EXPANSION} times its size; if it is real text, unpack it first")

    def add_members(self, number: int) -> None:
        self._members += number
        if self._members > limits.MEMBERS:
            raise TooLarge(f"holds over {limits.MEMBERS:,} files; unpack it and give the folder")

    def _add_packed(self, size: int) -> None:
        self._packed += size
        self._on_bytes(self._packed)

    def _add_unpacked(self, size: int) -> None:
        self._unpacked += size
        self.expect(0, 0)
