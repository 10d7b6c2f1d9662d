"""A keyboard driver: a DLL whose one function returns the address of its tables. It needs no compiler.

The headers are those that MSKLC writes, because its drivers are known to load. See Microsoft's "PE Format".
"""

import struct
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from kbopt.export.windows.kbdtables import add_tables
from kbopt.export.windows.resources import resources
from kbopt.export.windows.section import Pointer, Section
from kbopt.keyboard.layout import Layout

_PAGE, _FILE_BLOCK, _HEADERS_SIZE, _SIGNATURE_AT = 0x1000, 0x200, 0x400, 0xD0
_CHECKSUM_AT = _SIGNATURE_AT + 88
_EXECUTABLE_DATA, _DISCARDABLE_DATA = 0x60000040, 0x42000040
_NATIVE_SUBSYSTEM = 1
_DOS_PROGRAM = (
    struct.pack("<2s12H34xI", b"MZ", 0x90, 3, 0, 4, 0, 0xFFFF, 0, 0xB8, 0, 0, 0, 0x40, _SIGNATURE_AT)
    + bytes.fromhex("0e1fba0e00b409cd21b8014ccd21")
    + b"This program cannot be run in DOS mode.\r\r\n$"
)


def _return_on_amd64(section: Section, tables: Pointer) -> int:
    # lea rax, [rip + distance]; ret
    return section.add(b"\x48\x8d\x05" + struct.pack("<i", tables - (section.end + 7)) + b"\xc3")


def _return_on_arm64(section: Section, tables: Pointer) -> int:
    # adr x0, distance; ret
    return section.add_record("II", 0x10000000 | ((tables - section.end) >> 2 & 0x7FFFF) << 5, 0xD65F03C0)


def _return_on_wow64(section: Section, tables: Pointer) -> int:
    # mov eax, address; cdq; ret
    start = section.add(b"\xb8" + struct.pack("<I", section.base + tables) + b"\x99\xc3")
    section.pointers.append(start + 1)
    return start


class Machine(NamedTuple):
    code: int
    bits: int
    base: int
    oldest_windows: tuple[int, int]
    loading_flags: int
    add_function: Callable[[Section, Pointer], int]


MACHINES = {
    "amd64": Machine(0x8664, 64, 0x180000000, (5, 2), 0, _return_on_amd64),
    # MSKLC has no such driver. Windows on ARM loads only DLLs that say they can be moved and keep data from running.
    "arm64": Machine(0xAA64, 64, 0x180000000, (6, 2), 0x160, _return_on_arm64),
    "wow64": Machine(0x14C, 32, 0x10000000, (5, 0), 0x400, _return_on_wow64),
}


def driver(layout: Layout, name: str, machine: Machine) -> bytes:
    # The kernel maps only the section that holds the function, so the tables must share it.
    data = Section(_PAGE, machine.base)
    exports = _add_exports(data, name, machine.add_function(data, add_tables(data, layout)))
    resources_at = _rounded(data.end, _PAGE)
    resource_data = resources(layout, name, resources_at)
    relocations_at = _rounded(resources_at + len(resource_data), _PAGE)
    relocations = _relocations(data.pointers, machine)

    table, body = b"", b""
    for label, offset, content, flags in (
        (b".data", data.offset, bytes(data.content), _EXECUTABLE_DATA),
        (b".rsrc", resources_at, resource_data, _DISCARDABLE_DATA),
        (b".reloc", relocations_at, relocations, _DISCARDABLE_DATA),
    ):
        size = _rounded(len(content), _FILE_BLOCK)
        table += struct.pack("<8s4I12xI", label, len(content), offset, size, _HEADERS_SIZE + len(body), flags)
        body += content.ljust(size, b"\0")
    directories = {0: exports, 2: (resources_at, len(resource_data)), 5: (relocations_at, len(relocations))}
    headers = _headers(machine, len(body), _rounded(relocations_at + len(relocations), _PAGE), directories)
    return _with_checksum((headers + table).ljust(_HEADERS_SIZE, b"\0") + body)


def _add_exports(section: Section, name: str, function: int) -> tuple[int, int]:
    """The offset and size of the directory. Its 40 bytes are followed by three lists of one entry, and two names."""
    start, file_name = section.end, f"{name}.dll\0".encode()
    functions, names, ordinals, texts = (start + distance for distance in (40, 44, 48, 50))
    directory = struct.pack("<12x7I", texts, 1, 1, 1, functions, names, ordinals)
    directory += struct.pack("<IIH", function, texts + len(file_name), 0) + file_name + b"KbdLayerDescriptor\0"
    return section.add(directory), len(directory)


def _relocations(pointers: list[int], machine: Machine) -> bytes:
    kind, blocks = {32: 3, 64: 10}[machine.bits], b""
    for page, on_page in groupby(sorted(pointers), lambda pointer: pointer - pointer % _PAGE):
        entries = [kind << 12 | pointer - page for pointer in on_page]
        entries += [0] * (len(entries) % 2)
        blocks += struct.pack(f"<II{len(entries)}H", page, 8 + 2 * len(entries), *entries)
    return blocks


def _headers(machine: Machine, data_size: int, image_size: int, directories: dict[int, tuple[int, int]]) -> bytes:
    if machine.bits == 64:
        magic, flags, word, bases = 0x20B, 0x2022, "Q", struct.pack("<IQ", _PAGE, machine.base)
    else:
        magic, flags, word, bases = 0x10B, 0x2102, "I", struct.pack("<III", _PAGE, _PAGE, machine.base)
    optional = b"".join(
        [
            struct.pack("<HBB4xI8x", magic, 8, 0, data_size),  # Linker 8.0; no code section and no entry point.
            bases,
            struct.pack("<II6H4x", _PAGE, _FILE_BLOCK, 4, 0, 4, 0, *machine.oldest_windows),
            struct.pack("<II4xHH", image_size, _HEADERS_SIZE, _NATIVE_SUBSYSTEM, machine.loading_flags),
            struct.pack(f"<4{word}4xI", 0x40000, 0x1000, 0x100000, 0x1000, 16),  # Stack, heap, and 16 directories.
            *(struct.pack("<II", *directories.get(index, (0, 0))) for index in range(16)),
        ]
    )
    file_header = struct.pack("<4sHH12xHH", b"PE", machine.code, 3, len(optional), flags)  # Three sections, no date.
    return _DOS_PROGRAM.ljust(_SIGNATURE_AT, b"\0") + file_header + optional


def _with_checksum(image: bytes) -> bytes:
    total = sum(word for (word,) in struct.iter_unpack("<H", image))
    checksum = (total - 1) % 0xFFFF + 1 + len(image)  # A 16-bit sum whose carries are added back in.
    return image[:_CHECKSUM_AT] + struct.pack("<I", checksum) + image[_CHECKSUM_AT + 4 :]


def _rounded(size: int, multiple: int) -> int:
    return size + -size % multiple
