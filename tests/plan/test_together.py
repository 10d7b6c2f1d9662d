from collections import Counter
from itertools import permutations

import pytest

from kbopt import load_corpus, load_layout, load_model, optimize
from kbopt.cost.evaluator import Evaluator
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.plan import LEAST_GAIN
from kbopt.plan.run import find_plan
from kbopt.search.stopping import Stop
from tests.plan.models import with_trigrams_and_a_table

STANDARD = load_layout("standard")


@pytest.fixture(autouse=True)
def _short_search(monkeypatch):
    """The published plans' test runs it at full length."""
    monkeypatch.setattr("kbopt.search.staging.STEPS_PER_MOVE", 40)


def moves_of(plan):
    return [[move.char for move in plan.changes(number)[0]] for number in range(1, len(plan.layouts))]


def test_a_small_case_equals_plain_enumeration_of_real_layouts(tmp_path):
    model, keys = load_model(with_trigrams_and_a_table(tmp_path)), ("AD01", "AC01", "AC04", "AB04", "AB06", "AB08")
    pins = {key: STANDARD.get(key) for key in model.keyboard.movable if key not in keys}
    evaluator, start = Evaluator(load_corpus(), model), tuple(map(STANDARD.get, keys))
    ratios = {
        chars: evaluator.ratio(
            Layout("", {**STANDARD.chars, **{Place(key, Level.PLAIN): c for key, c in zip(keys, chars, strict=True)}})
        )
        for chars in permutations(start)
    }

    def moved(before, after):
        return {char for old, char in zip(before, after, strict=True) if old != char}

    sums = [
        ratios[first] + ratios[second]
        for first in ratios
        if len(early := moved(start, first)) <= 3
        for second in ratios
        if len(late := moved(first, second)) <= 3 and not early & late
    ]
    plan = find_plan(model=model, stage=3, max_moves=6, pins=pins)
    assert len(plan.stages) == 2 and sum(plan.ratios[1:]) == pytest.approx(min(sums))
    for stage in plan.stages:
        count = len(moved(start, map(stage.layout.get, keys)))
        assert stage.best_ratio == pytest.approx(
            min(r for chars, r in ratios.items() if len(moved(start, chars)) <= count)
        )


@pytest.mark.parametrize(
    ("corpus", "options"),
    [
        ("poetry", {"from_layout": "windows-legacy", "stage": 4, "max_moves": 7}),
        ("tech", {"from_layout": "macos-legacy", "stage": 2, "max_moves": 7}),
        ("news", {"stage": 3, "max_moves": 8, "pins": {"a": "ی", "j": "ت"}}),
        ("general", {"from_layout": "windows-legacy", "stage": 3, "max_moves": 6, "pins": {"a": "پ"}}),
        ("talk", {"keyboard": "iso", "stage": 3, "max_moves": 6, "pins": {"LSGT": "ض"}}),
        ("wiki", {"keyboard": "split", "from_layout": "bita", "stage": 3, "max_moves": 6}),
    ],
)
def test_every_stage_keeps_the_rules(corpus, options):
    plan = find_plan(None, corpus, **options)
    moves, start = moves_of(plan), plan.start.layout
    assert all(len(each) <= options["stage"] for each in moves)
    assert max(Counter(char for each in moves for char in each).values()) == 1
    assert sum(map(len, moves)) <= options["max_moves"]
    assert plan.ratios[-2] - plan.ratios[-1] >= LEAST_GAIN
    for stage in plan.stages:
        assert stage.best_ratio <= stage.ratio + 1e-9
        assert all(stage.layout.get(key) == char for key, char in plan.choice.pins.items())
        assert set(start.chars.values()) <= set(stage.layout.chars.values())


def test_one_stage_is_the_proved_optimum():
    plan, best = find_plan(max_moves=5), optimize(max_moves=5, pins={".": ".", "/": "/"})
    assert plan.choice.proven_optimal and plan.ratios[1] == pytest.approx(best.ratio)


def test_a_plan_that_misses_a_bound_is_not_called_optimal():
    plan = find_plan(stage=2, max_moves=6)
    assert any(stage.best_ratio < stage.ratio - 1e-6 for stage in plan.stages) and not plan.choice.proven_optimal


def test_last_stages_that_gain_little_are_cut():
    plan = find_plan(from_layout="bita", stage=2, max_moves=16)
    assert 1 < len(plan.stages) < 8 and plan.choice.little_more_to_gain
    assert plan.layouts[1].name.endswith(f"stage 1 of {len(plan.stages)}")


def test_a_lone_last_move_does_not_show_that_there_is_little_to_gain():
    plan = find_plan(stage=2, max_moves=3)
    assert len(plan.stages) == 1 and not plan.choice.little_more_to_gain


def test_a_pin_may_move_the_full_stop_and_is_kept_though_it_costs():
    plan = find_plan(pins={"j": "."}, stage=2, max_moves=2)
    assert (plan.layouts[1].get("AC07"), plan.layouts[1].get("AB10"), plan.setbacks) == (".", "/", {1: "pins"})


def test_the_same_seed_gives_the_same_plan_and_progress_is_shown():
    lines = []
    assert find_plan(stage=3, max_moves=6, seed=7, progress=lines.append) == find_plan(stage=3, max_moves=6, seed=7)
    assert "Searching for the stages" in lines


def test_a_search_that_is_stopped_claims_nothing():
    stop = Stop()
    plan = find_plan(progress=lambda text: "stages" in text and stop.interrupt(), stop=stop)
    assert plan.ratios[-1] < 0.9 and plan.stages[-1].best_ratio is None
    assert (plan.choice.stopped_by, plan.choice.proven_optimal) == ("interrupt", False)
