"""A researcher's own algorithm among the settings."""

import json
import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from kbopt import InputError, load_experiment, load_problem, run_experiment
from kbopt.experiment.fingerprint import fingerprint
from kbopt.experiment.tables import latex

pytestmark = pytest.mark.usefixtures("no_pictures")

STORED = Path(__file__).parents[1] / "stored"
GA = {"generations": 3}
NOTEBOOK = """
import dataclasses, functools, math
import numpy as np
STEPS, TABLE, KINDS, OPTIONS, log, size = 3, np.arange(5), {"a", "b", "c"}, {"heat": [1.5]}, [], 0

@dataclasses.dataclass
class Shuffler:
    times: int = 1
    def __call__(self, rng, size):
        return rng.permutation(size)

@functools.cache
def helper(number):
    return number and helper(number - 1)

shuffle = Shuffler(2)

def mine(problem, seed, scale=7):
    log.append((seed, [helper(1) for _ in KINDS], TABLE, OPTIONS, math.pi))
    rng = np.random.default_rng(seed)
    for _ in range(STEPS):
        yield shuffle(rng, problem.size)
"""


@pytest.fixture(scope="module")
def problem():
    return load_problem("news", "classic")


@pytest.fixture
def run(problem, monkeypatch):
    monkeypatch.setattr(type(problem), "optimum", lambda *_: None)
    return partial(run_experiment, problem, runs=3)


def cell(text=NOTEBOOK):
    exec(compile(text, f"<cell {len(text)}>", "exec"), names := {"__name__": "__main__"})
    return names["mine"]


def sampling(problem, seed, batches=20):
    """It yields each batch's best, in one array that it changes afterwards."""
    rng, shown = np.random.default_rng(seed), np.empty(problem.size, int)
    for _ in range(batches + seed):
        batch = np.argsort(rng.random((10, problem.size)))
        shown[:] = batch[problem.ratio(batch).argmin()]
        yield shown


def shuffled(problem, seed):
    return list(np.random.default_rng(seed).permutation(problem.size))


def test_its_runs_get_the_same_seeds_tables_and_curves(problem, run, tmp_path):
    found = run([GA, sampling, shuffled], folder=tmp_path)
    ga, sampled, once = found.figures()
    assert found.names == ["GA, generations=3", "sampling", "shuffled"]
    assert ga["ratios"] == run([GA]).figures()[0]["ratios"]
    assert once["ratios"] == pytest.approx([problem.ratio(shuffled(problem, seed))[0] for seed in range(3)])
    assert (sampled["evaluations"], once["evaluations"], once["a12"], once["p"]) == (210, 1, 0, pytest.approx(0.1))

    steps = [np.minimum.accumulate([problem.ratio(each)[0] for each in sampling(problem, seed)]) for seed in range(3)]
    table = pd.read_csv(tmp_path / "runs.csv").query("setting == 'sampling'")
    assert list(table["ratio"]) == pytest.approx([each[-1] for each in steps])
    assert list(table["evaluations_to_best"]) == [10 * (each.argmin() + 1) for each in steps]
    curve = pd.read_csv(tmp_path / "curves.csv").query("setting == 'sampling'")
    assert len(curve) > 90 and curve["median"].iloc[-1] == pytest.approx(sampled["median"], abs=1e-6)
    for spent, median in zip(curve["evaluations"], curve["median"], strict=True):
        now, earlier = (np.median([each[: max(1, at // 10)][-1] for each in steps]) for at in (spent, spent - 3))
        assert now - 1e-6 <= median <= earlier + 1e-6
    assert load_experiment(tmp_path).fields() == found.fields()


def test_names_differ_and_stay_text(run):
    odd = [{"algorithm": shuffled, "name": name} for name in ("_a $x^$ & 5e-3 \\input{x}", "تبرید")]
    found = run([lambda *each: shuffled(*each), lambda *each: shuffled(*each), partial(sampling, batches=1), *odd])
    assert found.names[:3] == ["lambda", "lambda #2", "sampling(batches=1)"]
    rows = [line for line in latex(found).splitlines() if not line.startswith("%")]
    assert "".join(rows).isascii() and r"\input" not in "".join(rows) and any(r"\_a \$x" in row for row in rows)
    axes = found.plot(figure := Figure().subplots())
    figure.figure.draw_without_rendering()
    assert len(axes.get_legend().get_texts()) == 5 and "lambda #2" in found._repr_html_()


def test_a_generator_may_return_its_last(problem, run):
    def polished(problem, seed):
        worse, better = sorted((shuffled(problem, 0), shuffled(problem, 1)), key=lambda each: -problem.cost(each)[0])
        yield worse
        return better

    least = problem.ratio([shuffled(problem, 0), shuffled(problem, 1)]).min()
    assert run(polished).figures()[0]["best"] == pytest.approx(least)


def test_workers_take_a_lambda_and_a_notebooks_function(run):
    settings = [
        GA,
        cell(NOTEBOOK.replace("@functools.cache", "")),
        lambda problem, seed: np.roll(np.arange(problem.size), seed),
    ]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert run(settings, executor=pool).finished == run(settings).finished


@pytest.mark.parametrize(
    "wrong",
    [
        lambda p: [0] * len(p),
        lambda p: p[1:],
        lambda p: p + 1,
        lambda p: p + 0.5,
        lambda p: [p],
        lambda p: (p, 0.9),
        lambda p: "p",
        lambda p: None,
        lambda p: iter([]),
        lambda p: iter([p, None]),
    ],
)
def test_a_bad_answer_is_named(run, wrong):
    with pytest.raises(InputError, match=r"'lambda', with seed 0: .* no permutation") as caught:
        run([lambda problem, _: wrong(np.arange(problem.size))])
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("setting", ["anneal", {"algorithm": "anneal"}, {"algorithm": shuffled, "swaps": 2}])
def test_a_bad_setting_is_refused(run, setting):
    with pytest.raises(InputError, match="a function of the problem and a seed"):
        run([setting])


def test_an_exception_stays_the_researchers_and_loses_no_run(run, tmp_path):
    with pytest.raises(ZeroDivisionError, match="'lambda', with seed 0"):
        run([GA, lambda problem, seed: 1 / seed], folder=tmp_path)
    assert list(load_experiment(tmp_path).finished) == [(0, 0)]
    assert len(run([GA, lambda *each: shuffled(*each)], folder=tmp_path).finished) == 6


def test_ctrl_c_ends_an_endless_run_and_keeps_the_others(run):
    def endless(problem, seed):
        while seed:
            signal.raise_signal(signal.SIGINT)
            problem.cost(shuffled(problem, seed))
        return shuffled(problem, seed)

    found = run([endless])
    assert (found.interrupted, list(found.finished)) == (True, [(0, 0)])


def test_a_folder_resumes_until_the_function_is_edited(run, tmp_path):
    def seeds(function):
        return [entry[0] for entry in function.__globals__["log"]]

    run([GA, first := cell()], runs=1, folder=tmp_path)
    run([GA, first], runs=2, folder=tmp_path)
    before = run([GA, again := cell("# In another session\n" + NOTEBOOK)], folder=tmp_path)
    assert (seeds(first), seeds(again)) == ([0, 1], [2])

    edited, shown = cell(NOTEBOOK.replace("= 3,", "= 4,")), []
    with pytest.raises(InputError, match=r"'mine'.* has changed since its runs"):
        run([GA, edited], folder=tmp_path)
    assert load_experiment(tmp_path).finished == before.finished
    after = run([GA, edited], folder=tmp_path, force=True, progress=shown.append)
    assert (seeds(edited), after.figures()[1]["evaluations"]) == ([0, 1, 2], 4)
    assert any(text.startswith("Running: 3 of 6") for text in shown[:2])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rng(seed)", "rng(seed + 1)"),
        ("scale=7", "scale=8"),
        ("arange(5)", "arange(1, 6)"),
        ('"c"', '"d"'),
        ("1.5", "2.5"),
        ("math.pi", "math.e"),
        ("Shuffler(2)", "Shuffler(3)"),
        ("rng.permutation(size)", "rng.permutation(size)[::-1]"),
        ("number - 1", "number // 2"),
    ],
)
def test_each_edit_changes_the_fingerprint(old, new):
    assert fingerprint(cell(NOTEBOOK.replace(old, new))) != fingerprint(cell())


def test_a_function_may_reach_anything():
    axes, chain = Figure().subplots(), None
    for _ in range(5000):
        chain = [chain]
    assert fingerprint(lambda: (axes, chain, sys.stdout, pd, 1)) != fingerprint(
        lambda: (axes, chain, sys.stdout, pd, 2)
    )


def test_another_session_and_unused_values_do_not():
    program = f"{NOTEBOOK.replace('[], 0', '[], 1')}\nfrom {fingerprint.__module__} import *\nprint(fingerprint(mine))"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == fingerprint(cell())


def test_an_edited_file_does_not_pass_for_runs(run, tmp_path):
    run([shuffled], folder=tmp_path)
    stored = json.loads((tmp_path / "experiment.json").read_bytes())
    stored["settings"][0]["runs"]["0"]["curve"] = []
    (tmp_path / "experiment.json").write_text(json.dumps(stored))
    with pytest.raises(InputError, match="restore it"):
        load_experiment(tmp_path)


def test_the_stored_sample_opens():
    stored = load_experiment(STORED / "v3/experiment")
    assert (stored.names, len(stored.finished)) == (["GA, generations=3", "sampling(batches=2)"], 4)
    assert list(stored.table()["evaluations"]) == [391, 391, 20, 30]
