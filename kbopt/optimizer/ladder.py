"""What each move buys: the best layouts within 2, 4, 6 … moves of one that the typist knows."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from kbopt.cost.model import Model
from kbopt.errors import InputError
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.result import Result
from kbopt.optimizer.run import run
from kbopt.optimizer.task import make_task
from kbopt.search.settings import Settings
from kbopt.text.corpus import Corpus


def ladder(
    corpus: Corpus,
    model: Model,
    settings: Settings,
    constraints: Constraints,
    progress: Callable[[str], None],
    blend: int | None = None,
) -> Iterator[Result]:
    """One result for each even budget of moves up to `constraints.max_moves`, and for that one. Ctrl+C ends it."""
    if constraints.max_moves is None or constraints.max_moves < 2:
        raise InputError("`max_moves`: a change moves at least two keycaps; give 2 or more.")
    most = min(constraints.max_moves, len(model.keyboard.movable))
    least = max(2, make_task(corpus.counts, model, constraints).forced_moves)
    previous = None
    for budget in (*range(least + least % 2, most, 2), most):

        def show(text: str, budget: int = budget) -> None:
            progress(f"{budget} moves. {text}")

        result = run(corpus, model, settings, replace(constraints, max_moves=budget), show, blend=blend)
        if previous and not result.proven_optimal and previous.cost["total"] < result.cost["total"]:
            # A search cut short can miss what a smaller budget found, and that layout fits this budget too.
            result = replace(
                result,
                layout=previous.layout,
                cost=previous.cost,
                moves=previous.moves,
                relocations=previous.relocations,
            )
        yield result
        if result.stopped_by == "interrupt":
            return
        previous = result
