"""Only the work that needs a heavy library waits for it."""

import subprocess
import sys

from tests.text.samples import TEXT

PROGRAM = """
import sys
from kbopt.cli.app import run
assert not run("optimize text.txt --model classic --generations 1 --no-report".split())
print(*sys.modules, file=open("imported", "w"), flush=True)
"""


def test_a_search_imports_no_library_of_statistics_plots_or_servers(tmp_path):
    (tmp_path / "text.txt").write_text(TEXT, encoding="utf-8")
    for _ in ("perhaps compiling", "loading"):
        subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, check=True, capture_output=True)
    heavy = {"scipy.linalg", "scipy.stats", "pandas", "matplotlib", "starlette", "uvicorn"}
    assert not heavy & {*(tmp_path / "imported").read_text().split()}
