"""Swaps evaluated a second on one core.

python benchmarks/swap_rate.py

Each step of a tabu walk brings the change of every swap up to date and picks the best. Only the steps that a walk
must take after its last gain are counted, so the rate is a little low.
"""

import numpy as np
from speed_common import heading, parser, problem_of, row, timed

from kbopt import load_corpus
from kbopt.search import swaps
from kbopt.search.problem import Problem

WALKS, STEPS = 20, 5000


def main() -> None:
    parser(__doc__, shared=False).parse_args()
    rng, corpus = np.random.default_rng(0), load_corpus("general")
    problems = {f"`{model}`": problem_of(corpus, model) for model in ("classic", "full")}
    for size in (33, 48, 100):
        flows, distances = rng.random((2, 1, size, size))
        problems[f"random {size}"] = Problem(rng.random((size, size)), flows, distances + distances.mT)
    swaps.warm_up()

    heading("Problem", "Items", "Swaps, millions a second")
    for name, problem in problems.items():
        rows = rng.random((WALKS, problem.size)).argsort(axis=1)
        # Starting from the end of an earlier walk leaves few gains, and so few steps uncounted.
        starts = swaps.improve(problem, rows, STEPS)
        swap_rate = (
            WALKS * STEPS * problem.size * (problem.size - 1) / 2 / timed(swaps.improve, problem, starts, STEPS)[2]
        )
        row(name, problem.size, f"{swap_rate / 1e6:.0f}")


if __name__ == "__main__":
    main()
