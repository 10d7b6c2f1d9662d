"""What an experiment refuses, and what it writes."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.figure import Figure
from pypdf import PdfReader

from kbopt import InputError, load_experiment, load_problem, run_experiment
from kbopt.experiment import running
from kbopt.files.kinds import digest
from tests.support import SAMPLE, edited

SMALL = "--model", "classic", "--generations", 5, "--runs", 3, "--time-limit", 0.001, "--out", "runs"
NAME = "=1+1 & $x_%{ من.txt"


def contents(folder="runs"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.fixture
def experiment(kbopt, no_pictures):
    return lambda *arguments: kbopt("experiment", *SMALL, *arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--vary seed=1,2", "'seed' is no option of the GA; choose population"),
        ("--vary swaps", "write it as in swaps=12,2"),
        ("--vary swaps=1,", "write it as in swaps=12,2"),
        ("--vary swaps/elite=1/0.1,2", "a value too few"),
        ("--vary swaps=1,2.5", "give a whole number"),
        ("--vary swaps=1,-1", "--swaps: -1 is out of range"),
        ("--vary swaps=1,01", "two of the settings are the same"),
        ("--vary swaps=1,2 --swaps 3", "swaps is given twice"),
        ("--vary elite=0.1,nan", "not a share"),
        ("--vary population=100,3 --elite 0.5", "do not fit"),
        ("--vary crossover=none,uniform", "choose none, pmx"),
        ("--vary swaps=1,2,3,4,5,6,7,8,9 --vary islands=1,2,3,4,5,6,7,8", "72 settings"),
        ("--runs 0", "--runs: 0 is out of range"),
        ("--runs 5001 --vary swaps=1,2", "from 1 to 5,000"),
        ("--time-limit 0", "--time-limit"),
        ("--blend -1", "--blend"),
        ("missing.txt", "missing.txt"),
    ],
)
def test_bad_input_is_refused_before_any_run(experiment, monkeypatch, arguments, message):
    monkeypatch.delattr(running, "run_once")
    assert message in experiment(*arguments.split()).error
    assert not list(Path().iterdir())


def test_values_as_people_type_them(experiment):
    found = experiment("--vary", "--Elite_Swaps = ۱، ۲", "--vary", "crossover=None,PMX", "--json").json
    options = [(each["options"]["elite_swaps"], each["options"]["crossover"]) for each in found["settings"]]
    assert options == [(1, "none"), (1, "pmx"), (2, "none"), (2, "pmx")]


def test_another_experiments_folder(experiment):
    assert experiment().status == 0
    Path("runs/notes.txt").write_text("mine")
    before, model = contents(), edited("model", "classic", Path(), ("hand = ", "hand = 1"))
    for arguments, difference in [
        (["talk"], "another text"),
        (["--standard", "bita"], "another --standard"),
        (["--keyboard", "ortholinear"], "another --keyboard"),
        (["--model", model], "another --model"),
        (["--blend", 100], "another --blend"),
        (["--swaps", 2], "other settings"),
    ]:
        assert difference in experiment(*arguments).error
    assert contents() == before
    assert experiment("talk", "--force").status == 0
    assert (load_experiment("runs").problem.corpus.name, contents()["notes.txt"]) == ("talk", b"mine")


def test_resuming_with_more_or_fewer_seeds(experiment):
    options = SAMPLE, "--standard", "bita", "--keyboard", "split", "--json"
    three = experiment(*options).json["settings"][0]["ratios"]
    before = contents()
    assert experiment(*options, "--runs", 2).json["settings"][0]["ratios"] == three[:2]
    assert experiment(*options).status == 0 and contents() == before
    five = experiment(*options, "--runs", 5).json["settings"][0]["ratios"]
    assert (five[:3], len(five)) == (three, 5)


def test_a_users_file_is_replaced_only_by_force(experiment):
    Path("runs").mkdir()
    Path("runs/summary.tex").write_text("mine")
    assert "the file exists" in experiment().error
    assert experiment("--force").status == 0
    Path("runs/summary.tex").write_text("edited")
    assert "changed since kbopt wrote it" in experiment().error
    assert contents()["summary.tex"] == b"edited"


def test_a_folder_that_holds_its_record_in_the_experiments_file(kbopt, no_pictures):
    shutil.copytree(Path(__file__).parents[1] / "stored/v2/experiment", "runs")
    stored = json.loads(contents()["experiment.json"]) | {"outputs": {"runs.csv": digest("as written")}}
    Path("runs/experiment.json").write_text(json.dumps(stored))
    options = "--model classic --blend 0 --generations 4 --vary crossover=none,pmx --runs 2 --out runs"
    Path("runs/runs.csv").write_text("edited")
    assert "changed since" in kbopt("experiment", "runs/experiment-counts.json", *options.split()).error
    Path("runs/runs.csv").write_text("as written")
    assert kbopt("experiment", "runs/experiment-counts.json", *options.split()).status == 0


def test_runs_in_which_a_thumb_paid_for_jumps_open_but_take_no_new_ones(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "stored/v2/experiment-thumb", tmp_path / "runs")
    stored = load_experiment(folder)
    assert stored.figures()[0]["ratios"] == pytest.approx([0.97426934, 0.99838194])
    with pytest.raises(InputError, match="costs for thumbs"):
        run_experiment(stored.problem, [{"generations": 3}], folder=folder)


def test_a_file_that_comes_during_the_runs_stays(tmp_path):
    def write_mine(_):
        (tmp_path / "runs.csv").write_text("mine")

    with pytest.raises(InputError, match="the file exists"):
        run_experiment(load_problem(), [{"generations": 1}], runs=1, folder=tmp_path, progress=write_mine)
    assert contents(tmp_path) == {"runs.csv": b"mine"}


def test_an_input_is_never_replaced(experiment):
    assert experiment("talk").status == 0
    assert experiment("runs/experiment-counts.json").status == 0
    before = contents()
    assert "part of the input" in experiment("runs/experiment-counts.json", "news", "--force").error
    assert contents() == before

    Path("text").mkdir()
    shutil.copy(SAMPLE, "text")
    assert "a folder of the text" in experiment("text", "--out", "text/runs", "--force").error


@pytest.mark.parametrize(
    "edit",
    [
        lambda stored: stored["settings"][0]["runs"]["0"].update(ratio=0.5),
        lambda stored: stored["settings"][0]["runs"]["0"].update(permutation=[10**30]),
        lambda stored: stored["settings"][0]["runs"]["0"].update(curve=[]),
        lambda stored: stored["settings"][0]["ga"].update(population=0),
        lambda stored: stored.update(optimum=5),
        lambda stored: stored.update(digest="0"),
    ],
)
def test_an_edited_file_does_not_pass_for_runs(experiment, edit):
    assert experiment().status == 0
    edit(stored := json.loads(contents()["experiment.json"]))
    Path("runs/experiment.json").write_text(json.dumps(stored))
    assert "; restore" in experiment().error


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiment")
    problem = load_problem(shutil.copy(SAMPLE, folder / NAME), "classic")
    settings = [{"generations": 30, "population": population} for population in (100, 20)]
    return run_experiment(problem, settings, runs=10, folder=folder / "runs"), folder / "runs"


def test_the_tables_hold_the_runs_and_keep_names_as_text(written):
    experiment, folder = written
    runs, summary = pd.read_csv(folder / "runs.csv"), pd.read_csv(folder / "summary.csv")
    assert {*runs["corpus"], *summary["corpus"]} == {"'" + NAME}
    assert list(runs.groupby("setting", sort=False)["ratio"].std()) == pytest.approx(list(summary["sd"]))
    assert experiment.problem.ratio(runs["permutation"].str.split(expand=True).astype(int)) == pytest.approx(
        runs["ratio"]
    )
    assert (runs["evaluations_to_best"] <= runs["evaluations"]).all()
    last = pd.read_csv(folder / "curves.csv").groupby("setting", sort=False).last()
    assert list(last["median"]) == pytest.approx(list(summary["median"]), abs=1e-6)
    assert re.sub(r"(?m)^%.*", "", (folder / "summary.tex").read_text("utf-8")).isascii()


def test_the_plots(written):
    experiment, folder = written
    axes = experiment.plot(Figure().subplots())
    assert (len(axes.collections), axes.lines[-1].get_ydata()[0]) == (2, experiment.optimum)
    text = PdfReader(folder / "convergence.pdf").pages[0].extract_text()
    assert "population=20" in text and f"proved optimum, {experiment.optimum:.4f}" in text
    assert b"<svg" in contents(folder)["convergence.svg"] and contents(folder)["convergence.png"][1:4] == b"PNG"
    assert len(repr(experiment)) < 200 and "population=20" in experiment._repr_html_()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(written, tmp_path):
    shutil.copy(written[1] / "summary.tex", tmp_path)
    (tmp_path / "paper.tex").write_text(r"\documentclass{article}\begin{document}\input{summary}\end{document}")
    subprocess.run(["pdflatex", "-interaction=batchmode", "-halt-on-error", "paper"], cwd=tmp_path, check=True)
    assert f"{written[0].figures()[1]['mean']:.4f}" in PdfReader(tmp_path / "paper.pdf").pages[0].extract_text()
