"""The formats, and the one way through their modules."""

import os
import sys
from collections.abc import Collection
from enum import StrEnum
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING, Protocol, Self, cast

from kbopt.cost import DEFAULT_MODEL
from kbopt.errors import InputError
from kbopt.export.parts import Export, Omission, Step

if TYPE_CHECKING:
    from kbopt.cost.model import Model
    from kbopt.files import Source
    from kbopt.keyboard.layout import Layout, Place


class Format(StrEnum):
    """Each has its name, the module that is its `Writer`, and how the name of its file ends."""

    module: str
    ending: str

    WINDOWS = "windows", "windows.installer", "-windows.zip"
    MACOS = "macos", "macos.bundle", "-macos.zip"
    XKB = "xkb", "xkb", ".xkb"
    HELIBOARD = "heliboard", "phone.heliboard", "-heliboard.txt"
    FUTO = "futo", "phone.futo", "-futo.yaml"
    KMP = "kmp", "keyman.package", ".kmp"
    KLC = "klc", "windows.klc", ".klc"
    KEYLAYOUT = "keylayout", "macos.keylayout", ".keylayout"
    KEYMAN = "keyman", "keyman.project", "-keyman.zip"
    KMN = "kmn", "keyman.source", ".kmn"
    ROWS = "rows", "rows", ".txt"

    def __new__(cls, name: str, module: str = "", ending: str = "") -> Self:
        format = str.__new__(cls, name)
        format._value_, format.module, format.ending = name, module, ending
        return format


_SUFFIXES = {format: format.ending[format.ending.index(".") :] for format in Format}
_KEYMAN_PARTS = (Format.KMN, Format.KMP)
_PHONES_ONLY = (Format.HELIBOARD, Format.FUTO)
PHONE_CHOICES = "heliboard or futo for those Android apps, or kmp for Keyman, which iPhones have too"


class Writer(Protocol):
    """What the module of a format has. `KEYS` and `obstacle` are for fitting a desktop's layout."""

    KEYS: Collection[str]

    def obstacle(self, place: "Place", text: str) -> str | None:
        """Why the format cannot hold this text in this place, if it cannot."""

    def write(self, layout: "Layout") -> bytes: ...

    def install(self, layout: "Layout", path: str) -> list[Step]: ...

    def removal(self, layout: "Layout") -> list[Step]: ...


def format_for_this_system() -> str:
    return {"win32": Format.WINDOWS, "darwin": Format.MACOS}.get(sys.platform, Format.XKB).value


def formats_for(layout: "Layout") -> tuple[Format, ...]:
    """Those that suit its device. The ones to install come first."""
    if layout.is_phone:
        return (*_PHONES_ONLY, Format.KMP, Format.KEYMAN, Format.ROWS)
    return tuple(format for format in Format if format not in _PHONES_ONLY)


def model_for(format: str | None, path: PurePath | None = None) -> str:
    """The model under which a file of rows is read."""
    is_futo = path and path.suffix.lower() == _SUFFIXES[Format.FUTO]
    return "phone" if format in _PHONES_ONLY or (is_futo and not format) else DEFAULT_MODEL


def choose_format(format: str | None, path: PurePath | None, is_phone: bool = False) -> str:
    """The format asked for, or else the one that the file's suffix names, or else this system's."""
    wanted, suffix = format or format_for_this_system(), path.suffix.lower() if path else ""
    if suffix == ".txt":  # It contradicts no format.
        return format or (Format.HELIBOARD if is_phone else Format.ROWS)
    named = [each for each, own in _SUFFIXES.items() if own == suffix]
    if is_phone and not format and len(named) != 1:
        raise InputError(f"`format`: a phone's layout needs one; give {PHONE_CHOICES}.")
    if not suffix or wanted in named or (format and not named):
        return wanted
    if not named:
        suffixes = ", ".join(dict.fromkeys(_SUFFIXES.values()))
        raise InputError(f"`out`: no format has the suffix of {path}; end the name in {suffixes}, or give `format`.")
    # A part of Keyman's project may be asked for by its suffix.
    if (not format and len(named) == 1) or (format == Format.KEYMAN and named[0] in _KEYMAN_PARTS):
        return named[0]
    remedy = f", but `format` is {format}; change one of them" if format else "; choose with `format`"
    raise InputError(f"`out`: {path} has the suffix of the {' or '.join(named)} format{remedy}.")


def export(
    layout: "Layout | Source", format: str, *, model: "Model | Source | None" = None, saved_as: "Source | None" = None
) -> Export:
    """The file of `layout` in `format`, the same bytes on every run. Nothing is written or installed.

    The steps speak of the file as `saved_as`, or else by its default name. `model` completes a file of rows, and
    has the screen for a phone's layout.
    """
    # Imported late, like the writers, so that naming a format costs `kbopt --help` nothing.
    from kbopt.cost.layouts import load_layout
    from kbopt.export.fitting import fit
    from kbopt.export.names import identifier, keyman_id
    from kbopt.export.phone.screen import on_screen

    if format not in Format:
        raise InputError(f"`format`: there is no format {format!r}; give one of {', '.join(Format)}.")
    format = Format(format)
    writer = cast(Writer, import_module(f"kbopt.export.{format.module}"))
    held, omissions = load_layout(layout, model or model_for(format)), tuple[Omission, ...]()
    if format not in formats_for(held):
        remedy = (
            f"a phone, which takes no {format}; give {PHONE_CHOICES}"
            if held.is_phone
            else f"a desktop, and {format} for a phone; give kmp, or export a layout that was made with `model` phone"
        )
        raise InputError(f"`format`: {held.name!r} is for {remedy}.")
    if held.is_phone:
        held = on_screen(held, model or "phone")
    elif format != Format.ROWS:  # Rows name the letters alone, and their reader takes the rest from the standard.
        held, omissions = fit(held, writer.KEYS, writer.obstacle)
    file_name = (keyman_id if format in _KEYMAN_PARTS else identifier)(held) + format.ending
    return Export(
        content=writer.write(held),
        file_name=file_name,
        omissions=omissions,
        install=tuple(writer.install(held, os.fspath(saved_as or file_name))),
        removal=tuple(writer.removal(held)),
    )
