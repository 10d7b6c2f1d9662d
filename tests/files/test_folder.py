"""A folder changes as one, whenever its writer is killed or fails."""

import errno
import os
import stat
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from kbopt import InputError
from kbopt.files import check_output, read_bytes, recover, write_file, write_folder, write_new_folder
from kbopt.files import folder as folders
from tests.disk import files_limited_to, killed_at, visible

MINE = {"notes.txt": b"mine", "more/notes.txt": b"mine too"}
OLD = {"kept": b"old", "changed": b"old", "outdated": b"old"}
NEW = {"kept": b"new", "changed": b"new" * 1000, "added": b"new"}

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes or signals")


def filled(folder, files=OLD):
    for name, content in (files | MINE).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def change(folder):
    write_folder(folder, NEW, outdated=["outdated"], force=True)


def is_tidy(folder):
    return not any(path.is_symlink() or path.name.startswith(".") for path in folder.iterdir())


@pytest.fixture(params=["links", "no links"])
def links(request, monkeypatch):
    if request.param == "no links":
        monkeypatch.setattr(folders, "_link", lambda path, target: False)
    return request.param == "links" and sys.platform != "win32"


@posix
def test_a_kill_at_every_step_leaves_the_old_or_the_new(tmp_path, links):
    met = []
    for step in count():
        folder = filled(tmp_path / str(step))
        if not killed_at(step, change, folder):
            break
        found = visible(folder)
        # Any program finds one side whole. Without links it finds part of one, until kbopt reads there.
        assert any(found == side | MINE if links else found.items() <= (side | MINE).items() for side in (OLD, NEW))
        killed_at(step % 12, recover, folder)
        met.append(read_bytes(folder / "kept", "test"))
        assert visible(folder) == (OLD if met[-1] == b"old" else NEW) | MINE
        assert is_tidy(folder)
    assert met == sorted(met, reverse=True)
    assert min(met.count(b"old"), met.count(b"new")) > 5


@pytest.mark.parametrize("fault", [OSError(errno.EACCES, "In use by a viewer"), KeyboardInterrupt()])
def test_a_file_that_cannot_be_moved_changes_nothing(tmp_path, links, monkeypatch, fault):
    def replace(path, target, real=Path.replace):
        if tmp_path / "outdated" in (path, target):
            raise fault
        return real(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(InputError if isinstance(fault, OSError) else KeyboardInterrupt):
        change(filled(tmp_path))
    assert visible(tmp_path) == OLD | MINE
    assert is_tidy(tmp_path)


def test_a_full_disk_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(filled(tmp_path))
    before = sorted(tmp_path.iterdir())
    for write in (lambda: change(Path()), lambda: change(Path("new")), lambda: write_new_folder("new", NEW)):
        with pytest.raises(InputError, match="changed: cannot be written"), files_limited_to(100):
            write()
        assert (sorted(tmp_path.iterdir()), visible(tmp_path)) == (before, OLD | MINE)


def test_the_working_folder_stays_the_same_folder(tmp_path, monkeypatch, links):
    monkeypatch.chdir(filled(tmp_path))
    change(Path())
    assert Path().samefile(tmp_path)
    assert visible(Path()) == NEW | MINE
    assert is_tidy(tmp_path)


@posix
def test_what_is_saved_after_a_kill_survives_the_recovery(tmp_path):
    for step in count(step=5):
        folder = filled(tmp_path / str(step))
        if not killed_at(step, change, folder):
            break
        (folder / "edit").write_bytes(b"edited")
        (folder / "edit").replace(folder / "changed")
        assert read_bytes(folder / "changed", "test") == b"edited"


@pytest.mark.parametrize("platform", sorted({sys.platform, "win32"}))
def test_writers_side_by_side_take_turns(tmp_path, monkeypatch, platform):
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform=platform))

    def write(content):
        for _ in range(10):
            write_folder(tmp_path, dict.fromkeys("abc", content), force=True)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, "123"))
    assert len(set(visible(tmp_path).values())) == 1
    assert is_tidy(tmp_path)


@posix
def test_recovery_moves_nothing_from_outside_the_folder(tmp_path):
    elsewhere = filled(tmp_path / "elsewhere")
    (tmp_path / "received/.kbopt-saving").mkdir(parents=True)
    (tmp_path / "received/.kbopt-saving/old").symlink_to(elsewhere)
    recover(tmp_path / "received")
    assert visible(elsewhere) == OLD | MINE


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(tmp_path, mode):
    (path := filled(tmp_path) / "changed").chmod(mode)
    for write in (lambda: write_file(path, "new", force=True), lambda: change(tmp_path)):
        write()
        assert stat.S_IMODE(path.stat().st_mode) == mode
    assert (tmp_path / "added").stat().st_mode == (tmp_path / "notes.txt").stat().st_mode


def test_an_unwritable_folder_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def refuse(path, *arguments, **options):
        tries.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as windows, pytest.raises(InputError, match="Access is denied"):
        windows.setattr(os, "open", refuse)
        windows.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        windows.setattr(tempfile, "TMP_MAX", 50)
        check_output(tmp_path / "file")
    assert len(tries) == 1
