from pathlib import Path

import pytest


def test_square_replays_its_generations(example):
    worked = example("square", "--json").json["worked"]
    assert [row["x"] for row in worked] == [[13, 24, 8, 19], [25, 12, 27, 16], [28, 9, 24, 19], [31, 28, 24, 16]]
    assert [row["fitness_sum"] for row in worked] == [1170, 1754, 1802, 2577]


def test_sine_replays_its_wheel(example):
    worked = example("sine", "--json").json["worked"]
    assert worked["fitness"] == pytest.approx([70.61, 57.06, 22.80, 2.05], abs=0.005)
    assert worked["percent"] == pytest.approx([46.29, 37.41, 14.95, 1.35], abs=0.005)
    assert (worked["picked"], worked["children"]) == ([3, 9], [11, 1, 8, 11])


@pytest.mark.parametrize(("name", "x", "fitness"), [("square", 31, 961), ("sine", 14, 99.53)])
def test_free_runs_find_the_maximum(example, name, x, fitness):
    runs = [example(name, "--seed", seed, "--json").json for seed in range(10)]
    assert sum((run["goal_met"], run["best"]["x"], round(run["fitness"], 2)) == (True, x, fitness) for run in runs) >= 9


def test_demes_mostly_beat_one_population(example):
    runs = [example("islands", "--seed", seed, "--json").json for seed in range(10)]
    assert sum(run["islands"]["cost"] < run["single"]["cost"] for run in runs) > 5
    assert len(runs[0]["islands"]["best_by_generation"]) == len(runs[0]["single"]["best_by_generation"]) == 151


@pytest.mark.parametrize("name", ["square", "sine", "islands"])
def test_plots(example, name):
    assert example(name, "--plot", "plot.png").status == 0
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
