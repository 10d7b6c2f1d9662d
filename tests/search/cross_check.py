"""The proof against enumeration. The tests run a few hundred seeds; for the long run:

python -m tests.search.cross_check [SEEDS]
"""

import sys

import numpy as np
import pytest

from kbopt.search import proof, tree
from kbopt.search.feasibility import InfeasibleError, within_limits
from kbopt.search.planning import bounds, plan
from tests.search.oracle import (
    allowed,
    brute_force,
    plain_costs,
    random_problem,
    wide_problem,
    with_limits,
    with_rolls,
    with_triples,
)


def check_small(seed):
    problem = random_problem(seed)
    if seed % 2:
        problem = with_limits(problem, seed)
    if seed % 3 == 0 and problem.size < 8:
        problem = with_triples(problem, seed)
    if seed % 7 == 0 and problem.size < 8:
        problem = with_rolls(problem, seed)
    solutions, totals = brute_force(problem)
    if len(solutions):
        assert allowed(problem, within_limits(problem, lambda: False)[None])[0], seed
        _check(seed, problem, solutions, totals)
    else:
        with pytest.raises(InfeasibleError):
            within_limits(problem, lambda: False)


def check_wide(seed):
    _check(seed, *wide_problem(seed))


def _check(seed, problem, solutions, totals):
    # The runner-up leaves a faulty bound the least room to hide in.
    runner_up = min(np.searchsorted(totals, totals[0] + 1e-7), len(totals) - 1)
    for start in solutions[[runner_up, -1]]:
        result = proof.prove(problem, start, should_stop=lambda: False, threads=1)
        assert result.proven, seed
        assert result.lower_bound == result.cost == pytest.approx(totals[0], abs=1e-10), seed
        assert plain_costs(problem, result.slots[None])[0] == pytest.approx(result.cost, abs=1e-10), seed
        assert allowed(problem, result.slots[None])[0], seed
    prepared = plan(problem)
    for bound in bounds(prepared) if problem.size else ():
        alone = tree.Lane(prepared, bound, totals[runner_up] - problem.constant + 1e-8 + prepared.tolerance)
        alone.open_root()
        alone.advance(10**12)
        assert alone.best + problem.constant == pytest.approx(totals[0], abs=1e-10), seed
    assert -np.inf < proof.root_bound(problem, solutions[-1]) <= totals[0] + 1e-12, seed


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
    tree.TURN_WORK, proof.BOUNDING = 20, [(3, 3)]  # Short turns pass even these problems from lane to lane.
    for seed in range(seeds):
        check_small(seed)
        if seed % 5 == 0:
            check_wide(seed)
    print(f"{seeds:,} small and {-(-seeds // 5):,} wide problems agree with enumeration.")
