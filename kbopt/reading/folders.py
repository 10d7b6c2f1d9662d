"""The files under a folder, in a fixed order, each once."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from kbopt.reading.refusals import AlreadyRead, Hidden, Unreadable


class Seen:
    """The files and folders that have been met, whatever links led to them."""

    def __init__(self) -> None:
        self._identities: set[object] = set()

    def __len__(self) -> int:
        return len(self._identities)

    def is_new(self, path: Path, status: os.stat_result) -> bool:
        # Some network drives give every file the number 0.
        identity = (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)
        is_new = identity not in self._identities
        self._identities.add(identity)
        return is_new


def files_under(folder: Path, seen: Seen) -> Iterator[tuple[Path, Unreadable | None]]:
    """Yield each file with None, and all that is left out with the reason. Links are followed."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if path is not folder and (path.name.startswith(".") or path.name == "__MACOSX"):
            yield path, Hidden()
            continue
        try:
            status = path.stat()
            if path is not folder and not seen.is_new(path, status):
                yield path, AlreadyRead()
            elif stat.S_ISDIR(status.st_mode):
                waiting += sorted(path.iterdir(), key=str, reverse=True)
            else:
                yield path, None if stat.S_ISREG(status.st_mode) else Unreadable("a device or a pipe, not a file")
        except OSError as error:
            yield path, Unreadable(cannot_read(error))


def cannot_read(error: OSError) -> str:
    return f"cannot be read ({error.strerror}); check its name and permissions"
