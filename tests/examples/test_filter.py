import json
import zipfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest

from kbopt.examples.filter.search import Search


@pytest.fixture
def small(example):
    """A run too small to succeed."""
    return lambda *words: example("filter", "--demes", 2, "--size", 100, *words)


def test_the_default_run_meets_the_specification_and_stops(example):
    fields = example("filter", "--json", "--netlist", "filter.cir").json
    assert (fields["goal_met"], fields["fitness"], fields["frequencies_met"]) == (True, 0, 101)
    assert 0 <= fields["generations"] - fields["solved_in_generation"] < 10
    assert len(fields["unsimulated_by_generation"]) == len(fields["error_by_generation"]) == fields["generations"] + 1
    assert fields["error_by_generation"][0] > 10
    assert 0 < fields["unsimulated_by_generation"][0] < 1
    assert Path("filter.cir").read_text() == fields["netlist"]


def test_a_run_that_falls_short_says_by_how_much(small):
    outcome = small("--epochs", 0, "--plot", "filter.svg")
    shortfall = small("--epochs", 0, "--json").json["shortfall_volts"]
    assert outcome.status == 0
    assert f"({1000 * shortfall['leak']:.4g} mV too much)" in outcome.out
    assert "Goal missed" in outcome.out
    assert "<svg" in Path("filter.svg").read_text()


def test_every_executor_gives_the_same_run(small):
    threads = small("--epochs", 1, "--json").json
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        alone, apart = (Search.start(0, 2, 100, executor).advanced(executor) for executor in (None, pool))
    assert alone.state.to_plain() == apart.state.to_plain()
    assert alone.errors.tolist() == threads["error_by_generation"]


def test_an_interrupted_run_resumes_as_if_unbroken(small, monkeypatch):
    unbroken = small("--epochs", 3, "--json", "--checkpoint", "unbroken").json
    assert unbroken["generations"] == 30
    advanced, epochs = Search.advanced, []

    def interrupted_once(search, executor):
        epochs.append(search.state.epoch)
        if epochs == [0, 1]:
            raise KeyboardInterrupt
        return advanced(search, executor)

    monkeypatch.setattr(Search, "advanced", interrupted_once)
    assert small("--epochs", 3, "--checkpoint", "run").status == 130
    assert small("--epochs", 3, "--json", "--checkpoint", "run").json == unbroken
    assert members("run") == members("unbroken")
    assert small("--epochs", 3, "--json", "--checkpoint", "run").json == unbroken
    assert epochs == [0, 1, 1, 2]


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_member(name, change):
    def edit(path):
        old = members(path)
        with zipfile.ZipFile(path, "w") as archive:
            for member, content in (old | {name: change(old[name])}).items():
                if content is not None:
                    archive.writestr(member, content)

    return edit


def with_header(**fields):
    return with_member("run.json", lambda old: json.dumps(json.loads(old) | fields))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("My notes"), "not a checkpoint"),
        (lambda path: path.write_bytes(path.read_bytes()[:-50]), "damaged"),
        (with_member("run.json", lambda old: None), "not a checkpoint"),
        (with_member("deme-1", lambda old: old[:-2]), "damaged"),
        (with_member("deme-1", lambda old: np.full(len(old) // 2, 2, "<i2").tobytes()), "damaged"),
        (with_header(epoch=5), "damaged"),
        (with_header(version=2), "upgrade kbopt"),
        (with_header(format="kbopt-layout"), "kbopt-filter-checkpoint"),
        (with_header(seed=7), "--seed 7 --demes 2 --size 100"),
    ],
)
def test_a_file_that_is_not_this_runs_checkpoint_is_left_alone(small, spoil, message):
    path = Path("run")
    assert small("--epochs", 0, "--checkpoint", path).status == 0
    spoil(path)
    before = path.read_bytes()
    assert message in small("--checkpoint", path, "--force").error
    assert path.read_bytes() == before
