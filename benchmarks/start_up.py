"""Whole commands, as multiples of the floor and beside an earlier release.

The floor is a Python process that calls one trivial cached numba function. Bytecode is cached, as users have it.

python benchmarks/start_up.py ../shared [RELEASE]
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
    "optimize wiki_pquad.txt --model full": "--out full --force",
    "compare bita": "",
    "try bita": "--out bita.html --force",
}


class Installation:
    """One Python with kbopt, whose caches and output all go to an empty folder."""

    def __init__(self, python: Path, folder: Path, shared: Path) -> None:
        self._python, self._folder = python, folder
        caches = {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "NUMBA_CACHE_DIR": str(folder / "kernels")}
        self._env = os.environ | caches | {"PYTHONDONTWRITEBYTECODE": ""}
        folder.mkdir()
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
        command = [self._python, *arguments]
        return timed(subprocess.run, command, cwd=self._folder, env=self._env, capture_output=True, check=True)[1]


def main() -> None:
    options = parser(__doc__)
    options.add_argument("release", nargs="?", type=Path, help="a checkout in which `make install` has been run")
    options.add_argument("--runs", type=int, default=3)
    given = options.parse_args()
    pythons = [Path(sys.executable), *([given.release.absolute() / ".venv/bin/python"] if given.release else [])]
    with tempfile.TemporaryDirectory() as scratch:
        sides = [Installation(python, Path(scratch, str(n)), given.shared) for n, python in enumerate(pythons)]
        first = [side.first_run() for side in sides]
        # In turns, so that a change in the machine's speed falls on all alike.
        floors, runs = [], {command: [[] for _ in sides] for command in COMMANDS}
        for _ in range(given.runs):
            for command in COMMANDS:
                floors.append(sides[0].floor())
                for side, seconds in zip(sides, runs[command], strict=True):
                    seconds.append(side.kbopt(command))

    floor = median(floors)
    rows = {f"`{command}`": [median(seconds) for seconds in both] for command, both in runs.items()}
    heading("Command", "Seconds", "÷ the floor", "The release, s", "÷ the release")
    row("The floor", f"{floor:.2f}", "1.00", "", "")
    for name, (ours, *theirs) in (rows | {"The first of these, on a first run": first}).items():
        beside = (f"{theirs[0]:.2f}", f"{ours / theirs[0]:.2f}") if theirs else ("", "")
        row(name, f"{ours:.2f}", f"{ours / floor:.2f}", *beside)


if __name__ == "__main__":
    main()
