"""The layout file: TOML, one key a line."""

import unicodedata
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from kbopt.errors import InputError
from kbopt.files import (
    LAYOUT_FILE,
    Schema,
    Source,
    builtin_names,
    display_name,
    locate,
    read_stored,
    write_file,
)
from kbopt.keyboard.characters import describe, from_label, is_invisible, is_mark
from kbopt.keyboard.foreign import MAX_WORD_LENGTH, Fault, read_text
from kbopt.keyboard.keylayout import parse_keylayout
from kbopt.keyboard.keys import KeyName, cap_of, position
from kbopt.keyboard.klc import parse_klc
from kbopt.keyboard.languages import UNKNOWN_LANGUAGE, Language, has_letters_of
from kbopt.keyboard.layout import DEFAULT_LANGUAGE, Layout, Level, Place
from kbopt.keyboard.xkb import XKB_PREFIX, is_xkb_file, read_xkb, read_xkb_file, split_section

LAYOUT_VERSION = 3
MAX_NAME_LENGTH = 200
DEFAULT_STANDARD, PHONE_STANDARD = "standard", "phone-stock"

_FOREIGN_PARSERS = {".klc": parse_klc, ".keylayout": parse_keylayout}
_NOT_LAYOUTS = {
    **dict.fromkeys((".kmn", ".kmp", ".zip", ".html"), "give the layout that it was made from"),
    **dict.fromkeys((".json", ".pdf"), "for a result, give its folder"),
    **dict.fromkeys((".docx", ".md", ".srt"), "give a text with `corpus`"),
}


def _typable(text: str) -> str:
    if len(text) > MAX_WORD_LENGTH:
        raise ValueError(f"a key types at most {MAX_WORD_LENGTH} characters; shorten it")
    for char in text:
        if unicodedata.category(char) in ("Cc", "Cs"):
            raise ValueError(f"{describe(char)} is a control character; remove it")
    return text


def _named(text: str) -> str:
    """ZWNJ and its like mean what they mean in models and pins. PDF is also a word that a key may type."""
    return text if text.upper() == "PDF" else from_label(text)


Typed = Annotated[str, AfterValidator(_typable)]
_Written = Annotated[Typed, AfterValidator(_named)]


class _KeyLine(Schema):
    plain: _Written = ""
    shift: _Written = ""
    altgr: _Written = ""
    altgr_shift: _Written = ""
    ctrl_shift: _Written = ""
    long_press: tuple[_Written, ...] = Field(default=(), max_length=32)


class _LayoutFile(Schema):
    name: str = Field(default="", max_length=MAX_NAME_LENGTH)
    description: str = ""
    language: Language = DEFAULT_LANGUAGE
    device: Literal["desktop", "phone"] = "desktop"
    keys: dict[KeyName, _KeyLine]

    @model_validator(mode="after")
    def _check(self) -> Self:
        fields = {"plain", "long_press"} if self.device == "phone" else set(Level)
        for key, line in self.keys.items():
            if stray := line.model_fields_set - fields:
                raise ValueError(f'keys.{key}: a {self.device} has no {min(stray)}; remove it, or change "device"')
        return self


def read_layout(source: Source | Layout) -> Layout:
    """A built-in layout by name, xkb:NAME, a file (ours, .klc, .keylayout or XKB symbols), or a result folder's."""
    if isinstance(source, Layout):
        return source
    if isinstance(source, str) and source.startswith(XKB_PREFIX):
        return _with_language(read_xkb(source))
    source, section = split_section(source)
    path = locate(source, "layout")
    if section:
        return _with_language(read_xkb_file(path, section))
    if path.is_dir():
        if not (path / LAYOUT_FILE).exists():
            raise InputError(f"{path}: no {LAYOUT_FILE} in this folder; give a result, or a plan's stage-N.toml.")
        path /= LAYOUT_FILE
    if path.suffix.lower() in _FOREIGN_PARSERS:
        return _load_foreign(path)
    if remedy := _NOT_LAYOUTS.get(path.suffix.lower()):
        raise InputError(f"{path}: not a layout file (.toml, .klc, .keylayout, XKB, or rows in .txt); {remedy}.")
    if is_xkb_file(path):
        return _with_language(read_xkb_file(path))
    stored = read_stored(path, "layout", _LayoutFile, version=LAYOUT_VERSION)
    chars = {Place(key, level): getattr(line, level) for key, line in stored.keys.items() for level in Level}
    name, held = stored.name or display_name(path.stem), {line.plain: line.long_press for line in stored.keys.values()}
    return Layout(name, chars, stored.description, stored.language, stored.device == "phone", held)


def published_names() -> list[str]:
    """The built-in layouts that kbopt found itself."""
    return [name for name in builtin_names("layout") if name.startswith("kbopt-")]


def layout_source(layout: Layout) -> str | None:
    """What names the layout on a command line, unless that is a file. An edited copy may have a built-in's name."""
    is_builtin = layout.name in builtin_names("layout") and read_layout(layout.name) == layout
    return layout.name if is_builtin or layout.name.startswith(XKB_PREFIX) else None


def _load_foreign(path: Path) -> Layout:
    try:
        layout = _FOREIGN_PARSERS[path.suffix.lower()](read_text(path))
    except Fault as fault:
        raise InputError(f"{path}: {fault}.") from fault
    return _with_language(replace(layout, name=layout.name[:MAX_NAME_LENGTH] or display_name(path.stem)))


def _with_language(layout: Layout) -> Layout:
    """Where the file names no language, its letters may show that it is the built-in standard's."""
    if layout.language == UNKNOWN_LANGUAGE and has_letters_of(layout, known := read_layout(DEFAULT_STANDARD)):
        return replace(layout, language=known.language)
    return layout


def save_layout(layout: Layout, path: Source, *, force: bool = False) -> None:
    write_file(Path(path), format_layout(layout), force=force)


def format_layout(layout: Layout) -> str:
    """The levels are named on each line, because the Latin words stop editors from reversing the letters."""
    # Version 3 adds phones alone, so an older kbopt can go on reading the others.
    version = LAYOUT_VERSION if layout.is_phone else 2
    lines = ['format = "kbopt-layout"', f"version = {version}", f"name = {_quote(layout.name)}"]
    if layout.description:
        lines.append(f"description = {_quote(layout.description)}")
    lines.append(f"language = {_quote(layout.language)}")
    if layout.is_phone:
        lines += ['device = "phone"', "", "# The keys of the three rows are numbered from the left.", "[keys]"]
    else:
        legend = "# Levels: plain, shift, altgr, altgr_shift, ctrl_shift. A line ends with its QWERTY key."
        lines += ["", legend, "[keys]"]
    for _, row in groupby(layout.key_names, lambda key: position(key)[0]):
        for key in row:
            levels = [f"{level} = {_quote(char)}" for level in Level if (char := layout.get(key, level))]
            if held := layout.long_presses.get(layout.get(key)):
                levels.append(f"long_press = [{', '.join(map(_quote, held))}]")
            lines.append(f"{key} = {{ {', '.join(levels)} }}" + f"  # key {cap_of(key)}" * (not layout.is_phone))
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
