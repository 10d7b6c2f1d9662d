"""The folder of a user's own layouts, on Linux or macOS. A record in it lets every change be undone exactly."""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path

from pydantic import Field

from kbopt.errors import InputError
from kbopt.export.installing import xkb_list
from kbopt.export.installing.changes import Changes, commit, discard_draft, write_drafts
from kbopt.export.names import former_identifier, identifier, title
from kbopt.files import Schema, locked, not_as_input, read_bytes, read_stored, stamp
from kbopt.files.kinds import digest
from kbopt.keyboard.layout import Layout
from kbopt.reading.refusals import Unreadable

RECORD_VERSION = 2


class _Preparation(Schema):
    """XKB's list of layouts before and after it was made fit to take entries."""

    before: str | None
    after: str


class _Record(Schema):
    layouts: dict[str, dict[str, str]]
    """For each layout, the SHA-256 of each of its files."""
    outgoing: list[str] = Field(default_factory=list)
    """The SHA-256 of files that an install is replacing, and which are thus kbopt's own too."""
    folders: list[str]
    """Those that kbopt made."""
    preparation: _Preparation | None


@contextmanager
def opened(path: Path) -> Iterator["LayoutFolder"]:
    """Other runs wait. The lock is on the home folder, since this one comes and goes with its layouts."""
    with locked(Path.home()):
        folder = LayoutFolder(path)
        try:
            yield folder
        except Unreadable as error:
            raise InputError(f"{folder.list_path}: {error}; mend it, or move it away.") from error


class LayoutFolder:
    """`add` and `remove` give the changes that they made, and make none if they refuse or the disk is full.

    The record covers every state on the way, so a run that was killed can be repeated or undone.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.list_path = path, path / "rules" / "evdev.xml"
        self._record_path = path / ".kbopt-installed.json"
        self._record = _Record(layouts={}, folders=[], preparation=None)
        if os.path.lexists(self._record_path):
            with not_as_input():
                self._record = read_stored(
                    self._record_path, "installed", _Record, version=RECORD_VERSION, syntax="JSON"
                )

    def names_of(self, layout: Layout) -> list[str]:
        """The identifiers under which a layout of this name is installed."""
        name, former = identifier(layout), former_identifier(layout)
        is_own = {
            # With no file left, it is what a killed run did not get to.
            former: self._has_title(former, layout) or not self._existing([former]),
            name: self._has_title(name, layout) is not False,
        }
        return [each for each in self._record.layouts if is_own.get(each)]

    def add(
        self, layout: Layout, files: Mapping[str, bytes], entry: bytes | None = None, *, force: bool = False
    ) -> list[str]:
        """`entry` is for XKB's list."""
        name, replaced, record = identifier(layout), self.names_of(layout), self._record
        if name in record.layouts and name not in replaced:
            raise InputError(f"{self.path}: a layout of another name is there as {name}; uninstall {name} first.")
        if not force:
            self._check_own([name, *replaced], files, "replace")
        changes: dict[Path, bytes | None] = {self.path / file: content for file, content in files.items()}
        preparation = record.preparation
        if entry:
            others = self._list_without([name, *replaced])
            if (prepared := xkb_list.with_list(others)) != others:
                preparation = _Preparation(
                    before=others.decode() if self.list_path.exists() else None, after=prepared.decode()
                )
            changes[self.list_path] = xkb_list.with_entry(prepared, entry)
        made = {os.path.relpath(each, self.path) for path in changes for each in path.parents if not each.exists()}
        folders = sorted({*record.folders, *made})
        changes |= {path: None for path in self._existing(replaced) if path not in changes}

        new = {name: {file: digest(content) for file, content in files.items()}}
        after = record.model_copy(
            update={"layouts": self._layouts_without(replaced) | new, "folders": folders, "preparation": preparation}
        )
        outgoing = [*record.outgoing, *self._files([name]).values()]
        meanwhile = after.model_copy(update={"layouts": record.layouts | new, "outgoing": outgoing})
        return self._change(changes, meanwhile, after)

    def remove(self, names: Iterable[str], *, force: bool = False) -> list[str]:
        record = self._record
        if not (names := [name for name in names if name in record.layouts]):
            return []
        if not force:
            self._check_own(names, [], "delete")
        changes = {**self._unlisted(names), **dict.fromkeys(self._existing(names))}
        return self._change(changes, record, record.model_copy(update={"layouts": self._layouts_without(names)}))

    def _change(self, changes: Changes, meanwhile: _Record, after: _Record) -> list[str]:
        before, changes = self._record, {**changes, **self._saving(after)}
        try:
            try:
                self._save(meanwhile)
                write_drafts(changes)
            except BaseException:
                self._tidy(meanwhile)
                with suppress(InputError):  # If not even this fits, the record is still true.
                    self._save(before)
                raise
            return commit(changes)
        finally:
            self._tidy(meanwhile)

    def _save(self, record: _Record) -> None:
        if record != self._record:
            write_drafts(saving := self._saving(record))
            commit(saving)
            self._record = record

    def _saving(self, record: _Record) -> Changes:
        fields = stamp("installed", RECORD_VERSION) | record.model_dump()
        return {self._record_path: f"{json.dumps(fields, indent=2)}\n".encode() if record.layouts else None}

    def _tidy(self, record: _Record) -> None:
        """Takes away drafts, a killed run's too, and those of kbopt's folders that are empty."""
        files = (self.path / file for files in record.layouts.values() for file in files)
        for path in (self._record_path, self.list_path, *files):
            discard_draft(path)
        for folder in sorted((Path(os.path.normpath(self.path / each)) for each in record.folders), reverse=True):
            with suppress(OSError):
                folder.rmdir()

    def _check_own(self, names: Collection[str], new_files: Iterable[str], verb: str) -> None:
        known = self._files(names)
        for file in dict.fromkeys([*new_files, *known]):
            if os.path.lexists(path := self.path / file) and not self._is_unedited(_read(path), known.get(file)):
                raise InputError(f"{path}: this is not as kbopt install wrote it; add `force` to {verb} it.")
        for name in names:
            for entry in xkb_list.entries(self._list(), name):
                if name not in self._record.layouts:
                    raise InputError(f"{self.list_path}: it has an entry {name} of your own; add `force` to {verb} it.")
                if not xkb_list.is_unedited(entry, name):
                    raise InputError(f"{self.list_path}: the entry {name} has been edited; add `force` to {verb} it.")

    def _has_title(self, name: str, layout: Layout) -> bool | None:
        """None if an edit or a missing file leaves that open. XKB and a bundle's strings state a title alike."""
        statement, files = f' = "{title(layout)}";', self._files([name])
        found = {file: _read(self.path / file) for file in files if (self.path / file).is_file()}
        if any(statement.encode(encoding) in each for each in found.values() for encoding in ("utf-8", "utf-16-le")):
            return True
        return False if all(file in found and self._is_unedited(found[file], files[file]) for file in files) else None

    def _is_unedited(self, content: bytes, recorded: str | None) -> bool:
        return digest(content) in (recorded, *self._record.outgoing)

    def _files(self, names: Iterable[str]) -> dict[str, str]:
        return {file: each for name in names for file, each in self._record.layouts.get(name, {}).items()}

    def _existing(self, names: Iterable[str]) -> list[Path]:
        return [self.path / file for file in self._files(names) if os.path.lexists(self.path / file)]

    def _layouts_without(self, names: Collection[str]) -> dict[str, dict[str, str]]:
        return {name: files for name, files in self._record.layouts.items() if name not in names}

    def _list(self) -> bytes:
        return _read(self.list_path) if os.path.lexists(self.list_path) else b""

    def _list_without(self, names: Iterable[str]) -> bytes:
        return reduce(xkb_list.without_entry, names, self._list())

    def _unlisted(self, names: Iterable[str]) -> Changes:
        if (new := self._list_without(names)) == self._list():
            return {}
        if (preparation := self._record.preparation) and new == preparation.after.encode():
            if preparation.before is None:
                return {self.list_path.resolve(): None}
            new = preparation.before.encode()
        return {self.list_path: new}


def _read(path: Path) -> bytes:
    with not_as_input():
        return read_bytes(path, "layout")
