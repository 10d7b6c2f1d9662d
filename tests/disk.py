"""A disk that fills up."""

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
