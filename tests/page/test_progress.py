"""Progress is kept, in the browser and in files."""

import json
import re

import pytest

from tests.page.actions import PHONE, STORED, choose, is_shown, stored, type_lines, wait_for_text

SAMPLE = json.loads((STORED / "progress.json").read_text("utf-8"))
ITEM = f"kbopt-progress-{SAMPLE['course']}"


def answer(page, is_agreed):
    """Answer every question from now on, and list them in the page's `asked`."""
    page.evaluate(f"void ((asked = []), (confirm = (question) => asked.push(question) && {json.dumps(is_agreed)}))")


def saved(page, button="#save-progress"):
    page.evaluate("void (URL.createObjectURL = (blob) => ((window.file = blob), '#'))")
    page.evaluate("void (HTMLAnchorElement.prototype.click = () => {})")
    page.click(button)
    return json.loads(page.evaluate("file.text()"))


def load(page, progress):
    page.eval_on_selector(
        "#progress-file",
        f"""(picker) => {{
            const chosen = new DataTransfer();
            chosen.items.add(new File([{json.dumps(json.dumps(progress))}], "progress.json"));
            picker.files = chosen.files;
            picker.dispatchEvent(new Event("change"));
        }}""",
    )


def reopen(page):
    page.goto(page.evaluate("location.href"))


def test_each_tab_acts_on_what_the_other_has_stored(two_tabs):
    first, second = two_tabs
    choose(second, "stage-1")
    type_lines(second, 1, speed=120)
    first.bring_to_front()
    wait_for_text(first, "#latest", "120 characters a minute")
    assert [day["lines"] for day in saved(first)["days"]] == [1]

    answer(first, False)
    load(first, SAMPLE)
    first.evaluate("new Promise((done) => setInterval(() => asked.length && done(), 20))")
    type_lines(first, 1, speed=300)
    kept = json.loads(stored(first))
    assert (kept["timing"]["lines"], [day["lines"] for day in kept["days"]]) == (1, [1])

    answer(first, True)
    first.click("#erase-progress")
    second.bring_to_front()
    second.evaluate("new Promise((done) => setInterval(() => document.querySelector('#days').hidden && done(), 20))")
    assert saved(second)["keys"] == {}


def test_the_first_timing_stays_until_a_new_one_is_whole(visit_in_each, plan):
    page = visit_in_each(plan)
    type_lines(page, 4, speed=300)
    answer(page, False)
    page.click("#time-again")
    assert not is_shown(page, "#drill")

    answer(page, True)
    page.click("#time-again")
    type_lines(page, 3, speed=150)
    assert "Line 4 of 4" in page.text_content("#advice")
    page.click("#keep-timing")
    assert "you type 300 characters" in page.text_content("#advice")
    page.click("#time-again")
    type_lines(page, 4, speed=200)
    reopen(page)
    assert "200 characters" in page.text_content("#first-timing")


def test_a_stage_that_was_chosen_under_type_freely_is_where_the_page_reopens(visit_in_each, plan):
    page = visit_in_each(plan)
    for value in ("free", "stage-2", "learn"):
        choose(page, value)
    type_lines(page, 1, speed=100)
    reopen(page)
    assert page.input_value("#lessons :checked") == "stage-2"
    assert "Stage 2: 100 characters" in page.text_content("#latest")


def test_refused_storage_is_told_at_the_top_and_leaving_asks(visit_in_each, plan):
    page = visit_in_each(plan)
    asks = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    type_lines(page, 1, speed=300)
    assert (is_shown(page, "#unkept"), page.evaluate(asks)) == (False, False)

    page.set_viewport_size({"width": 360, "height": 590})
    page.evaluate("void (Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); })")
    type_lines(page, 2, speed=300)
    assert 0 < page.eval_on_selector("#unkept", "node => node.getBoundingClientRect().bottom + scrollY") < 590
    assert (page.evaluate(asks), saved(page, "#save-unkept")["timing"]["lines"]) == (True, 3)
    answer(page, True)
    page.click("#erase-progress")
    assert not page.evaluate(asks)


def test_storage_that_is_refused_from_the_start_is_told_before_any_practice(visit, plan):
    page = visit(plan, device={"locale": "en-US"})
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })")
    page.reload()
    assert page.is_visible("#unkept")
    type_lines(page, 2, speed=300)
    assert "Line 3 of 4" in page.inner_text("#advice")


@pytest.mark.parametrize(("characters", "shown"), [(136, "240 characters a minute"), (0, "Once you have done")])
def test_version_1_in_the_storage_opens_even_with_a_timing_of_nothing(visit_in_each, plan, characters, shown):
    page, progress = visit_in_each(plan), SAMPLE | {"timing": SAMPLE["timing"] | {"characters": characters}}
    page.evaluate(f"localStorage.setItem({ITEM!r}, {json.dumps(json.dumps(progress))})")
    reopen(page)
    assert shown in page.text_content("#first-timing")
    type_lines(page, 1, speed=100)
    assert json.loads(stored(page))["days"][0] == SAMPLE["days"][0]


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

    assert page.inner_text("#progress-status")
    page.keyboard.press("s")
    assert not page.inner_text("#progress-status")

    page.set_input_files("#progress-file", path)
    page.wait_for_selector("#days")
    assert (json.loads(stored(page)), page.inner_text("#latest")) == (json.loads(before), shown)


def test_version_1_of_progress_loads_and_a_wrong_file_changes_nothing(visit, plan):
    page = visit(plan)
    for text, message in (
        (json.dumps(SAMPLE), "is loaded"),
        (json.dumps(SAMPLE | {"course": "0"}), "another layout"),
        (json.dumps(SAMPLE)[:-9], "damaged"),
        (json.dumps(SAMPLE | {"version": 2}), "newer kbopt"),
        (json.dumps(SAMPLE | {"timing": SAMPLE["timing"] | {"ms": 0}}), "damaged"),
    ):
        page.set_input_files("#progress-file", {"name": "a.json", "mimeType": "text/plain", "buffer": text.encode()})
        page.wait_for_selector(f"#progress-status:has-text('{message}')")
        assert json.loads(stored(page)) == SAMPLE


def test_progress_that_cannot_be_read_is_left_alone_and_the_page_says_so(visit, plan):
    page = visit(plan)
    type_lines(page, 1, speed=300)
    page.evaluate("localStorage.setItem(Object.keys(localStorage)[0], 'from a later kbopt')")
    page.reload()
    type_lines(page, 1, speed=300)
    assert "Line 2 of 4" in page.inner_text("#advice")
    assert (stored(page), "not keeping" in page.inner_text("#unkept")) == ("from a later kbopt", True)
