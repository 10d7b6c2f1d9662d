"""What a visitor does and reads."""

import json
from itertools import groupby
from pathlib import Path

import pytest

from kbopt.keyboard.keys import QWERTY
from kbopt.keyboard.layout_file import read_layout
from tests.support import evaluator_of

STORED = Path(__file__).parents[1] / "stored" / "v1"
# The page's policy keeps out a test's own imports too.
MAY_IMPORT = {"bypass_csp": True, "locale": "en-US"}
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "locale": "fa-IR"}


def choose(page, value):
    page.click(f"input[value='{value}']")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def type_text(page, text, layout="standard"):
    """Press the keys that give the text on that layout."""
    places = {char: place for place, char in sorted(read_layout(layout).chars.items(), key=_most_modifiers_first)}
    for level, run in groupby((places[char] for char in text), key=lambda place: place.level):
        held = [{"AltGr": "AltRight", "Ctrl": "Control"}.get(modifier, modifier) for modifier in level.modifiers]
        for modifier in held:
            page.keyboard.down(modifier)
        page.keyboard.type("".join(QWERTY[place.key] for place in run))
        for modifier in held:
            page.keyboard.up(modifier)


def _most_modifiers_first(entry):
    return -len(entry[0].level.modifiers)


# Presses the keys of the line that is shown, at a steady pace on a clock of its own, until the lesson is learnt.
TYPE_LINES = """(lines, ms) => {
    const { keys, models, layouts } = JSON.parse(document.querySelector("#lookups").textContent);
    const lesson = document.querySelector("#lessons :checked").value;
    const { chars } = layouts.at(lesson === "timing" ? 0 : (lesson.split("-")[1] ?? -1));
    window.now ??= 0;
    performance.now = () => now;
    for (let line = 0; line < lines && document.querySelector("#go-on").hidden; line++) {
        for (const char of document.querySelector("#drill-words").textContent) {
            const { key, level } = models[0].strokes.find(({ key, level }) => chars[key][level] === char);
            const held = { shiftKey: level.includes("shift"), modifierAltGraph: level.includes("altgr") };
            now += ms;
            for (const type of ["keydown", "keyup"]) {
                const press = new KeyboardEvent(type, { code: keys[key].code, bubbles: true, ...held });
                document.querySelector("#drill-typed").dispatchEvent(press);
            }
        }
    }
}"""


def type_lines(page, lines, speed):
    page.evaluate(f"({TYPE_LINES})({lines}, {60_000 / speed})")


def stored(page):
    (text,) = page.evaluate("Object.entries(localStorage).filter(([name]) => /progress/.test(name)).map(([, v]) => v)")
    return text


# The keys on which a label is cut off, or lies over another.
SPOILT = """[...document.querySelectorAll(".key")].filter((key) => {
    const edge = key.getBoundingClientRect();
    const labels = [...key.children].filter((label) => label.textContent && label.checkVisibility());
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const isOut = (a) => a.left < edge.left || a.right > edge.right || a.top < edge.top || a.bottom > edge.bottom;
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.some((a) => isOut(a) || boxes.some((b) => overlap(a, b)));
}).map((key) => key.id)"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(
        "document.fonts.ready.then(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))))"
    )


def is_shown(page, selector):
    return page.eval_on_selector(selector, "node => node.checkVisibility()")


def wait_for_text(page, selector, text):
    page.evaluate(
        f"""new Promise((found, missing) => {{
            const node = document.querySelector({json.dumps(selector)});
            setInterval(() => node.textContent.includes({json.dumps(text)}) && found(), 20);
            setTimeout(() => missing(node.textContent), 20_000);
        }})"""
    )


def count(page, selector):
    return page.evaluate(f"document.querySelectorAll({selector!r}).length")


def cap(page, key):
    return page.text_content(f"#{key} .main")


def centre(page, key):
    box = page.locator(f"#{key}").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, key, end):
    page.mouse.move(*centre(page, key))
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def save(page, path):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path)
    return path


def assert_shows(page, cost, baseline):
    """Each term as it is printed, to six decimals, and as it was computed."""
    rows = page.locator("#terms tr").evaluate_all(
        """rows => rows.map(row => [row.id, [...row.querySelectorAll("data")].map(d => [d.textContent, +d.value])])"""
    )
    shown = {name.removeprefix("term-"): cells for name, cells in rows}
    assert shown.keys() == cost.keys()
    for term, cells in shown.items():
        for (printed, computed), wanted in zip(cells, (cost[term], baseline[term]), strict=True):
            assert computed == pytest.approx(wanted, abs=1e-11)
            assert printed == f"{wanted:.6f}"
    assert page.inner_text("#ratio") == f"{cost['total'] / baseline['total']:.4f}"


def assert_scores(page, source, counts, model):
    layout = read_layout(source)
    evaluator = evaluator_of(counts, model).fitted(layout)
    assert_shows(page, evaluator.cost(layout), evaluator.standard_cost)
    times = page.locator("#time data").evaluate_all("all => all.map(({ value }) => Number(value))")
    assert times == pytest.approx(evaluator.time(layout), abs=1e-9)
