"""Blends, the held-out trial, the verdict, and what gets worse."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

from kbopt import InputError, compare, load_corpus, load_layout, load_model, load_result, optimize, save_result
from kbopt.cost.blend import blend_size, blended
from kbopt.cost.evaluator import Evaluator
from kbopt.cost.tradeoffs import tradeoffs
from kbopt.keyboard.keycaps import exchange
from kbopt.keyboard.layout import Level, Place
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.verdict import Verdict, held_out_gain, published_rival, verdict_on
from kbopt.text.corpus import Corpus
from tests.report.results import make_result
from tests.support import SAMPLE, corpus_of, edited, evaluator_of, score

STANDARD, GENERAL, CLASSIC = load_layout("standard"), load_corpus(), load_model("classic")


@pytest.mark.parametrize(("letters", "added"), [(10, 20_000), (80_000, 20_000), (95_000, 5_000), (100_000, 0)])
def test_the_size_of_the_blend(tmp_path, letters, added):
    assert blend_size(corpus_of("سلامی " * (letters // 5), tmp_path).counts) == added


def test_a_blend_rounds_nothing_away():
    own = load_corpus(SAMPLE).counts
    wanted = own.trigrams + GENERAL.counts.trigrams * (20_000 / GENERAL.counts.letter_total)
    found = blended(own, 20_000).trigrams
    assert np.allclose(found / found.sum(), wanted / wanted.sum(), rtol=1e-12, atol=0)


def test_a_result_keeps_its_text_and_its_blend_apart(kbopt):
    options = "--model", "classic", "--no-report"
    first = kbopt("optimize", SAMPLE, *options, "--json", "--out", "r").json
    again = kbopt("optimize", "r/counts.json", *options, "--json").json
    assert (again["keys"], again["ratio"], again["blend"]) == (first["keys"], first["ratio"], 20_000)
    result = load_result("r")
    assert result.corpus.counts == load_corpus(SAMPLE).counts
    assert kbopt("compare", "r", "--json").json["layouts"]["r"]["ratio"] == result.own_ratio != result.ratio
    printed = kbopt("optimize", SAMPLE, *options).out
    assert "Blended with 20,000 letters" in printed
    assert f"On your text alone, the ratio is {result.own_ratio:.4f}" in printed
    alone = kbopt("optimize", SAMPLE, *options, "--blend", 0, "--json").json
    assert alone["ratio"] < result.own_ratio


def test_moves_blends_as_optimize_does(kbopt):
    steps = kbopt("moves", SAMPLE, "--max-moves", 2, "--json").json["steps"]
    assert steps[0]["ratio"] == optimize(SAMPLE, max_moves=2).ratio


@pytest.mark.parametrize("blend", [-1, 10**10, 0.5])
def test_an_impossible_blend_is_refused(blend):
    with pytest.raises(InputError, match="`blend`"):
        optimize(SAMPLE, blend=blend)


def test_the_held_out_counts_never_reach_the_search():
    news = load_corpus("news").counts
    trials = []
    for other in ("poetry", "talk"):
        held_out = load_corpus(other).counts
        trials.append(trial := make_result(corpus=Corpus("text", news + held_out, (held_out,))).trial)
        real = score(trial.layout, held_out, CLASSIC)["total"] / evaluator_of(held_out, CLASSIC).standard_cost["total"]
        assert (trial.searched.counts, trial.held_out.ratio(trial.layout)) == (news, pytest.approx(real))
        assert trial.searched.ratio(trial.layout) < 0.78
    assert trials[0].layout == trials[1].layout


def test_the_trial_keeps_the_constraints_and_is_the_same_beside_the_run_as_after_it():
    result = optimize("news", "classic", max_moves=4, pins={"q": "ا"})
    trial = result.trial
    assert trial.layout.get("AD01") == "ا"
    assert sum(trial.layout.get(key) != STANDARD.get(key) for key in CLASSIC.keyboard.movable) <= 4
    assert trial == replace(result, early_trial=None).trial


def test_there_is_no_trial_without_unseen_text():
    news = load_corpus("news")
    assert make_result().trial is None
    assert make_result(corpus=replace(news, folds=(news.counts,))).trial is None


@pytest.mark.parametrize(
    ("model", "constraints", "rival"),
    [
        ("full", Constraints(), "kbopt-full"),
        ("classic", Constraints(), "kbopt-classic"),
        ("full", Constraints(STANDARD), "kbopt-full"),
        ("full", Constraints(load_layout("windows-legacy")), "kbopt-full"),
        ("full", Constraints(STANDARD, 10), "kbopt-full-8"),
        ("full", Constraints(STANDARD, 6), None),
        ("full", Constraints(load_layout("windows-legacy"), 15), "kbopt-15-legacy"),
        ("full", Constraints(pins={"AD12": "ا"}), None),
        ("full", Constraints(max_loads={"left_little": 0.01}), None),
    ],
)
def test_a_rival_must_meet_the_constraints(model, constraints, rival):
    assert published_rival(make_result(model=model, constraints=constraints)) == (rival and load_layout(rival))


def test_the_verdict_on_the_published_layout_a_distant_text_and_a_tiny_one(tmp_path):
    same = make_result(layout="kbopt-classic")
    assert verdict_on(same) == Verdict("kbopt-classic", is_same=True)
    distant = corpus_of(
        " ".join(SAMPLE.read_text("utf-8").translate(str.maketrans("اضیظ", "ضاظی")).split() * 20), tmp_path
    )
    verdict = verdict_on(optimize(distant, "classic"))
    assert verdict.beats and verdict.gain > 0.05
    tiny = verdict_on(optimize(corpus_of("ضضض ظظظ " * 10, tmp_path), "classic", blend=100))
    assert tiny == Verdict("kbopt-full", is_same=False, gain=None, beats=False)


def test_a_short_text_is_not_sent_to_a_layout_that_is_worse_on_general_persian_too(kbopt):
    Path("short.txt").write_text("امروز هوا خوب است و ما به پارک می‌رویم.", "utf-8")
    printed = kbopt("optimize", "short.txt", "--max-moves", 10, "--out", "r").out
    gain = 1 - Evaluator(GENERAL, load_model()).ratio("r", against="kbopt-full-8")
    claim = f"costs {gain:.2%} less than the published kbopt-full-8, even on general Persian."
    assert gain > 0.01 and f"{claim} Keep yours." in printed
    assert claim in " ".join(PdfReader("r/report.pdf").pages[0].extract_text().split())


def test_folds_that_disagree_are_no_win(tmp_path):
    swapped, _ = exchange(STANDARD, Place("AC04", Level.PLAIN), Place("AD01", Level.PLAIN))
    wins, loses = (corpus_of(letter * 50, tmp_path).counts for letter in "ضب")

    def on(*folds):
        return held_out_gain(swapped, STANDARD, Evaluator(Corpus("text", wins + loses, folds), CLASSIC))

    assert on(*[wins] * 5)[1]
    assert not on(wins)[1]
    gain, beats = on(wins, wins, wins, loses, loses)
    assert gain > 0 and not beats


def test_what_gets_worse_is_shown_beside_what_gets_better(kbopt):
    printed = kbopt("optimize", "--max-moves", 10, "--no-report", "--out", "r").out
    result = load_result("r")
    standard, new = (each.metrics for each in compare(result.layout).layouts.values())
    better, worse = tradeoffs(STANDARD, result.layout, result.evaluator)
    assert worse[0] == ("left_ring", standard["left_ring"], new["left_ring"])
    assert "same_finger_bigrams" in [change.metric for change in better]
    assert f"Worse left ring finger {standard['left_ring']:.1%} → {new['left_ring']:.1%}" in " ".join(printed.split())
    assert tradeoffs(STANDARD, STANDARD, result.evaluator) == ([], [])


def test_one_hands_finger_may_have_its_own_strength(tmp_path):
    model = load_model(edited("model", "full", tmp_path, ("# left.little", "left.little")))
    assert [model.key_effort(key) for key in ("AC01", "AC10", "AC02")] == [3.0, 1.6, 1.3]
    result = optimize(SAMPLE, model, max_moves=2)
    assert load_result(save_result(result, tmp_path / "r")).model == model


def test_no_published_layout_is_advised_that_lacks_a_letter_of_the_standard():
    richer = replace(STANDARD, chars={**STANDARD.chars, Place("AC01", Level.ALTGR): "ښ"})
    assert published_rival(make_result(model="full")) is not None
    assert published_rival(make_result(model=load_model(standard=richer))) is None


def test_the_headline_is_the_gain_over_the_layout_that_the_typist_knows(kbopt):
    printed = kbopt("optimize", "--from", "windows-legacy", "--max-moves", 8, "--out", "r").out
    result, legacy = load_result("r"), load_layout("windows-legacy")
    against_legacy = compare(result.layout, standard=legacy).layouts[result.layout.name]
    assert (round(1 - against_legacy.ratio, 3), round(1 - result.ratio, 3)) == (0.145, 0.109)
    time = f"{against_legacy.time_ratio.estimate:.0%} of that on windows-legacy"
    assert "\n14.5% less effort than windows-legacy" in printed and time in printed
    page = " ".join(PdfReader("r/report.pdf").pages[0].extract_text().split())
    assert "of the cost of windows-legacy: 14.5% less effort" in page and time in page
