"""What the terminal and the report show of a phone."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader
from rich.cells import cell_len

from kbopt import load_corpus, load_model, optimize
from kbopt.cli.drawing import draw
from kbopt.optimizer.verdict import Verdict
from kbopt.report import facts

DESK_WORDS = re.compile("QWERTY|Shift|AltGr|effort|keycap|little|index|home|[Ss]cissors|typing time|install|A[BCD]0")
PERSIAN_DESK_WORDS = re.compile("Shift|AltGr|A[BCD]0")
LETTERS = "ضصثقفغعهخحجشسیبلاتنمکگظطژزرذدپوچ"
GUIDE = Path(__file__).parents[2] / "docs" / "phone.md"


@pytest.fixture(scope="module")
def result():
    return optimize(replace(load_corpus("news"), folds=()), "phone", max_moves=2)


def plain(text):
    return text.replace("\u200e", "")


def test_the_report_gives_each_grip_and_nothing_of_a_desk(printed, result, monkeypatch):
    monkeypatch.setattr(facts, "verdict_on", lambda _: Verdict("kbopt-phone", False, 0.001))
    pages = printed(result)
    before, after = result.evaluator.standard.grip_times, result.evaluator.typing(result.layout).grip_times
    for grip in ("one_finger", "two_thumbs"):
        assert re.search(rf"{grip.replace('_', ' ')} {before[grip]:.1f} ?→ ?{after[grip]:.1f} ms", pages[0])
    assert "nobody was timed" in pages[0]
    assert "kbopt export kbopt-phone --format heliboard" in pages[0]
    assert pages[-1].count("in place of") == 2
    assert DESK_WORDS.findall(" ".join(pages)) == []


def test_the_persian_report_mirrors_no_screen(printed, result, tmp_path):
    assert PERSIAN_DESK_WORDS.findall(" ".join(printed(result, "fa"))) == []
    across = {}

    def note(text, matrix, text_matrix, *_):
        across.setdefault(text.strip(), matrix[4] + text_matrix[4])

    PdfReader(tmp_path / "report.pdf").pages[-1].extract_text(visitor_text=note)
    assert across["ض"] < across["ZWNJ"] < across["⌫"]


def test_optimize_names_moves_by_letters_and_leads_to_export(kbopt):
    out = plain(kbopt("optimize", "news", "--model", "phone", "--max-moves", "2", "--no-report", "--out", "mine").out)
    (first, second), back = re.findall("(.) goes where (.) was", out)
    assert back == (second, first)
    assert "nobody was timed" in out and "⌫" in out
    assert DESK_WORDS.findall(out) == []
    assert kbopt(*out.splitlines()[-1].split("kbopt ")[1].split()).status == 0


@pytest.mark.parametrize(
    "command",
    [
        "compare phone-stock --corpus news",
        "moves news --max-moves 2",
        "experiment news --runs 1 --generations 1 --time-limit 0.01",
    ],
)
def test_the_other_commands_draw_the_screen_and_give_each_grip(kbopt, result, command):
    out = kbopt(*command.split(), "--model", "phone").out
    assert all(f"{time:.1f}" in out for time in result.evaluator.standard.grip_times.values())
    assert "nobody was timed" in out and "⌫" in out
    assert DESK_WORDS.findall(out) == []


@pytest.mark.parametrize("lengths", [(11, 11, 10), (21, 1, 10), (2, 9, 21)])
def test_rows_of_any_length_fill_the_screen(tmp_path, lengths):
    letters, model = iter(LETTERS), load_model("phone")
    rows = [[next(letters) for _ in range(length)] for length in lengths]
    (tmp_path / "rows.txt").write_text("\n".join(map(" ".join, rows)), "utf-8")
    layout = model.layout(tmp_path / "rows.txt")
    lines = plain(draw(layout, model.for_layout(layout).keyboard, set())).splitlines()
    assert {cell_len(line) for line in lines[:12]} == {78}
    drawn = [line.replace("│", " ").split() for line in lines[2::4]]
    assert drawn == [rows[0], rows[1], [*rows[2], "⌫"], ["،", "Space", "ZWNJ", "."]]
    assert "آ" in "".join(lines[1::4])


@pytest.mark.parametrize("guide", [GUIDE, GUIDE.with_suffix(".fa.md")], ids=["en", "fa"])
def test_the_guides_figures_for_wide_keys_are_what_its_command_gives(kbopt, guide):
    text = guide.read_text("utf-8")
    Path("wide.txt").write_text(re.search("```text\n(.*?)```", text, re.DOTALL)[1], "utf-8")
    command = re.search("kbopt (compare wide.txt.*)", text)[1]
    wide = kbopt(*shlex.split(command), "--json").json["layouts"]["wide.txt"]
    text = text.translate(str.maketrans("۰۱۲۳۴۵۶۷۸۹٫", "0123456789."))
    assert f"{wide['ratio']:.4f}" in text
    assert all(f"{time:.1f}" in text for time in wide["grip_ms"].values())
