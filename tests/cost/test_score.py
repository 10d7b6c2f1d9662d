import math

import pytest

from kbopt import InputError, compare, load_corpus, load_layout, load_model
from kbopt.cost.score import strokes
from kbopt.keyboard.layout import Layout, Level, Place
from tests.support import REFERENCE_LAYOUTS, SHARED_CORPORA, corpus_of, score

CLASSIC, STANDARD = load_model("classic"), load_layout("standard")


def test_key_efforts():
    assert [[CLASSIC.key_effort(key) for key in row if key != "BKSL"] for row in CLASSIC.keyboard.rows()[1:]] == [
        [3.2, 2.6, 2.2, 2.0, 2.2, 2.6, 2.0, 2.2, 2.6, 3.2, 3.6, 4.8],
        [1.6, 1.3, 1.1, 1.0, 2.0, 2.0, 1.0, 1.1, 1.3, 1.6, 3.2],
        [3.9, 3.3, 2.8, 2.6, 3.3, 2.6, 2.6, 2.8, 3.3, 3.9],
        [1.0],
    ]


def test_a_worked_classic_cost(tmp_path):
    # On QWERTY's keys: H F, then N H Shift+C. The gap ends a word, and آ counts as ا.
    cost = score(STANDARD, corpus_of("آب داژ", tmp_path).counts, CLASSIC)
    terms = {"hand": 0.6 / 5, "finger": 2.5 * math.hypot(0.5, 1) / 5, "ergonomic": (2 + 1 + 2.6 + 2 + 2.8 + 3) / 5}
    assert cost == pytest.approx(terms | {"total": sum(terms.values())})


@pytest.mark.parametrize(
    ("places", "chosen"),
    [
        ([("AC04", Level.SHIFT), ("AD12", Level.PLAIN)], "AD12"),
        ([("AC01", Level.SHIFT), ("AC03", Level.ALTGR), ("AC04", Level.CTRL_SHIFT)], "AC03"),
        ([("AC04", Level.SHIFT), ("SPCE", Level.SHIFT)], "SPCE"),
    ],
)
def test_a_typist_takes_the_fewest_modifiers_then_the_least_effort_then_space(places, chosen):
    layout = Layout("test", {Place(*place): "ب" for place in places})
    assert strokes(layout, "ب", CLASSIC)[0].place.key == chosen


def test_a_layout_that_cannot_type_a_symbol_is_refused_by_the_symbols_name():
    layout = Layout("partial", {place: char for place, char in STANDARD.chars.items() if char != "پ"})
    with pytest.raises(InputError, match=r"partial.*پ \(U\+067E\)"):
        compare(layout)


@pytest.mark.parametrize("name", SHARED_CORPORA)
def test_costs_agree_with_the_reference(shared, expected, name):
    corpus = load_corpus(shared / "corpora" / f"{name}.txt")
    for model in ("classic", "full"):
        for layout, assessment in compare(*REFERENCE_LAYOUTS, corpus=corpus, model=model).layouts.items():
            reference = expected[name][model]["layouts"][REFERENCE_LAYOUTS[layout]]
            assert assessment.cost["total"] == pytest.approx(reference, abs=1e-8)
