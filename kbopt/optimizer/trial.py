"""A test on unseen text: search again without the held-out counts, then score on them alone."""

from collections.abc import Callable
from dataclasses import dataclass

from kbopt.cost.evaluator import Evaluator
from kbopt.errors import InputError
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.settings import make_settings
from kbopt.search.settings import DEFAULT_TIME_LIMIT, Settings
from kbopt.search.stopping import Stop


@dataclass(frozen=True)
class Trial:
    layout: Layout
    """Found without the held-out counts, so it need not be the result's layout."""
    searched: Evaluator
    held_out: Evaluator


def held_out_trial(
    evaluator: Evaluator, settings: Settings, constraints: Constraints, should_stop: Callable[[], bool] | None = None
) -> Trial | None:
    """None if the text has no held-out part, or if either part gives the model nothing to find or to score.

    The default GA ends long before the default time, so every machine finds the same layout.
    """
    if (held_out := evaluator.corpus.held_out) is None:
        return None
    # Imported here, so that a report with no trial does not wait for numba.
    from kbopt.optimizer.task import make_task
    from kbopt.search.evolution import search
    from kbopt.search.feasibility import InfeasibleError, NoneFoundError

    rest = evaluator.corpus.counts - held_out
    parts = evaluator.on(rest), evaluator.on(held_out)
    settings = make_settings(settings.search, settings.seed, DEFAULT_TIME_LIMIT)
    try:
        task = make_task(evaluator.on(rest, evaluator.blend), constraints)
        slots, _ = search(task.problem, settings, should_stop or Stop(DEFAULT_TIME_LIMIT))
        layout, _ = task.layout(task.settle(slots), "trial")
        for part in parts:
            part.ratio(layout)
    except (InputError, InfeasibleError, NoneFoundError):
        return None
    return Trial(layout, *parts)
