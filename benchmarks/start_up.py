"""What a command imports and compiles, from an empty kernel cache and then from a full one.

python benchmarks/start_up.py
"""

import tempfile
from pathlib import Path

from speed_common import heading, parser, row, run_python, timed

PROBE = """
import contextlib, io, sys
from kbopt.cli.app import run
with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
    assert not run(sys.argv[1:])
print(", ".join(name for name in ("numba", "hazm", "pandas", "matplotlib") if name in sys.modules) or "none")
"""


def cached_kernels(scratch: str) -> set[tuple[Path, int]]:
    return {(path, path.stat().st_mtime_ns) for path in Path(scratch).rglob("*.nbc")}


def main() -> None:
    parser(__doc__, shared=False).parse_args()
    heading("Command", "Seconds", "CPU, s", "Kernels compiled", "Heavy imports")
    with tempfile.TemporaryDirectory() as scratch:
        for command, note in (("--help", ""), ("optimize --no-report", ", first"), ("optimize --no-report", ", again")):
            before = cached_kernels(scratch)
            (imported, cpu, _), seconds, _ = timed(run_python, "-c", PROBE, *command.split(), scratch=scratch)
            compiled = len(cached_kernels(scratch) - before)
            row(f"`kbopt {command}`{note}", f"{seconds:.2f}", f"{cpu:.2f}", compiled, imported.strip())


if __name__ == "__main__":
    main()
