import re

import pytest

from kbopt import load_corpus
from kbopt.cost.model import load_model
from kbopt.errors import InputError
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import read_layout
from tests.page.actions import MAY_IMPORT, assert_scores, centre, choose, drag, press, save
from tests.plan.models import with_trigrams_and_a_table
from tests.support import SAMPLE, corpus_of, edited
from tests.text.counted import count_text

MESSY = "ا\u0653ب و مسي\u0654له؛ كتابي ﻻﻟﻪ ﮔﻞ، ســلامٌ\u200f (Linux 6.1) می\u200cرود\u200b. ﷼ 😀 «ژرف»؟\r\n"
FAULTS = """async (texts) => {
    const [{ faultOf }, { countText }, { LOOKUPS }] =
        await Promise.all(["plausibility.js", "counting.js", "lookups.js"].map((name) => import(name)));
    return texts.map((text) => Boolean(faultOf(text, countText(text, LOOKUPS.spelling))));
}"""


def test_built_in_and_pasted_text_cost_what_kbopt_says(visit):
    page = visit("bita")
    assert_scores(page, "bita", load_corpus().counts, load_model())
    page.select_option("#corpus", "poetry")
    assert_scores(page, "bita", load_corpus("poetry").counts, load_model())
    for text in (MESSY, SAMPLE.read_text("utf-8")):
        page.fill("#pasted", text)
        for model in ("full", "classic"):
            choose(page, model)
            assert_scores(page, "bita", count_text([text])[0], load_model(model))
            assert ("letters alone" in page.inner_text("#model-help")) == (model == "classic")


def test_a_users_model_and_keyboard_are_followed(visit, tmp_path):
    path = edited("model", "full", tmp_path, ("hand = 1.0", "hand = -0.3"), ("modifier = 3.0", "modifier = 0.7"))
    page, counts = visit("bita", model=path, keyboard="ortholinear"), load_corpus().counts
    assert_scores(page, "bita", counts, load_model(path, "ortholinear"))
    choose(page, "classic")
    assert_scores(page, "bita", counts, load_model("classic", "ortholinear"))


@pytest.mark.parametrize("keyboard", ["staggered", "split"])
def test_trigram_terms_and_a_pair_table_cost_what_kbopt_says(visit, tmp_path, keyboard):
    model = load_model(with_trigrams_and_a_table(tmp_path), keyboard)
    page = visit("kbopt-full", model=model)
    assert_scores(page, "kbopt-full", load_corpus().counts, model)
    drag(page, "AC02", centre(page, "AD08"))
    swapped = save(page, tmp_path / "swapped.toml")
    page.select_option("#corpus", "poetry")
    assert_scores(page, swapped, load_corpus("poetry").counts, model)
    for text in (MESSY, "و", SAMPLE.read_text("utf-8")):
        page.fill("#pasted", text)
        assert_scores(page, swapped, count_text([text])[0], model)


def test_a_letter_may_be_typed_in_two_parts_and_a_rare_one_left_out(visit, tmp_path):
    chars = {place: char for place, char in read_layout("standard").chars.items() if char not in ("آ", "ئ", "ژ")}
    layout, model = Layout("short", chars), load_model(with_trigrams_and_a_table(tmp_path))
    page, text = visit(layout, model=model), "آآ مسئله، رئیس آن جزئئ آ"
    page.select_option("#corpus", "poetry")
    assert "ژ" in page.inner_text("#left-out")
    assert_scores(page, layout, load_corpus("poetry").counts, model)
    page.fill("#pasted", text)
    assert_scores(page, layout, count_text([text])[0], model)

    page = visit(layout)
    page.select_option("#corpus", "poetry")
    assert_scores(page, layout, load_corpus("poetry").counts, load_model())


def refusal(text, folder):
    try:
        corpus_of(text, folder)
    except InputError as error:
        return str(error)
    return ""


def test_text_that_kbopt_refuses_gets_no_ratio_and_the_same_reason(visit, tmp_path):
    page, text = visit(), SAMPLE.read_text("utf-8")[:4000]
    arabic = " ".join(f"ال{word}" for word in re.sub("[پچژگ]", "", text).split())
    for pasted, refused, shown in (
        (text[::-1], "reversed", "reversed"),
        (arabic, "not Persian", "not seem to be Persian"),
        (text.translate(str.maketrans("تدره", "ٹڈڑھ")), "standard lacks", "not seem to be Persian"),
        (text.encode().decode("cp1256"), "garbled", "garbled"),
        (text.replace("ی", "?"), "replaced by ?", "garbled"),
        (text.replace("ی", "\ufffd"), "U+FFFD", "garbled"),
        ("An English page with one Persian word in it. " * 9 + "سلام", "no Persian text", "no Persian text"),
    ):
        assert refused in refusal(pasted, tmp_path)
        page.fill("#pasted", pasted)
        assert shown in page.inner_text("#problem")
        assert page.is_hidden("#ratio")


def test_real_text_is_refused_exactly_where_kbopt_refuses_it(visit, shared, tmp_path):
    page, verdicts = visit(device=MAY_IMPORT), set()
    for path in sorted([*shared.glob("languages/*.txt"), *shared.glob("corpora/*.txt")]):
        whole = path.read_text("utf-8")
        texts = [whole[:length][::step] for length in (60, 200, 3000) for step in (1, -1)]
        refused = page.evaluate(FAULTS, texts)
        assert refused == [bool(refusal(text, tmp_path)) for text in texts], path.name
        verdicts |= set(refused)
    assert verdicts == {True, False}


def test_a_paste_into_either_box_is_scored_and_the_chosen_text_comes_back(visit):
    page, text = visit(), "سلام بر همه"
    page.select_option("#corpus", "poetry")
    poetry = page.inner_text("#symbols")
    page.fill("#pasted", text)
    press(page, "Control+a Control+x")
    assert (page.input_value("#corpus"), page.inner_text("#symbols")) == ("poetry", poetry)
    page.click("#typed")
    press(page, "Control+v")
    assert_scores(page, "standard", count_text([text])[0], load_model())
    press(page, "Control+z s")
    assert (page.input_value("#corpus"), page.inner_text("#symbols")) == ("poetry", poetry)


def test_what_cannot_be_scored_is_named(visit):
    page = visit(Layout("short", {place: char for place, char in read_layout("standard").chars.items() if char != "گ"}))
    assert "گ" in page.inner_text("#problem")
    assert page.is_hidden("#ratio")
    for english in ("Only English. Three stops. No more.", "«Only» English، still."):
        page.fill("#pasted", english)
        assert "no Persian text" in page.inner_text("#problem")
    page.fill("#pasted", "سلام")
    assert (page.inner_text("#problem"), page.inner_text("#ratio")) == ("", "1.0000")
