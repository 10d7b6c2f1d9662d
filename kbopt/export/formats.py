"""The formats, and the one way through their modules."""

import os
import sys
from collections.abc import Collection
from enum import StrEnum
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING, Protocol, cast

from kbopt.errors import InputError
from kbopt.export.parts import Export, Step

if TYPE_CHECKING:
    from kbopt.files import Source
    from kbopt.keyboard.layout import Layout, Place


class Format(StrEnum):
    XKB = "xkb"
    KLC = "klc"
    KEYLAYOUT = "keylayout"
    KEYMAN = "keyman"


_WRITERS = {
    Format.XKB: "xkb",
    Format.KLC: "windows.klc",
    Format.KEYLAYOUT: "macos.keylayout",
    Format.KEYMAN: "keyman.source",
}
_SUFFIXES = {".xkb": Format.XKB, ".klc": Format.KLC, ".keylayout": Format.KEYLAYOUT, ".kmn": Format.KEYMAN}


class Writer(Protocol):
    """What the module of a format has."""

    KEYS: Collection[str]

    def file_name(self, layout: "Layout") -> str: ...

    def obstacle(self, place: "Place", text: str) -> str | None:
        """Why the format cannot hold this text in this place, if it cannot."""

    def write(self, layout: "Layout") -> bytes: ...

    def install(self, layout: "Layout", path: str) -> list[Step]: ...

    def removal(self, layout: "Layout") -> list[Step]: ...


def format_for_this_system() -> str:
    return {"win32": Format.KLC, "darwin": Format.KEYLAYOUT}.get(sys.platform, Format.XKB).value


def choose_format(format: str | None, path: PurePath | None) -> str:
    """The format asked for, or else the one that the file's suffix names, or else this system's."""
    named = _SUFFIXES.get(path.suffix.lower()) if path else None
    if format and named and format != named:
        raise InputError(
            f"--out: {path} has the suffix of the {named} format, but --format is {format}; change one of them."
        )
    if path and path.suffix and not (format or named):
        raise InputError(
            f"--out: no format has the suffix of {path}; end the name in {', '.join(_SUFFIXES)}, or give --format."
        )
    return format or named or format_for_this_system()


def export(layout: "Layout | Source", format: str, *, saved_as: "Source | None" = None) -> Export:
    """The file of `layout` in `format`, the same bytes on every run. Nothing is written or installed.

    The steps speak of the file as `saved_as`, or else by its default name.
    """
    # Imported late, like the writers, so that naming a format costs `kbopt --help` nothing.
    from kbopt.export.fitting import fit
    from kbopt.keyboard.layout_file import load_layout

    if format not in Format:
        raise InputError(f"--format: there is no format {format!r}; give one of {', '.join(Format)}.")
    writer = cast(Writer, import_module(f"kbopt.export.{_WRITERS[Format(format)]}"))
    held, omissions = fit(load_layout(layout), writer.KEYS, writer.obstacle)
    file_name = writer.file_name(held)
    return Export(
        content=writer.write(held),
        file_name=file_name,
        omissions=omissions,
        install=tuple(writer.install(held, os.fspath(saved_as or file_name))),
        removal=tuple(writer.removal(held)),
    )
