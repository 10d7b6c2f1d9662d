"""The app, as a person uses it."""

import json
import re
import shlex
import unicodedata
import zipfile

import pytest
from playwright.sync_api import expect

from kbopt import load_corpus, load_layout, load_plan, load_result
from kbopt.app.routes import PACKAGE
from kbopt.export import export
from tests.page.conftest import DESKTOP

CHAT = """\
12/03/2024, 10:15 - سارا: سلام، امروز برای خرید کتاب به بازار می‌روم و بعد از آن به خانه برمی‌گردم.
12/03/2024, 10:16 - <b>Ali</b>: خوب است، من هم فردا صبح با دوستانم به کتابخانه می‌روم.
12/03/2024, 10:17 - سارا: پس شب درباره برنامه سفر با هم حرف می‌زنیم.
"""
# The first run may have to compile.
PATIENCE_MS = 300_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def open_tab(app, browser):
    """Any script error, or any request to another address than the app's, fails the test."""
    faults = []
    # Drawing the moving stripes would take a core from the search.
    with browser.new_context(locale="en-US", viewport=DESKTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: sent.url.startswith((app.address, "data:")) or faults.append(sent.url))

        def open_at(screen="text"):
            page = context.new_page()
            page.goto(f"{app.address}#{screen}")
            # The scripts show it once they listen. A file that is set on a hidden input before that goes unnoticed.
            page.locator(f"#{screen}-screen").wait_for()
            return page

        yield open_at
    assert not faults


def proved(page):
    """The plain characters of the drawn layout, by key. Some are drawn in one of their shapes."""
    page.locator("#status.proved", has_text="Proved").wait_for()
    drawn = page.locator("#board .main").evaluate_all("all => all.map(main => [main.parentNode.id, main.textContent])")
    return {key.removeprefix("board-"): unicodedata.normalize("NFKC", text) for key, text in drawn}


def drag(page, char, key):
    (start,) = (name for name, plain in proved(page).items() if plain == char)
    page.drag_and_drop(f"#board-{start}", f"#board-{key}")


def download(page, button, folder):
    with page.expect_download() as waiting:
        page.click(button)
    waiting.value.save_as(path := folder / waiting.value.suggested_filename)
    return path


def test_from_a_text_to_the_installer_and_the_tutor(shared, open_tab, kbopt, tmp_path, monkeypatch):
    text = shared / "corpora" / "talk_commonvoice.txt"
    page, corpus = open_tab(), load_corpus(text)
    page.set_input_files("#files", text)
    expect(page.locator("#letters")).to_have_text(f"{corpus.counts.letter_total:,} letters")

    page.click("#next")
    page.select_option("#known", "windows-legacy")
    page.get_by_label("6 keys").check()
    page.click("#next")
    free = proved(page)
    assert (free["AB09"], free["AB10"]) == (".", "/")
    expect(page.locator("#gain")).to_contain_text("less effort than Older Windows Persian")

    drag(page, "ب", "AB01")
    expect(page.locator("#pin-cost")).to_contain_text("That pin cost")
    pinned = proved(page)
    assert pinned["AB01"] == "ب"
    page.get_by_label(re.compile("Lift the pin: .ب")).click()
    expect(page.locator("#pin-cost")).to_contain_text("won back")
    assert proved(page) == free
    page.click("#undo")
    assert proved(page) == pinned
    page.reload()
    assert proved(page) == pinned
    gain = page.inner_text("#gain strong")

    page.click("#next")
    page.get_by_role("radio", name="Windows").check()
    installer = download(page, "#installer", tmp_path)
    assert download(page, "#report", tmp_path).read_bytes().startswith(b"%PDF")
    zipfile.ZipFile(download(page, "#result-folder", tmp_path)).extractall(tmp_path / "unpacked")
    (folder,) = (tmp_path / "unpacked").iterdir()
    result = load_result(folder)
    assert (result.corpus.counts, gain) == (corpus.counts, f"{1 - result.ratio / result.start_ratio:.1%}")
    assert all(result.layout.get(key) == pinned[key] for key in result.model.keyboard.movable)
    assert installer.read_bytes() == export(result.layout, "windows").content

    monkeypatch.chdir(folder)
    program, *arguments = shlex.split(page.inner_text("#command"))
    assert (program, arguments[1]) == ("kbopt", "counts.json")
    assert kbopt(*arguments, "--no-report", "--out", "again").status == 0
    assert load_layout("again") == result.layout

    page.get_by_label("Stage 1").check()
    stage = download(page, "#installer", tmp_path)
    assert "stage-1" in stage.name
    zipfile.ZipFile(download(page, "#plan", tmp_path)).extractall(tmp_path / "stages")
    (stages,) = (tmp_path / "stages").iterdir()
    assert (stages / "stage-1" / stage.name).read_bytes() == stage.read_bytes()
    assert load_plan(stages).layouts[-1] == result.layout
    assert download(page, "#sheets", tmp_path).read_bytes().startswith(b"%PDF")
    with page.expect_popup() as opening:
        page.click("#open-tutor")
    expect(opening.value.get_by_text("Stage 1").first).to_be_visible()


def test_a_chat_is_counted_by_sender_and_a_bad_file_gets_its_reason(open_tab, tmp_path):
    (tmp_path / "chat.txt").write_text(CHAT, "utf-8")
    (tmp_path / "<i>notes.txt").write_text("Nothing but English is in this file. " * 20)
    page = open_tab()
    page.set_input_files("#folder", tmp_path)
    expect(page.locator("#skipped-files")).to_contain_text("notes.txt")
    page.get_by_label("<b>Ali</b>").check()
    own = load_corpus(tmp_path / "chat.txt", senders=["<b>Ali</b>"]).counts.letter_total
    expect(page.locator("#letters")).to_have_text(f"{own} letters")

    page.click("#reading summary")
    page.select_option("#encoding", "windows-1256")
    page.fill("#pasted", "سلام بر شما")
    page.locator("#pasted").blur()
    expect(page.locator("#letters")).to_have_text("9 letters")

    page.fill("#pasted", "Nothing but English is in this text. " * 20)
    page.click("#next")
    expect(page.locator("#corpus-refusal")).to_contain_text("holds no Persian text")
    expect(page.locator("#corpus-refusal")).to_be_visible()


def test_two_tabs_keep_their_own_work_and_a_refused_pin_is_taken_back(open_tab):
    def search(moves):
        page = open_tab("typist")
        page.click("#designers summary")
        page.get_by_label("Keys to relearn").fill(moves)
        page.click("#next")
        return page

    second, first = search("3"), search("۲")
    drag(first, "ض", "AD02")
    expect(first.locator("#pin-cost")).to_contain_text("That pin cost")
    expect(first.locator("#verdict")).to_contain_text("Keep the layout that you know")
    pinned = proved(first)
    drag(first, "ث", "AD04")
    expect(first.locator("#pins-refusal")).to_contain_text("raise “Keys to relearn” or drop a pin")
    assert proved(first) == pinned
    # A German keyboard has its Z on the key that an American one calls Y.
    first.dispatch_event("body", "keydown", {"key": "z", "code": "KeyY", "ctrlKey": True})
    assert first.get_by_label(re.compile("Lift the pin: .ض")).count() == 0
    second.bring_to_front()  # Each action in a tab behind another takes seconds.
    second.reload()
    expect(second.locator("#time")).to_contain_text("Keys that change: 3.")
    assert proved(second)["AD02"] == "ص"


def test_a_newcomer_is_led_to_the_plan_that_moves_each_letter_once(open_tab):
    page = open_tab("typist")
    page.select_option("#known", "windows-legacy")
    page.click("#next")
    expect(page.locator("#verdict")).to_contain_text("easier to learn")
    page.click("#next")
    expect(page.get_by_label(re.compile("The published .kbopt-15-legacy"))).to_be_checked()
    expect(page.locator("#stages kbd")).to_have_count(15)
    page.get_by_label("The layout found for you").check()
    page.reload()
    expect(page.locator("#stages .waits").first).to_be_visible()


def test_stop_keeps_the_best_layout_so_far(open_tab):
    page = open_tab("typist")
    page.get_by_label("Every key").check()
    page.click("#designers summary")
    for term in ("Redirects", "Outward rolls", "Alternation"):
        page.get_by_label(term).fill("100")
    page.click("#next")
    expect(page.locator("#bound")).to_contain_text("can gain more than")
    page.click("#stop")
    expect(page.locator("#status")).to_have_text("Not proved")
    gain = page.inner_text("#gain")
    page.reload()
    expect(page.locator("#status")).to_have_text("Not proved")
    assert page.inner_text("#gain") == gain


def test_a_phone_gets_its_layout_and_its_installer(open_tab, tmp_path):
    page = open_tab("typist")
    page.get_by_label("A phone").check()
    page.click("#next")
    drawn = proved(page)
    page.click("#next")
    layout = load_layout(download(page, "#installer", tmp_path), "phone")
    assert [layout.get(key) for key in drawn if key.startswith("A")] == [drawn[key] for key in drawn if key[0] == "A"]
    assert sum(load_layout("phone-stock").get(key) != layout.get(key) for key in layout.key_names) == 6
    assert download(page, "#tutor", tmp_path).read_text("utf-8").startswith("<!doctype html>")


def test_both_languages_have_the_same_strings_and_fields():
    strings = json.loads((PACKAGE / "app" / "source" / "strings.json").read_text("utf-8"))
    english, persian = (
        {name: set(re.findall(r"{\w+}", text)) for name, text in strings[tag].items()} for tag in strings
    )
    assert english == persian
