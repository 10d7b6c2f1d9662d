"""Search plus proof for models that a designer might write, on `general` and beside an earlier release.

python benchmarks/designers_models.py ../shared [RELEASE]

Each installation runs in a process of its own. They take turns, so that a change in the machine's speed falls on both.
"""

import json
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen
from typing import NamedTuple

from model_files import as_pair_table, with_weights
from speed_common import heading, parser, row

PROBE = """
import json, sys
from kbopt import optimize
for line in sys.stdin:
    model, seed = json.loads(line)
    result = optimize("general", model, seed=seed)
    cost, seconds = result.cost["total"], result.seconds.search + result.seconds.proof
    print(json.dumps([seconds, cost, 1 - result.lower_bound / cost, result.nodes]), flush=True)
"""
# The release bars keys for the half-space's spare place, which slows its proof. It is also timed without that fault.
NO_BARS = """
from kbopt.optimizer import run, task
task._barred = lambda *given, barred=task._barred: barred(*given) & False
run.rounding_slack = lambda *costs: 1
"""


class Run(NamedTuple):
    seconds: float
    cost: float
    gap: float
    nodes: int


def ask(process: Popen[str], model: Path | str, seed: int) -> Run:
    assert process.stdin and process.stdout
    print(json.dumps([str(model), seed]), file=process.stdin, flush=True)
    return Run(*json.loads(process.stdout.readline()))


def measure(name: str, model: Path | str, seeds: int, sides: list[Popen[str]]) -> None:
    ours, *theirs = zip(*([ask(side, model, seed) for side in sides] for seed in range(seeds)), strict=True)
    seconds, least = median(run.seconds for run in ours), min(run.cost for run in ours)
    before = [median(run.seconds for run in runs) for runs in theirs]
    beside = [f"{seconds / each:.2f}" for each in before] or ["", ""]
    gap, alike = max(run.gap for run in ours), sum(run.cost < least + 1e-9 for run in ours)
    proved = f"no, {gap:.1%} open" if gap else "yes"
    row(name, proved, f"{alike} of {seeds}", f"{ours[0].nodes:,}", f"{seconds:.2f}", *beside)


def main() -> None:
    options = parser(__doc__, seeds=3, only=True)
    options.add_argument("release", nargs="?", type=Path, help="a checkout in which `make install` has been run")
    given = options.parse_args()
    release = given.release and given.release.absolute() / ".venv/bin/python"
    programs = [(sys.executable, PROBE), *([(release, PROBE), (release, NO_BARS + PROBE)] if release else [])]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sides = [
            stack.enter_context(Popen([python, "-c", probe], stdin=PIPE, stdout=PIPE, cwd=folder, encoding="utf-8"))
            for python, probe in programs
        ]
        heading("Model", "Proved", "Seeds agreeing", "Nodes", "Seconds", "÷ the release", "÷ it with no bars")
        shared = {f"`{path.stem}`": path for path in sorted((given.shared / "models").glob("*.toml"))}
        rows = [(name, model, given.seeds, sides) for name, model in ({"`classic`": "classic"} | shared).items()]
        # The release knows neither of these.
        rows += [
            ("`full` as a pair table", as_pair_table(folder / "table.toml"), given.seeds, sides[:1]),
            ("`full` with `redirect = 1`", with_weights(folder / "redirect.toml", redirect=1.0), 10, sides[:1]),
        ]
        for name, *rest in rows:
            if any(word in name for word in given.only):
                measure(name, *rest)


if __name__ == "__main__":
    main()
