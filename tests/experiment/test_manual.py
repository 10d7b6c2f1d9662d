"""The manual's code runs, and its figures are those of the published experiment, which today's code repeats."""

import pytest
from matplotlib import pyplot

from kbopt import load_experiment, load_problem, run_experiment
from kbopt.experiment.tables import cells, latex
from layouts.publish import EXPERIMENT, GA_SETTINGS
from tests.project.test_docs import ROOT, blocks

PAGE = "docs/experiments.md"


def test_the_published_experiment_is_todays():
    published, today = load_experiment(EXPERIMENT), run_experiment(load_problem("news", "classic"), GA_SETTINGS, runs=1)
    assert (published.settings, published.seeds, published.waiting()) == (today.settings, 30, [])
    assert published.optimum == pytest.approx(today.optimum)
    for key, run in today.finished.items():
        assert published.finished[key].ratio == pytest.approx(run.ratio, abs=1e-12), "run `make publish`"
    assert (EXPERIMENT / "summary.tex").read_text("utf-8") == latex(published)

    columns, rows = cells(published)
    for row in rows:
        shown = [cell for column, cell in zip(columns, row, strict=True) if column.field in ("mean", "sd", "best")]
        assert " | ".join(shown) in (ROOT / PAGE).read_text("utf-8")


@pytest.mark.usefixtures("no_pictures")
def test_the_python_calls_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pyplot.switch_backend("agg")
    for code in blocks(PAGE, "python"):
        exec(code, {})
    pyplot.close("all")
    assert "% above the optimum" in capsys.readouterr().out
    assert {path.name for path in tmp_path.iterdir()} == {"swaps", "found.toml"}
