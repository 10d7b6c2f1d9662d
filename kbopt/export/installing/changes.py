"""Changes to several files, of which none is made until the disk has found room for all."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from kbopt.errors import InputError
from kbopt.files.output import check_replaceable, write_draft, writing

type Changes = Mapping[Path, bytes | None]
"""Each file's new content, or None to delete it, in the order in which they must change."""


def write_drafts(changes: Changes) -> None:
    for path, content in changes.items():
        check_replaceable(path.resolve(), force=True)
        with writing(path):
            (draft := _draft_of(path)).parent.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            if content is None:
                draft.touch()  # A folder that takes no file gives none up either.
                draft.unlink()
            else:
                write_draft(draft, content, replacing=path)


def commit(changes: Changes) -> list[str]:
    """Puts the drafts in place, and says what it did."""
    done = []
    for path, content in changes.items():
        if content is None:
            done.append(_delete(path))
        else:
            done.append(f"{'Changed' if path.exists() else 'Wrote'} {path}")
            with writing(path):
                _draft_of(path).replace(path.resolve())
    return done


def discard_draft(path: Path) -> None:
    with suppress(OSError):
        _draft_of(path).unlink()


def _draft_of(path: Path) -> Path:
    """A link into a folder of dotfiles stays a link. The name is fixed, so that a killed run's draft can be found."""
    real = path.resolve()
    return real.with_name(f".kbopt-{real.name}.draft")


def _delete(path: Path) -> str:
    try:
        path.unlink()
    except OSError as error:
        raise InputError(f"{path}: cannot be deleted ({error.strerror}); check its folder's permissions.") from error
    return f"Deleted {path}"
