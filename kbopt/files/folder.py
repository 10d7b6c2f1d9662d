"""Changing several files of a folder as one, while the folder and all else in it stay where they are.

A change is made in a hidden folder within, the stage:

1. The new files are written to `new`.
2. Each old file goes to `old`, and its name becomes a link through `shown`, which leads to `old`.
3. One rename puts `next`, which leads to `new`, in the place of `shown`. That is the change.
4. The files of the side that is shown take the places of the links, and the stage goes.

Wherever this is killed, the names give any program all the old files or all the new ones. Without links, as on Windows,
some names are missing between steps 2 and 4, but old and new never mix. `recover` does step 4 after a kill.
"""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from kbopt.files.output import check_replaceable, write_draft, writing

_STAGE = ".kbopt-saving"

type Content = str | bytes | Path
"""A path stands for a copy of that file, open to the same people."""


def write_folder(
    folder: Path, files: Mapping[str, Content], *, outdated: Iterable[str] = (), force: bool = False
) -> None:
    """Write all the files, by their names, and remove or replace the outdated ones; or else change nothing."""
    names = sorted({*files, *(outdated := set(outdated))})
    with writing(folder), ExitStack() as at_end:
        if not folder.exists():
            folder.mkdir(parents=True, exist_ok=True)
            at_end.callback(_remove_if_empty, folder)
        with locked(folder):
            _settle(folder)
            for name in names:
                check_replaceable(folder / name, force=force or name in outdated)
            try:
                _change(folder, files, names)
            finally:
                _settle(folder)


def write_new_folder(stem: str, files: Mapping[str, Content]) -> Path:
    """Write the files into `stem`, or `stem-2` and so on. Making a folder claims its name, so no two runs share one."""
    for number in count(1):
        with writing(folder := Path(stem if number == 1 else f"{stem}-{number}")), suppress(FileExistsError):
            folder.mkdir()
            break
    try:
        write_folder(folder, files)
    finally:
        _remove_if_empty(folder)
    return folder


def recover(folder: Path) -> None:
    """Finish or undo a change that was killed, or wait for one that is under way."""
    if os.path.lexists(folder / _STAGE):
        with suppress(OSError), locked(folder):  # Links serve a reader who may not write here.
            _settle(folder)


def _change(folder: Path, files: Mapping[str, Content], names: Iterable[str]) -> None:
    stage = folder / _STAGE
    for part in (stage, stage / "old", stage / "new"):
        part.mkdir()
    for name, content in files.items():
        with writing(folder / name):
            if isinstance(content, Path):
                shutil.copy2(content, stage / "new" / name, follow_symlinks=False)
            else:
                write_draft(stage / "new" / name, content, replacing=folder / name)

    if linked := _link(stage / "next", "new"):
        (stage / "shown").symlink_to("old")
    else:
        (stage / "next").touch()
    for name in names:
        with writing(path := folder / name):
            if os.path.lexists(path) and not (linked and _add_name(path, stage / "old" / name)):
                path.replace(stage / "old" / name)
            if linked:
                (stage / "link").symlink_to(_through_stage(name))
                (stage / "link").replace(path)
    (stage / "next").replace(stage / "shown")


def _settle(folder: Path) -> None:
    stage = folder / _STAGE
    # A folder may come from anywhere, and must not lead this to move files that lie outside it.
    if not stage.is_dir() or any(part.is_symlink() for part in (stage, stage / "old", stage / "new")):
        return
    changed = os.path.lexists(stage / "shown") and not os.path.lexists(stage / "next")
    kept, dropped = (stage / "new", stage / "old") if changed else (stage / "old", stage / "new")
    links = {
        path.name for path in folder.iterdir() if path.is_symlink() and path.readlink() == _through_stage(path.name)
    }
    for file in list(kept.iterdir()) if kept.exists() else ():
        # What the user has put under the name since then stays.
        if file.name in links or not os.path.lexists(folder / file.name):
            file.replace(folder / file.name)
            links.discard(file.name)
    for name in links:
        (folder / name).unlink()
    # In this order, since `shown` and `next` say which side is which.
    for part in (dropped, stage):
        if part.exists():
            shutil.rmtree(part)


def _through_stage(name: str) -> Path:
    return Path(_STAGE, "shown", name)


def _link(path: Path, target: str) -> bool:
    """False on a disk without links, and on Windows, which cannot replace a link to a folder in one step."""
    if os.name == "posix":
        with suppress(OSError):
            path.symlink_to(target)
    return path.is_symlink()


def _add_name(path: Path, second: Path) -> bool:
    with suppress(OSError):
        os.link(path, second, follow_symlinks=False)
    return os.path.lexists(second)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other kbopt processes out, unless the disk knows no locks. A lock ends with its process."""
    with ExitStack() as stack:
        with suppress(OSError):
            if sys.platform == "win32":  # It cannot lock a folder.
                from filelock import FileLock

                name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
                stack.enter_context(FileLock(Path(tempfile.gettempdir(), f"kbopt-{name}.lock")))
            else:
                import fcntl

                stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
