"""One run. Workers import this, so it leaves out the text and the cost model."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from kbopt.files import Schema
from kbopt.search.evolution import search
from kbopt.search.problem import Problem
from kbopt.search.settings import Settings


class Run(Schema):
    ratio: float
    generation: int
    """The one in which the best layout was first met."""
    permutation: list[int]
    curve: list[float]
    """The best ratio so far, at the `hundredths` of the generations."""


@lru_cache(1024)
def hundredths(length: int) -> list[int]:
    """Where a run's curve is kept, so that its size does not grow with the run's length."""
    return sorted({step * length // 100 for step in range(101)})


def run_once(problem: Problem, baseline: float, settings: Settings, should_stop: Callable[[], bool]) -> Run | None:
    """None if it was stopped, since only a whole run is the same on every machine."""
    slots, history = search(problem, settings, should_stop)
    if should_stop():
        return None
    least = np.minimum.accumulate(history.best)
    first_met = int(np.argmax(least <= least[-1] + problem.arrays.tolerance))
    curve = np.round(least[hundredths(settings.ga.generations)] / baseline, 6)
    return Run(ratio=least[-1] / baseline, generation=first_met, permutation=slots.tolist(), curve=curve.tolist())
