"""What the benchmarks of the search and the proof share."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kbopt.cost.evaluator import load_evaluator
from kbopt.cost.model import Model
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.result import Result
from kbopt.optimizer.task import make_task
from kbopt.search.problem import Problem
from kbopt.text.corpus import Corpus


def parser(
    description: str | None, *, shared: bool = True, seeds: int = 0, only: bool = False
) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    if shared:
        options.add_argument("shared", type=lambda text: Path(text).resolve(), help="the folder of reference data")
    if seeds:
        options.add_argument("--seeds", type=int, default=seeds)
    if only:
        options.add_argument("--only", nargs="+", default=[""], help="run the rows whose names hold one of these words")
    return options


def corpora(shared: Path) -> list[Path]:
    return sorted((shared / "corpora").glob("*.txt"))


def problem_of(corpus: Corpus, model: Model | str) -> Problem:
    return make_task(load_evaluator(corpus, model), Constraints()).problem


def proved(result: Result) -> str:
    return "yes" if result.proven_optimal else f"no, {1 - result.lower_bound / result.cost['total']:.1%} open"


def heading(*titles: str) -> None:
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def timed[T](work: Callable[..., T], *arguments: Any, **keywords: Any) -> tuple[T, float, float]:
    """The result, the seconds on the clock, and the CPU seconds of all threads."""
    wall, cpu = time.perf_counter(), time.process_time()
    result = work(*arguments, **keywords)
    return result, time.perf_counter() - wall, time.process_time() - cpu


def deadline(seconds: float, clock: Callable[[], float] = time.perf_counter) -> Callable[[], bool]:
    end = clock() + seconds
    return lambda: clock() >= end


def silent(text: str) -> None:
    pass


def run_python(*command: object, scratch: str) -> tuple[str, float, float]:
    """A new Python process's output, CPU seconds and peak memory in MB. Its files and kernels go to `scratch`."""
    env = os.environ | {"NUMBA_CACHE_DIR": scratch}
    arguments = [sys.executable, *map(str, command)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, cwd=scratch, env=env, encoding="utf-8") as process:
        assert process.stdout
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), arguments)
    return printed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def reference(shared: Path, corpus: Path, scratch: str) -> Any:
    """What the reference prover finds under `classic`."""
    return json.loads(run_python("-B", shared / "reference" / "prover.py", corpus, scratch=scratch)[0])
