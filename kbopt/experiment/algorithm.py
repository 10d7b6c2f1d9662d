"""A researcher's own algorithm as a setting, and one run of it."""

import reprlib
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike
from pydantic import NonNegativeInt

from kbopt.errors import InputError
from kbopt.experiment.problem import KeyboardProblem
from kbopt.experiment.worker import hundredths
from kbopt.files import Schema
from kbopt.search.problem import Floats

type Function = Callable[[KeyboardProblem, int], ArrayLike | Iterator[ArrayLike]]
"""Given the problem and a seed, it returns a permutation, or yields its best so far."""


@dataclass(unsafe_hash=True)
class Algorithm:
    name: str
    fingerprints: list[str] = field(compare=False)
    """Of the function before its runs and at the last save, since it may itself change a value, such as a log."""
    function: Function | None = field(default=None, compare=False)
    """None in an experiment that was loaded."""


class AlgorithmRun(Schema):
    ratio: float
    evaluations: NonNegativeInt
    evaluations_to_best: NonNegativeInt
    permutation: list[int]
    curve: list[float]
    """The best ratio so far, at those `hundredths` of its evaluations by which it had given any."""

    def best_by(self, evaluations: int) -> float:
        """Infinite before the curve begins."""
        reached = bisect_right(hundredths(self.evaluations)[-len(self.curve) :], evaluations)
        return self.curve[reached - 1] if reached else np.inf


class _Stopped(BaseException):
    """No Exception, so that it passes an algorithm's own handlers."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _WatchedProblem(KeyboardProblem):
    on_scored: Callable[[int], None]

    def cost(self, population: ArrayLike) -> Floats:
        costs = super().cost(population)
        self.on_scored(len(costs))
        return costs


def run_algorithm(
    problem: KeyboardProblem, algorithm: Algorithm, seed: int, should_stop: Callable[[], bool]
) -> AlgorithmRun | None:
    """None if it was stopped."""
    assert algorithm.function
    scored = given = 0
    best: list[int] = []
    evaluations, ratios = [0], [np.inf]  # At each improvement.
    where = f"The algorithm {algorithm.name!r}, with seed {seed}"

    def count(rows: int) -> None:
        nonlocal scored
        scored += rows
        if should_stop():
            raise _Stopped

    watched = _WatchedProblem(**{each.name: getattr(problem, each.name) for each in fields(problem)}, on_scored=count)
    try:
        for given, found in enumerate(_answers(algorithm.function, watched, seed, where), 1):
            count(0)
            if (ratio := problem.ratio(permutation := _checked(found, problem.size, where))[0]) < ratios[-1]:
                best = permutation
                evaluations.append(max(scored, given))  # It may score in a way of its own, which nothing counts.
                ratios.append(ratio)
    except _Stopped:
        return None
    if not best:
        raise InputError(f"{where}: it gave no permutation of finite cost; return one, or yield the best so far.")
    total = max(scored, given)
    curve = np.take(ratios, np.searchsorted(evaluations, hundredths(total), "right") - 1)
    return AlgorithmRun(
        ratio=ratios[-1],
        evaluations=total,
        evaluations_to_best=evaluations[-1],
        permutation=best,
        curve=curve[np.isfinite(curve)].round(6).tolist(),
    )


def _answers(function: Function, problem: KeyboardProblem, seed: int, where: str) -> Iterator[Any]:
    try:
        found: Any = function(problem, seed)
        if isinstance(found, Iterator):
            found = yield from cast(Generator[Any, None, Any], found)
    except Exception as error:
        error.add_note(f"{where}, raised this.")
        raise
    if found is not None:
        yield found


def _checked(found: Any, size: int, where: str) -> list[int]:
    with suppress(TypeError, ValueError):
        if np.shape(found) == (size,) and sorted(found) == list(range(size)):
            return [int(slot) for slot in found]
    shown = " ".join(reprlib.repr(found).split())
    raise InputError(f"{where}: {shown} is no permutation; give each of 0 to {size - 1} once, and nothing else.")
