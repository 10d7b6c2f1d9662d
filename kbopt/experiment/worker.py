"""One run. Workers import this, so it needs only the search."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kbopt.search.evolution import search
from kbopt.search.problem import Floats, Ints, Problem
from kbopt.search.settings import Settings


class Outcome(NamedTuple):
    slots: Ints
    generation: int
    """The one in which these slots were first met."""
    curve: Floats
    """The least cost so far, at each of the `hundredths` of the generations."""


@lru_cache(1024)
def hundredths(length: int) -> list[int]:
    """Where a run's curve is kept, so that its size does not grow with the run's length."""
    return sorted({step * length // 100 for step in range(101)})


def run_once(problem: Problem, settings: Settings, should_stop: Callable[[], bool]) -> Outcome | None:
    """None if it was stopped, since only a whole run is the same on every machine."""
    slots, history = search(problem, settings, should_stop)
    if should_stop():
        return None
    least = np.minimum.accumulate(history.best)
    first_met = int(np.argmax(least <= least[-1] + problem.arrays.tolerance))
    return Outcome(slots, first_met, least[hundredths(settings.ga.generations)])
