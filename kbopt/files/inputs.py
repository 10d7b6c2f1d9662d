"""The files that a job reads, which it must never write over."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_inputs: ContextVar[set[Path] | None] = ContextVar("inputs", default=None)


@contextmanager
def guarding_inputs(known: Iterable[Path] = ()) -> Iterator[set[Path]]:
    """Within this, `check_output` refuses the known files, all in the known folders, and all that `read_bytes` read.

    One that is entered within another shares its inputs.
    """
    outer = _inputs.get()
    inputs = set() if outer is None else outer
    inputs.update(path.absolute() for path in known)
    token = _inputs.set(inputs)
    try:
        yield inputs
    finally:
        _inputs.reset(token)


def note_input(path: Path) -> None:
    if (inputs := _inputs.get()) is not None:
        inputs.add(path.absolute())


@contextmanager
def not_as_input() -> Iterator[None]:
    """For a file that is read only to be brought up to date. One that is an input already stays one."""
    token = _inputs.set(None)
    try:
        yield
    finally:
        _inputs.reset(token)


def is_input(path: Path) -> bool:
    """Whether the file is an input or lies in one, by whatever names and links the two are reached."""
    wanted, seen = _identity(path), set()
    waiting = list(_inputs.get() or ()) if wanted else []
    while waiting:
        identity = _identity(candidate := waiting.pop())
        if identity == wanted:
            return True
        if identity not in seen:
            seen.add(identity)
            # A hidden folder in a corpus is not read, and may be as large as a .git.
            for _, folders, files in candidate.walk(follow_symlinks=True):
                waiting += [candidate / name for name in files + [name for name in folders if name[0] != "."]]
                break
    return False


def _identity(path: Path) -> tuple[int, int] | str | None:
    try:
        status = path.stat()
    except OSError:
        return None
    # Some network drives give every file the number 0.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)
