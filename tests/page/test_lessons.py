import json
from collections import Counter

import pytest

from kbopt.cost.builtin import builtin_layouts
from kbopt.cost.model import load_model
from kbopt.cost.score import strokes
from kbopt.keyboard.layout import Layout, Level
from kbopt.page.board_lookups import layout_lookups
from tests.page.actions import MAY_IMPORT, choose

ROW_LESSONS = """async (chars) => {
    const { lessonsFor } = await import("lessons.js");
    return lessonsFor(chars).slice(1).map(({ words, fresh }) => [words, fresh]);
}"""


def test_rows_are_learnt_outward_on_every_built_in_layout(visit):
    page, model, outward = visit(device=MAY_IMPORT), load_model(), ["home", "top", "bottom"]
    keys = page.evaluate("import('lookups.js').then(({ KEYS }) => KEYS.map((key) => key.name))")
    for layout in builtin_layouts(model):
        lessons = page.evaluate(ROW_LESSONS, layout_lookups(layout, keys)["chars"])
        for (words, fresh), rows in zip(lessons, (outward[:1], outward[:2], outward, None), strict=True):
            assert len(words) >= 10, layout.name
            if rows:
                places = [stroke.place for stroke in strokes(layout, sorted({*"".join(words)}), model)]
                assert all(model.keyboard.keys[key].row in rows and level is Level.PLAIN for key, level in places)
                assert {model.keyboard.keys[s.place.key].row for s in strokes(layout, fresh, model)} == {rows[-1]}


@pytest.mark.parametrize(("home_row", "drilled"), [("ضظ", {*"ضظ"}), ("", set())])
def test_a_home_row_that_spells_no_word_drills_its_letters(visit, home_row, drilled):
    page = visit(Layout.from_keys("odd", {f"AC0{column}": [letter] for column, letter in enumerate(home_row, 1)}))
    choose(page, "learn")
    choose(page, "home")
    assert bool(line := set(page.text_content("#drill-words").split())) == bool(drilled)
    assert line <= drilled
    assert page.inner_text("#drill-hint")


DRAW_LINES = """async (keys) => {
    const [{ lessonsFor }, { drawLine }, { Progress, recordName }] =
        await Promise.all(["lessons.js", "lines.js", "progress.js"].map((name) => import(name)));
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const lesson = lessonsFor()[1], progress = new Progress(), lines = [];
    for (const char of lesson.strokes.keys()) {
        progress.data.keys[recordName(char, lesson)] = { presses: 50, missed: 0, timed: 50, ms: 300, ...keys[char] };
    }
    while (lines.length < 80) lines.push(drawLine(lesson, progress, lines.slice(-20 - (lines.length % 2))));
    return lines;
}"""


def test_lines_favour_new_slow_and_missed_keys_and_half_are_sentences(visit, plan):
    page, (new, *_) = visit(plan, device=MAY_IMPORT), [move.char for move in plan.changes(1)[0] if not move.waits]
    other = next(char for char in "خجفحق" if char not in {move.char for move in plan.changes(1)[0]})

    def share(char, figures):
        text = "".join(page.evaluate(DRAW_LINES, {char: figures}))
        return Counter(text)[char] / len(text)

    assert share(new, {"presses": 0, "ms": 0}) > 1.5 * share(new, {})
    assert min(share(other, {"ms": 1500}), share(other, {"missed": 0.3})) > 2 * share(other, {})

    lines, sentences = page.evaluate(DRAW_LINES, {}), json.loads(page.text_content("#lookups"))["sentences"]
    assert sum(line in sentences for line in lines) == 40
    assert {*"،.؟\u200c"} <= {*"".join(lines)}
    assert any(map(str.isdecimal, "".join(lines)))
