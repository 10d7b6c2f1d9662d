"""Installing a layout on this computer, and removing it again. The user's choice of keyboards is never changed."""

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from kbopt.export import xkb
from kbopt.export.archive import unzipped
from kbopt.export.formats import export, format_for_this_system
from kbopt.export.installing import windows
from kbopt.export.installing.folder import LayoutFolder
from kbopt.export.installing.xkb_list import entry_for
from kbopt.export.macos import bundle
from kbopt.export.names import identifier
from kbopt.export.parts import Omission, Step
from kbopt.export.windows import installer
from kbopt.files import Source
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import load_layout


@dataclass(frozen=True)
class Outcome:
    name: str
    changes: list[str]
    steps: list[Step]
    """What is left for the user to do."""
    omissions: tuple[Omission, ...] = ()


def install(source: Layout | Source, *, force: bool = False) -> Outcome:
    """It replaces a layout of the same name. `force` also replaces files that kbopt did not write, or that changed."""
    layout, format = load_layout(source), format_for_this_system()
    name, exported = identifier(layout), export(layout, format)
    if format == "windows":
        windows.run(exported.content, "install.cmd")
        changes, steps = list[str](), installer.choosing(layout)
    elif format == "macos":
        changes, steps = _folder().add(name, unzipped(exported.content), force=force), bundle.choosing(layout)
    else:
        folder, symbols = _folder(), f"symbols/{name}"
        changes = folder.add(name, {symbols: exported.content}, entry_for(layout), force=force)
        steps = xkb.choosing(layout, str(folder.path / symbols))
    return Outcome(name, changes, steps, exported.omissions)


def uninstall(source: Layout | Source, *, force: bool = False) -> Outcome:
    """The name that it was installed under serves too, since the layout's file may be gone."""
    is_name = isinstance(source, str) and re.fullmatch("kbopt(-[a-z0-9]+)*", source) and not os.path.lexists(source)
    layout = Layout(str(source), {}) if is_name else load_layout(source)
    name = identifier(layout)
    if format_for_this_system() == "windows":
        windows.run(installer.write(layout), "uninstall.cmd")
        return Outcome(name, [], [])
    if changes := _folder().remove(name, force=force):
        return Outcome(name, changes, [Step("If the keyboard settings still have it, take it out there.")])
    return Outcome(name, [f"kbopt install has not installed {name}, so nothing was changed."], [])


def _folder() -> LayoutFolder:
    if sys.platform == "darwin":
        return LayoutFolder(Path.home() / "Library" / "Keyboard Layouts")
    return LayoutFolder(Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config").absolute() / "xkb")
