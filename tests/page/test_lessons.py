import pytest

from kbopt.cost.model import load_model
from kbopt.cost.score import strokes
from kbopt.files import builtin_names
from kbopt.keyboard.layout import Layout, Level
from kbopt.keyboard.layout_file import load_layout
from kbopt.page.tables import layout_tables
from tests.page.actions import choose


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
    choose(page, "home")
    assert set(page.text_content("#drill-words").split()) == drilled
    assert page.inner_text("#drill-hint")
