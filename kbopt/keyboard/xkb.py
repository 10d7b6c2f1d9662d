"""Reads XKB layouts through libxkbcommon, which follows their includes as the desktop does."""

import ctypes
import ctypes.util
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from kbopt.errors import InputError
from kbopt.files import display_name, read_bytes
from kbopt.keyboard.keys import SPACE, is_key_name
from kbopt.keyboard.languages import UNKNOWN_LANGUAGE, standard_tag
from kbopt.keyboard.layout import DEFAULT_LANGUAGE, MAIN_LEVELS, Layout, Level, Place

XKB_PREFIX = "xkb:"

_NAME = re.compile(r"([\w-]+(?:/[\w-]+)?)(?:\(([\w-]+)\))?", re.ASCII)
_SECTION = re.compile(rb"^[\w \t]*xkb_(symbols|keymap)\b", re.MULTILINE)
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
    return path.suffix.lower() != ".toml" and path.is_file() and bool(_SECTION.search(read_bytes(path, "layout")))


def read_xkb(source: str) -> Layout:
    """One of the system's layouts: xkb:NAME or xkb:NAME(VARIANT)."""
    remedy = "give xkb:NAME or xkb:NAME(VARIANT), as `xkbcli list` names them"
    if not (named := _NAME.fullmatch(source.removeprefix(XKB_PREFIX))):
        raise InputError(f"{source}: not the name of an XKB layout; {remedy}.")
    layout, folders = _compile(_KEYMAP.format(named[0]).encode(), source, f"the system has no such layout; {remedy}")
    return replace(layout, language=_registered_language(folders, named[1], named[2]))


def read_xkb_file(path: Path) -> Layout:
    """The default section of a symbols file, or a whole keymap."""
    content, fault = read_bytes(path, "layout"), "libxkbcommon cannot compile it; check its syntax and its includes"
    is_whole = b"keymap" in _SECTION.findall(content)
    with tempfile.TemporaryDirectory() as folder:
        # Under a name of ours, since an include statement cannot hold every file's name.
        (Path(folder) / "symbols").mkdir()
        (Path(folder) / "symbols" / _OWN_FILE).write_bytes(content)
        keymap = content if is_whole else _KEYMAP.format(_OWN_FILE).encode()
        layout, folders = _compile(keymap, str(path), fault, Path(folder), path.absolute().parent.parent)
    is_installed = path.absolute().parent.name == "symbols"
    language = _registered_language(folders, path.name, None) if is_installed else UNKNOWN_LANGUAGE
    return replace(layout, name=display_name(path.stem), language=language)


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


def _compile(text: bytes, name: str, fault: str, *first_folders: Path) -> tuple[Layout, list[Path]]:
    """The layout, and the folders in which its includes were looked for."""
    if (xkb := _library()) is None:
        raise InputError(f"{name}: reading XKB needs libxkbcommon; install it, or give a .toml, .klc or .keylayout.")
    with ExitStack() as cleanup:
        context = xkb.xkb_context_new(_NO_DEFAULT_INCLUDES)
        cleanup.callback(xkb.xkb_context_unref, context)
        xkb.xkb_context_set_log_level(context, _CRITICAL)
        for folder in first_folders:
            xkb.xkb_context_include_path_append(context, bytes(folder))
        xkb.xkb_context_include_path_append_default(context)
        if not (keymap := xkb.xkb_keymap_new_from_string(context, text, _TEXT_FORMAT, 0)):
            raise InputError(f"{name}: {fault}.")
        cleanup.callback(xkb.xkb_keymap_unref, keymap)
        keysyms = dict(_keysyms(xkb, keymap))
        found = (
            xkb.xkb_context_include_path_get(context, n) for n in range(xkb.xkb_context_num_include_paths(context))
        )
        folders = [Path(folder.decode(errors="surrogateescape")) for folder in found]

    # The space bar comes with the keyboard's model, so most layouts do not mention it.
    chars = {Place(SPACE, Level.PLAIN): " "}
    for place, symbols in keysyms.items():
        typed = "".join(chr(xkb.xkb_keysym_to_utf32(symbol)) for symbol in symbols)
        if not any(unicodedata.category(char) in ("Cc", "Cs") for char in typed):
            chars[place] = typed
    dead_keys = tuple(place for place, symbols in keysyms.items() if symbols[0] in _DEAD_KEYSYMS)
    return Layout(name, chars, dead_keys=dead_keys), folders


def _keysyms(xkb: ctypes.CDLL, keymap: int) -> Iterator[tuple[Place, list[int]]]:
    """The first group's, less the keypad's, which is no part of a layout here."""
    found = _KEYSYMS()
    for code in range(min(xkb.xkb_keymap_max_keycode(keymap), 255) + 1):
        key = (xkb.xkb_keymap_key_get_name(keymap, code) or b"").decode(errors="replace")
        if is_key_name(key) and not key.startswith("KP"):
            for number, level in enumerate(MAIN_LEVELS):
                count = xkb.xkb_keymap_key_get_syms_by_level(keymap, code, 0, number, ctypes.byref(found))
                if count and found[0] not in _KEYPAD_KEYSYMS:
                    yield Place(key, level), found[:count]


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
