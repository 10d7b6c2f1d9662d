"""The files under a folder, in a fixed order, each once."""

import stat
from collections.abc import Iterator
from pathlib import Path


def walk(folder: Path) -> Iterator[tuple[Path, str | None]]:
    """Yield each file with None, and all that is left out with the reason. Links are followed."""
    seen: set[Path] = set()
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if path is not folder and path.name.startswith("."):
            yield path, "hidden; give it by its own name to count it"
            continue
        try:
            mode, target = path.stat().st_mode, path.resolve()
            if target in seen:
                yield path, "already counted under another name"
            elif stat.S_ISDIR(mode):
                waiting += sorted(path.iterdir(), reverse=True)
            else:
                yield path, None if stat.S_ISREG(mode) else "a device or a pipe, not a file"
            seen.add(target)
        except OSError as error:
            yield path, cannot_read(error)


def cannot_read(error: OSError) -> str:
    return f"cannot be read ({error.strerror}); check its name and permissions"
