"""The names that a user gives: built-ins, paths, and how they are shown."""

import os
import unicodedata
from pathlib import Path

from kbopt.errors import InputError
from kbopt.files.inputs import note_input

DATA = Path(__file__).parents[1] / "data"
LAYOUT_FILE, RESULT_FILE, COUNTS_FILE = "layout.toml", "result.json", "counts.json"

type Source = str | os.PathLike[str]


def builtin_names(kind: str) -> list[str]:
    """The built-in layouts, models or keyboards."""
    return sorted(path.stem for path in (DATA / f"{kind}s").glob("*.toml"))


def builtin_name(source: Source, kind: str) -> str | None:
    """A built-in name wins over a file of that name, which `./name` still reaches. A file wins over capitals."""
    if isinstance(source, str) and source.lower() in builtin_names(kind):
        return source.lower() if source.islower() or not os.path.lexists(source) else None
    return None


def locate(source: Source, kind: str) -> Path:
    if name := builtin_name(source, kind):
        return DATA / f"{kind}s" / f"{name}.toml"
    if not os.path.lexists(source):
        raise InputError(f"{source}: no such file; give a {kind} file or one of {', '.join(builtin_names(kind))}.")
    note_result_folder(Path(source))
    return Path(source)


def note_result_folder(folder: Path) -> None:
    """A result is an input as a whole, even where one file of it is read. Its reports are not."""
    for name in (LAYOUT_FILE, RESULT_FILE, COUNTS_FILE):
        note_input(folder / name)


def display_name(source: Source) -> str:
    """A file's name for results and reports: no folders, and valid Unicode whatever its bytes."""
    return os.fsencode(Path(source).name).decode(errors="replace")


def one_line(name: str) -> str:
    """A user's name for something, with a visible mark for each line break, control character or stray byte."""
    return "".join("\ufffd" if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in name)
