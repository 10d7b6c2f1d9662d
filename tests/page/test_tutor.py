import json
import re

import pytest

from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.plan.run import find_plan
from tests.page.actions import cap, choose, count, press, stored, type_lines, type_text
from tests.page.writing import write_page


def test_from_the_first_timing_to_the_second_stage_on_the_next_day(visit, plan):
    page = visit(plan, device={"locale": "en-US", "timezone_id": "Asia/Tehran"})
    page.clock.set_fixed_time("2030-03-01T12:00+03:30")
    assert "Line 1 of 4" in page.inner_text("#advice")
    type_lines(page, 4, speed=300)
    assert "300 characters a minute, 100% right" in page.inner_text("#advice")

    press(page, "Space Tab Enter")
    moves = [move for move in plan.changes(1)[0] if not move.waits]
    assert set(page.locator("#fresh-keys .char").all_text_contents()) == {cap(page, move.new.key) for move in moves}
    type_lines(page, 2, speed=100)
    assert page.is_hidden("#go-on")
    assert "100 characters a minute, 100% right. That is 33% of your first speed" in page.inner_text("#latest")

    # It is the next day in Tehran, but not yet in Greenwich.
    page.clock.set_fixed_time("2030-03-02T01:00+03:30")
    page.reload()
    assert page.is_checked("input[value=stage-1]")
    type_lines(page, 100, speed=400)
    assert page.locator("#fresh-keys li").filter(has_text="Learnt").count() == len(moves)
    assert page.locator("#day-table tbody th").all_text_contents() == ["Mar 2, Stage 1", "Mar 1, Stage 1"]
    assert (count(page, "#speed-chart circle"), count(page, "#speed-chart .first")) == (2, 1)

    assert "kbopt install stage-1.toml" in page.inner_text("#advice")

    page.click("#go-on")
    assert "New keys in this lesson" in page.inner_text("#advice")
    assert "kbopt install stage-2.toml" in page.inner_text("#install")
    word = page.text_content("#drill-words").split()[0]
    type_text(page, word, plan.layouts[2])
    assert page.input_value("#drill-typed") == word


def test_a_character_that_only_waits_is_named_and_need_not_be_learnt(visit, plan, tmp_path):
    keys = ["AD01", "AC02", "AC03"]
    sources = dict(zip(keys, keys[1:] + keys[:1], strict=True))
    standard = plan.start.layout
    target = Layout("mine", {**standard.chars, **{Place(a, Level.PLAIN): standard.get(b) for a, b in sources.items()}})
    write_page(find_plan(target, plan.corpus, plan.model, stage=2), tmp_path / "way.html")
    page = visit(tmp_path / "way.html")
    for lesson, waiting, fresh in (("stage-1", ["ض"], {"س"}), ("stage-2", [], {"ی", "ض"})):
        choose(page, lesson)
        assert page.locator("#waiting .char:visible").all_text_contents() == waiting
        assert set(page.locator("#fresh-keys .char").all_text_contents()) == fresh


def test_a_pasted_line_and_a_skipped_one_spoil_no_figure(visit, plan):
    page = visit(plan)
    page.fill("#drill-typed", page.text_content("#drill-words"))
    assert "not counted" in page.inner_text("#drill-result")
    press(page, "s Enter")
    assert "Line 1 of 4" in page.inner_text("#advice")


def test_presses_of_five_seconds_and_more_count_as_five(visit, plan):
    page = visit(plan)
    type_lines(page, 4, speed=60)
    choose(page, "stage-1")
    type_lines(page, 1, speed=60)
    type_lines(page, 1, speed=1)
    assert max(key["ms"] for key in json.loads(stored(page))["keys"].values()) == 5000
    speeds = page.locator("#key-table td:nth-of-type(2)").all_text_contents()
    assert min(int(speed) for speed in speeds if speed) == 12


def test_a_learnt_stage_keeps_its_tick_while_the_next_goes_slowly(visit, plan):
    page = visit(plan)
    choose(page, "stage-1")
    type_lines(page, 100, speed=110)
    page.click("#go-on")
    type_lines(page, 4, speed=20)
    page.reload()
    assert page.locator("#lessons .learnt").all_text_contents() == ["Stage 1"]
    line = re.search(r"Today: ([\d.]+) of", page.inner_text("#today"))[1]
    rows = page.locator("#day-table tbody td:first-of-type").all_text_contents()
    assert (len(rows), float(line)) == (2, pytest.approx(sum(map(float, rows))))


def test_a_line_of_wrong_keys_is_no_timing(visit, page_with_line):
    page = visit(page_with_line("سلام"))
    choose(page, "learn")
    page.click("#drill-typed")
    press(page, "q q q q Enter")
    assert "most of it was wrong" in page.inner_text("#drill-result")
    assert "Line 1 of 4" in page.inner_text("#advice")


def test_a_stage_types_and_costs_as_its_file_and_cannot_be_rearranged(visit, plan):
    page, stage = visit(plan), plan.stages[0]
    choose(page, "free")
    choose(page, "stage-1")
    page.evaluate("['AC01', 'AC02'].forEach((key) => document.getElementById(key).click())")
    page.click("#typed")
    type_text(page, "سلام، ژاله‌جان.", stage.layout)
    assert (page.input_value("#typed"), page.inner_text("#ratio")) == ("سلام، ژاله‌جان.", f"{stage.ratio:.4f}")
