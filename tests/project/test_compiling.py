import importlib
import sys

import numba
import pytest

from kbopt.compiling import on_compiling

SOURCE = "from kbopt.compiling import compiled\n@compiled\ndef twice(number):\n    return 2 * number\n"


def notices(name):
    """How often compiling is announced when the module is loaded afresh and its kernel called."""
    module, calls = importlib.reload(importlib.import_module(name)), []
    with on_compiling(lambda: calls.append(None)):
        assert module.twice(21) == 42
    return len(calls)


def test_only_a_real_compilation_is_announced(tmp_path, monkeypatch):
    (tmp_path / "cached_kernel.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    assert [notices("cached_kernel") for _ in range(2)] == [1, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not take the cache folder from the environment")
def test_kernels_work_where_no_cache_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "homeless_kernel.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    # A file in the place of each folder stops root as well, which permissions would not.
    (tmp_path / "__pycache__").touch()
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "__pycache__"))
    assert [notices("homeless_kernel") for _ in range(2)] == [1, 1]
