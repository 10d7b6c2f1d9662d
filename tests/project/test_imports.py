"""Only the work that needs a heavy library waits for it."""

import subprocess
import sys

import pytest

from tests.text.samples import TEXT

PROGRAM = """
import sys
from kbopt.cli.app import run
assert not run(["optimize", *sys.argv[1:], *"--model classic --generations 1 --no-report".split()])
print(*sys.modules, file=open("imported", "w"), flush=True)
"""


@pytest.mark.parametrize("arguments", ["news --search ga", "text.txt"])
def test_a_search_imports_no_library_of_statistics_plots_or_servers(tmp_path, arguments):
    (tmp_path / "text.txt").write_text(TEXT, encoding="utf-8")
    for _ in ("perhaps compiling", "loading"):
        subprocess.run(
            [sys.executable, "-c", PROGRAM, *arguments.split()], cwd=tmp_path, check=True, capture_output=True
        )
    heavy = {"scipy.linalg", "scipy.stats", "pandas", "matplotlib", "starlette", "uvicorn"}
    assert not heavy & {*(tmp_path / "imported").read_text().split()}
