"""Reads XKB layouts through libxkbcommon, which follows their includes as the desktop does."""

import ctypes
import ctypes.util
import os
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from kbopt.errors import InputError
from kbopt.files import Source, display_name
from kbopt.keyboard.keys import SPACE, is_key_name
from kbopt.keyboard.languages import UNKNOWN_LANGUAGE, standard_tag
from kbopt.keyboard.layout import DEFAULT_LANGUAGE, MAIN_LEVELS, Layout, Level, Place
from kbopt.keyboard.xkb_sections import SymbolsFile, read_xkb_text

XKB_PREFIX = "xkb:"

_NAME = re.compile(r"([\w-]+(?:/[\w-]+)?)(?:\(([\w-]+)\))?", re.ASCII)
_SECTION = re.compile(r"^[\w \t]*xkb_(symbols|keymap)\b", re.MULTILINE)
_KEYMAP = """xkb_keymap {{
    xkb_keycodes {{ include "evdev+aliases(qwerty)" }};
    xkb_types {{ include "complete" }};
    xkb_compat {{ include "complete" }};
    xkb_symbols {{ include "{}" }};
}};"""
_OWN_FILE = "kbopt_given"
_DEAD_KEYSYMS = range(0xFE50, 0xFEA0)
_KEYPAD_KEYSYMS = range(0xFF80, 0xFFBE)
_TEXT_FORMAT, _NO_DEFAULT_INCLUDES, _CRITICAL = 1, 1, 10

_POINTER, _NUMBER, _TEXT = ctypes.c_void_p, ctypes.c_uint32, ctypes.c_char_p
_KEYSYMS = ctypes.POINTER(_NUMBER)
# Each function's result, then its arguments.
_SIGNATURES = {
    "context_new": (_POINTER, _NUMBER),
    "context_unref": (None, _POINTER),
    "context_set_log_level": (None, _POINTER, _NUMBER),
    "context_include_path_append": (_NUMBER, _POINTER, _TEXT),
    "context_include_path_append_default": (_NUMBER, _POINTER),
    "context_num_include_paths": (_NUMBER, _POINTER),
    "context_include_path_get": (_TEXT, _POINTER, _NUMBER),
    "keymap_new_from_string": (_POINTER, _POINTER, _TEXT, _NUMBER, _NUMBER),
    "keymap_unref": (None, _POINTER),
    "keymap_max_keycode": (_NUMBER, _POINTER),
    "keymap_key_get_name": (_TEXT, _POINTER, _NUMBER),
    "keymap_key_get_syms_by_level": (_NUMBER, _POINTER, _NUMBER, _NUMBER, _NUMBER, ctypes.POINTER(_KEYSYMS)),
    "keysym_to_utf32": (_NUMBER, _NUMBER),
}


def is_xkb_file(path: Path) -> bool:
    """The system's symbols files have no suffix."""
    return path.suffix.lower() != ".toml" and path.is_file() and bool(_SECTION.search(read_xkb_text(path)))


def split_section(source: Source) -> tuple[Source, str | None]:
    """FILE(SECTION), unless a file has that whole name."""
    named = re.fullmatch(r"(.+)\(([^()]+)\)", os.fspath(source))
    if named and os.path.lexists(named[1]) and not os.path.lexists(source):
        return named[1], named[2]
    return source, None


def read_xkb(source: str) -> Layout:
    """One of the system's layouts: xkb:NAME or xkb:NAME(VARIANT)."""
    remedy = "give xkb:NAME or xkb:NAME(VARIANT), as `xkbcli list` names them"
    if not (named := _NAME.fullmatch(source.removeprefix(XKB_PREFIX))):
        raise InputError(f"{source}: not the name of an XKB layout; {remedy}.")
    layout = _compile(_KEYMAP.format(named[0]), source, f"the system has no such layout; {remedy}")
    return replace(layout, language=_registered_language(_folders(), named[1], named[2]))


def read_xkb_file(path: Path, section: str | None = None) -> Layout:
    """A section of a symbols file, or else its default one, or a whole keymap."""
    text, fault = read_xkb_text(path), "libxkbcommon cannot compile it; check its syntax and its includes"
    name = display_name(path.stem) + (f"({section})" if section else "")
    if "keymap" in _SECTION.findall(text) and not section:
        return replace(_compile(text, str(path), fault), name=name)
    root, symbols = path.absolute().parent.parent, SymbolsFile(path)
    folders = [root, *_folders()]
    chosen, text = symbols.choose(section), symbols.under_name(_OWN_FILE, folders)
    with tempfile.TemporaryDirectory() as folder:
        # Under a name of ours, since an include statement cannot hold every file's name.
        (Path(folder) / "symbols").mkdir()
        (Path(folder) / "symbols" / _OWN_FILE).write_bytes(text.encode())
        include = f"{_OWN_FILE}({section})" if section else _OWN_FILE
        layout = _compile(_KEYMAP.format(include), str(path), fault, Path(folder), root)
    if symbols.is_installed:
        variant = None if chosen == symbols.default else section
        layout = replace(layout, language=_registered_language(folders, path.name, variant))
    return replace(layout, name=name, other_sections=() if section else symbols.others())


@cache
def _library() -> ctypes.CDLL | None:
    try:
        library = ctypes.CDLL(ctypes.util.find_library("xkbcommon") or "libxkbcommon.so.0")
    except OSError:
        return None
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, f"xkb_{name}")
        function.restype, function.argtypes = result, arguments
    return library


@contextmanager
def _context(xkb: ctypes.CDLL, *first_folders: Path) -> Iterator[int]:
    context = xkb.xkb_context_new(_NO_DEFAULT_INCLUDES)
    try:
        xkb.xkb_context_set_log_level(context, _CRITICAL)
        for folder in first_folders:
            xkb.xkb_context_include_path_append(context, bytes(folder))
        xkb.xkb_context_include_path_append_default(context)
        yield context
    finally:
        xkb.xkb_context_unref(context)


def _folders() -> list[Path]:
    """Where the desktop looks for includes."""
    if (xkb := _library()) is None:
        return []
    with _context(xkb) as context:
        numbers = range(xkb.xkb_context_num_include_paths(context))
        return [Path(os.fsdecode(xkb.xkb_context_include_path_get(context, number))) for number in numbers]


def _compile(text: str, name: str, fault: str, *first_folders: Path) -> Layout:
    if (xkb := _library()) is None:
        raise InputError(f"{name}: reading XKB needs libxkbcommon; install it, or give a .toml, .klc or .keylayout.")
    with _context(xkb, *first_folders) as context:
        if not (keymap := xkb.xkb_keymap_new_from_string(context, text.encode(), _TEXT_FORMAT, 0)):
            raise InputError(f"{name}: {fault}.")
        keysyms = dict(_keysyms(xkb, keymap))
        xkb.xkb_keymap_unref(keymap)

    # The space bar comes with the keyboard's model, so most layouts do not mention it.
    chars = {Place(SPACE, Level.PLAIN): " "}
    for place, symbols in keysyms.items():
        typed = "".join(chr(xkb.xkb_keysym_to_utf32(symbol)) for symbol in symbols)
        if not any(unicodedata.category(char) in ("Cc", "Cs") for char in typed):
            chars[place] = typed
    dead_keys = tuple(place for place, symbols in keysyms.items() if symbols[0] in _DEAD_KEYSYMS)
    return Layout(name, chars, language=UNKNOWN_LANGUAGE, dead_keys=dead_keys)


def _keysyms(xkb: ctypes.CDLL, keymap: int) -> Iterator[tuple[Place, list[int]]]:
    """The first group's, less those of a keypad that still is one."""
    found = _KEYSYMS()
    for code in range(min(xkb.xkb_keymap_max_keycode(keymap), 255) + 1):
        key, levels = (xkb.xkb_keymap_key_get_name(keymap, code) or b"").decode(errors="replace"), {}
        for number, level in enumerate(MAIN_LEVELS):
            if count := xkb.xkb_keymap_key_get_syms_by_level(keymap, code, 0, number, ctypes.byref(found)):
                levels[Place(key, level)] = found[:count]
        typing = {place: symbols for place, symbols in levels.items() if symbols[0] not in _KEYPAD_KEYSYMS}
        # Our own files fill every level.
        if is_key_name(key) and (len(typing) == len(MAIN_LEVELS) or not key.startswith("KP")):
            yield from typing.items()


def _registered_language(folders: list[Path], name: str, variant: str | None) -> str:
    """What the desktop's list of layouts files it under. A variant that names no language has its layout's."""
    for registry in (folder / "rules" / file for folder in folders for file in ("evdev.xml", "evdev.extras.xml")):
        with suppress(OSError, ElementTree.ParseError):
            for layout in ElementTree.parse(registry).iter("layout"):
                parent, *variants = layout.iter("configItem")
                chosen = [item for item in variants if item.findtext("name") == variant]
                if parent.findtext("name") == name and (chosen or not variant):
                    return next(filter(None, map(_language_of, (*chosen, parent))), UNKNOWN_LANGUAGE)
    return UNKNOWN_LANGUAGE


def _language_of(item: ElementTree.Element) -> str | None:
    # The short description is surer where it applies: some Persian layouts are filed under a wrong three-letter code.
    if item.findtext("shortDescription") == DEFAULT_LANGUAGE:
        return DEFAULT_LANGUAGE
    return standard_tag(item.findtext("languageList/iso639Id", ""))
