import math
from itertools import pairwise

import numpy as np
import pytest

from benchmarks import typing_time
from kbopt import compare, load_corpus, load_model
from kbopt.cost import timing
from kbopt.cost.timing import OTHER_GUESSES, Guess, load_fits
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.keyboard.layout_file import read_layout
from tests.support import corpus_of, edited, evaluator_of

TEXT = "آن‌ها گفتند: «ژاله، مسئله جزء را می‌داند؟» اما کمک ممکن نشد. پس چرا (با این همه) غصه! الله و شب"


def timed(layout, counts, model):
    return evaluator_of(counts, model).time(layout)


def shuffled(layout, keys, seed):
    moved = dict(zip(keys, np.random.default_rng(seed).permutation(keys).tolist(), strict=True))
    chars = {Place(moved.get(key, key), level): char for (key, level), char in layout.chars.items()}
    return Layout("shuffled", chars, language=layout.language)


def milliseconds(layout, text, model, fit, guess):
    """The oracle: type the text press by press."""
    board, total = model.keyboard.keys, 0.0

    def place_of(char):
        places = [place for place, typed in layout.chars.items() if typed == char and place.key in board]
        return min(places, key=lambda place: (len(place.level.modifiers), model.key_effort(place.key)))

    for first, second in pairwise(" " + text):
        a, b = (
            None if char == " " or place_of(char).key == "SPCE" else board[place_of(char).key]
            for char in (first, second)
        )
        amounts = {}
        if b and (a or guess.lands_after_space):
            row = "bottom" if b.row == "number" else b.row
            amounts = {f"{row}_row": 1, b.finger: 1, f"{b.hand}_hand": 1}
        if a and b and a.hand == b.hand:
            if a.finger != b.finger:
                wide = {a.finger, b.finger} == {"index", "middle"} and abs(a.x - b.x) >= 2
                amounts |= {"other_finger": 1, "jump": a.rows_from(b), "stretch": wide}
            else:
                amounts |= {"same_key" if a == b else "same_finger": 1, "travel": math.hypot(a.x - b.x, a.y - b.y)}
        base = fit.base_ms if a and b else guess.space * load_fits().mean_ms
        total += base * math.exp(sum(value * amounts.get(term, 0) for term, value in fit.coefficients.items()))
        if second != " ":
            total += guess.modifier_ms * len(place_of(second).level.modifiers)
    return total


def plain_ratio(layout, text, model, fit, guess):
    return milliseconds(layout, text, model, fit, guess) / milliseconds(
        model.standard, text, model.for_standard, fit, guess
    )


def use_only(fit, monkeypatch, guesses=OTHER_GUESSES):
    fits = load_fits().model_copy(update={"fits": {"only": fit}})
    monkeypatch.setattr(timing, "load_fits", lambda: fits)
    monkeypatch.setattr(timing, "OTHER_GUESSES", guesses)


@pytest.fixture(scope="module")
def counts(tmp_path_factory):
    return corpus_of(TEXT, tmp_path_factory.mktemp("text")).counts


@pytest.mark.parametrize("name", load_fits().fits)
@pytest.mark.parametrize("keyboard", ["staggered", "ortholinear"])
def test_each_fit_agrees_with_typing_press_by_press(name, keyboard, counts, monkeypatch):
    model, fit = load_model("classic", keyboard), load_fits().fits[name]
    layout = shuffled(model.standard, [key for key in model.standard.key_names if key != "SPCE"], seed=len(name))
    use_only(fit.model_copy(update={"covariance": np.zeros_like(fit.covariance).tolist()}), monkeypatch)
    ratios = [plain_ratio(layout, TEXT, model, fit, guess) for guess in (Guess(), *OTHER_GUESSES)]
    assert timed(layout, counts, model) == pytest.approx((ratios[0], min(ratios), max(ratios)))


def test_the_margin_is_that_of_drawing_the_coefficients(counts, monkeypatch):
    model, fit, layout = load_model(), load_fits().fits["all terms"], read_layout("bita")
    use_only(fit, monkeypatch, guesses=())
    _, low, high = timed(layout, counts, model)
    drawn = []
    for values in np.random.default_rng(0).multivariate_normal(list(fit.coefficients.values()), fit.covariance, 150):
        use_only(
            fit.model_copy(update={"coefficients": dict(zip(fit.coefficients, values, strict=True))}), monkeypatch, ()
        )
        drawn.append(timed(layout, counts, model).estimate)
    assert high - low == pytest.approx(2 * 1.96 * np.std(drawn), rel=0.15)


@pytest.mark.parametrize("keyboard", ["staggered", "iso", "split"])
def test_the_standard_takes_exactly_its_own_time(keyboard, counts):
    model = load_model(keyboard=keyboard)
    assert timed(model.standard, counts, model) == (1, 1, 1)


def test_another_language_on_a_board_that_lacks_the_standards_keys(tmp_path):
    rows = {"AD": "qwertyuiop", "AC": "asdfghjkl", "AB": "zxcvbnm,.", "AE": "1234567890-"}
    keys = {f"{row}{number:02}": [char] for row, chars in rows.items() for number, char in enumerate(chars, 1)}
    model = load_model(keyboard="split", standard=Layout.from_keys("qwerty", keys, language="en"))
    layout = shuffled(model.standard, model.keyboard.movable, seed=1)
    layout = Layout("split", {**layout.chars, Place("MUHE", Level.PLAIN): "-"}, language="en")
    text = "the quick-witted fox, seeing all, jumps over a lazy dog."
    (tmp_path / "text.txt").write_text(text)
    counts = load_corpus(tmp_path / "text.txt", alphabet=model.alphabet).counts
    expected = plain_ratio(layout, text, model, load_fits().fits["main"], Guess())
    assert timed(layout, counts, model).estimate == pytest.approx(expected)


def test_the_models_weights_and_symbols_change_nothing(counts, tmp_path):
    heavy = edited("model", "full", tmp_path, ("finger = 2.0", "finger = 9.0"), ("modifier = 3.0", "modifier = 0.5"))
    assert len({timed(read_layout("bita"), counts, load_model(name)) for name in ("classic", "full", heavy)}) == 1


def test_a_full_stop_on_shift_takes_time_though_the_model_ignores_it(tmp_path):
    model = load_model("classic")
    plain, shift = Place("AB09", Level.PLAIN), Place("AB09", Level.SHIFT)
    layout = Layout("shifted", {**model.standard.chars, plain: model.standard.chars[shift], shift: "."})
    shifted = compare(layout, corpus=corpus_of("او رفت. من ماندم.", tmp_path), model=model).layouts["shifted"]
    assert shifted.ratio == 1 < shifted.time_ratio.low


def test_a_character_that_one_layout_lacks_is_a_gap_to_both(tmp_path):
    model = load_model()
    layout = Layout("no brackets", {place: char for place, char in read_layout("bita").chars.items() if char != "("})
    with_it, without = (corpus_of(text, tmp_path).counts for text in ("این کتاب(دوم است", "این کتاب دوم است"))
    assert timed(layout, with_it, model) == pytest.approx(timed(layout, without, model))


def test_compare_gives_the_time_in_each_of_its_forms(kbopt, tmp_path):
    expected = timed(read_layout("bita"), load_corpus("general").counts, load_model())
    assert expected.low < expected.estimate < expected.high
    assert kbopt("compare", "bita", "--json").json["layouts"]["bita"]["time_ratio"] == expected._asdict()
    shown = kbopt("compare", "bita", "--csv", "figures.csv").out
    assert all(f"{value:.3f}" in shown for value in expected)
    head, _, row = (tmp_path / "figures.csv").read_text("utf-8-sig").splitlines()
    assert '"time_ratio_estimate","time_ratio_low","time_ratio_high"' in head
    assert ",".join(map(str, expected)) in row


def test_the_built_in_coefficients_are_the_scripts(shared):
    fitted, built_in = typing_time.fit_all(typing_time.read_intervals(shared)), load_fits()
    assert (fitted.credit, fitted.mean_ms, list(fitted.fits)) == (
        built_in.credit,
        built_in.mean_ms,
        list(built_in.fits),
    )
    for ours, theirs in zip(fitted.fits.values(), built_in.fits.values(), strict=True):
        assert (ours.base_ms, ours.coefficients) == (theirs.base_ms, theirs.coefficients)
        np.testing.assert_allclose(ours.covariance, theirs.covariance, atol=2e-7)
