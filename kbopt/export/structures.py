"""Binary records with named fields."""

from ctypes import LittleEndianStructure
from typing import Any

type Structure = LittleEndianStructure


def structure(*, is_packed: bool = False, **fields: Any) -> type[Structure]:
    """A type of record, aligned as in C unless it is packed. A field that is not given is zero."""
    packing = {"_pack_": 1, "_layout_": "ms"} if is_packed else {}
    return type("Structure", (LittleEndianStructure,), {**packing, "_fields_": list(fields.items())})
