"""What the pages say."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from kbopt import InputError, compare, load_corpus, load_layout, write_report
from kbopt.cost.evaluator import load_evaluator
from kbopt.keyboard.layout import Level, Place
from kbopt.keyboard.rehousing import Relocation
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.result import Move
from kbopt.report import pdf
from kbopt.search.history import History
from kbopt.search.settings import Settings
from kbopt.text.corpus import BUILTIN_CORPORA
from tests.report.results import make_result, without

PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def test_the_main_figures_are_the_results(printed):
    result = make_result(corpus=load_corpus("news"))
    answer, why, holds, found, sheet = printed(result)
    assert answer.startswith(f"A Persian keyboard layout {result.ratio:.4f}")
    for part in ("Proved optimal", "not measured typing speed", "For daily typing, use --model full"):
        assert part in answer
    for term in result.cost:
        assert f"{result.baseline[term]:.6f} {result.cost[term]:.6f}" in why
    legacy = compare("windows-legacy", corpus="news", model="classic").layouts["windows-legacy"]
    assert f"windows-legacy {legacy.ratio:.4f}" in why
    trial = result.trial
    assert (
        f"Held-out part {trial.held_out.counts.letter_total:,} letters {trial.held_out.ratio(trial.layout):.4f}"
        in holds
    )
    assert f"news went into the search {result.ratio:.4f}" in holds
    assert f"poetry {compare('bita', corpus='poetry', model='classic').layouts['bita'].ratio:.4f}" in holds
    assert f"six terms {compare('bita', corpus='news', model='full').layouts['bita'].ratio:.4f}" in holds
    for part in (result.corpus.counts.digest, result.kbopt_version, "kbopt optimize news --model classic", "--seed 0"):
        assert part in found
    assert "bita" in sheet


def test_the_persian_report_has_the_same_figures(printed):
    result = make_result(model="full", corpus=load_corpus("news"))
    answer, why, holds, found, _ = printed(result, "fa")

    def holds_number(page, number):
        # pypdf takes Persian digits for right-to-left letters, and reverses some runs of them.
        decimals = number.partition(".")[2].translate(PERSIAN_DIGITS)
        return decimals in page or decimals[::-1] in page

    assert f"{result.ratio:.4f}" in answer
    assert holds_number(answer, f"{result.ratio:.4f}")
    assert all(holds_number(why, f"{value:.6f}") for value in (*result.cost.values(), *result.baseline.values()))
    assert holds_number(holds, f"{result.trial.held_out.ratio(result.trial.layout):.4f}")
    assert result.corpus.counts.digest in found
    assert "--model full" not in answer


def test_persian_mirrors_no_keyboard(tmp_path):
    write_report("standard", tmp_path / "fa.pdf", lang="fa")
    for page in (0, -1):
        across = {}

        def note(text, matrix, text_matrix, *_, across=across):
            across.setdefault(text.strip(), matrix[4] + text_matrix[4])

        PdfReader(tmp_path / "fa.pdf").pages[page].extract_text(visitor_text=note)
        assert across["Q"] < across["T"] < across["P"]


def test_both_languages_define_the_same_words():
    def defined(lang):
        source = (Path(pdf.__file__).parent / "template" / f"{lang}.typ").read_text("utf-8")
        return set(re.findall(r"^#let ([\w-]+)", source, re.MULTILINE))

    # Pictures are in English only.
    assert defined("en") - defined("fa") == {"caption"}


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_names_stay_text(printed, lang):
    result, corpus, layout = make_result(), "#panic() $x^2$ <b>.txt", "#panic() $x^2$ </script>"
    result = replace(
        result,
        evaluator=replace(result.evaluator, corpus=replace(result.corpus, name=corpus)),
        layout=replace(result.layout, name=layout),
    )
    # pypdf turns brackets round in a line that has Persian in it.
    answer, *_, sheet = (page.replace(")(", "()") for page in printed(result, lang))
    assert corpus in answer
    assert layout in answer
    assert layout in sheet


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_the_fullest_report_keeps_its_five_pages(printed, lang):
    long = "a_long_name_" * 16
    result = make_result(model="full", proven_optimal=False, stopped_by="interrupt", settings=Settings(seed=2**64 - 1))
    keys = result.model.keyboard.movable
    result = replace(
        result,
        evaluator=replace(result.evaluator, corpus=replace(result.corpus, name=long + ".txt")),
        layout=replace(result.layout, name=long + "\n"),
        constraints=Constraints(replace(result.layout, name="mine"), 33, {"AC01": "ا", "AC02": "\u200c"}),
        moves=tuple(Move("ب", old, new) for old, new in zip(keys, reversed(keys), strict=True)),
        relocations=(Relocation("\u200d", Place("AB09", Level.PLAIN), Place("AC02", Level.SHIFT)),) * 12,
        history=History([3.0], [2.5], [2.4]),
    )
    answer, _, _, found, sheet = printed(result, lang)
    assert long + ".txt" in answer.replace(" ", "")
    for part in ("START.toml", "--max-moves 33", "--pin AC02=ZWNJ", str(2**64 - 1)):
        assert part in found
    assert {"en": "Q→/", "fa": "/←Q"}[lang] in sheet.replace(" ", "")
    assert sheet.count("Shift+S") == 12


@pytest.mark.parametrize("reason", ["time limit", None])
def test_a_printed_bound_is_still_true(printed, reason):
    result = make_result(proven_optimal=False, stopped_by=reason)
    bound = 0.74999999 * result.baseline["total"]
    pages = printed(replace(result, lower_bound=bound))
    ratio, cost, gap = re.search(r"below (\S+) \(cost (\S+)\), a gap of (\S+)%", pages[0]).groups()
    assert ratio == "0.7499" and 0 <= bound - float(cost) < 1e-6
    assert 0 <= float(gap) - 100 * (1 - bound / result.cost["total"]) < 0.01
    assert "Not proved" in pages[0]
    assert "optimal" not in " ".join(pages)


@pytest.mark.parametrize(
    ("weights", "lang", "expected"),
    [({"ergonomic": 1.0}, "en", "No pair of symbols adds"), ({"hand": -4.0, "ergonomic": 1.0, "skip": 0.0}, "fa", "–")],
)
def test_a_users_model_is_reported(printed, weights, lang, expected):
    pages = printed(make_result(weights), lang)
    assert expected in pages[1]
    assert "--model full" not in pages[0]
    assert "classic" in pages[2] and "full" in pages[2]


def test_a_bare_layout_says_what_is_left_out(printed):
    answer, _, holds, _ = printed(without(load_layout("standard"), "،"), count=4, model="classic")
    assert "1.0000 of the standard layout’s cost: the same effort" in answer
    assert "nothing is proved" in answer
    assert holds.count("Left out") == 2
    assert "the layout cannot type" in holds
    assert "went into the search" not in holds


def test_the_first_page_is_all_against_the_layout_that_the_typist_knows(printed):
    result = make_result(model="full", constraints=Constraints(load_layout("windows-legacy")))
    answer = printed(result)[0]
    worst = max(load_evaluator(genre).ratio(result.layout, result.known_layout) for genre in BUILTIN_CORPORA)
    assert f"{result.ratio / result.start_ratio:.4f} of the cost of windows-legacy" in answer
    assert f"{worst:.4f} on the built-in genre" in answer
    assert "Your layout, windows-legacy" in answer and "ISIRI" not in answer


def test_the_ratio_without_the_blend_is_against_the_known_layout_too(printed):
    result = make_result(model="full", constraints=Constraints(load_layout("windows-legacy")))
    alone = result.evaluator.ratio(result.layout, "windows-legacy")
    answer = printed(replace(result, evaluator=replace(result.evaluator, blend=20_000)))[0]
    assert f"On your text alone, the ratio to windows-legacy is {alone:.4f}." in answer


def test_a_rare_symbol_that_a_layout_lacks_is_named(printed):
    answer = printed(without(load_layout("bita"), "ء"), count=4)[0]
    assert re.search("scored without ?ء", answer)


def test_a_proof_that_no_longer_holds_blames_no_search(printed):
    pages = " ".join(printed(Path(__file__).parents[1] / "stored/v2/result-thumb"))
    assert "no longer holds" in pages and "Repeat the run" in pages
    assert "plain GA" not in pages and "longer search" not in pages


def test_only_force_replaces_a_file_and_a_report_repeats_exactly(tmp_path):
    path, result = tmp_path / "report.pdf", make_result()
    path.write_text("mine")
    with pytest.raises(InputError, match="`force`"):
        write_report(result, path)
    assert path.read_text() == "mine"
    write_report(result, path, force=True)
    write_report(result, tmp_path / "again.pdf")
    assert path.read_bytes() == (tmp_path / "again.pdf").read_bytes()


def test_an_unknown_language_is_refused(tmp_path):
    with pytest.raises(InputError, match="en or fa"):
        write_report("bita", tmp_path / "report.pdf", lang="de")


def test_a_picture_is_one_wide_heat_map(tmp_path):
    pdf.write_picture("bita", "full", tmp_path / "bita.png")
    with Image.open(tmp_path / "bita.png") as picture:
        assert picture.format == "PNG"
        assert picture.width > 2 * picture.height
        pixels = picture.convert("RGB").getcolors(2**24)
        assert sum(count for count, (red, _, blue) in pixels if blue > red + 40) > 0.03 * picture.width * picture.height
