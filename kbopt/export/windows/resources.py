"""The resources of a keyboard driver: the names that Settings shows, and the file's properties."""

import struct

from kbopt.export.language import DEFAULT_LOCALE, windows_language_name, windows_locale_tag
from kbopt.export.names import title
from kbopt.keyboard.layout import Layout

type _Tree = dict[int, _Tree | bytes]

_STRINGS, _VERSION = 6, 16
_STRINGS_IN_A_BLOCK = 16
_IS_FOLDER = 0x80000000
_UNICODE = 1200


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
        at = start + 16 + 8 * len(tree) + len(below)
        if isinstance(child, bytes):
            entries += struct.pack("<II", number, at)
            below += struct.pack("<II8x", offset + at + 16, len(child)) + _padded(child, 8)
        else:
            entries += struct.pack("<II", number, at | _IS_FOLDER)
            below += _folder(child, at, offset)
    return struct.pack("<14xH", len(tree)) + entries + below


def _block(number: int, text: str) -> bytes:
    before = number % _STRINGS_IN_A_BLOCK
    counted = struct.pack("<H", len(text)) + text.encode("utf-16-le")
    return bytes(2 * before) + counted + bytes(2 * (_STRINGS_IN_A_BLOCK - 1 - before))


def _version(layout: Layout, name: str) -> bytes:
    properties = {
        "CompanyName": "kbopt",
        "FileDescription": f"{title(layout)} Keyboard Layout",
        "FileVersion": "1, 0, 0, 0",
        "InternalName": name,
        "ProductName": "Created by kbopt",
        "Release Information": "Created by kbopt",
        "LegalCopyright": "Written by kbopt",
        "OriginalFilename": name,
        "ProductVersion": "1, 0, 0, 0",
    }
    # Version 1.0 of the structure, the file and the product; no flags; for Windows NT; a DLL; for a keyboard.
    fixed = struct.pack("<13I", 0xFEEF04BD, 0x10000, 0x10000, 0, 0x10000, 0, 0x3F, 0, 0x40004, 2, 2, 0, 0)
    table = _node(f"0000{_UNICODE:04X}", "", *(_node(key, f"{text}\0") for key, text in properties.items()))
    translation = _node("Translation", struct.pack("<HH", 0, _UNICODE))
    return _node("VS_VERSION_INFO", fixed, _node("StringFileInfo", "", table), _node("VarFileInfo", "", translation))


def _node(key: str, value: str | bytes, *children: bytes) -> bytes:
    node = _padded(bytes(6) + f"{key}\0".encode("utf-16-le"), 4)
    node += value.encode("utf-16-le") if isinstance(value, str) else value
    for child in children:
        node = _padded(node, 4) + child
    return struct.pack("<HHH", len(node), len(value), isinstance(value, str)) + node[6:]


def _padded(data: bytes, multiple: int) -> bytes:
    return data + bytes(-len(data) % multiple)
