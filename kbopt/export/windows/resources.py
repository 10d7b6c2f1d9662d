"""The resources of a keyboard driver: the names that Settings shows, and the file's properties."""

import struct
from ctypes import c_uint16, c_uint32, sizeof

from kbopt.export.language import DEFAULT_LOCALE, windows_language_name, windows_locale_tag
from kbopt.export.names import title
from kbopt.export.structures import structure
from kbopt.keyboard.layout import Layout

type _Tree = dict[int, _Tree | bytes]

_STRINGS, _VERSION = 6, 16
_STRINGS_IN_A_BLOCK = 16
_IS_FOLDER = 0x80000000
_UNICODE = 1200
_VERSION_1, _WINDOWS_NT, _DLL, _FOR_A_KEYBOARD = 0x10000, 0x40004, 2, 2

_Folder = structure(
    flags=c_uint32,
    time=c_uint32,
    version=c_uint16 * 2,
    named_entries=c_uint16,
    numbered_entries=c_uint16,
)

_Entry = structure(number=c_uint32, at=c_uint32)

_Data = structure(at=c_uint32, size=c_uint32, code_page=c_uint32, reserved=c_uint32)

_Node = structure(size=c_uint16, value_length=c_uint16, is_text=c_uint16)

_FixedFileInfo = structure(
    signature=c_uint32,
    structure_version=c_uint32,
    file_version=c_uint32 * 2,
    product_version=c_uint32 * 2,
    known_flags=c_uint32,
    flags=c_uint32,
    system=c_uint32,
    type=c_uint32,
    subtype=c_uint32,
    time=c_uint32 * 2,
)


def description(layout: Layout) -> str:
    return f"{title(layout)} Keyboard Layout"


def resources(layout: Layout, name: str, offset: int) -> bytes:
    """The section, for its `offset` from the start of the DLL."""
    strings = {1000: title(layout), 1100: windows_language_name(layout), 1200: windows_locale_tag(layout)}
    blocks: _Tree = {
        number // _STRINGS_IN_A_BLOCK + 1: {DEFAULT_LOCALE: _block(number, text)} for number, text in strings.items()
    }
    return _folder({_STRINGS: blocks, _VERSION: {1: {DEFAULT_LOCALE: _version(layout, name)}}}, 0, offset)


def _folder(tree: _Tree, start: int, offset: int) -> bytes:
    """A folder and all below it. Entries count from the section's start, but data from the DLL's."""
    entries, below = b"", b""
    for number, child in tree.items():
        at = start + sizeof(_Folder) + sizeof(_Entry) * len(tree) + len(below)
        if isinstance(child, bytes):
            entries += bytes(_Entry(number, at))
            below += bytes(_Data(at=offset + at + sizeof(_Data), size=len(child))) + _padded(child, 8)
        else:
            entries += bytes(_Entry(number, at | _IS_FOLDER))
            below += _folder(child, at, offset)
    return bytes(_Folder(numbered_entries=len(tree))) + entries + below


def _block(number: int, text: str) -> bytes:
    before = number % _STRINGS_IN_A_BLOCK
    counted = struct.pack("<H", len(text)) + text.encode("utf-16-le")
    return bytes(2 * before) + counted + bytes(2 * (_STRINGS_IN_A_BLOCK - 1 - before))


def _version(layout: Layout, name: str) -> bytes:
    properties = {
        "CompanyName": "kbopt",
        "FileDescription": description(layout),
        "FileVersion": "1, 0, 0, 0",
        "InternalName": name,
        "ProductName": "Created by kbopt",
        "Release Information": "Created by kbopt",
        "LegalCopyright": "Written by kbopt",
        "OriginalFilename": name,
        "ProductVersion": "1, 0, 0, 0",
    }
    fixed = _FixedFileInfo(
        signature=0xFEEF04BD,
        structure_version=_VERSION_1,
        file_version=(_VERSION_1, 0),
        product_version=(_VERSION_1, 0),
        known_flags=0x3F,
        system=_WINDOWS_NT,
        type=_DLL,
        subtype=_FOR_A_KEYBOARD,
    )
    table = _node(f"0000{_UNICODE:04X}", "", *(_node(key, f"{text}\0") for key, text in properties.items()))
    translation = _node("Translation", struct.pack("<2H", 0, _UNICODE))  # No language, in Unicode.
    children = _node("StringFileInfo", "", table), _node("VarFileInfo", "", translation)
    return _node("VS_VERSION_INFO", bytes(fixed), *children)


def _node(key: str, value: str | bytes, *children: bytes) -> bytes:
    node = _padded(bytes(_Node()) + f"{key}\0".encode("utf-16-le"), 4)
    node += value.encode("utf-16-le") if isinstance(value, str) else value
    for child in children:
        node = _padded(node, 4) + child
    return bytes(_Node(size=len(node), value_length=len(value), is_text=isinstance(value, str))) + node[sizeof(_Node) :]


def _padded(data: bytes, multiple: int) -> bytes:
    return data + bytes(-len(data) % multiple)
