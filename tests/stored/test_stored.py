"""Files as each release wrote them still open, whole. Never edit the samples: add a folder for a new version."""

import json
import re
import shutil
import string
from pathlib import Path

import pytest

from kbopt import (
    compare,
    load_corpus,
    load_experiment,
    load_layout,
    load_model,
    load_result,
    optimize,
    save_result,
    write_report,
)
from kbopt.keyboard.layout import Level
from kbopt.plan.folder import load_plan, plan_files
from kbopt.text.alphabet import alphabet_for

V1, V2 = Path(__file__).parent / "v1", Path(__file__).parent / "v2"


def test_layout():
    layout = load_layout(V1 / "layout.toml")
    assert (layout.name, len(layout.chars)) == ("my-windows-legacy", 98)
    assert (layout.get("AD04", Level.SHIFT), layout.get("AE02", Level.CTRL_SHIFT)) == ("ريال", "\u200c")


def test_counts():
    corpus = load_corpus(V1 / "counts.json")
    assert (corpus.counts.letter_total, corpus.counts.pair_total) == (1880, 1332)
    assert 0 < corpus.held_out.letter_total < 1880
    assert (corpus.counts.digest, len(corpus.folds)) == ("a2ad4edd8fef", 1)


def test_counts_with_an_alphabet_and_folds():
    persian = load_corpus(V2 / "counts.json")
    assert (persian.counts.digest, persian.held_out.letter_total) == ("a2ad4edd8fef", 307)
    other = load_corpus(V2 / "counts-en.json", alphabet=alphabet_for(string.ascii_letters + ".,", "en"))
    assert (other.counts.digest, [fold.letter_total for fold in other.folds]) == ("844f75ce9c53", [276, 551, 203])


def test_model_and_keyboard():
    model = load_model(V1 / "model.toml", V1 / "keyboard.toml")
    cost = compare(corpus=V1 / "counts.json", model=model).layouts["standard"].cost
    assert cost["total"] == pytest.approx(2.981064719061018, abs=1e-12)


def test_result(tmp_path):
    result = load_result(V1 / "result")
    assert (round(result.ratio, 4), result.proven_optimal, len(result.moves)) == (0.9134, True, 4)
    assert result.layout == load_layout(V1 / "result")
    rescored = compare(result.layout, corpus=result.corpus, model=result.model).layouts[result.layout.name]
    assert rescored.cost == pytest.approx(result.cost)
    stored, again = (
        json.loads((folder / "result.json").read_bytes()) for folder in (V1 / "result", save_result(result, tmp_path))
    )
    assert again["ga"].pop("crossover") == "none"
    assert {name: again[name] for name in stored if name != "version"} | {"version": 1} == stored
    write_report(result, tmp_path / "report.pdf")


def test_a_layout_with_a_language():
    layout = load_layout(V2 / "layout.toml")
    assert (layout.language, len(layout.chars), layout.get("AC04")) == ("ps", 140, "خ")


def test_a_model_with_a_table_and_trigrams_on_a_board_with_keys_of_its_own():
    model = load_model(V2 / "model.toml")
    assert (model.keyboard.keys["THUMB1"].finger, model.effort.strength.left) == ("thumb", {"little": 3.0})
    cost = compare(corpus=V2 / "counts.json", model=model).layouts["standard"].cost
    assert cost["total"] == pytest.approx(3.066404777918992, abs=1e-12)


def test_a_result_with_a_blend_limits_and_alternatives(tmp_path):
    """It is scored again when it is read, so this fails if `general` changes without a migration."""
    result = load_result(V2 / "result")
    assert (round(result.ratio, 4), result.blend, result.constraints.max_loads) == (
        0.8279,
        20000,
        {"left_little": 0.04},
    )
    saved = save_result(result, tmp_path)
    stored, again = (json.loads((folder / "result.json").read_bytes()) for folder in (V2 / "result", saved))
    assert again == stored | {"version": 3, "start_ratio": 1}
    assert load_layout(saved / "layout-2.toml") == load_layout(V2 / "result/layout-2.toml")


@pytest.mark.parametrize(("name", "holds"), [("result-thumb", False), ("result-spare-key", True)])
def test_a_result_of_another_problem_is_scored_and_proved_again(name, holds, tmp_path):
    """Version 2 charged thumbs for jumps, and counted the moves of blank keycaps."""
    result, stored = load_result(V2 / name), json.loads((V2 / name / "result.json").read_bytes())
    assert (result.layout, stored["proven_optimal"], result.proven_optimal) == (load_layout(V2 / name), True, holds)
    assert (result.cost["jump"] == pytest.approx(stored["cost"]["jump"])) == holds
    assert result.cost["ergonomic"] == pytest.approx(stored["cost"]["ergonomic"])
    best = optimize(result.corpus, result.model, max_moves=stored["max_moves"], pins=stored["pins"], blend=0)
    assert result.lower_bound == pytest.approx(best.cost["total"])
    assert load_result(save_result(result, tmp_path)).lower_bound == result.lower_bound
    write_report(result, tmp_path / "report.pdf")


def test_plan():
    """Its progress.json is loaded in a browser, in tests/page."""
    plan = load_plan(V1 / "plan")
    assert [layout.name for layout in plan.layouts] == ["standard", "kbopt-full-8 stage 1 of 2", "kbopt-full-8"]
    stored = json.loads((V1 / "plan" / "plan.json").read_bytes())
    again = json.loads(plan_files(plan)["plan.json"])
    assert (again["stages"], again["from_layout"]) == (stored["stages"], stored["from_layout"])
    assert plan.model.weights == stored["model_definition"]["weights"]


def test_experiment(kbopt):
    experiment = load_experiment(shutil.copytree(V2 / "experiment", "experiment"))
    stored = [setting["ratios"] for setting in experiment.figures()]
    assert (experiment.names, round(experiment.optimum, 4)) == (["crossover=none", "crossover=pmx"], 0.7630)
    options = "--model classic --blend 0 --generations 4 --vary crossover=none,pmx --runs 3 --out experiment --json"
    resumed = kbopt("experiment", "experiment/experiment-counts.json", *options.split()).json
    assert [setting["ratios"][:2] for setting in resumed["settings"]] == stored


def test_memory(kbopt):
    shutil.copy(V1 / "memory.json", ".")
    fresh = kbopt("example", "immune", "--generations", 1, "--json").json
    remembering = kbopt("example", "immune", "--generations", 1, "--json", "--memory", "memory.json").json
    assert remembering["fitness"] > fresh["fitness"]


def test_checkpoint(kbopt):
    shutil.copy(V1 / "checkpoint.zip", ".")
    sizes = "--demes", 1, "--size", 100, "--epochs", 2
    resumed = kbopt("example", "filter", *sizes, "--checkpoint", "checkpoint.zip", "--json").json
    assert resumed["generations"] == 20
    assert resumed["error_by_generation"][10] == pytest.approx(36.04859442406596)


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("layout.toml", "compare layout.toml"),
        ("model.toml", "compare --model model.toml"),
        ("keyboard.toml", "compare --keyboard keyboard.toml"),
        ("counts.json", "corpus counts.json"),
        ("result/result.json", "report result"),
        ("memory.json", "example immune --memory memory.json"),
    ],
)
def test_a_file_from_a_newer_release_gets_a_clear_message(kbopt, file, command):
    shutil.copytree(V1, ".", dirs_exist_ok=True)
    Path(file).write_bytes(re.sub(rb'(version"?(?: = |: ?))1\b', rb"\g<1>99", Path(file).read_bytes(), count=1))
    assert re.search(r"format 99 is newer than this kbopt reads .*upgrade", kbopt(*command.split()).error)
