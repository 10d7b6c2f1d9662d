"""Installing a layout on this computer, and removing it again. The user's choice of keyboards is never changed."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from kbopt.cost.layouts import load_layout
from kbopt.errors import InputError
from kbopt.export import xkb
from kbopt.export.archive import unzipped
from kbopt.export.formats import PHONE_CHOICES, export, format_for_this_system
from kbopt.export.installing import windows
from kbopt.export.installing.folder import opened
from kbopt.export.installing.xkb_list import entry_for
from kbopt.export.macos import bundle
from kbopt.export.names import identifier, is_identifier
from kbopt.export.parts import Omission, Step
from kbopt.export.windows import installer
from kbopt.files import Source
from kbopt.keyboard.layout import Layout


@dataclass(frozen=True)
class Outcome:
    name: str
    changes: list[str]
    steps: list[Step]
    """What is left for the user to do."""
    omissions: tuple[Omission, ...] = ()


def install(source: Layout | Source, *, force: bool = False) -> Outcome:
    """It replaces only a layout of the same name. `force` also replaces what kbopt did not write, or what changed."""
    layout, format = load_layout(source), format_for_this_system()
    if layout.is_phone:
        raise InputError(f"{layout.name!r} is for a phone; use kbopt export with `format` {PHONE_CHOICES}.")
    name, exported = identifier(layout), export(layout, format)
    if format == "windows":
        windows.run(exported.content, "install.cmd")
        return Outcome(name, [], installer.choosing(layout), exported.omissions)
    with opened(_folder()) as folder:
        if format == "macos":
            changes, steps = folder.add(layout, unzipped(exported.content), force=force), bundle.choosing(layout)
        else:
            symbols = f"symbols/{name}"
            changes = folder.add(layout, {symbols: exported.content}, entry_for(layout), force=force)
            steps = xkb.choosing(layout, str(folder.path / symbols))
    return Outcome(name, changes, steps, exported.omissions)


def uninstall(source: Layout | Source, *, force: bool = False) -> Outcome:
    """The identifier that it was installed under serves too, since the layout's file may be gone."""
    is_name = isinstance(source, str) and is_identifier(source) and not os.path.lexists(source)
    layout = None if is_name else load_layout(source)
    name = str(source) if layout is None else identifier(layout)
    if layout and layout.is_phone:
        raise InputError(f"{layout.name!r} is for a phone; remove it in the phone's keyboard app.")
    if format_for_this_system() == "windows":
        windows.run(installer.remover(name) if layout is None else export(layout, "windows").content, "uninstall.cmd")
        return Outcome(name, [], [])
    with opened(_folder()) as folder:
        changes = folder.remove([name] if layout is None else folder.names_of(layout), force=force)
    if not changes:
        return Outcome(name, [f"kbopt install has not installed {name}, so nothing was changed."], [])
    step = Step(
        "If the keyboard settings still have it, take it out there.",
        persian="اگر هنوز در تنظیمات صفحه‌کلید هست، آن را از آنجا بردارید.",
    )
    return Outcome(name, changes, [step])


def _folder() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Keyboard Layouts"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config").absolute() / "xkb"
