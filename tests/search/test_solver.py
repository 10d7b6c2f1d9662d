from threading import Thread

import pytest

from kbopt.search import solver
from kbopt.search.settings import Settings
from kbopt.search.solver import solve
from kbopt.search.stopping import Stop
from tests.search.oracle import plain_costs, random_problem


def test_a_watcher_sees_solutions_with_their_costs_and_then_the_bound_closing(monkeypatch):
    monkeypatch.setattr(solver, "SECONDS_BETWEEN_REPORTS", 0)
    problem, seen = random_problem(1, 10), []
    solution = solve(problem, Settings(), lambda _: None, watch=seen.append)
    assert [best.cost for best in seen] == pytest.approx([plain_costs(problem, best.slots[None])[0] for best in seen])
    assert seen[0].lower_bound is None
    assert seen[-1].slots.tolist() == solution.slots.tolist()
    assert seen[-1].lower_bound == seen[-1].cost


def test_another_thread_stops_a_run_and_its_best_solution_is_kept():
    stop, seen = Stop(), []

    def stop_from_another_thread(best):
        seen.append(best)
        thread = Thread(target=stop.interrupt)
        thread.start()
        thread.join()

    solution = solve(random_problem(1, 33), Settings(), lambda _: None, watch=stop_from_another_thread, stop=stop)
    assert (solution.proven, solution.stopped_by) == (False, "interrupt")
    assert solution.lower_bound < seen[-1].cost <= seen[0].cost + 1e-9
