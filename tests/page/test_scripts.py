"""The browser's scripts, under the linter, the formatter and the type checker."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import require

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".tools/scripts/node_modules/.bin"


@pytest.mark.parametrize("command", ["biome ci --error-on-warnings --colors=off", "tsc"])
def test_the_scripts_pass(command):
    program, *arguments = command.split()
    require(shutil.which("node") and (TOOLS / program).exists(), f"Node and {program}, from .ci/install-tools")
    checked = subprocess.run([TOOLS / program, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
