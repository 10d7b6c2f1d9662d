"""A section of a DLL while it is being filled."""

import struct
from collections.abc import Iterable


class Pointer(int):
    """An offset from the start of the DLL. It is stored as an address, which the loader corrects."""


class Section:
    def __init__(self, offset: int, base: int) -> None:
        self.offset, self.base = offset, base
        self.content = bytearray()
        self.pointers: list[int] = []
        """Where the addresses lie, as offsets from the start of the DLL."""

    @property
    def end(self) -> int:
        """Where the next thing will begin."""
        return self.offset + len(self.content) + -len(self.content) % 8

    def add(self, data: bytes) -> Pointer:
        start = Pointer(self.end)
        self.content[:] = self.content.ljust(start - self.offset, b"\0") + data
        return start

    def add_record(self, fields: str, *values: int) -> Pointer:
        """A C structure with one of struct's letters for each field."""
        start = self.add(b"")
        self._append(fields, values)
        return start

    def add_table(self, fields: str, rows: Iterable[Iterable[int]]) -> Pointer:
        """An array of structures, which ends with one of zeros."""
        start = self.add(b"")
        for row in [*rows, [0] * len(fields)]:
            self._append(fields, row)
        return start

    def _append(self, fields: str, values: Iterable[int]) -> None:
        for field, value in zip(fields, values, strict=True):
            self._align(field)
            if isinstance(value, Pointer):
                self.pointers.append(self.offset + len(self.content))
                value += self.base
            self.content += struct.pack(f"<{field}", value)
        self._align(max(fields, key=struct.calcsize))

    def _align(self, field: str) -> None:
        self.content += bytes(-len(self.content) % struct.calcsize(field))
