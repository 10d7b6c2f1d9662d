import pytest

from kbopt import load_corpus
from kbopt.cost.model import load_model
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import load_layout
from tests.page.actions import assert_scores, centre, choose, drag, save
from tests.plan.models import with_trigrams_and_a_table
from tests.support import SAMPLE, edited
from tests.text.counted import count_text

MESSY = "ا\u0653ب و مسي\u0654له؛ كتابي ﻻﻟﻪ ﮔﻞ، ســلامٌ\u200f (Linux 6.1) می\u200cرود\u200b. ﷼ 😀 «ژرف»؟\r\n"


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


def test_what_cannot_be_scored_is_named(visit):
    page = visit(Layout("short", {place: char for place, char in load_layout("standard").chars.items() if char != "ژ"}))
    assert "ژ" in page.inner_text("#problem")
    assert page.is_hidden("#ratio")
    for english in ("Only English. Three stops. No more.", "«Only» English، still."):
        page.fill("#pasted", english)
        assert "no Persian text" in page.inner_text("#problem")
    page.fill("#pasted", "سلام")
    assert (page.inner_text("#problem"), page.inner_text("#ratio")) == ("", "1.0000")
