"""A disk that fills up, and a writer that is killed."""

import os
import signal
import sys
import warnings
from contextlib import contextmanager

import pytest

_STEPS = {"open", "os.chmod", "os.link", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.symlink"}


@contextmanager
def files_limited_to(size):
    """As under `ulimit -f`, a write past `size` bytes fails."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def killed_at(step, job, *arguments, since=None):
    """Run a job in a child that gets SIGKILL before that step on the disk. False if the job ended first.

    With `since`, the steps are counted from the first audit event of that name.
    """
    counting = since is None

    def watch(event, _):
        nonlocal step, counting
        counting = counting or event == since
        if counting and event in _STEPS and (step := step - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)

    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # Idle threads do the child no harm.
        child = os.fork()
    if not child:
        try:
            sys.addaudithook(watch)
            job(*arguments)
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


def visible(folder):
    """What any program reads in a folder, hidden files apart."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if not name.startswith(".")}
