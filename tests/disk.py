"""A disk that fills up, and a writer that is killed."""

import os
import signal
import sys
import warnings
from contextlib import contextmanager

import pytest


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
    """Run a job in a child that gets SIGKILL at that call to the system. False if the job ended first.

    With `since`, the calls are counted from the start of that function.
    """
    counting = since is None

    def watch(frame, event, called):
        nonlocal step, counting
        counting = counting or frame.f_code is since.__code__
        if counting and event == "c_call" and called.__name__ in _CHANGES and (step := step - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)

    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # Idle threads do the child no harm.
        child = os.fork()
    if not child:
        try:
            sys.setprofile(watch)
            job(*arguments)
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


_CHANGES = {"open", "write", "flush", "fsync", "chmod", "mkdir", "rmdir", "link", "symlink", "unlink", "replace"}


def visible(folder):
    """What any program reads in a folder, hidden files apart."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if not name.startswith(".")}
