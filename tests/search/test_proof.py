import threading
from itertools import count

import numpy as np
import pytest

from kbopt.search import proof, swaps, tree, zones
from kbopt.search.problem import Problem
from kbopt.search.proof import prove
from tests.search.cross_check import check_small, check_wide
from tests.search.oracle import brute_force, plain_costs, random_population, random_problem, within_moves


def never():
    return False


def after(polls):
    calls = count()
    return lambda: next(calls) >= polls


def random_start(problem, seed):
    return swaps.repair(problem, random_population(problem, 1, seed))[0]


@pytest.fixture
def short_turns(monkeypatch):
    """Even small problems then take many rounds, and pass from lane to lane."""
    monkeypatch.setattr(tree, "TURN_WORK", 20)


@pytest.mark.usefixtures("short_turns")
def test_the_proof_equals_brute_force():
    for seed in range(300):
        check_small(seed)


def test_the_proof_equals_enumeration_when_rows_take_several_packs():
    for seed in range(40):
        check_wide(seed)


def test_floors_left_unfinished_are_still_valid(monkeypatch):
    monkeypatch.setattr(zones, "FLOOR_STEPS", 5)
    for seed in range(400, 480):
        check_small(seed)


@pytest.mark.usefixtures("short_turns")
def test_a_run_cut_short_gives_a_true_bound(monkeypatch):
    monkeypatch.setattr(proof, "BOUNDING", [(0, 3)])
    cut_short = 0
    for seed in range(60):
        problem = random_problem(seed, 7)
        solutions, totals = brute_force(problem)
        for polls in (0, 1, 4, 15):
            result = prove(problem, solutions[-1], should_stop=after(polls), threads=1 + seed % 3)
            assert -np.inf < result.lower_bound <= totals[0] + 1e-12, seed
            assert plain_costs(problem, result.slots[None])[0] == pytest.approx(result.cost), seed
            assert not result.proven or result.cost == pytest.approx(totals[0]), seed
            cut_short += not result.proven
    assert cut_short > 100


@pytest.mark.usefixtures("short_turns")
def test_progress_closes_in_on_the_optimum_from_the_calling_thread(monkeypatch):
    monkeypatch.setattr(proof, "BOUNDING", [(0, 3)])
    for seed in range(20):
        problem = random_problem(seed, 7)
        solutions, totals = brute_force(problem)
        reports = []

        def record(slots, cost, bound, reports=reports):
            assert threading.current_thread() is threading.main_thread()
            reports.append((cost, bound))

        prove(problem, solutions[-1], should_stop=never, progress=record, threads=2)
        if len(totals) and totals[-1] > totals[0] + 1e-9:
            best, bounds = np.array(reports).T
            assert (np.diff(best) <= 0).all() and (np.diff(bounds) >= -1e-12).all(), seed
            assert best[-1] == bounds[-1] == pytest.approx(totals[0]), seed


@pytest.mark.usefixtures("short_turns")
def test_any_number_of_threads_gives_the_same_proof():
    for seed in range(25):
        problem = random_problem(seed, 8)
        start = random_start(problem, seed)
        results = [prove(problem, start, should_stop=never, threads=threads) for threads in (1, 2, 5)]
        assert len({(tuple(result.slots), result.cost, result.nodes) for result in results}) == 1, seed


def test_an_optimal_start_is_kept_among_ties():
    for seed in range(60):
        problem = random_problem(seed, 6)
        solutions, totals = brute_force(problem)
        start = solutions[totals <= totals[0] + 1e-13][-1]
        assert np.array_equal(prove(problem, start, should_stop=never).slots, start), seed


@pytest.mark.parametrize("max_moves", [33, 4, 20])
def test_items_without_flows_do_not_multiply_the_work(max_moves):
    dense = random_problem(1, 33)
    used = np.arange(33) % 11 == 0
    flows, distances = np.ones((1, 33, 33)) * np.outer(used, used), dense.linear[None].round(1)
    problem = within_moves(
        Problem(np.outer(used, np.arange(33) % 4) / 7, flows, distances, 1e6), np.arange(33), max_moves
    )
    assert prove(problem, random_start(problem, 0), should_stop=after(2000), threads=1).proven


def test_a_start_with_too_many_moves_is_refused():
    problem = within_moves(random_problem(0, 3), np.arange(3), 2)
    with pytest.raises(ValueError, match="limits"):
        prove(problem, np.array([1, 2, 0]), should_stop=never)


@pytest.mark.parametrize("flow", [1, 0.6 / 33])
def test_a_chain_of_like_items_on_uneven_sides_is_proved_at_once(flow):
    groups = (np.arange(33) >= 15).astype(np.int64)
    same_side = (groups[:, None] == groups) * 1.0
    problem = Problem(np.ones((33, 33)), flow * np.eye(33, k=1)[None], same_side[None])
    start = swaps.improve(problem, np.arange(33)[None], patience=500)[0]
    result = prove(problem, start, should_stop=after(20), threads=1)
    # The 15 part the 18 into 16 runs at most, which leaves two pairs of neighbours.
    assert (result.proven, result.cost) == (True, pytest.approx(33 + 2 * flow))
