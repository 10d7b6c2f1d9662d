import math
from pathlib import Path

import numpy as np
import pytest

from kbopt import ga
from kbopt.examples.regression.formulas import FUNCTIONS, WRITTEN
from kbopt.examples.regression.points import from_table, variable_names

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
SHORT = ("--population", 50, "--generations", 3)


def write(header, rows):
    Path("points.csv").write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]), "utf-8")
    return "points.csv"


def test_the_worked_tree(example):
    worked = example("regression", *SHORT, "--json").json["worked"]
    assert worked["program"] == "(+ (sin x) (sqrt (+ (* x x) y)))"
    assert worked["value"] == pytest.approx(math.sin(worked["x"]) + math.sqrt(worked["x"] ** 2 + worked["y"]))


def test_the_quartic_is_recovered(example):
    x = np.linspace(-50, 50, 200)
    runs = [example("regression", "--seed", seed, "--json").json for seed in range(10)]
    found = WRITTEN.outputs(WRITTEN.from_strings(run["best"] for run in runs), {"x": x, "y": 0, "z": 0}, len(x))
    right = np.isclose(found, x**4 + x**3 + x**2 + x, rtol=1e-9).all(axis=1)
    assert right.tolist() == [run["goal_met"] for run in runs]
    assert right.sum() >= 8


@pytest.mark.parametrize("formula", ["(+ (sin x) (* y y))", "(* 2.5 (sin (* 1.7 x)))"])
def test_a_formula_of_ones_own(example, formula):
    assert example("regression", "--formula", formula, "--json").json["exact"]


def test_an_approximation_misses_the_goal(example):
    run = example("regression", "--formula", "(sin x)", "--functions", "+ - *", "--generations", 20, "--json").json
    assert run["training"]["error"] < 0.02
    assert not run["goal_met"]


def test_a_run_with_no_defined_formula_ends_well(example):
    outcome = example("regression", "--functions", "log", "--generations", 0, "--plot", "plot.svg")
    assert (outcome.status, "undefined at" in outcome.out, "nan" in outcome.out) == (0, True, False)


def test_a_formula_from_a_file(example):
    mass, speed = np.random.default_rng(1).uniform(1, 30, (2, 40))
    rows = [("run", 0.5 * m * v * v + 7, m, v) for m, v in zip(mass, speed, strict=True)] + [("run", 1, "?", 2)]
    words = ("regression", write("note,energy,mass (kg),سرعت", rows), "--target", "energy", "--population", 300)
    run = example(*words, "--json").json
    assert (run["exact"], run["training"]["points"], run["unseen"]["points"]) == (True, 30, 10)
    trees = ga.Trees(FUNCTIONS.values(), run["variables"], ga.Constants(-10, 10))
    assert trees.program(trees.parse(run["best"]))({"mass_kg": 100, "سرعت": -50}) == pytest.approx(125_007)
    shown = example(*words, "--plot", "plot.png").out
    assert all(text in shown for text in ("numbers: note.", "lack a value: 1.", "Goal met"))
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_units_do_not_matter(example, unit):
    table = write("x,y", [(x, unit * (x * x + 3)) for x in range(20)])
    assert example("regression", table, "--population", 100, "--json").json["exact"]


def test_noise_misses_the_goal(example):
    outcome = example("regression", write("x,y", np.random.default_rng(0).random((40, 2))), *SHORT, "--plot", "a.svg")
    assert (outcome.status, "Goal missed" in outcome.out) == (0, True)


def test_held_out_rows_are_new_and_training_is_bounded(example):
    problem = from_table(Path(write("x,y", [(x // 3, x) for x in range(3000)])), None, np.random.default_rng(0))
    assert len(problem.training) == 500
    assert not set(problem.training.inputs["x"]) & set(problem.unseen.inputs["x"])


def test_any_column_gets_a_name():
    assert variable_names(["a b", "a_b", "log", "2020", "()"]) == ["a_b", "a_b_", "log_", "2020_", "_"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--formula", "x^2"], "write it like"),
        (["--formula", ""], "write it like"),
        (["--formula", "3"], "constant"),
        (["--formula", "(/ x 0)"], "undefined"),
        (["--functions", "+ gamma"], "--functions"),
        (["--target", "y"], "give the file"),
        (["missing.csv"], "missing.csv"),
        (["points.csv", "--formula", "x"], "only one"),
        (["points.csv", "--target", "z"], "no such column"),
        (["points.csv", "--target", "name"], "does not hold numbers"),
        (["points.csv", "--target", "flat"], "hardly varies"),
        (["points.csv", "--target", "x"], "at least 8"),
    ],
)
def test_mistakes_are_refused(example, words, message):
    write("name,x,flat,y", [("a", x, 1, x % 2) for x in range(12)])
    assert message in example("regression", *words).error
