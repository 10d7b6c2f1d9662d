import json
import re
from itertools import combinations
from pathlib import Path

import pytest

from kbopt.cost.model import load_model
from kbopt.keyboard.geometry import load_keyboard
from kbopt.keyboard.keys import QWERTY
from kbopt.keyboard.layout import Layout
from kbopt.keyboard.layout_file import format_layout, read_layout, save_layout
from kbopt.page.board_lookups import board_lookups, key_names, layout_lookups
from kbopt.page.modules import SOURCE
from tests.page.actions import (
    SPOILT,
    assert_shows,
    cap,
    centre,
    choose,
    drag,
    resize,
    save,
    type_text,
)


def test_heh_and_the_rial_sign_are_drawn_in_readable_forms(visit):
    page = visit()
    assert (cap(page, "AD08"), page.text_content("#AE04 .shifted")) == ("\ufee9", "ریال")
    page.focus("#typed")
    page.keyboard.press("KeyI")
    page.keyboard.press("Shift+Digit4")
    assert page.input_value("#typed") == "ه\ufdfc"


@pytest.mark.parametrize("options", [{}, {"keyboard": "split"}], ids=["staggered", "split"])
def test_no_label_is_cut_off_or_overprinted(visit, options):
    page = visit(**options)
    for half_space in ("Half-space", "نیم\u200cفاصله"):
        for width in (320, 700, 1000, 1280):
            resize(page, width, 593)
            for level in ("shift", "plain"):
                page.eval_on_selector(f"input[value={level}]", "radio => radio.click()")
                assert page.evaluate(SPOILT) == [], (width, level)
                assert all(page.locator(".key .name").evaluate_all("all => all.map((name) => name.offsetWidth)"))
        if options:
            assert page.locator(".key .name").count() == 7
        else:
            assert half_space in page.inner_text("#AB05")
        assert not re.search("MUHE|HENK|LSGT", page.inner_text("#board"))
        page.click("#language")


def test_the_common_modules_draw_a_board_on_a_page_of_their_own(browser):
    layout, model = read_layout("bita"), load_model()
    lookups = [board_lookups([layout], model), layout_lookups(layout, key_names([layout], model))["chars"]]
    html = '<link rel="stylesheet" href="style.css"><link rel="stylesheet" href="board.css"><main></main>'

    def serve(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(path=SOURCE / "common" / name) if name else route.fulfill(body=html, content_type="text/html")

    with browser.new_page(locale="fa") as page:
        page.route("**", serve)
        page.goto("http://localhost/")
        page.evaluate(
            """async ([lookups, chars]) => {
                const { Board } = await import("/board.js");
                const onChoose = (...keys) => (window.chosen = keys.map((key) => lookups.keys[key].name));
                new Board(document.querySelector("main"), lookups, onChoose).show({ chars, maySwap: true });
            }""",
            json.loads(json.dumps(lookups)),
        )
        drag(page, "AC02", centre(page, "AD01"))
        assert (cap(page, "AC02"), cap(page, "SPCE"), page.evaluate("chosen")) == ("ر", "فاصله", ["AC02", "AD01"])


def test_the_legend_says_how_brackets_face(visit):
    page = visit()
    assert page.get_attribute("#AE09 .shifted", "dir") == "rtl"
    assert "Brackets face as they do in right-to-left text" in page.inner_text("#legend")


@pytest.mark.parametrize("keyboard", ["split", "iso"])
def test_the_real_board_is_drawn_scored_and_saved(visit, kbopt, tmp_path, keyboard):
    page, board = visit("kbopt-full", keyboard=keyboard), load_keyboard(keyboard)
    boxes = page.locator(".key").evaluate_all("keys => keys.map((key) => [key.id, key.getBoundingClientRect()])")
    assert {name for name, _ in boxes} == board.keys.keys()
    for (_, a), (_, b) in combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]

    letter = read_layout("kbopt-full").get("AC02")
    drag(page, "AC02", centre(page, "LSGT"))
    page.click("#typed")
    page.dispatch_event("#typed", "keydown", {"code": "IntlBackslash"})
    page.keyboard.press("Enter")
    assert page.input_value("#typed") == letter + "\n"

    saved = save(page, tmp_path / "saved.toml")
    assert saved.read_text("utf-8") == format_layout(read_layout(saved))
    assert sorted(read_layout(saved).chars.values()) == sorted(read_layout("kbopt-full").chars.values())
    layouts = kbopt("compare", saved, "--keyboard", keyboard, "--json").json["layouts"]
    assert_shows(page, layouts[str(saved)]["cost"], layouts["standard"]["cost"])


def test_a_layout_that_needs_keys_which_the_board_lacks_is_scored_as_kbopt_scores_it(visit, kbopt):
    page = visit("bita", keyboard="split")
    layouts = kbopt("compare", "bita", "--keyboard", "split", "--json").json["layouts"]
    assert_shows(page, layouts["bita"]["cost"], layouts["standard"]["cost"])
    assert "staggered" in page.inner_text("#basis")


def test_another_language_has_its_direction_drills_and_standard(visit, kbopt, tmp_path):
    keys = {key: [char, char.upper()] if char.isalpha() else [char] for key, char in QWERTY.items()}
    keys["AB10"] = ["/", "¿"]
    save_layout(Layout.from_keys("qwerty", keys, language="en"), "qwerty.toml")
    mine = Layout.from_keys("mine", keys | {"AD03": keys["AC03"], "AC03": keys["AD03"]}, language="en")
    save_layout(mine, "mine.toml")
    Path("text.txt").write_text(text := "The quick brown fox jumps over the lazy dog, and sleeps in a hall. " * 30)
    options = "--standard", "qwerty.toml", "--corpus", "text.txt"
    assert "--standard" in kbopt("try", "mine.toml").error
    assert "give" in kbopt("try", "mine.toml", *options[:2]).error
    assert kbopt("plan", "mine.toml", *options, "--out", "way").status == 0
    assert kbopt("try", "way").status == kbopt("try", "mine.toml", *options).status == 0

    page = visit(tmp_path / "try-mine.html")
    assert (page.get_attribute("#typed", "dir"), page.get_attribute("#typed", "lang")) == ("ltr", "en")
    assert "Persian" not in page.inner_text("body") and "ISIRI" not in page.inner_text("body")
    layouts = kbopt("compare", "mine.toml", *options, "--json").json["layouts"]
    cost, baseline = layouts.pop("mine.toml")["cost"], layouts.popitem()[1]["cost"]
    assert_shows(page, cost, baseline)
    page.fill("#pasted", text)
    assert_shows(page, cost, baseline)
    assert read_layout(save(page, tmp_path / "saved.toml")) == mine
    choose(page, "classic")
    assert "letters and some marks" in page.inner_text("#model-help")

    drag(page, "AB10", centre(page, "AB09"))
    assert page.text_content("#AB09 .shifted") == "¿", "outside Persian, every Shift character stays with its keycap"

    page = visit(tmp_path / "try-mine-plan.html")
    choose(page, "stage-1")
    page.click("#drill-typed")
    line = page.text_content("#drill-words")
    assert set(line) <= set(text + "0123456789")
    type_text(page, line, mine)
    assert "100% right" in page.inner_text("#drill-result")
