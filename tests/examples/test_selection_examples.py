from pathlib import Path

import numpy as np
import pytest

from kbopt.examples import baldwin, sort


def ten_runs(example, *words):
    runs = [example(*words, "--seed", seed, "--json").json for seed in range(10)]
    assert sum(run["goal_met"] for run in runs) >= 8
    return runs


def test_the_two_costs_of_a_row():
    rows = np.array([[0, 1, 2, 3], [1, 0, 3, 2], [3, 1, 2, 0]])
    assert (sort.misplaced(rows).tolist(), sort.distance(rows).tolist()) == ([0, 4, 2], [0, 4, 6])


def test_both_fitness_functions_sort(example):
    runs = ten_runs(example, "sort")
    assert all(run["best"] == list(range(1, 21)) for run in runs)
    assert sum(run["in_place"]["median_generations"] < run["distance"]["median_generations"] for run in runs) >= 8


def test_schemata_keep_to_their_bounds(example):
    runs = [run["schemata"] for run in ten_runs(example, "schema", "--runs", 100)]
    first = {name: (row["mean_counts"][0], round(row["mean_bounds"][1], 4)) for name, row in runs[0].items()}
    assert first == {"1****": (2, 3.2002), "*10**": (2, 1.6377), "1***0": (1, 0)}
    assert np.mean([run["1****"]["mean_counts"][1] for run in runs]) == pytest.approx(3.2, abs=0.08)
    assert all(run["*10**"]["mean_counts"][1] > 1.6377 for run in runs)


def test_only_sharing_holds_every_peak(example):
    runs = ten_runs(example, "niches")
    held = [[run[name]["peaks_held"] for name in ("roulette", "rank", "sharing")] for run in runs]
    assert held.count([1, 1, 5]) >= 8
    crowds = np.mean([run["sharing"]["on_each_peak"] for run in runs], axis=0)
    assert crowds[0] > crowds[2] > crowds[4]


def test_learning_finds_the_needle_as_often_as_guessing_would():
    three_open = np.tile([baldwin.RIGHT] + [baldwin.OPEN] * 3, (20_000, 1))
    rng = np.random.default_rng(0)
    found = baldwin.fitness(baldwin.learn(5, rng, three_open)) == baldwin.REWARD
    assert found.mean() == pytest.approx(1 - (7 / 8) ** 5, abs=0.015)
    assert baldwin.fitness(baldwin.learn(1000, rng, np.array([[baldwin.WRONG, baldwin.OPEN]]))) == 1


def test_only_lamarck_inherits_what_was_learned(example):
    def as_taught(run):
        blind, learner, heir = (run[name] for name in ("no_learning", "baldwin", "lamarck"))
        return (
            blind["found"][-1] < 0.01 and learner["wrong"][-1] < 0.01 < learner["open"][-1] and heir["right"][-1] == 1
        )

    assert sum(map(as_taught, ten_runs(example, "baldwin"))) >= 8


def test_a_missed_goal_is_said(example):
    result = example("baldwin", "--guesses", 1)
    assert (result.status, "Goal missed" in result.out) == (0, True)


@pytest.mark.parametrize(
    "words", ["sort --numbers 2 --runs 1", "schema --runs 100", "niches --generations 1", "baldwin --generations 1"]
)
def test_plots_of_the_smallest_runs(example, words):
    assert example(*words.split(), "--plot", "plot.png").status == 0
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
