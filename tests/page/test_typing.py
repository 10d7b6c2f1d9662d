import pytest

from kbopt.cost.model import load_model
from kbopt.cost.score import strokes
from kbopt.files import builtin_names
from kbopt.keyboard.keys import KEY_NAMES, QWERTY
from kbopt.keyboard.layout import Layout, Level
from kbopt.keyboard.layout_file import load_layout
from kbopt.page.tables import layout_tables
from tests.page.actions import cap, choose


def typed(page, keys):
    page.fill("#typed", "")
    for key in keys.split():
        page.keyboard.press(key)
    return page.input_value("#typed")


def test_every_key_types_its_letter_and_lights_up(visit):
    page, layout = visit(), load_layout("standard")
    page.keyboard.type("".join(QWERTY.values()))
    assert page.input_value("#typed") == "".join(layout.get(key) for key in KEY_NAMES)

    page.keyboard.down("Shift")
    page.keyboard.down("KeyH")
    assert (page.get_attribute(".down", "id"), cap(page, "AC06")) == ("AC06", "آ")
    page.keyboard.up("KeyH")
    page.keyboard.up("Shift")
    assert (page.locator(".down").count(), cap(page, "AC06")) == (0, "ا")


def test_modifiers_choose_the_level_and_shortcuts_still_work(visit):
    page = visit()
    assert typed(page, "Shift+KeyC Shift+Space AltRight+Digit2 Control+Alt+KeyM AltRight+Shift+Digit7") == "ژ\u200c@…7"
    assert typed(page, "AltLeft+Digit2 AltRight+KeyW") == ""
    assert typed(page, "s g Control+a Control+c End Control+v Enter h Backspace") == "سلسل\n"
    assert typed(page, "s g Home h Control+z") == "سل"
    assert typed(page, "s g Home h Control+z Control+Shift+z") == "اسل"
    typed(page, "Tab")
    assert page.locator("#typed:focus").count() == 0


def test_ctrl_shift_and_words(visit):
    word = load_layout("windows-legacy").get("AD04", Level.SHIFT)
    assert len(word) == 4
    assert typed(visit("windows-legacy"), "Control+Shift+Digit2 Shift+KeyR") == "\u200c" + word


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


def test_a_drill_is_typed_to_its_end(visit):
    page, layout = visit(), load_layout("standard")
    choose(page, "Home row")
    page.wait_for_selector("#drill-typed:focus")
    line = page.text_content("#drill-words").strip()
    keys = [stroke.place.key for stroke in strokes(layout, line, load_model())]
    assert {key[:2] for key in keys} == {"AC", "SP"}
    assert page.get_attribute(".next", "id") == keys[0]

    page.keyboard.type("1")
    assert page.get_attribute("#drill-typed", "aria-invalid") == "true"
    page.keyboard.press("Backspace")
    page.keyboard.type("".join(QWERTY[key] for key in keys))
    assert f"{int(100 * len(line) / (len(line) + 1) + 0.5)}% right" in page.inner_text("#drill-result")
    assert page.input_value("#drill-typed") == ""


def test_drills_move_outward_on_every_built_in_layout(visit):
    page, model, outward = visit(), load_model(), ["home", "top", "bottom"]
    for layout in map(load_layout, builtin_names("layout")):
        stages = page.evaluate(
            "chars => STAGES.map(stage => stageWords(stage, chars, state.model))", layout_tables(layout)["chars"]
        )
        for words, rows in zip(stages, (outward[:1], outward[:2], outward, None), strict=True):
            assert len(words) >= 10, layout.name
            for word in words if rows else ():
                places = [stroke.place for stroke in strokes(layout, word, model)]
                assert all(model.keyboard.keys[key].row in rows and level is Level.PLAIN for key, level in places)
                assert any(model.keyboard.keys[key].row == rows[-1] for key, _ in places)


@pytest.mark.parametrize(("home_row", "drilled"), [("ضصثظ", {*"ضصثظ"}), ("", set())])
def test_a_home_row_that_spells_no_word_drills_its_letters(visit, home_row, drilled):
    keys = {f"AC0{column}": [letter] for column, letter in enumerate(home_row, 1)}
    page = visit(Layout.from_keys("odd", keys))
    choose(page, "Home row")
    assert set(page.text_content("#drill-words").split()) == drilled
    assert page.inner_text("#drill-hint")
