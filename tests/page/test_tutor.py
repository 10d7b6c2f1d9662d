import json
import re

from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.page.document import write_page
from kbopt.plan.stages import make_plan
from tests.page.actions import PHONE, STORED, cap, choose, count, press, stored, type_lines, type_text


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
    assert page.locator("#day-rows th").all_text_contents() == ["Mar 2, Stage 1", "Mar 1, Stage 1"]
    assert (count(page, "#speed-chart circle"), count(page, "#speed-chart .first")) == (2, 1)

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
    write_page(make_plan(standard, target, plan.corpus, plan.model, 2), tmp_path / "way.html")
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


def test_progress_is_saved_erased_and_loaded(visit, plan, tmp_path):
    page, path = visit(plan, device=PHONE), tmp_path / "progress.json"
    type_lines(page, 1, speed=300)
    choose(page, "stage-1")
    type_lines(page, 1, speed=100)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert not re.search("[a-z]{4}", page.inner_text("#progress").replace("Shift", ""))
    before, shown = stored(page), page.inner_text("#latest")
    assert before.isascii() and "\\u" not in before, "figures, and no text"
    with page.expect_download() as download:
        page.tap("#save-progress")
    download.value.save_as(path)

    page.once("dialog", lambda question: question.dismiss())
    page.tap("#erase-progress")
    assert stored(page) == before
    page.once("dialog", lambda question: question.accept())
    page.tap("#erase-progress")
    assert (page.evaluate("localStorage.length"), page.is_hidden("#days")) == (0, True)

    page.set_input_files("#progress-file", path)
    page.wait_for_selector("#days")
    assert (json.loads(stored(page)), page.inner_text("#latest")) == (json.loads(before), shown)


def test_version_1_of_progress_loads_and_a_wrong_file_changes_nothing(visit, plan):
    page = visit(plan)
    sample = json.loads((STORED / "progress.json").read_text("utf-8"))
    for text, message in (
        (json.dumps(sample), "is loaded"),
        (json.dumps(sample | {"course": "0"}), "another layout"),
        (json.dumps(sample)[:-9], "damaged"),
        (json.dumps(sample | {"version": 2}), "newer kbopt"),
        (json.dumps(sample | {"timing": sample["timing"] | {"ms": 0}}), "damaged"),
    ):
        page.set_input_files("#progress-file", {"name": "a.json", "mimeType": "text/plain", "buffer": text.encode()})
        page.wait_for_selector(f"#progress-status:has-text('{message}')")
        assert json.loads(stored(page)) == sample


def test_progress_that_cannot_be_read_is_left_alone_and_the_page_says_so(visit, plan):
    page = visit(plan)
    type_lines(page, 1, speed=300)
    page.evaluate("localStorage.setItem(Object.keys(localStorage)[0], 'from a later kbopt')")
    page.reload()
    type_lines(page, 1, speed=300)
    assert "Line 2 of 4" in page.inner_text("#advice")
    assert (stored(page), "not keeping" in page.inner_text("#unkept")) == ("from a later kbopt", True)


def test_a_stage_types_and_costs_as_its_file_and_cannot_be_rearranged(visit, plan):
    page, stage = visit(plan), plan.stages[0]
    choose(page, "free")
    choose(page, "stage-1")
    page.evaluate("['AC01', 'AC02'].forEach((key) => document.getElementById(key).click())")
    page.click("#typed")
    type_text(page, "سلام، ژاله‌جان.", stage.layout)
    assert (page.input_value("#typed"), page.inner_text("#ratio")) == ("سلام، ژاله‌جان.", f"{stage.ratio:.4f}")
