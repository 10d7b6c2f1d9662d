"""A keyboard driver: a DLL whose one function returns the address of its tables. It needs no compiler.

The headers are those that MSKLC writes, because its drivers are known to load. See Microsoft's "PE Format".
"""

import struct
from collections.abc import Callable
from ctypes import sizeof
from itertools import groupby
from typing import NamedTuple

from kbopt.export.structures import Structure
from kbopt.export.windows.kbdtables import add_tables
from kbopt.export.windows.pe import Directories, DosHeader, Exports, FileHeader, SectionHeader, Span, optional_header
from kbopt.export.windows.resources import resources
from kbopt.export.windows.section import Pointer, Section
from kbopt.keyboard.layout import Layout

_PAGE, _FILE_BLOCK, _HEADERS_SIZE, _FILE_HEADER_AT = 0x1000, 0x200, 0x400, 0xD0
_EXECUTABLE_DATA, _DISCARDABLE_DATA = 0x60000040, 0x42000040
_NATIVE_SUBSYSTEM = 1
_DOS_HEADER = DosHeader(
    signature=b"MZ",
    last_page_size=0x90,
    pages=3,
    header_paragraphs=4,
    most_memory=0xFFFF,
    stack_pointer=0xB8,
    relocations_at=0x40,
    file_header_at=_FILE_HEADER_AT,
)
_DOS_PROGRAM = bytes.fromhex("0e1fba0e00b409cd21b8014ccd21") + b"This program cannot be run in DOS mode.\r\r\n$"


def _return_on_amd64(section: Section, tables: Pointer) -> int:
    # lea rax, [rip + distance]; ret
    return section.add(b"\x48\x8d\x05" + struct.pack("<i", tables - (section.end + 7)) + b"\xc3")


def _return_on_arm64(section: Section, tables: Pointer) -> int:
    # adr x0, distance; ret
    return section.add(struct.pack("<2I", 0x10000000 | ((tables - section.end) >> 2 & 0x7FFFF) << 5, 0xD65F03C0))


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

    sections, body = [], b""
    for label, offset, content, flags in (
        (b".data", data.offset, bytes(data.content), _EXECUTABLE_DATA),
        (b".rsrc", resources_at, resource_data, _DISCARDABLE_DATA),
        (b".reloc", relocations_at, relocations, _DISCARDABLE_DATA),
    ):
        size, at = _rounded(len(content), _FILE_BLOCK), _HEADERS_SIZE + len(body)
        sections.append(
            SectionHeader(
                name=label, size=len(content), offset=offset, size_in_file=size, offset_in_file=at, flags=flags
            )
        )
        body += content.ljust(size, b"\0")
    directories = Directories(
        exports=exports,
        resources=Span(resources_at, len(resource_data)),
        relocations=Span(relocations_at, len(relocations)),
    )
    checksum = _checksum(_headers(machine, sections, directories, checksum=0) + body)
    return _headers(machine, sections, directories, checksum) + body


def _add_exports(section: Section, name: str, function: int) -> Structure:
    start, file_name = section.end, f"{name}.dll\0".encode()
    exports = Exports(
        file_name_at=start + sizeof(Exports),
        first_ordinal=1,
        function_count=1,
        name_count=1,
        functions_at=start + Exports.function.offset,
        names_at=start + Exports.name.offset,
        ordinals_at=start + Exports.ordinal.offset,
        function=function,
        name=start + sizeof(Exports) + len(file_name),
    )
    content = bytes(exports) + file_name + b"KbdLayerDescriptor\0"
    return Span(section.add(content), len(content))


def _relocations(pointers: list[int], machine: Machine) -> bytes:
    kind, blocks = {32: 3, 64: 10}[machine.bits], b""
    for page, on_page in groupby(sorted(pointers), lambda pointer: pointer - pointer % _PAGE):
        entries = [kind << 12 | pointer - page for pointer in on_page]
        entries += [0] * (len(entries) % 2)
        blocks += bytes(Span(page, sizeof(Span) + 2 * len(entries))) + struct.pack(f"<{len(entries)}H", *entries)
    return blocks


def _headers(machine: Machine, sections: list[Structure], directories: Structure, checksum: int) -> bytes:
    """They name no code section, no entry point and no time."""
    magic, flags = (0x20B, 0x2022) if machine.bits == 64 else (0x10B, 0x2102)
    optional = optional_header(machine.bits)(
        magic=magic,
        linker_version=(8, 0),
        data_size=sum(section.size_in_file for section in sections),
        code_at=_PAGE,
        **({"data_at": _PAGE} if machine.bits == 32 else {}),
        base=machine.base,
        section_alignment=_PAGE,
        file_alignment=_FILE_BLOCK,
        system_version=(4, 0),
        image_version=(4, 0),
        subsystem_version=machine.oldest_windows,
        image_size=_rounded(sections[-1].offset + sections[-1].size, _PAGE),
        headers_size=_HEADERS_SIZE,
        checksum=checksum,
        subsystem=_NATIVE_SUBSYSTEM,
        loading_flags=machine.loading_flags,
        stack_reserved=0x40000,
        stack_committed=_PAGE,
        heap_reserved=0x100000,
        heap_committed=_PAGE,
        directory_count=sizeof(Directories) // sizeof(Span),
        directories=directories,
    )
    file_header = FileHeader(
        signature=b"PE",
        machine=machine.code,
        sections=len(sections),
        optional_header_size=sizeof(optional),
        flags=flags,
    )
    dos = (bytes(_DOS_HEADER) + _DOS_PROGRAM).ljust(_FILE_HEADER_AT, b"\0")
    return b"".join([dos, bytes(file_header), bytes(optional), *map(bytes, sections)]).ljust(_HEADERS_SIZE, b"\0")


def _checksum(image: bytes) -> int:
    total: int = sum(word for (word,) in struct.iter_unpack("<H", image))
    return (total - 1) % 0xFFFF + 1 + len(image)  # A 16-bit sum whose carries are added back in.


def _rounded(size: int, multiple: int) -> int:
    return size + -size % multiple
