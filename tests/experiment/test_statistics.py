"""The statistics, against cases that are worked out here."""

import math
from itertools import combinations

import pytest

from kbopt import load_problem
from kbopt.experiment.record import Experiment
from kbopt.experiment.settings import checked_settings
from kbopt.experiment.statistics import holm, rank_tests
from kbopt.experiment.tables import latex
from kbopt.experiment.worker import Run

CONTROL = [0.84, 0.85, 0.86, 0.87, 0.88]
LOWER = [0.80, 0.81, 0.82, 0.83, 0.835]
MIXED = [0.80, 0.81, 0.82, 0.845, 0.855]


def wins(control, sample):
    return sum((run < other) + (run == other) / 2 for run in sample for other in control)


def share_as_extreme(control, sample):
    """Of all the ways to deal the runs out to the two settings."""
    runs, middle = control + sample, len(control) * len(sample) / 2
    deals = [
        wins([runs[i] for i in dealt], [run for i, run in enumerate(runs) if i not in dealt])
        for dealt in combinations(range(len(runs)), len(control))
    ]
    return sum(abs(deal - middle) >= abs(wins(control, sample) - middle) for deal in deals) / len(deals)


def test_a_summary():
    samples = CONTROL, LOWER, MIXED
    runs = {
        (setting, seed): Run(ratio=ratio, generation=0, permutation=[], curve=[ratio])
        for setting, sample in enumerate(samples)
        for seed, ratio in enumerate(sample)
    }
    settings = checked_settings([{"swaps": swaps, "generations": 0} for swaps in (12, 2, 6)], 5)
    experiment = Experiment(load_problem("news", "classic"), settings, 5, runs, optimum=0.8)
    control, lower, mixed = experiment.figures()

    # The squared deviations add up to 0.001, over four degrees of freedom.
    assert [control[name] for name in ("mean", "sd", "best", "excess")] == pytest.approx(
        [0.86, math.sqrt(0.001 / 4), 0.84, 0.075]
    )
    assert control["p"] is None
    # Of 252 deals, one has no loss in the 25 pairs of runs, and 1 + 1 + 2 + 3 have three at most. Both tails count.
    assert (share_as_extreme(CONTROL, LOWER), share_as_extreme(CONTROL, MIXED)) == (2 / 252, 14 / 252)
    assert [lower[name] for name in ("a12", "p", "p_holm")] == pytest.approx([1, 2 / 252, 2 * 2 / 252])
    assert [mixed[name] for name in ("a12", "p", "p_holm")] == pytest.approx([22 / 25, 14 / 252, 14 / 252])

    assert list(experiment.curves().iloc[0][["low", "median", "high"]]) == pytest.approx([0.85, 0.86, 0.87])
    assert r"6 & 0.8260 & 0.0233 & 0.8000 & 3.25\% & 0.88 & 0.056 \\" in latex(experiment)
    assert "Runs: 5. Evaluations: 100." in latex(experiment)


def test_ties_even_by_rounding():
    control, sample = [1, 2, 2, 3], [0, 1, 1 + 1e-15, 2]
    (test,) = rank_tests(control, [sample])
    assert (test.a12, test.p) == pytest.approx((13 / 16, share_as_extreme(control, [0, 1, 1, 2])))


@pytest.mark.parametrize(
    ("control", "sample", "p"),
    [
        ([1] * 3, [2] * 3, 0.1),
        ([1] * 8, [2] * 8, 2 / math.comb(16, 8)),
        ([1], [2], 1),
        ([1], [1], 1),
        ([1] * 30, [2], 2 / 31),
    ],
)
def test_few_runs_with_ties_get_the_exact_p(control, sample, p):
    assert rank_tests(control, [sample])[0].p == pytest.approx(p)


def test_many_runs_that_nearly_all_tie():
    """The normal approximation gives 0.04."""
    p = rank_tests([1] * 30, [[1] * 26 + [2] * 4])[0].p
    assert p == pytest.approx(2 * math.comb(30, 4) / math.comb(60, 4), abs=0.01)
    assert p == rank_tests([5] * 30, [[5] * 26 + [6] * 4])[0].p


def test_one_tie_does_not_hide_how_small_p_is():
    assert rank_tests([0, *range(29)], [list(range(50, 80))])[0].p < 1e-10


def test_equal_runs_and_none():
    assert rank_tests([1.0] * 9, [[], [1.0] * 9]) == [None, (0.5, 1, 1)]


def test_holm_keeps_the_order_of_the_p_values():
    assert holm([0.04, 0.01, 0.03, 0.6, 0.7]) == pytest.approx([4 * 0.03, 5 * 0.01, 4 * 0.03, 1, 1])
