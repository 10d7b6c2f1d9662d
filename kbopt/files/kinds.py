"""The folders that kbopt fills, and the record by which it tells its own unedited files in them."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from kbopt.errors import InputError
from kbopt.files.folder import Content, recover, write_folder, write_new_folder
from kbopt.files.inputs import is_input, not_as_input
from kbopt.files.names import Source, builtin_name
from kbopt.files.output import check_output, check_writable, write_file
from kbopt.files.stored import read_bytes, stamp

RECORD_FILE, RECORD_VERSION = ".kbopt-written.json", 1

type Record = dict[str, str]
"""For each file that kbopt wrote, its SHA-256."""


class FolderKind(NamedTuple):
    name: str
    optional: str = ""
    """A pattern for the names of the files that one such folder has and the next may lack."""

    @property
    def file(self) -> str:
        return f"{self.name}.json"

    def find(self, source: Source) -> Path | None:
        """The folder of this kind that `source` is, or is the main file of. A built-in layout's name wins."""
        if builtin_name(source, "layout"):
            return None
        path = Path(source)
        recover(folder := path.parent if path.name == self.file else path)
        return folder if os.path.lexists(folder / self.file) else None

    def check(self, folder: Path | None, names: Iterable[str], *, force: bool) -> None:
        """Refuse, before any long work, a folder that could not be filled."""
        if folder is None:
            check_writable(Path(), "The current folder")
            return
        self._check_kind(folder)
        # Inputs first, so that `force` is never offered where it would not help.
        for path in sorted((folder / name for name in (*names, self.file)), key=is_input, reverse=True):
            check_output(path, force=force)

    def save(self, folder: Path | None, files: Mapping[str, str | bytes], *, force: bool) -> Path:
        """Write the files as one; without `folder`, into a new one here. `force` replaces all that they succeed."""
        if folder is None or not force:
            return self.write(folder, files)
        record = self.record(folder)
        # With nothing else on record, a file can neither be removed as unedited nor be left to pass for current.
        unknown = list(folder.iterdir()) if record.keys() == {self.file} else []
        aside = {_old_name(path): path for path in unknown if self._is_optional(path) and path.name not in files}
        outdated = [*unedited(folder, record), *(path.name for path in aside.values())]
        return self.write(folder, {**files, **aside}, outdated, force)

    def write(
        self, folder: Path | None, files: Mapping[str, Content], outdated: Iterable[str] = (), force: bool = False
    ) -> Path:
        record = {name: digest(content) for name, content in files.items() if not isinstance(content, Path)}
        files = {**files, RECORD_FILE: _format(record)}
        if folder is None:
            return write_new_folder(f"kbopt-{self.name}", files)
        self._check_kind(folder)
        write_folder(folder, files, outdated=[RECORD_FILE, *outdated], force=force)
        return folder

    def record(self, folder: Path) -> Record:
        """Empty unless the folder is of this kind. A record counts only beside the main file that it was made with."""
        recover(folder)
        main = {self.file: digest(_content(folder / self.file))}
        record = _fields(folder / RECORD_FILE, "written").get("digests")
        if isinstance(record, dict) and main.items() <= record.items():
            return record
        # Version 1 of a plan or an experiment holds its own record.
        fields = _fields(folder / self.file, self.name)
        record = fields.get("digests", fields.get("outputs"))
        return record | main if isinstance(record, dict) else main if fields else {}

    def add(self, path: Path, beside: Mapping[str, str]) -> None:
        """Put on record a file that was written later, if its name is of this kind and these files are there."""
        record = self.record(path.parent) if self._is_optional(path) else {}
        if all(record.get(name) == digest(content) for name, content in beside.items()):
            write_file(path.parent / RECORD_FILE, _format(record | {path.name: digest(_content(path))}), force=True)

    def _check_kind(self, folder: Path) -> None:
        """A folder holds one kind, since one could replace the files of another."""
        recover(folder)
        for other in {RESULT, PLAN, EXPERIMENT} - {self}:
            if _fields(folder / other.file, other.name):
                raise InputError(f"{folder}: this folder holds a kbopt {other.name}; choose another place.")

    def _is_optional(self, path: Path) -> bool:
        return bool(re.fullmatch(self.optional, path.name)) and path.is_file()


RESULT = FolderKind("result", r"layout-\d\d?\.toml|report(-fa)?(-\d\d?)?\.pdf")
PLAN = FolderKind("plan", r"stage-\d+\.toml")
EXPERIMENT = FolderKind("experiment")
result_folder = RESULT.find


def unedited(folder: Path, record: Record) -> list[str]:
    """The files on record that are still as kbopt wrote them."""
    paths = [path for path in folder.iterdir() if path.name in record] if record else []
    return [path.name for path in paths if digest(_content(path)) == record[path.name]]


def digest(content: str | bytes) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def _format(record: Record) -> str:
    return json.dumps(stamp("written", RECORD_VERSION) | {"digests": record}, indent=1) + "\n"


def _old_name(path: Path) -> str:
    names = (f"{'old-' * times}{path.name}" for times in count(1))
    return next(name for name in names if not os.path.lexists(path.parent / name))


def _content(path: Path) -> bytes:
    """Nothing for what kbopt cannot have written."""
    with suppress(InputError, OSError), not_as_input():
        return read_bytes(path, "") if path.is_file() else b""
    return b""


def _fields(path: Path, kind: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(_content(path)), dict) and fields.get("format") == f"kbopt-{kind}":
            return fields
    return {}
