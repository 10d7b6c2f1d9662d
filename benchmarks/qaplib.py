"""QAPLIB problems through the default search, beside scipy's `quadratic_assignment`.

python benchmarks/qaplib.py ../shared

Each side gets the same fixed CPU time for a run, and starts afresh until it has the best known value or the
time is over. Neither is told that value. scipy's FAQ method starts from random points.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import quadratic_assignment
from speed_common import deadline, heading, parser, row, timed

from kbopt.search.evolution import search
from kbopt.search.problem import Problem
from kbopt.search.proof import prove, warm_up
from kbopt.search.settings import Settings

# From QAPLIB (Burkard, Karisch and Rendl).
BEST_KNOWN = {
    "nug12": 578,
    "nug30": 6124,
    "kra30a": 88900,
    "ste36a": 9526,
    "tho30": 149936,
    "esc32a": 130,
    "tai30a": 1818146,
    "tai35b": 283315445,
    "bur26a": 5426670,
    "bur26b": 3817852,
    "bur26c": 5426795,
    "bur26d": 3821225,
    "bur26e": 5386879,
    "bur26f": 3782044,
    "bur26g": 10117172,
    "bur26h": 7098658,
}

type Attempt = Callable[[np.random.Generator, Callable[[], bool]], float]


def read(path: Path) -> Problem:
    numbers = np.array(path.read_text().split(), np.float64)
    size = int(numbers[0])
    flows, distances = numbers[1:].reshape(2, 1, size, size)
    return Problem(np.zeros((size, size)), flows, distances)


def by_kbopt(problem: Problem, rng: np.random.Generator, out_of_time: Callable[[], bool]) -> float:
    _, history = search(problem, Settings(seed=int(rng.integers(2**63))), out_of_time)
    return min(history.best)


def by_scipy(problem: Problem, rng: np.random.Generator, out_of_time: Callable[[], bool]) -> float:
    options = {"P0": "randomized", "rng": rng}
    return float(quadratic_assignment(problem.flows[0], problem.distances[0], options=options).fun)


def restarted(attempt: Attempt, seed: int, goal: float, seconds: float) -> float:
    rng, out_of_time, least = np.random.default_rng(seed), deadline(seconds, time.thread_time), np.inf
    while least > goal and not out_of_time():
        least = min(least, attempt(rng, out_of_time))
    return least


def main() -> None:
    options = parser(__doc__, seeds=5)
    options.add_argument("--seconds", type=float, default=1.0)
    arguments = options.parse_args()
    seeds, limit = range(arguments.seeds), arguments.seconds
    warm_up()
    heading(
        "Problem", "kbopt: seeds at the best", "Median CPU, s", "Longest", "scipy: seeds at the best", "Mean excess"
    )
    for name, goal in BEST_KNOWN.items():
        problem = read(arguments.shared / "qaplib" / f"{name}.dat")
        runs = [timed(restarted, partial(by_kbopt, problem), seed, goal, limit) for seed in seeds]
        ours, _, seconds = zip(*runs, strict=True)
        theirs = [restarted(partial(by_scipy, problem), seed, goal, limit) for seed in seeds]
        hits = [f"{sum(cost <= goal for cost in costs)} of {len(costs)}" for costs in (ours, theirs)]
        excess = statistics.mean(theirs) / goal - 1
        row(name, hits[0], f"{statistics.median(seconds):.2f}", f"{max(seconds):.2f}", hits[1], f"{excess:.2%}")

    problem = read(arguments.shared / "qaplib" / "nug12.dat")
    proof, seconds, _ = timed(prove, problem, np.arange(problem.size), should_stop=deadline(60))
    verdict = "proved" if proof.proven else "not proved"
    print(f"\nnug12: {proof.cost:.0f} is {verdict} optimal after {proof.nodes:,} nodes and {seconds:.2f} s.")


if __name__ == "__main__":
    main()
