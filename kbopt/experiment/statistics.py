"""Whether one setting's runs end lower than another's by more than chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class RankTest(NamedTuple):
    a12: float
    """Vargha and Delaney's effect size: the chance that a run ends lower than one of the control. A tie is half."""
    p: float
    """Of a two-sided Mann-Whitney U test."""
    p_holm: float


def rank_tests(control: Sequence[float], samples: Sequence[Sequence[float]]) -> list[RankTest | None]:
    """Each sample against the control, corrected for their number. None where either has no runs."""
    tested = [number for number, sample in enumerate(samples) if sample and control]
    found: list[RankTest | None] = [None] * len(samples)
    if tested:
        from scipy.stats import mannwhitneyu

        # Equal layouts, such as mirror images, may differ by rounding, which must not break their tie.
        tests = [mannwhitneyu(np.round(control, 12), np.round(samples[number], 12)) for number in tested]
        p_values = [float(np.nan_to_num(test.pvalue, nan=1.0)) for test in tests]
        for number, test, p, corrected in zip(tested, tests, p_values, holm(p_values), strict=True):
            found[number] = RankTest(float(test.statistic) / (len(control) * len(samples[number])), p, corrected)
    return found


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down correction, which scipy lacks."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return [min(1.0, float(p)) for p in stepped[order.argsort()]]
