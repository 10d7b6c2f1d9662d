"""Writing one file, whole or not at all."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kbopt.errors import InputError
from kbopt.files.inputs import is_input


def check_output(path: Path, *, force: bool = False) -> None:
    """Refuse, before any long work, a file that is an input, that exists, or that could not be written."""
    check_replaceable(path, force=force)
    with writing(path):
        nearest_folder = next(folder for folder in path.absolute().parents if os.path.lexists(folder))
    check_writable(nearest_folder, path)


def check_replaceable(path: Path, *, force: bool) -> None:
    with writing(path):
        # `new/../name` names nothing now, but will once `new` has been made.
        real = Path(os.path.realpath(path.parent), path.name)
        if real.is_dir():
            raise InputError(f"{path}: this is a folder; give the name of a file.")
        if real.exists() and not real.is_file():
            raise InputError(f"{path}: this is a device or a pipe; give the name of a file.")
        if is_input(real):
            raise InputError(f"{path}: this is part of the input, which kbopt never replaces; choose another place.")
        if os.path.lexists(real) and not force:
            raise InputError(f"{path}: the file exists; choose another name, or add `force` to replace it.")


def check_writable(folder: Path, shown_as: Path | str) -> None:
    # Not by tempfile, which on Windows takes a refusal for a name in use, and tries others for hours.
    with writing(shown_as):
        (probe := _draft_in(folder)).touch(exist_ok=False)
        probe.unlink()


def write_file(path: Path, content: str | bytes, *, force: bool = False) -> None:
    """Write through a temporary file, so that nobody ever sees half of one. Text is UTF-8."""
    check_replaceable(path, force=force)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft_in(path.parent)
        try:
            write_draft(draft, content, replacing=path)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def write_draft(draft: Path, content: str | bytes, *, replacing: Path) -> None:
    """Put a new file on the disk, open to the same people as the one that it is to replace."""
    old = replacing.stat() if replacing.exists() else None
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as file:
        if old and os.name == "posix":
            # Only root may give a file away, and some disks know no owners or modes.
            for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
                with suppress(OSError):
                    os.chown(draft, owner, group)
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(old.st_mode))
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    """Turn the system's refusal into one line."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}); choose another place.") from error


def _draft_in(folder: Path) -> Path:
    return folder / f".kbopt-{secrets.token_hex(8)}.tmp"
