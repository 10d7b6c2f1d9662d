"""The proved optimum, as a yardstick for searches that prove nothing."""

from collections.abc import Callable

from kbopt.cost.evaluator import Evaluator
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.result import Result
from kbopt.optimizer.run import run
from kbopt.optimizer.settings import make_settings


def proved_optimum(
    evaluator: Evaluator, constraints: Constraints, seconds: float, progress: Callable[[str], None]
) -> Result | None:
    """None if the proof takes longer than `seconds`."""
    settings = make_settings("auto", 0, seconds)
    result = run(evaluator, settings, constraints, lambda _: progress("Proving the optimum"))
    if result.stopped_by == "interrupt":
        raise KeyboardInterrupt
    return result if result.proven_optimal else None
