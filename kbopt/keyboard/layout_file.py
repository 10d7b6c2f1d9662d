"""The layout file: TOML, one key a line."""

import unicodedata
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from kbopt.errors import InputError
from kbopt.files import Schema, Source, display_name, locate, read_stored, write_file
from kbopt.keyboard.characters import describe, is_invisible, is_mark
from kbopt.keyboard.foreign import MAX_WORD_LENGTH, Fault, read_text
from kbopt.keyboard.keylayout import parse_keylayout
from kbopt.keyboard.keys import ROWS, KeyName, cap_of
from kbopt.keyboard.klc import parse_klc
from kbopt.keyboard.layout import Layout, Level, Place

LAYOUT_VERSION = 1
MAX_NAME_LENGTH = 200

_FOREIGN_PARSERS = {".klc": parse_klc, ".keylayout": parse_keylayout}
_NOT_LAYOUTS = {
    **dict.fromkeys((".xkb", ".kmn", ".html"), "give the layout that it was made from"),
    **dict.fromkeys((".json", ".pdf"), "for a result, give its folder"),
    **dict.fromkeys((".txt", ".docx", ".md", ".srt"), "give a text with --corpus"),
}


def _typable(text: str) -> str:
    if len(text) > MAX_WORD_LENGTH:
        raise ValueError(f"a key types at most {MAX_WORD_LENGTH} characters; shorten it")
    for char in text:
        if unicodedata.category(char) in ("Cc", "Cs"):
            raise ValueError(f"{describe(char)} is a control character; remove it")
    return text


Typed = Annotated[str, AfterValidator(_typable)]


class _KeyLine(Schema):
    plain: Typed = ""
    shift: Typed = ""
    altgr: Typed = ""
    altgr_shift: Typed = ""
    ctrl_shift: Typed = ""


class _LayoutFile(Schema):
    name: str = Field(default="", max_length=MAX_NAME_LENGTH)
    description: str = ""
    keys: dict[KeyName, _KeyLine]


def load_layout(source: Source | Layout) -> Layout:
    """A built-in layout by name, a layout file (ours, .klc or .keylayout), or the layout in a result folder."""
    if isinstance(source, Layout):
        return source
    path = locate(source, "layout")
    if path.is_dir():
        path /= "layout.toml"
    if path.suffix.lower() in _FOREIGN_PARSERS:
        return _load_foreign(path)
    if remedy := _NOT_LAYOUTS.get(path.suffix.lower()):
        raise InputError(f"{path}: not a layout file (.toml, .klc or .keylayout); {remedy}.")
    stored = read_stored(path, "layout", _LayoutFile, version=LAYOUT_VERSION)
    chars = {Place(key, Level(level)): char for key, line in stored.keys.items() for level, char in line}
    return Layout(stored.name or display_name(path.stem), chars, stored.description)


def _load_foreign(path: Path) -> Layout:
    try:
        layout = _FOREIGN_PARSERS[path.suffix.lower()](read_text(path))
    except Fault as fault:
        raise InputError(f"{path}: {fault}.") from fault
    return Layout(layout.name[:MAX_NAME_LENGTH] or display_name(path.stem), layout.chars)


def save_layout(layout: Layout, path: Source, *, force: bool = False) -> None:
    write_file(Path(path), format_layout(layout), force=force)


def format_layout(layout: Layout) -> str:
    """The levels are named on each line, because the Latin words stop editors from reversing the letters."""
    lines = ['format = "kbopt-layout"', f"version = {LAYOUT_VERSION}", f"name = {_quote(layout.name)}"]
    if layout.description:
        lines.append(f"description = {_quote(layout.description)}")
    lines += ["", "# Levels: plain, shift, altgr, altgr_shift, ctrl_shift. A line ends with its QWERTY key.", "[keys]"]
    for row in ROWS:
        for key in row:
            if levels := [f"{level} = {_quote(char)}" for level in Level if (char := layout.get(key, level))]:
                lines.append(f"{key} = {{ {', '.join(levels)} }}  # key {cap_of(key)}")
        lines.append("")
    return "\n".join(lines)


def _quote(text: str) -> str:
    """A TOML string in which nothing is invisible and no mark climbs onto a quote."""

    def escape(char: str) -> str:
        if char in '"\\':
            return "\\" + char
        if char != " " and (is_invisible(char) or is_mark(char)):
            return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"
        return char

    return '"' + "".join(map(escape, text)) + '"'
