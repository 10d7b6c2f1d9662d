"""Layouts that lack a rare symbol, or type a letter in two presses."""

import random
import unicodedata
from collections import Counter
from dataclasses import replace

import pytest

from kbopt import compare, load_corpus, load_layout, load_model, load_result, optimize, save_layout, save_result
from kbopt.cost.evaluator import load_evaluator
from kbopt.cost.frequencies import frequencies
from kbopt.keyboard.layout import Level, Place
from tests.report.results import without
from tests.support import corpus_of

STANDARD = load_layout("standard")
NO_HAMZA = replace(without(load_layout("bita"), "ء"), name="no-hamza")
COMPOSING = replace(without(STANDARD, "آ"), name="composing")


def test_a_rare_symbol_is_left_out_on_both_sides(kbopt, tmp_path):
    save_layout(NO_HAMZA, "no-hamza.toml")
    outcome = kbopt("compare", "no-hamza.toml", "bita", "--json")
    layouts = outcome.json["layouts"]
    assert outcome.err.count("\n") == 1 and "no-hamza.toml" in outcome.err and "ء" in outcome.err
    assert [each["left_out"] for each in layouts.values()] == [[], ["ء"], []]

    full = load_model()
    keycaps = tuple(
        line.model_copy(update={"shift": None}) if line.shift == "ء" else line for line in full.symbols.keycaps
    )
    blind = full.model_copy(update={"symbols": full.symbols.model_copy(update={"keycaps": keycaps})})
    assert layouts["no-hamza.toml"]["ratio"] == pytest.approx(compare("bita", model=blind).layouts["bita"].ratio)
    assert kbopt("report", "no-hamza.toml").status == 0


def test_symbols_that_are_not_rare_together_refuse_the_layout(kbopt, tmp_path):
    (tmp_path / "text.txt").write_text("سلام " * 600 + "جزء ژاله جزء ژاله", "utf-8")
    save_layout(NO_HAMZA, "one.toml")
    save_layout(without(NO_HAMZA, "ژ"), "two.toml")
    assert kbopt("compare", "one.toml", "--corpus", "text.txt").status == 0
    assert "cannot type" in kbopt("compare", "two.toml", "--corpus", "text.txt").error


@pytest.mark.parametrize("layout", [NO_HAMZA, COMPOSING], ids=lambda layout: layout.name)
@pytest.mark.parametrize("role", ["from_layout", "standard"])
def test_a_run_may_start_from_such_a_layout(layout, role, tmp_path):
    result = optimize(replace(load_corpus("news"), folds=()), max_moves=3, **{role: layout})
    assert result.proven_optimal and result.ratio < result.start_ratio
    assert load_result(save_result(result, tmp_path)).ratio == result.ratio


def test_a_letter_typed_as_base_and_mark_costs_both_presses(tmp_path):
    evaluator = load_evaluator(corpus_of("آب " * 50, tmp_path))
    assert COMPOSING.get("AB02", Level.SHIFT) == "\u0653"
    assert evaluator.typing(COMPOSING).key_loads == {"AC06": 0.5, "AB02": 0.5, "AC04": 0.5}
    # Alef, Shift and the mark's key, then beh, for two symbols.
    assert evaluator.cost(COMPOSING)["ergonomic"] == pytest.approx((2.0 + 3.0 + 3.3 + 1.0) / 2)
    unable = replace(COMPOSING, chars={**COMPOSING.chars, Place("AB02", Level.SHIFT): ""})
    assert evaluator.lacking(unable) == {"آ"}


def test_presses_against_spelling_the_text_out(tmp_path):
    rng = random.Random(0)
    text = " ".join("".join(rng.choices("آابدس", k=rng.randint(1, 5))) for _ in range(300))
    presses = {char: unicodedata.normalize("NFD", char) for char in "آابد"}
    found = frequencies(corpus_of(text, tmp_path).counts, presses)
    stream = "".join(presses.get(char, " ") for char in text)
    assert found.total == sum(map(text.count, presses))
    for table, offsets in (
        (found.singles, [0]),
        (found.pairs, [0, 1]),
        (found.skips, [0, 2]),
        (found.triples, [0, 1, 2]),
    ):
        grams = Counter(gram for gram in zip(*(stream[at:] for at in offsets), strict=False) if " " not in gram)
        assert round(table.sum() * found.total) == grams.total()
        for gram, times in grams.items():
            assert table[tuple(map(found.symbols.index, gram))] * found.total == pytest.approx(times)


def test_a_plan_says_what_it_leaves_out(kbopt):
    save_layout(replace(without(STANDARD, "ء"), name="mine"), "mine.toml")
    outcome = kbopt("plan", "kbopt-full-8", "--from", "mine.toml", "--out", "way")
    assert outcome.err.count("scored without") == 1 and "mine: " in outcome.err
    assert "stage-N.toml" in kbopt("compare", "way").error


@pytest.mark.parametrize(("start", "char"), [("standard", "ء"), ("windows-legacy", "،")])
def test_a_symbol_that_is_pinned_to_a_thumb_is_not_taken_for_missing(start, char):
    result = optimize("news", keyboard="split", from_layout=start, max_moves=2, pins={"MUHE": char})
    assert result.proven_optimal and result.layout.get("MUHE") == char and not result.evaluator.left_out
