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
    solution = solve(problem, Settings(), lambda _: None, watch=lambda *best: seen.append(best))
    solutions, costs, bounds = zip(*seen, strict=True)
    assert costs == pytest.approx([plain_costs(problem, slots[None])[0] for slots in solutions])
    assert bounds[0] is None
    assert solutions[-1].tolist() == solution.slots.tolist()
    assert bounds[-1] == costs[-1]


def test_another_thread_stops_a_run_and_its_best_solution_is_kept():
    stop, seen = Stop(), []

    def stop_from_another_thread(slots, cost, bound):
        seen.append(cost)
        thread = Thread(target=stop.interrupt)
        thread.start()
        thread.join()

    solution = solve(random_problem(1, 33), Settings(), lambda _: None, watch=stop_from_another_thread, stop=stop)
    assert (solution.proven, solution.stopped_by) == (False, "interrupt")
    assert solution.lower_bound < seen[-1] <= seen[0] + 1e-9
