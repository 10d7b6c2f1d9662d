"""Good layouts that differ from one another in many keys."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np

from kbopt.optimizer.result import LEAST_DIFFERENCE
from kbopt.optimizer.task import Task
from kbopt.search.feasibility import InfeasibleError, NoneFoundError
from kbopt.search.problem import Ints
from kbopt.search.settings import Settings
from kbopt.search.solver import solve
from kbopt.search.stopping import Stop
from kbopt.search.swaps import costs


def far_apart(
    task: Task,
    first: Ints,
    wanted: int,
    settings: Settings,
    progress: Callable[[str], None],
    executor: Executor | None,
    stop: Stop | None,
) -> list[Ints]:
    """Up to `wanted` solutions, cheapest first. Each is sought as the best that is far from all those before it.

    Sharing few keys with a layout is a limit on a load, so the usual search and proof apply.
    """
    found, size = [first], task.problem.size
    # Blank keycaps are alike, so swapping two of them changes no key.
    alike = np.array([[one.plain == other.plain for other in task.keycaps] for one in task.keycaps])
    settings = replace(settings, time_limit=settings.time_limit / max(1, wanted - 1))

    def show(text: str) -> None:
        progress(f"Layout {len(found) + 1} of {wanted}. {text}")

    while len(found) < wanted and size >= LEAST_DIFFERENCE:
        shared = alike[:, np.argsort(found[-1])]
        task = replace(task, problem=task.problem.limited(shared, size - LEAST_DIFFERENCE))
        try:
            solution = solve(task.problem, settings, show, executor, stop=stop)
        except (InfeasibleError, NoneFoundError):
            break
        found.append(task.settle(solution.slots))
        if solution.stopped_by == "interrupt":
            break
    # Without a proof, a later one may beat an earlier one. Rounding must not reorder a tie.
    cost = costs(task.problem, np.array(found))
    cost[0] -= task.problem.arrays.tolerance
    return [found[index] for index in np.argsort(cost, kind="stable")]
