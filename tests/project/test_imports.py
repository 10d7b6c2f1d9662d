"""Only the work that needs a heavy library waits for it."""

import subprocess
import sys

PROGRAM = """
import sys
from kbopt.cli.app import run
assert not run("optimize news --model classic --search ga --generations 1 --no-report".split())
print(*sys.modules, file=open("imported", "w"), flush=True)
import scipy.linalg.cython_blas
"""


def test_a_search_imports_no_library_of_statistics_plots_or_servers(tmp_path):
    subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, check=True, capture_output=True)
    heavy = {"scipy.linalg", "scipy.stats", "pandas", "matplotlib", "starlette", "uvicorn"}
    assert not heavy & {*(tmp_path / "imported").read_text().split()}
