"""A test on unseen text: search again without the held-out counts, then score on them alone."""

from collections.abc import Callable
from dataclasses import dataclass

from kbopt.cost.score import score, score_standard
from kbopt.errors import InputError
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.result import Result
from kbopt.optimizer.settings import make_settings
from kbopt.search.settings import DEFAULT_TIME_LIMIT
from kbopt.text.counts import Counts


@dataclass(frozen=True)
class Trial:
    layout: Layout
    """Found without the held-out counts, so it need not be the result's layout."""
    searched: Counts
    held_out: Counts
    searched_ratio: float
    held_out_ratio: float


def starts_from_a_search(constraints: Constraints) -> bool:
    """A few moves from a layout that kbopt found carry along the text of that search, which may be this one."""
    start = constraints.start
    return start is not None and constraints.max_moves is not None and start.name.startswith("kbopt-")


def held_out_trial(result: Result, progress: Callable[[str], None]) -> Trial | None:
    """None if no part of the text is sure to be unseen, or if either part gives the model nothing to score."""
    if (held_out := result.corpus.held_out) is None or starts_from_a_search(result.constraints):
        return None
    searched, model = result.corpus.counts - held_out, result.model
    try:
        baselines = [score_standard(part, model)["total"] for part in (searched, held_out)]
    except InputError:
        return None
    layout = _search(searched, result, progress)
    costs = [score(layout, part, model)["total"] for part in (searched, held_out)]
    return Trial(layout, searched, held_out, costs[0] / baselines[0], costs[1] / baselines[1])


def _search(counts: Counts, result: Result, progress: Callable[[str], None]) -> Layout:
    # Imported here, so that a report with no trial does not wait for numba.
    from kbopt.optimizer.task import make_task
    from kbopt.search.evolution import search
    from kbopt.search.solver import load_kernels
    from kbopt.search.swaps import warm_up

    load_kernels(progress, warm_up)
    progress("Searching again without the held-out text")
    task = make_task(counts, result.model, result.constraints)
    # The default GA is quick whatever the run's options were. It gets no clock, so every machine finds the same layout.
    settings = make_settings(result.settings.search, result.settings.seed, DEFAULT_TIME_LIMIT)
    places, _ = search(task.problem, settings, lambda: False, lambda _: None)
    return task.layout(task.settle(places), "trial")[0]
