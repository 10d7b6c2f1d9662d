"""A section of a DLL while it is being filled."""

from collections.abc import Sequence
from ctypes import c_uint64

from kbopt.export.structures import Structure

ADDRESS = c_uint64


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

    def add_records(self, *records: Structure) -> Pointer:
        """One after the other. Each `ADDRESS` in them holds a `Pointer`, or 0 for none."""
        start = self.add(b"")
        for record in records:
            for name, kind, *_ in record._fields_:
                if kind is ADDRESS and getattr(record, name):
                    self.pointers.append(self.offset + len(self.content) + getattr(type(record), name).offset)
                    setattr(record, name, self.base + getattr(record, name))
            self.content += bytes(record)
        return start

    def add_table(self, records: Sequence[Structure]) -> Pointer:
        """An array that ends with a record of zeros."""
        return self.add_records(*records, type(records[0])())
