"""Whether one setting's runs end lower than another's by more than chance."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

# More than the 12,870 ways to deal out 8 runs against 8, so that up to there every way is tried.
_DEALS = 19_999
_LEAST_P_OF_DEALS = 2 / (_DEALS + 1)


class RankTest(NamedTuple):
    a12: float
    """Vargha and Delaney's effect size: the chance that a run ends lower than one of the control. A tie is half."""
    p: float
    """Of a two-sided Mann-Whitney U test."""
    p_holm: float


def rank_tests(control: Sequence[float], samples: Sequence[Sequence[float]]) -> list[RankTest | None]:
    """Each sample against the control, corrected for their number. None where either has no runs."""
    tests = {number: _test(tuple(control), tuple(each)) for number, each in enumerate(samples) if each and control}
    corrected = dict(zip(tests, holm([p for _, p in tests.values()]), strict=True))
    return [RankTest(*tests[number], corrected[number]) if number in tests else None for number in range(len(samples))]


@lru_cache  # Each table asks again.
def _test(control: tuple[float, ...], sample: tuple[float, ...]) -> tuple[float, float]:
    from scipy.stats import PermutationMethod, mannwhitneyu

    # Equal layouts, such as mirror images, may differ by rounding, which must not break their tie.
    both = np.round(control, 12), np.round(sample, 12)
    u, p = mannwhitneyu(*both)
    # With ties scipy takes the normal approximation, whose p is too small where few runs stand apart.
    if len(np.unique(runs := np.concatenate(both))) < len(runs):
        if len(fewer := min(both, key=len)) == 1:  # scipy deals no single run, but each deal is then one of the runs.
            dealt = min(1, 2 * np.mean(runs <= fewer), 2 * np.mean(runs >= fewer))
        else:
            dealt = mannwhitneyu(*both, method=PermutationMethod(_DEALS, batch=500, rng=0)).pvalue
        p = dealt if dealt > _LEAST_P_OF_DEALS else min(p, dealt)
    return float(u) / (len(control) * len(sample)), float(p)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down correction, which scipy lacks."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return [min(1.0, float(p)) for p in stepped[order.argsort()]]
