from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from kbopt.search import feasibility
from kbopt.search.evolution import search
from kbopt.search.feasibility import InfeasibleError, NoneFoundError, within_limits
from kbopt.search.settings import GaSettings, Settings
from tests.search.oracle import allowed, brute_force, plain_costs, random_problem, unlimited, with_limits

SHARES = 0.85 ** np.arange(33) / (0.85 ** np.arange(33)).sum()


def never():
    return False


def with_shares(*limits):
    """A large problem with limits on the share that a range of slots takes."""
    problem = unlimited(random_problem(1, 33))
    for slots, share in limits:
        problem = problem.limited(np.outer(SHARES, np.isin(np.arange(33), slots)), share)
    return problem


def test_the_tree_alone_finds_a_solution_or_blames_no_limit_needlessly(monkeypatch):
    monkeypatch.setattr(feasibility, "ATTEMPTS", 0)
    infeasible = 0
    for seed in range(150):
        problem = with_limits(random_problem(seed, 6), seed)
        try:
            assert allowed(problem, within_limits(problem, never)[None])[0], seed
        except InfeasibleError as error:
            infeasible += 1
            loads, capacities = problem.loads[error.limits], problem.capacities[error.limits]
            blamed = replace(problem, loads=loads, capacities=capacities)
            eased = [replace(blamed, capacities=capacities + 99 * row) for row in np.eye(len(loads))]
            assert not len(brute_force(blamed)[0]), seed
            assert all(len(brute_force(other)[0]) for other in eased), seed
    assert 20 < infeasible < 130


def test_limits_that_add_up_to_too_little_are_blamed_at_the_root():
    problem = with_shares((range(10), 0.3), (range(3), 0.1), (range(10, 20), 0.3), (range(20, 33), 0.399))
    polls = iter(range(20))
    with pytest.raises(InfeasibleError) as raised:
        within_limits(problem, lambda: next(polls, None) is None)
    assert raised.value.limits == [0, 2, 3]


def test_a_search_that_is_stopped_claims_no_proof():
    with pytest.raises(NoneFoundError):
        within_limits(with_shares((range(16), 0.4), (range(16, 33), 0.6)), lambda: True)


@pytest.mark.parametrize(("kind", "islands"), [("ga", 1), ("auto", 1), ("ga", 2)])
def test_the_search_and_its_curves_stay_within_the_limits(kind, islands):
    settings = Settings(kind, ga=GaSettings(population=8, generations=3), islands=islands)
    for seed in range(40):
        problem = with_limits(random_problem(seed, 6), seed)
        with suppress(InfeasibleError):
            slots, history = search(problem, settings, never)
            assert allowed(problem, slots[None])[0], seed
            assert min(history.best) > plain_costs(problem, brute_force(problem)[0][:1])[0] - 1e-9, seed
