from dataclasses import replace

import pytest
from pypdf import PdfReader

from kbopt import InputError, load_corpus, load_layout, load_model, write_report
from kbopt.cost.score import score, score_standard
from kbopt.cost.terms import TERMS
from kbopt.keyboard.keycaps import Relocation
from kbopt.keyboard.layout import Level, Place
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.history import History
from kbopt.optimizer.result import Result, Seconds
from kbopt.optimizer.settings import Settings
from kbopt.report.axes import ticks
from kbopt.report.curves import MAX_POINTS, curves
from kbopt.report.facts import report_facts
from kbopt.text.alphabet import COUNTED


def make_result(weights=None, **changes):
    """A result without a search, which would have to compile the kernels."""
    corpus, layout, model = load_corpus("news"), load_layout("bita"), load_model()
    model = model.model_copy(update={"weights": weights or model.weights})
    cost = score(layout, corpus.counts, model)
    result = Result(
        layout=layout,
        cost=cost,
        baseline=score_standard(corpus.counts, model),
        lower_bound=cost["total"],
        proven_optimal=True,
        stopped_by=None,
        moves=(),
        relocations=(),
        history=History([3.0, 2.8, 2.7], [2.6, 2.3, 2.2], [2.4, 2.1, 2.0]),
        nodes=1234,
        seconds=Seconds(0.1, 0.2, 0.3),
        corpus=corpus,
        model=model,
        settings=Settings(),
        constraints=Constraints(),
    )
    return replace(result, **changes)


@pytest.fixture
def printed(tmp_path):
    def text_of(result):
        write_report(result, tmp_path / "report.pdf")
        pages = PdfReader(tmp_path / "report.pdf").pages
        assert len(pages) == 2
        text = " ".join(page.extract_text() for page in pages)
        return " ".join(text.replace("\u2066", "").replace("\u2069", "").split())

    return text_of


def test_the_ratio_comes_first(printed):
    result = make_result()
    text = printed(result)
    assert text.startswith(f"A Persian keyboard layout {result.ratio:.4f}")
    assert "Proved optimal" in text
    assert "not measured typing speed" in text
    assert f"Model: classic. Corpus: news, {result.corpus.counts.letter_total:,} letters" in text


@pytest.mark.parametrize("weights", [{"skip": 1.0}, {"hand": 0.0, "ergonomic": 1.0}, dict.fromkeys(TERMS, 0.5)])
def test_each_term_stands_beside_the_standards(printed, weights):
    result = make_result(weights)
    text = printed(result)
    for term in (*weights, "total"):
        assert f"{result.baseline[term]:.6f} {result.cost[term]:.6f}" in text


@pytest.mark.parametrize("reason", ["time limit", "interrupt", None])
def test_a_printed_bound_is_still_true(printed, reason):
    result = make_result(proven_optimal=False, stopped_by=reason, lower_bound=1.4999999)
    text = printed(replace(result, cost=result.cost | {"total": 1.8}, baseline=result.baseline | {"total": 2.0}))
    assert "below 0.7499 (cost 1.499999), a gap of 16.67%" in text
    assert "Not proved" in text
    assert "optimal" not in text


def test_relocations_and_constraints_are_listed(printed):
    moved = Relocation("\u200d", Place("AB09", Level.PLAIN), Place("AC02", Level.SHIFT))
    constraints = Constraints(load_layout("standard"), 8, {"AC01": "ا"})
    text = printed(make_result(relocations=(moved,), constraints=constraints, settings=Settings(seed=2**64 - 1)))
    for part in ("ZWJ Zero width joiner . Shift+S", "within the constraints", "at most 8", "on AC01", str(2**64 - 1)):
        assert part in text


def test_names_stay_text(printed):
    result, name = make_result(), "#panic() $x^2$ <b>.txt"
    result = replace(result, corpus=replace(result.corpus, name=name), layout=replace(result.layout, name=name))
    assert printed(result).count(name) == 3


def test_a_search_of_one_generation_is_drawn(printed):
    assert "Generation" in printed(make_result(history=History([3.0], [2.5], [2.4])))


def test_heat_maps_hold_the_counts_on_one_scale():
    result = make_result()
    counts, maps = result.corpus.counts, report_facts(result)["heat_maps"]
    share = 100 * counts.singles[COUNTED.index("ن")] / counts.letter_total
    for keys in maps["layouts"].values():
        assert sum(key["load"] for key in keys) == pytest.approx(100)
        assert max(key["load"] for key in keys) <= maps["scale"][-1]
    standard = {key["cap"]: key for key in maps["layouts"]["standard"]}
    assert (standard["K"]["plain"], standard["K"]["load"]) == ("ن", pytest.approx(share))
    assert (standard["C"]["shift"], standard["Space"]["shift"]) == ("ژ", "ZWNJ")
    assert [standard[cap]["x"] for cap in "`QAZP"] == [0, 1.5, 1.75, 2.25, 10.5]


def test_a_long_history_is_thinned_and_keeps_its_ends():
    costs = [4.0 - generation / 5000 for generation in range(10_001)]
    best = curves(History(costs, costs, costs), 2.0, 1.0)["lines"]["best"]
    assert (len(best), best[0], best[-1]) == (MAX_POINTS, (0, 2.0), (10_000, 1.0))


@pytest.mark.parametrize(("low", "high"), [(0, 0), (0.76, 1.31), (-3, 1), (0, 500)])
def test_ticks_cover_their_range(low, high):
    found = ticks(low, high, least_step=0.01)
    assert found[0] <= low <= high <= found[-1]
    assert 2 <= len(found) <= 8


def test_only_force_replaces_a_file(tmp_path):
    path = tmp_path / "report.pdf"
    path.write_text("mine")
    with pytest.raises(InputError, match="--force"):
        write_report(make_result(), path)
    assert path.read_text() == "mine"
    write_report(make_result(), path, force=True)
    assert PdfReader(path).pages
