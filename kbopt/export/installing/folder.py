"""The folder of a user's own layouts, on Linux or macOS. A record in it lets every change be undone exactly."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from kbopt.errors import InputError
from kbopt.export.installing import xkb_list
from kbopt.files import Schema, check_output, forget_input, read_bytes, read_stored, stamp, write_file

RECORD_VERSION = 1


class _Preparation(Schema):
    """XKB's list of layouts before and after it was made fit to take entries."""

    before: str | None
    after: str


class _Record(Schema):
    layouts: dict[str, dict[str, str]]
    """For each layout, the SHA-256 of each of its files."""
    folders: list[str]
    """Those that kbopt made."""
    preparation: _Preparation | None


class LayoutFolder:
    """Each method gives the changes that it made, and makes none if it refuses."""

    def __init__(self, path: Path) -> None:
        self.path, self._record_path = path, path / ".kbopt-installed.json"
        self._list_path = path / "rules" / "evdev.xml"
        self._record = _Record(layouts={}, folders=[], preparation=None)
        if os.path.lexists(self._record_path):
            self._record = read_stored(self._record_path, "installed", _Record, version=RECORD_VERSION, syntax="JSON")
            forget_input(self._record_path)

    def add(
        self, name: str, files: Mapping[str, bytes], entry: bytes | None = None, *, force: bool = False
    ) -> list[str]:
        """`entry` is for XKB's list."""
        self._check_own(name, files, force, "replace")
        contents, preparation = {self.path / file: content for file, content in files.items()}, self._record.preparation
        if entry:
            with self._list() as old:
                others = xkb_list.without_entry(old or b"", name)
                prepared = xkb_list.with_list(others)
                contents[self._list_path] = xkb_list.with_entry(prepared, entry)
            if others != (old or b"") and name not in self._record.layouts and not force:
                raise InputError(f"{self._list_path}: it has an entry {name} of your own; add `force` to replace it.")
            if prepared != others:
                preparation = _Preparation(before=None if old is None else others.decode(), after=prepared.decode())
        for path in (self._record_path, *contents):
            check_output(path.resolve(), force=True)
        made = {os.path.relpath(each, self.path) for path in contents for each in path.parents if not each.exists()}
        # The record goes first, so that a run that is cut short can be undone too.
        saved = self._save(
            _Record(
                layouts=self._record.layouts | {name: {file: _digest(content) for file, content in files.items()}},
                folders=sorted({*self._record.folders, *made}),
                preparation=preparation,
            )
        )
        return [saved, *(_write(path, content) for path, content in contents.items())]

    def remove(self, name: str, *, force: bool = False) -> list[str]:
        record = self._record
        if name not in record.layouts:
            return []
        self._check_own(name, record.layouts[name], force, "delete")
        changes = self._unlist(name)
        changes += [_delete(self.path / file) for file in record.layouts[name] if os.path.lexists(self.path / file)]
        if others := {other: files for other, files in record.layouts.items() if other != name}:
            changes.append(self._save(record.model_copy(update={"layouts": others})))
        else:
            changes.append(_delete(self._record_path))
        for folder in sorted((Path(os.path.normpath(self.path / each)) for each in record.folders), reverse=True):
            with suppress(OSError):  # It holds something else by now.
                folder.rmdir()
        return changes

    def _check_own(self, name: str, files: Iterable[str], force: bool, verb: str) -> None:
        known = self._record.layouts.get(name, {})
        for file in files:
            path = self.path / file
            if not force and os.path.lexists(path) and _digest(_read(path)) != known.get(file):
                raise InputError(f"{path}: this is not as kbopt install wrote it; add `force` to {verb} it.")

    def _unlist(self, name: str) -> list[str]:
        with self._list() as old:
            new = xkb_list.without_entry(old or b"", name)
        if old is None or new == old:
            return []
        if (preparation := self._record.preparation) and new == preparation.after.encode():
            if preparation.before is None:
                return [_delete(self._list_path.resolve())]
            new = preparation.before.encode()
        return [_write(self._list_path, new)]

    @contextmanager
    def _list(self) -> Iterator[bytes | None]:
        try:
            yield _read(self._list_path) if os.path.lexists(self._list_path) else None
        except xkb_list.Unreadable as error:
            raise InputError(f"{self._list_path}: {error}; mend it, or move it away.") from error

    def _save(self, record: _Record) -> str:
        fields = stamp("installed", RECORD_VERSION) | record.model_dump()
        return _write(self._record_path, f"{json.dumps(fields, indent=2)}\n".encode())


def _read(path: Path) -> bytes:
    content = read_bytes(path, "layout")
    forget_input(path)
    return content


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _write(path: Path, content: bytes) -> str:
    change = f"{'Changed' if path.exists() else 'Wrote'} {path}"
    write_file(path.resolve(), content, force=True)  # A link into a folder of dotfiles stays a link.
    return change


def _delete(path: Path) -> str:
    try:
        path.unlink()
    except OSError as error:
        raise InputError(f"{path}: cannot be deleted ({error.strerror}); check its folder's permissions.") from error
    return f"Deleted {path}"
