"""kbopt report"""

import shlex
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from kbopt import compare, load_layout, load_result, save_layout, save_result
from kbopt.report.command import repeat_command
from tests.report.results import make_result
from tests.support import SAMPLE


def text_of(path):
    return " ".join(" ".join(page.extract_text().split()) for page in PdfReader(path).pages)


def test_a_result_folder_alone_rebuilds_the_report_and_repeats_the_run(kbopt):
    Path("private").mkdir()
    corpus = shutil.copy(SAMPLE, Path("private/diary.txt").absolute())
    options = "--search", "ga", "--generations", 5, "--seed", 3, "--max-moves", 6, "--pin", "a=ن", "--model", "full"
    run = kbopt("optimize", corpus, *options, "--keyboard", "ortholinear", "--no-report", "--json", "--out", "r").json
    shutil.rmtree("private")

    assert kbopt("report", "r").out == f"Wrote {Path('r/report.pdf')}\n"
    text = text_of("r/report.pdf")
    assert all(
        part in text for part in (f"{run['ratio']:.4f}", "diary.txt", "Held-out part", "20,000 letters of general")
    )
    assert "private" not in text

    _, *arguments = shlex.split(" ".join(line.removesuffix("\\") for line in repeat_command(load_result("r"))))
    shutil.copy("r/counts.json", ".")
    again = kbopt(*arguments, "--no-report", "--json").json
    assert (again["keys"], again["history"]) == (run["keys"], run["history"])


def test_without_out_no_file_is_replaced(kbopt):
    save_result(make_result(), "r")
    Path("r/report.pdf").write_text("mine")
    save_layout(load_layout("standard"), "r/layout.toml", force=True)
    assert "was edited" in kbopt("report", "r").err
    assert kbopt("report", "r/result.json", "--lang", "fa").status == 0
    assert sorted(path.name for path in Path("r").glob("*.pdf")) == ["report-2.pdf", "report-fa.pdf", "report.pdf"]
    assert "--force" in kbopt("report", "r", "--out", "r/report.pdf").error
    assert Path("r/report.pdf").read_text() == "mine"


def test_a_bare_layout_takes_a_model_and_a_corpus(kbopt):
    assert kbopt("report", "bita", "--model", "full", "--corpus", "talk").status == 0
    ratio = compare("bita", corpus="talk", model="full").layouts["bita"].ratio
    assert text_of("bita-report.pdf").startswith(f"A Persian keyboard layout {ratio:.4f}")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("r", "--model", "full"), "--model: a result brings its own"),
        (("nowhere",), "no such file"),
        (("r", "--lang", "de"), "--lang"),
    ],
)
def test_mistakes_get_one_line(kbopt, arguments, expected):
    save_result(make_result(), "r")
    assert expected in kbopt("report", *arguments).error
    assert not list(Path().rglob("*.pdf"))
