import importlib
import os
import sys

import numba
import pytest

from kbopt.compiling import on_compiling
from tests.disk import files_limited_to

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


@pytest.mark.parametrize(("suffix", "kept"), [("nbc", 0.5), ("nbc", 0), ("nbi", 0.5), ("nbi", 0)])
def test_a_damaged_cache_is_compiled_anew_and_mended(tmp_path, monkeypatch, suffix, kept):
    (tmp_path / "damaged_kernel.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    notices("damaged_kernel")
    [file] = tmp_path.glob(f"__pycache__/*.{suffix}")
    os.truncate(file, int(file.stat().st_size * kept))
    assert [notices("damaged_kernel") for _ in range(2)] == [1, 0]


def test_a_full_disk_does_not_stop_a_kernel(tmp_path, monkeypatch):
    (tmp_path / "crowded_kernel.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    with files_limited_to(1000):
        assert notices("crowded_kernel") == 1
    assert [notices("crowded_kernel") for _ in range(2)] == [1, 0]


def test_a_change_to_what_a_kernel_inlines_is_compiled(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (package := tmp_path / "inlining").mkdir()
    (package / "helper.py").write_text(
        "from numba import njit\nfrom .sizes import FACTOR\n@njit\ndef scale(number):\n    return FACTOR * number\n"
    )
    (package / "kernel.py").write_text(
        "from inlining import helper\n" + SOURCE.replace("2 * number", "helper.scale(number)")
    )
    for factor in (2, 3):
        (package / "sizes.py").write_text(f"FACTOR = {factor}")
        for name in ("sizes", "helper", "kernel"):
            module = importlib.reload(importlib.import_module(f"inlining.{name}"))
        assert module.twice(21) == 21 * factor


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
