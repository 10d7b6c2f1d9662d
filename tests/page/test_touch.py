import re
import shlex

import pytest

from kbopt.cost.model import load_model
from kbopt.keyboard.layout import Level, Place
from kbopt.keyboard.layout_file import read_layout, save_layout
from kbopt.text.corpus import load_corpus
from tests.page.actions import cap, centre, choose, save
from tests.page.thumbs import UPRIGHT, Thumbs
from tests.page.writing import write_page
from tests.support import SAMPLE, evaluator_of
from tests.text.counted import count_text

STOCK = read_layout("phone-stock")
WIDE = "صض ق ف غ ع ه خ ح ج چ\nش س ی ب ل ا تث ن م ک\nطظ زژ ر ذ د و گپ\n"


def swapped(layout, *keys):
    a, b = (Place(key, Level.PLAIN) for key in keys)
    return layout.derived("mine", {**layout.chars, a: layout.chars[b], b: layout.chars[a]})


MINE = swapped(STOCK, "AC06", "AC08")

# Taps the lines that are shown at a steady pace, on a clock of its own. Real touches would take too long.
TYPE_LINES = """([lines, ms, keys]) => {
    window.now ??= 0;
    performance.now = () => now;
    for (let line = 0; line < lines; line++) {
        for (const char of document.querySelector("#drill-words").textContent) {
            now += ms;
            document.getElementById(keys[char]).click();
        }
    }
}"""


@pytest.fixture(scope="module")
def phone_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "phone.html"
    write_page(MINE, path)
    return path


def with_line(path, line, folder):
    sentences = '"sentences":' + repr([line] * 10).replace("'", '"')
    (folder / "line.html").write_text(
        re.sub(r'"sentences":\[.*?\]', lambda _: sentences, path.read_text("utf-8")), "utf-8"
    )
    return folder / "line.html"


def type_lines(page, lines, speed, layout):
    page.evaluate(TYPE_LINES, [lines, 60_000 / speed, {char: place.key for place, char in layout.chars.items()}])


def assert_scores(page, layout, counts):
    evaluator = evaluator_of(counts, load_model("phone")).fitted(layout)
    typings = evaluator.typing(layout), evaluator.standard
    wanted = [(each.grip_times | {"total": each.cost["total"]})[term] for term in typings[0].cost for each in typings]
    shown = page.locator("#terms data, #ratio").evaluate_all("all => all.map(({ value }) => Number(value))")
    assert shown == pytest.approx([evaluator.ratio(layout), *wanted], abs=1e-9)


def test_a_sentence_is_typed_by_touch(visit, phone_page):
    page = visit(phone_page, device=UPRIGHT)
    thumbs = Thumbs(page)
    thumbs.type("آن\u200cها، جزء", MINE)
    thumbs.tap("AD01", "AD01", "BKSP", "BKSP", "STOP", "RTRN")
    assert page.input_value("#typed") == "آن\u200cها، جزء.\n"
    state = "[document.activeElement.id, document.activeElement.inputMode, visualViewport.scale]"
    assert page.evaluate(state) == ["typed", "none", 1]
    keys = page.locator("#board .keys").bounding_box()
    assert (keys["x"], keys["width"], keys["height"]) == pytest.approx((0, 360, 360 * 4 * 9 / 68), abs=0.1)
    assert keys["y"] + keys["height"] > 630

    thumbs.down("BKSP")
    thumbs.wait()
    thumbs.up()
    thumbs.wait()
    assert page.input_value("#typed") == "آن\u200cها، جزء"


@pytest.mark.parametrize("lifted", [(0, 1), (1, 0)])
def test_thumbs_that_overlap_type_in_the_order_of_their_touches(visit, phone_page, lifted):
    page = visit(phone_page, device=UPRIGHT)
    thumbs = Thumbs(page)
    thumbs.down("AC08", 0)
    thumbs.down("AC04", 1)
    thumbs.wait()
    for thumb in lifted:
        thumbs.up(thumb)
    assert page.input_value("#typed") == "اب"


def test_a_mouse_types_and_holds_a_key(visit, phone_page):
    page = visit(phone_page)
    page.mouse.move(*centre(page, "AC08"))
    page.mouse.down()
    page.wait_for_selector("#bubble .chosen")
    page.mouse.up()
    page.click("#AC04")
    assert page.input_value("#typed") == "آب"


def test_the_tutor_times_both_layouts_and_keeps_that(visit, phone_page, tmp_path):
    page = visit(with_line(phone_page, "نان و انار", tmp_path), device=UPRIGHT)
    choose(page, "learn")
    assert cap(page, "AC06") == "ا"
    type_lines(page, 4, 200, STOCK)
    page.tap("#go-on")
    assert (cap(page, "AC06"), page.locator("#fresh-keys li").count()) == ("ن", 2)
    choose(page, "trial")
    type_lines(page, 4, 150, MINE)
    page.reload()
    assert re.findall(r"(\d+) characters", page.inner_text("#advice-text")) == ["150", "200"]
    assert not re.search("finger|thumb|Shift|AC0|physical|effort", page.inner_text("main"))


def test_the_line_stays_above_the_keys_of_a_phone_on_its_side(visit, phone_page, tmp_path):
    lying = UPRIGHT | {"viewport": {"width": 640, "height": 320}}
    page = visit(with_line(phone_page, "بآب", tmp_path), device=lying)
    choose(page, "learn")
    thumbs = Thumbs(page)
    thumbs.tap("AC04")
    assert "hold the key" in page.inner_text("#drill-hint")
    drill, keys = (page.locator(part).bounding_box() for part in ("#drill", "#board"))
    assert 0 <= drill["y"] <= keys["y"] - drill["height"]
    thumbs.type("آب", STOCK)
    assert "100% right" in page.inner_text("#drill-result")


def test_rows_of_another_length_are_drawn_and_scored_as_kbopt_scores_them(visit, kbopt, tmp_path):
    (tmp_path / "wide.txt").write_text(WIDE, "utf-8")
    assert kbopt("try", "wide.txt", "--model", "phone").status == 0
    page, wide = visit(tmp_path / "try-wide.html", device=UPRIGHT), load_model("phone").layout(tmp_path / "wide.txt")
    assert_scores(page, wide, load_corpus().counts)
    for text in ("آیا ژاله، (Linux 6) مسئول\u200cها؟ جزء ثابت", SAMPLE.read_text("utf-8")):
        page.fill("#pasted", text)
        assert_scores(page, wide, count_text([text])[0])
    assert page.locator(".key:visible").count() == 27 + 6
    choose(page, "learn")
    assert (page.locator(".key:visible").count(), cap(page, "AD11")) == (32 + 6, "ج")


def test_a_plan_brings_its_model_and_names_the_export_of_each_stage(visit, kbopt, tmp_path):
    save_layout(MINE, tmp_path / "mine.toml")
    assert "kbopt try way" in kbopt("plan", "mine.toml", "--model", "phone", "--out", "way").out
    assert kbopt("try", "way", "--out", "served/index.html").status == 0
    page = visit(tmp_path / "served/index.html", device=UPRIGHT)
    choose(page, "stage-1")
    assert page.inner_text("#install code") == "kbopt export stage-1.toml --format heliboard"
    choose(page, "trial")
    assert (cap(page, "AC08"), page.is_visible("#install")) == ("ا", False)


def test_a_swapped_layout_is_saved_with_its_long_presses_and_the_commands_run(visit, kbopt, tmp_path):
    save_layout(MINE, tmp_path / "mine.toml")
    assert "phone" in kbopt("try", "mine.toml").out
    page = visit(tmp_path / "try-mine.html", device=UPRIGHT)
    choose(page, "swap")
    Thumbs(page).tap("ZWNJ", "BKSP", "AC08", "AD01")
    wanted = swapped(MINE, "AC08", "AD01")
    assert_scores(page, wanted, load_corpus().counts)
    saved = read_layout(save(page, tmp_path / "saved.toml"))
    assert (saved.is_phone, saved.chars, saved.long_presses) == (True, wanted.chars, STOCK.long_presses)

    compare, export = (shlex.split(command)[1:] for command in page.locator("#swap-status code").all_inner_texts())
    (tmp_path / "saved.toml").rename(tmp_path / compare[1])
    assert page.inner_text("#ratio") in kbopt(*compare).out
    assert (export[0], kbopt(*export).status) == ("export", 0)
