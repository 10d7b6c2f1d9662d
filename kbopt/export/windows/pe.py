"""The records of a DLL, as in Microsoft's "PE Format"."""

from ctypes import c_char, c_uint8, c_uint16, c_uint32, c_uint64
from typing import Any

from kbopt.export.structures import Structure, structure

DosHeader = structure(
    signature=c_char * 2,
    last_page_size=c_uint16,
    pages=c_uint16,
    relocations=c_uint16,
    header_paragraphs=c_uint16,
    least_memory=c_uint16,
    most_memory=c_uint16,
    stack_segment=c_uint16,
    stack_pointer=c_uint16,
    checksum=c_uint16,
    entry_point=c_uint16 * 2,
    relocations_at=c_uint16,
    reserved=c_uint16 * 17,
    file_header_at=c_uint32,
)

FileHeader = structure(
    signature=c_char * 4,
    machine=c_uint16,
    sections=c_uint16,
    time=c_uint32,
    symbols_at=c_uint32,
    symbols=c_uint32,
    optional_header_size=c_uint16,
    flags=c_uint16,
)

Span = structure(offset=c_uint32, size=c_uint32)

Directories = structure(
    exports=Span,
    imports=Span,
    resources=Span,
    exceptions=Span,
    certificates=Span,
    relocations=Span,
    others=Span * 10,
)


def optional_header(bits: int) -> type[Structure]:
    word = c_uint64 if bits == 64 else c_uint32
    only_32_bits: dict[str, Any] = {"data_at": c_uint32} if bits == 32 else {}
    return structure(
        magic=c_uint16,
        linker_version=c_uint8 * 2,
        code_size=c_uint32,
        data_size=c_uint32,
        uninitialized_size=c_uint32,
        entry_point=c_uint32,
        code_at=c_uint32,
        **only_32_bits,
        base=word,
        section_alignment=c_uint32,
        file_alignment=c_uint32,
        system_version=c_uint16 * 2,
        image_version=c_uint16 * 2,
        subsystem_version=c_uint16 * 2,
        reserved=c_uint32,
        image_size=c_uint32,
        headers_size=c_uint32,
        checksum=c_uint32,
        subsystem=c_uint16,
        loading_flags=c_uint16,
        stack_reserved=word,
        stack_committed=word,
        heap_reserved=word,
        heap_committed=word,
        loader_flags=c_uint32,
        directory_count=c_uint32,
        directories=Directories,
    )


SectionHeader = structure(
    name=c_char * 8,
    size=c_uint32,
    offset=c_uint32,
    size_in_file=c_uint32,
    offset_in_file=c_uint32,
    for_object_files=c_uint32 * 3,
    flags=c_uint32,
)

Exports = structure(
    is_packed=True,
    flags=c_uint32,
    time=c_uint32,
    version=c_uint16 * 2,
    file_name_at=c_uint32,
    first_ordinal=c_uint32,
    function_count=c_uint32,
    name_count=c_uint32,
    functions_at=c_uint32,
    names_at=c_uint32,
    ordinals_at=c_uint32,
    function=c_uint32,
    name=c_uint32,
    ordinal=c_uint16,
)
"""The directory for one function, and its three lists, which thus have one entry each."""
