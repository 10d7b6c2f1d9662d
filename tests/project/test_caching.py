import importlib
import sys

import pytest

from kbopt import caching
from tests.disk import files_limited_to

SOURCE = """
from kbopt.caching import cached_on_disk
from tables.sizes import FACTOR
calls = []
@cached_on_disk("numpy")
def multiples(count):
    calls.append(count)
    return [FACTOR * number for number in range(count)]
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    (package := tmp_path / "tables").mkdir()
    (package / "slow.py").write_text(SOURCE)
    (package / "sizes.py").write_text("FACTOR = 2")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    return package


def is_worked_out(count=500, factor=2):
    """As in a new run."""
    for name in ("tables", "tables.sizes", "tables.slow"):
        sys.modules.pop(name, None)
    module = importlib.import_module("tables.slow")
    assert module.multiples(count) == list(range(0, factor * count, factor))
    return bool(module.calls)


def test_each_result_is_worked_out_once(package):
    assert [is_worked_out(count) for count in (5, 6, 5, 6)] == [True, True, False, False]


def test_a_change_to_an_imported_file_or_a_library_is_followed(package, monkeypatch):
    is_worked_out()
    (package / "sizes.py").write_text("FACTOR = 3")
    assert is_worked_out(factor=3)
    monkeypatch.setattr(caching, "version", lambda _: "another")
    assert is_worked_out(factor=3)


def test_no_damage_changes_the_result(package):
    is_worked_out()
    [file] = package.glob("__pycache__/*.gz")
    whole = file.read_bytes()
    for at in range(0, len(whole), 23):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :]):
            file.write_bytes(damaged)
            assert [is_worked_out(), is_worked_out()] == [True, False]


def test_a_full_disk_or_a_closed_folder_costs_only_time(package):
    (package / "__pycache__").touch()
    assert [is_worked_out(), is_worked_out()] == [True, True]
    (package / "__pycache__").unlink()
    with files_limited_to(100):
        assert is_worked_out()
    assert [is_worked_out(), is_worked_out()] == [True, False]
