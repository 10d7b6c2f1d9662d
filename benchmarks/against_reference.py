"""Search plus proof beside the plain reference prover, corpus by corpus, and a whole run's peak memory.

python benchmarks/against_reference.py ../shared
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def run_json(*command: object, scratch: str) -> tuple[dict[str, Any], float]:
    """A command's JSON and its peak memory in MB."""
    # The reference would otherwise write its compiled kernels beside itself.
    env = os.environ | {"NUMBA_CACHE_DIR": scratch}
    with subprocess.Popen(
        [sys.executable, *map(str, command)], stdout=subprocess.PIPE, cwd=scratch, env=env
    ) as process:
        assert process.stdout
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return json.loads(printed), usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    shared = arguments.shared.resolve()

    print("| Corpus | Reference, s | kbopt, s | Times as fast | Peak memory, MB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for corpus in sorted((shared / "corpora").glob("*.txt")):
            reference, _ = run_json("-B", shared / "reference" / "prover.py", corpus, scratch=scratch)
            command = "-m", "kbopt", "optimize", corpus, "--json", "--seed"
            runs = [run_json(*command, seed, scratch=scratch) for seed in range(arguments.seeds)]
            for result, _ in runs:
                assert result["proven_optimal"]
                assert abs(result["cost"]["total"] - reference["optimum"]) < 1e-9
            ours = statistics.median(result["seconds"]["search"] + result["seconds"]["proof"] for result, _ in runs)
            theirs, memory = reference["cpu_seconds"], max(memory for _, memory in runs)
            print(f"| {corpus.stem} | {theirs:.2f} | {ours:.3f} | {theirs / ours:.1f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
