"""What `optimize --force` does to the folder of an earlier result."""

import random
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from kbopt import load_result, optimize, save_result, write_report
from kbopt.report import pdf
from tests.disk import files_limited_to, killed_at, visible

QUICK = ("optimize", "talk", "--model", "classic", "--search", "ga", "--generations", 1)
REPLACE = (*QUICK, "--out", "old", "--force")
RESULT = {"layout.toml", "counts.json", "result.json"}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    result = optimize("news", "classic", search="ga", generations=1)
    folder = save_result(result, tmp_path_factory.mktemp("saved"))
    write_report(result, folder / "report.pdf")
    write_report(result, folder / "report-fa-2.pdf", lang="fa")
    (folder / "notes.txt").write_text("mine")
    return folder


@pytest.fixture
def old(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "old")


def test_only_the_old_results_own_reports_go(kbopt, old):
    report = (old / "report.pdf").read_bytes()
    mine = {
        "report-1403.pdf": b"mine",
        "report-to-boss.pdf": report,
        "report-2.pdf": report + b"\n% my notes, as a viewer appends them\n%%EOF\n",
        "report-3.pdf": (Path(__file__).parents[2] / "reports" / "kbopt-full.pdf").read_bytes(),
    }
    for name, content in mine.items():
        (old / name).write_bytes(content)
    assert kbopt(*REPLACE, "--no-report").status == 0
    assert {name: content for name, content in visible(old).items() if name.endswith(".pdf")} == mine


@pytest.mark.parametrize("content", ["{}", "[1]", '{"ratio": "high"}', "not JSON"])
def test_nothing_goes_with_a_foreign_result_file(kbopt, old, content):
    (old / "result.json").write_text(content)
    before = visible(old).keys()
    assert kbopt(*REPLACE, "--no-report").status == 0
    assert visible(old).keys() == before


def test_a_disk_that_fills_at_the_report_leaves_the_old_result(kbopt, old, saved, monkeypatch):
    monkeypatch.setattr(pdf, "report_pdf", lambda *_, **__: bytes(2_000_000))
    with files_limited_to(1_000_000):
        outcome = kbopt(*REPLACE)
    assert outcome.status == 2
    assert "report.pdf: cannot be written" in outcome.err.splitlines()[-1]
    assert visible(old) == visible(saved)


def test_ctrl_c_during_the_report_still_saves_the_result(kbopt, old, monkeypatch):
    monkeypatch.setattr(pdf, "typeset", lambda *_: signal.raise_signal(signal.SIGINT))
    assert "result.json and counts.json in old" in kbopt(*REPLACE).out
    assert (load_result(old).corpus.name, visible(old).keys()) == ("talk", RESULT | {"notes.txt"})


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_run_killed_while_it_saves_leaves_the_old_result_or_the_new(old, saved):
    result = optimize("talk", "classic", search="ga", generations=1)
    save = partial(save_result, result, old, force=True, report=b"%PDF of the new result")
    save()
    sides, met = [visible(saved), visible(old)], set()
    assert sides[1].keys() == RESULT | {"report.pdf", "notes.txt"}
    for step in random.Random(15).sample(range(55), 25):
        shutil.rmtree(old)
        shutil.copytree(saved, old)
        killed = killed_at(step, save, since="os.mkdir")
        side = sides.index(visible(old))
        assert load_result(old).corpus.name == ("news", "talk")[side]
        met.add((killed, side))
    assert met >= {(True, 0), (True, 1)}


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_standard_output_is_one_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "kbopt", "example", "--json"]
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr.count("\n"), "No space left" in run.stderr) == (2, 1, True)
