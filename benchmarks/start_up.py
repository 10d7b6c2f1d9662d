"""Whole commands, as multiples of the floor.

The floor is a Python process that calls one trivial cached numba function. Bytecode is cached, as users have it.

python benchmarks/start_up.py ../shared
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from speed_common import heading, parser, row, timed

FLOOR = "import numba\n\n\n@numba.njit(cache=True)\ndef one():\n    return 1\n\n\none()\n"
CLASSIC = "optimize wiki_pquad.txt --model classic --no-report"
# Each command, and where it writes.
COMMANDS = {
    CLASSIC: "--out classic --force",
    "optimize wiki_pquad.txt": "--out full --force",
    "compare bita": "",
    "try bita": "--out bita.html --force",
}


class Installation:
    """kbopt, whose caches and output all go to an empty folder."""

    def __init__(self, folder: Path, shared: Path) -> None:
        self._folder = folder
        caches = {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "NUMBA_CACHE_DIR": str(folder / "kernels")}
        self._env = os.environ | caches | {"PYTHONDONTWRITEBYTECODE": ""}
        (folder / "floor.py").write_text(FLOOR)
        (folder / "wiki_pquad.txt").symlink_to(shared / "corpora" / "wiki_pquad.txt")

    def floor(self) -> float:
        return self._seconds("floor.py")

    def kbopt(self, command: str) -> float:
        return self._seconds("-m", "kbopt", *command.split(), *COMMANDS[command].split())

    def first_run(self) -> float:
        """With the libraries' bytecode in place, but no kernel and no spelling table."""
        self.floor()
        self.kbopt("try bita")
        for table in self._folder.rglob("*.json.gz"):
            table.unlink()
        return self.kbopt(CLASSIC)

    def _seconds(self, *arguments: str) -> float:
        command = [sys.executable, *arguments]
        return timed(subprocess.run, command, cwd=self._folder, env=self._env, capture_output=True, check=True)[1]


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--runs", type=int, default=5)
    given = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        installation = Installation(Path(scratch), given.shared)
        first = installation.first_run()
        # In turns, so that a change in the machine's speed falls on all alike.
        floors, runs = [], {command: [] for command in COMMANDS}
        for _ in range(given.runs):
            for command, seconds in runs.items():
                floors.append(installation.floor())
                seconds.append(installation.kbopt(command))

    rows = {"The floor": median(floors)} | {f"`{command}`": median(seconds) for command, seconds in runs.items()}
    heading("Command", "Seconds", "÷ the floor")
    for name, seconds in (rows | {"The first of these, on a first run": first}).items():
        row(name, f"{seconds:.2f}", f"{seconds / rows['The floor']:.2f}")


if __name__ == "__main__":
    main()
