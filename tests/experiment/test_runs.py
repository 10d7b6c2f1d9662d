"""Each run is that of `optimize`, wherever it runs and however often it is cut short."""

import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kbopt import compare, load_experiment, load_problem, optimize, run_experiment
from kbopt.executors import WorkersLost, executor_at
from kbopt.experiment import running
from kbopt.ga import permutations
from kbopt.search import recipe
from tests.examples.cluster import local_cluster
from tests.support import SAMPLE

SETTINGS = [{"generations": 20}, {"generations": 20, "crossover": "pmx", "swaps": 2}]
RUNS = 6

pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture(scope="module")
def problem():
    return load_problem("news", "classic")


@pytest.fixture(scope="module")
def whole(problem):
    return run_experiment(problem, SETTINGS, runs=RUNS)


def after(runs, act):
    """A progress callback."""
    return lambda text: text.startswith(f"Running: {runs} of") and act()


@pytest.mark.parametrize(("corpus", "model"), [("news", "classic"), (SAMPLE, "full")])
def test_each_run_is_that_of_optimize(kbopt, corpus, model):
    common = corpus, "--model", model, "--generations", 12, "--json"
    varied = "crossover/islands/population/elite/survivors/elite-swaps=none/1/100/0.1/3/4,order/2/21/0.3/0/1"
    found = kbopt("experiment", *common, "--runs", 2, "--vary", varied, "--time-limit", 0.001, "--out", "runs").json
    stored = load_experiment("runs")
    assert (found["optimum"], found["blend"] > 0) == (None, corpus == SAMPLE)
    for number, setting in enumerate(found["settings"]):
        for seed, ratio in enumerate(setting["ratios"]):
            result = optimize(corpus, model, search="ga", seed=seed, **setting["options"])
            assert ratio == result.ratio
            assert stored.problem.layout(stored.finished[number, seed].permutation).keys == result.layout.keys


def test_evaluations_are_the_rows_that_were_scored(problem, monkeypatch):
    rows, costs = [], recipe.costs
    monkeypatch.setattr(recipe, "costs", lambda problem, genes: rows.append(len(genes)) or costs(problem, genes))
    setting = {"generations": 20, "islands": 2, "survivors": 5}
    monkeypatch.setattr(type(problem), "optimum", lambda *_: None)
    experiment = running.run_experiment(problem, [setting], runs=1)
    assert experiment.figures()[0]["evaluations"] == sum(rows) == 2 * (100 + 20 * 95)


def test_the_problem_for_another_algorithm(problem, whole):
    population = permutations(3, problem.size, np.random.default_rng(0))
    for row, ratio in zip(population, problem.ratio(population), strict=True):
        layout = problem.layout(row)
        assert compare(layout, corpus="news", model="classic").layouts[layout.name].ratio == pytest.approx(ratio)
        assert layout.get(problem.keys[row[0]]) == problem.keycaps[0].plain
        assert list(problem.permutation(layout)) == list(row)
    best = problem.optimum()
    assert problem.cost(problem.permutation(best.layout))[0] == pytest.approx(best.cost["total"])
    assert whole.optimum == best.ratio == optimize("news", "classic").ratio
    for wrong in ([0] * problem.size, [0, 1], population + 0.5):
        with pytest.raises(ValueError, match="permutation"):
            problem.cost(wrong)


@pytest.mark.parametrize("threads", [0, 1])
def test_ctrl_c_keeps_the_finished_runs(problem, whole, tmp_path, threads):
    with ThreadPoolExecutor(1) as pool:
        press = after(3, lambda: signal.raise_signal(signal.SIGINT))
        cut = run_experiment(problem, SETTINGS, runs=RUNS, folder=tmp_path, executor=threads and pool, progress=press)
    kept = load_experiment(tmp_path).finished
    assert cut.interrupted and kept == cut.finished and 3 <= len(kept) < 2 * RUNS

    shown = []
    resumed = run_experiment(problem, SETTINGS, runs=RUNS, folder=tmp_path, progress=shown.append)
    assert resumed.fields() == whole.fields()
    assert sum(text.startswith("Running") for text in shown) == 1 + 2 * RUNS - len(kept)


def test_the_command_says_how_to_resume(kbopt, monkeypatch):
    run_once = running.run_once

    def press_in_the_second(problem, baseline, settings, stop):
        if settings.seed:
            signal.raise_signal(signal.SIGINT)
        return run_once(problem, baseline, settings, stop)

    monkeypatch.setattr(running, "run_once", press_in_the_second)
    outcome = kbopt("experiment", "news", "--generations", 5)
    assert (outcome.status, len(load_experiment("kbopt-experiment").finished)) == (130, 1)
    assert outcome.err.endswith("repeat the command with --out kbopt-experiment\n")


def test_workers_give_the_same_and_a_killed_one_loses_no_finished_run(problem, whole, tmp_path):
    with pytest.raises(WorkersLost), executor_at(None, 2) as pool:
        kill = after(5, lambda: next(iter(pool._processes.values())).kill())
        run_experiment(problem, SETTINGS, runs=500, folder=tmp_path, executor=pool, progress=kill)
    assert len(load_experiment(tmp_path).finished) >= 5
    assert run_experiment(problem, SETTINGS, runs=RUNS, folder=tmp_path).fields() == whole.fields()


def test_a_cluster_gives_the_same_after_a_worker_is_killed(problem, whole, tmp_path):
    with local_cluster(tmp_path) as cluster:
        victim, _ = cluster.add_workers(2)
        with executor_at(cluster.address) as executor:
            spread = run_experiment(problem, SETTINGS, runs=RUNS, executor=executor, progress=after(1, victim.kill))
        assert victim.poll() is not None
    assert (spread.finished, spread.fields()) == (whole.finished, whole.fields())


def test_a_problem_goes_to_another_process_by_plain_pickle(problem):
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).ratio(range(33))[0])"
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(problem), capture_output=True, check=True)
    assert float(done.stdout) == problem.ratio(range(33))[0]
