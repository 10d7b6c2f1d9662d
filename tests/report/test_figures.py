"""The report's numbers, each against a plainer way to get it."""

from dataclasses import replace

import numpy as np
import pytest

from kbopt import compare, load_corpus
from kbopt.report.axes import axis, ticks
from kbopt.report.curves import MAX_POINTS, curves
from kbopt.report.heat_maps import heat_maps
from kbopt.report.reasons import reasons
from kbopt.report.robustness import robustness
from kbopt.report.subject import load_subject
from kbopt.search.history import History
from kbopt.text.alphabet import PERSIAN
from tests.report.results import make_result
from tests.support import evaluator_of, score


def ratio_of(layout, counts, model):
    return score(layout, counts, model)["total"] / evaluator_of(counts, model).standard_cost["total"]


def test_the_parts_of_general_are_marked_as_searched():
    result = make_result(corpus=replace(load_corpus("general"), folds=()))
    genres = robustness(load_subject(result))["genres"]
    assert [genre["name"] for genre in genres if not genre["searched"]] == ["poetry", "mixed"]


def test_other_weights_give_what_scoring_afresh_gives():
    result = make_result(model="full")
    model, tests = result.model, robustness(load_subject(result))

    def ratio_with(factors):
        changed = model.model_copy(update={"weights": {t: w * factors.get(t, 1) for t, w in model.weights.items()}})
        return ratio_of(result.layout, result.corpus.counts, changed)

    assert [row["name"] for row in tests["weights"]] == list(model.terms)
    for row in tests["weights"]:
        assert row["halved"]["value"] == pytest.approx(ratio_with({row["name"]: 0.5}))
        assert row["doubled"]["value"] == pytest.approx(ratio_with({row["name"]: 2}))
    low, high = map(float, tests["joint_weight_range"])
    assert low < tests["weight_range"][0]["value"] < result.ratio < tests["weight_range"][1]["value"] < high
    for factors in np.random.default_rng(0).choice([0.5, 1.3, 2], (10, len(model.terms))):
        assert low <= ratio_with(dict(zip(model.terms, factors, strict=True))) <= high


def test_weights_that_leave_the_standard_no_cost_give_no_ratio():
    tests = robustness(load_subject(make_result({"hand": -4.0, "ergonomic": 1.0})))
    assert tests["weights"][0]["doubled"] is None
    assert tests["joint_weight_range"] is None


def test_loads_and_pairs_are_those_of_compare():
    found, compared = reasons(load_subject(make_result())), compare("bita", corpus="news", model="classic").layouts
    for side, name in (("standard", "standard"), ("new", "bita")):
        for row in (*found["hands"], *found["fingers"], *found["rows"]):
            assert row[side]["value"] == compared[name].metrics[row["name"]]
        for row, pair in zip(found["pairs"][side], compared[name].worst_pairs["cost"], strict=False):
            assert (row["first"], row["second"], row[side]["value"] / 1000) == pytest.approx(pair)
        assert len(found["pairs"][side]) == 6


def test_heat_maps_hold_the_counts_on_one_scale():
    result = make_result()
    counts = result.corpus.counts
    maps = heat_maps(load_subject(result).sides)
    share = 100 * counts.singles[PERSIAN.chars.index("ن")] / counts.letter_total
    for keys in maps["layouts"].values():
        assert sum(key["load"] for key in keys) == pytest.approx(100)
        assert max(key["load"] for key in keys) <= maps["scale"][-1]
    standard = {key["cap"]: key for key in maps["layouts"]["standard"]}
    assert (standard["K"]["plain"], standard["K"]["load"]) == ("ن", pytest.approx(share))
    assert (standard["C"]["shift"], standard["Space"]["shift"]) == ("ژ", "ZWNJ")
    assert [standard[cap]["x"] for cap in "`QAZP"] == [0, 1.5, 1.75, 2.25, 10.5]


def test_a_long_history_is_thinned_and_keeps_its_ends():
    costs = [4.0 - generation / 5000 for generation in range(10_001)]
    evaluator = make_result().evaluator
    best = curves(History(costs, costs, costs), evaluator, 1.0)["lines"]["best"]
    assert len(best) == MAX_POINTS
    assert (best[0], best[-1]) == ((0, evaluator.as_ratio(4.0)), (10_000, evaluator.as_ratio(2.0)))


@pytest.mark.parametrize(("low", "high"), [(0, 0), (0.76, 1.31), (0.7, 1.0), (-3, 1), (0, 500)])
def test_ticks_cover_their_range_and_print_exactly(low, high):
    found = ticks(low, high, least_step=0.01)
    assert found[0] <= low <= high <= found[-1]
    assert 2 <= len(found) <= 8
    assert [float(tick["text"]) for tick in axis(low, high, least_step=0.01)] == found
