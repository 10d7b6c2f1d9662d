import json
import re

import pytest

from kbopt.keyboard.keys import QWERTY
from kbopt.keyboard.layout import Layout, Level
from kbopt.keyboard.layout_file import read_layout
from tests.page.actions import SPOILT, cap, choose, count, is_shown, press, resize, type_lines, type_text


def typed(page, keys):
    press(page, f"Control+a Backspace {keys}")
    return page.input_value("#typed")


def test_every_key_types_its_letter_and_lights_up(visit_in_each):
    page, layout = visit_in_each(), read_layout("standard")
    page.keyboard.type("".join(QWERTY.values()))
    assert page.input_value("#typed") == "".join(map(layout.get, QWERTY))

    page.keyboard.down("Shift")
    page.keyboard.down("KeyH")
    assert (page.get_attribute(".down", "id"), cap(page, "AC06")) == ("AC06", "آ")
    page.keyboard.up("KeyH")
    page.keyboard.up("Shift")
    assert (count(page, ".down"), cap(page, "AC06")) == (0, "ا")


def test_modifiers_choose_the_level_and_shortcuts_still_work(visit_in_each):
    page = visit_in_each()
    assert typed(page, "Shift+KeyC Shift+Space AltRight+Digit2 Control+Alt+KeyM AltRight+Shift+Digit7") == "ژ\u200c@…7"
    assert typed(page, "AltLeft+Digit2 AltRight+KeyW") == ""
    assert typed(page, "s g Control+a Control+c End Control+v Enter h Backspace") == "سلسل\n"
    assert typed(page, "s g Home h Control+z") == "سل"
    assert typed(page, "s g Home h Control+z Control+Shift+z") == "اسل"
    typed(page, "Tab")
    assert count(page, "#typed:focus") == 0


def test_ctrl_shift_and_words(visit_in_each):
    word = read_layout("windows-legacy").get("AD04", Level.SHIFT)
    assert len(word) == 4
    assert typed(visit_in_each("windows-legacy"), "Control+Shift+Digit2 Shift+KeyR") == "\u200c" + word


def test_option_is_altgr_on_a_mac(visit):
    page = visit()
    page.evaluate("Object.defineProperty(navigator, 'platform', {value: 'MacIntel'})")
    assert typed(page, "AltLeft+Digit2 Meta+KeyG Control+Alt+Digit2") == "@"


def test_the_systems_layout_plays_no_part(visit):
    page = visit()
    system = page.context.new_cdp_session(page)
    for code, key in (("KeyQ", "a"), ("KeyS", "ы"), ("BracketLeft", "Dead")):
        text = "" if key == "Dead" else key
        system.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": code, "key": key, "text": text})
        if key == "Dead":
            system.send("Input.imeSetComposition", {"text": "^", "selectionStart": 1, "selectionEnd": 1})
        system.send("Input.dispatchKeyEvent", {"type": "keyUp", "code": code, "key": key})
    page.dispatch_event("#typed", "keydown", {"code": "Digit2", "key": "²", "modifierAltGraph": True})
    assert page.input_value("#typed") == "ضسج@"


CARET_IS_SEEN = "box => box.scrollTop + box.clientHeight > box.scrollHeight - 12 && box.scrollWidth <= box.clientWidth"
LINE = "سال نو با باران و بهار به شهر ما آمد"


def marked(page, kind):
    """The characters of the line over which the marks of that kind lie."""
    return page.evaluate(
        f"""[...document.querySelectorAll("mark.{kind}")].flatMap((mark) => {{
            const {{ left, right }} = mark.getBoundingClientRect();
            const texts = [...document.querySelector("#drill-words").children].map((span) => span.firstChild);
            return texts.flatMap((text) => [...text.data].filter((_, at) => {{
                const range = new Range();
                range.setStart(text, at), range.setEnd(text, at + 1);
                const box = range.getBoundingClientRect();
                return left <= box.left && box.right <= right;
            }}));
        }})"""
    )


def test_the_caret_stays_in_view(drill):
    page = drill(f"{LINE} {LINE}")
    choose(page, "free")
    page.set_viewport_size({"width": 360, "height": 640})
    page.eval_on_selector("#typed", "box => box.value = 'سلام '.repeat(38)")
    type_text(page, "سلام سلام ")
    assert page.eval_on_selector("#typed", "box => box.scrollTop") > 0
    assert page.eval_on_selector("#typed", CARET_IS_SEEN)
    press(page, "Control+Home")
    page.eval_on_selector("#typed", "box => box.scrollTop = box.scrollHeight")
    press(page, "s")
    assert page.eval_on_selector("#typed", "box => box.scrollTop") == 0

    choose(page, "learn")
    page.eval_on_selector("#drill-typed", f"box => box.value = {json.dumps(LINE)}")
    type_text(page, " سال")
    assert page.eval_on_selector("#drill-typed", "box => box.scrollTop") > 0
    assert page.eval_on_selector("#drill-typed", CARET_IS_SEEN)


def test_undo_in_a_drill_leaves_the_free_box_alone(visit_in_each):
    page = visit_in_each()
    type_text(page, "سلام دنیاا")
    press(page, "Backspace")
    choose(page, "learn")
    press(page, "s Backspace s Control+z Control+z")
    choose(page, "free")
    page.click("#typed")
    assert page.input_value("#typed") == "سلام دنیا"
    press(page, "Control+z Control+z")
    assert page.input_value("#typed") == "سلام "
    press(page, "Control+Shift+z Control+y Control+y")
    assert page.input_value("#typed") == "سلام دنیا"


def test_a_skipped_letter_is_one_slip(drill):
    page = drill(LINE)
    type_text(page, LINE[0] + LINE[2:])
    assert marked(page, "slip") == ["ا"]
    press(page, "Home ArrowLeft")
    type_text(page, LINE[1])
    assert "97% right" in page.text_content("#drill-result")


def test_space_or_enter_after_a_line_does_nothing(drill):
    page = drill("سال نو")
    type_text(page, "سال نو")
    press(page, "Space Enter")
    assert (page.input_value("#drill-typed"), count(page, "mark.slip")) == ("", 0)
    assert "100% right" in page.text_content("#drill-result")
    type_text(page, "سال نو")
    assert "100% right" in page.text_content("#drill-result")
    type_text(page, "سام نو ")
    assert (page.input_value("#drill-typed"), marked(page, "slip")) == ("سام نو", ["ل"])


def test_a_slip_is_marked_and_the_hint_names_the_letter_and_shift(drill):
    page = drill("مژده")
    type_text(page, "م")
    assert page.text_content("#drill-hint") == "Next: ژ Shift+C (left middle finger)"
    assert (marked(page, "caret"), page.get_attribute(".next.other-level", "id")) == (["ژ"], "AB03")
    type_text(page, "ر")
    assert page.text_content("#drill-hint").startswith("You typed ر in place of ژ Shift+C")
    assert (marked(page, "slip"), page.get_attribute(".key.wrong", "id")) == (["ژ"], "AB04")
    type_text(page, "ده")
    press(page, "Enter")
    assert "75% right" in page.text_content("#drill-result")


@pytest.mark.parametrize("text", ["سلام دنای", "سلام دنا", "سلام دنی", "سلام دنیب "])
def test_a_line_with_a_slip_at_its_very_end_counts(drill, text):
    page = drill("سلام دنیا")
    type_text(page, text)
    press(page, "Enter")
    assert re.search(r"minute, [78]\d% right", page.text_content("#drill-result"))


def test_a_key_is_outlined_only_where_it_is_the_one_to_press(drill):
    page = drill(LINE)

    def outlined():
        return page.evaluate("[...document.querySelectorAll('.next')].map((key) => key.id || key.textContent)")

    type_text(page, "سل نو")
    assert outlined() == ["Backspace"]
    press(page, "Home")
    assert outlined() == ["End"]
    press(page, "ArrowLeft")
    assert outlined() == ["AC06"]
    type_text(page, "ا ")
    assert (page.input_value("#drill-typed"), outlined()) == ("سال نو ", ["AC04"])


def test_the_wanted_character_stands_out_whatever_is_held(drill):
    page = drill("ژاله")
    looks = "key => [...key.children].slice(1).map((part) => [part.textContent, getComputedStyle(part).opacity])"
    assert page.eval_on_selector(".key.next", looks) == [["ژ", "1"], ["ز", "0.3"]]
    page.keyboard.down("Shift")
    assert page.eval_on_selector(".key.next", looks) == [["", "1"], ["ژ", "1"]]
    page.keyboard.press("KeyC")
    assert page.eval_on_selector(".key.next", looks) == [["ا", "1"], ["آ", "0.3"]]
    page.keyboard.up("Shift")


def test_typing_goes_on_after_any_click(visit_in_each):
    page = visit_in_each()
    page.evaluate("void (HTMLAnchorElement.prototype.click = () => {})")  # Nothing is downloaded.
    page.evaluate("addEventListener('click', () => (window.clicks = (window.clicks ?? 0) + 1), true)")
    targets = "input[value=shift]", "#AC01", "#save", "input[value=classic]", "footer summary", "h1"
    for target in targets:
        page.click(target)
        press(page, "Space s")
    assert (page.input_value("#typed"), page.evaluate("clicks")) == (" س" * len(targets), len(targets))

    choose(page, "learn")
    assert (cap(page, "AC06"), is_shown(page, "#levels")) == ("ا", False), "a chosen level stays out of a lesson"
    page.click("#legend")
    press(page, "s")
    assert page.input_value("#drill-typed") == "س"


def test_undo_and_redo_leave_the_caret_at_the_edit(visit_in_each):
    page = visit_in_each()
    assert typed(page, "s g h l Home ArrowLeft Backspace Control+z d") == "سیلام"
    assert typed(page, "s g h l Home ArrowLeft f Control+z End Control+y d") == "سبیلام"


def test_caps_lock_gives_capitals_and_leaves_other_keys_alone(visit_in_each):
    page = visit_in_each(Layout.from_keys("mixed", {"AC01": ["é", "É"], "AC02": ["س", "ئ"], "AE01": ["1", "!"]}))
    for code, shift in (("KeyA", False), ("KeyA", True), ("KeyS", False), ("Digit1", False)):
        held = json.dumps({"code": code, "shiftKey": shift, "modifierCapsLock": True, "bubbles": True})
        page.eval_on_selector("#typed", f"box => box.dispatchEvent(new KeyboardEvent('keydown', {held}))")
    assert page.input_value("#typed") == "Ééس1"


def test_the_line_and_the_whole_keyboard_fit_a_low_window(visit_in_each, plan):
    page = visit_in_each(plan)

    def assert_fit():
        for width in (1024, 1366):
            resize(page, width, 590)
            assert page.eval_on_selector("#SPCE", "key => key.getBoundingClientRect().bottom + scrollY") <= 590
            assert page.evaluate(SPOILT) == []

    assert_fit()
    choose(page, "stage-1")
    type_lines(page, 100, speed=300)
    press(page, "q w")
    assert_fit()
    page.click("#language")
    assert_fit()
    choose(page, "free")
    assert_fit()


def test_persian_is_whole_and_kept_and_typing_goes_on(visit_in_each):
    page = visit_in_each()
    page.click("#language")
    press(page, "s Space g")
    assert page.input_value("#typed") == "س ل"
    page.goto(page.evaluate("location.href"))
    assert (page.text_content("#SPCE .main"), page.text_content("#SPCE .shifted")) == ("فاصله", "نیم\u200cفاصله")
    assert not {"Space", "ZWNJ"} & set(page.evaluate("document.body.innerText").split())
