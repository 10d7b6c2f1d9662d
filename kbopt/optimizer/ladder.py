"""What each move buys: the best layouts within 2, 4, 6 … moves of one that the typist knows."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from kbopt.cost.evaluator import Evaluator
from kbopt.errors import InputError
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.result import Result
from kbopt.optimizer.run import run
from kbopt.optimizer.task import make_task
from kbopt.search.settings import Settings


def ladder(
    evaluator: Evaluator, settings: Settings, constraints: Constraints, progress: Callable[[str], None]
) -> Iterator[Result]:
    """One result for each even budget of moves up to `constraints.max_moves`, and for that one. Ctrl+C ends it."""
    if constraints.max_moves is None or constraints.max_moves < 2:
        raise InputError("`max_moves`: a change moves at least two keycaps; give 2 or more.")
    most = min(constraints.max_moves, len(evaluator.model.keyboard.movable))
    least = max(2, make_task(evaluator, constraints).forced_moves)
    previous = None
    for budget in (*range(least + least % 2, most, 2), most):

        def show(text: str, budget: int = budget) -> None:
            progress(f"{budget} moves. {text}")

        result = run(evaluator, settings, replace(constraints, max_moves=budget), show)
        if previous and not result.proven_optimal and previous.cost["total"] < result.cost["total"]:
            # A search cut short can miss what a smaller budget found, and that layout fits this budget too.
            result = replace(result, layout=previous.layout, moves=previous.moves, relocations=previous.relocations)
        yield result
        if result.stopped_by == "interrupt":
            return
        previous = result
