"""Ending a run, of one population or of islands."""

import time
from collections.abc import Iterable, Iterator
from math import inf
from typing import Protocol

from kbopt.ga.checks import check_count, check_range
from kbopt.ga.population import Individual


class HasBest(Protocol):
    @property
    def best(self) -> Individual: ...


def until[S: HasBest](
    run: Iterable[S],
    *,
    steps: int | None = None,
    cost: float | None = None,
    stagnation: int | None = None,
    seconds: float | None = None,
) -> Iterator[S]:
    """Yield the first state and those after it, up to and with the first that meets any limit.

    A step is a generation, or an epoch of islands. `stagnation` counts steps since the best cost last fell.
    """
    if steps is None and cost is None and stagnation is None and seconds is None:
        raise ValueError("until needs a limit: steps, cost, stagnation or seconds")
    check_count("steps", steps or 0)
    check_count("stagnation", 1 if stagnation is None else stagnation, 1)
    check_range("cost", cost or 0, -inf, inf)
    check_range("seconds", seconds or 0, high=inf)

    def limited() -> Iterator[S]:
        started, least, improved = time.monotonic(), inf, 0
        for step, state in enumerate(run):
            yield state
            if (latest := state.best.cost) < least:
                least, improved = latest, step
            if (
                step == steps
                or step - improved == stagnation
                or (cost is not None and least <= cost)
                or (seconds is not None and time.monotonic() - started >= seconds)
            ):
                return

    return limited()


def fittest(run: Iterable[HasBest]) -> Individual:
    """Go through a run that ends, and give the best individual that ever lived in it."""
    return min((state.best for state in run), key=lambda individual: individual.cost)
