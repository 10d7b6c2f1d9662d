from kbopt import load_corpus
from kbopt.cost.model import load_model
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import load_layout
from kbopt.text.counting import count_text
from tests.page.actions import assert_scores, choose
from tests.support import SAMPLE, edited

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


def test_what_cannot_be_scored_is_named(visit):
    page = visit(Layout("short", {place: char for place, char in load_layout("standard").chars.items() if char != "ژ"}))
    assert "ژ" in page.inner_text("#problem")
    assert page.is_hidden("#ratio")
    page.fill("#pasted", "Only English. Three stops. No more.")
    assert "no Persian text" in page.inner_text("#problem")
    page.fill("#pasted", "سلام")
    assert (page.inner_text("#problem"), page.inner_text("#ratio")) == ("", "1.0000")
