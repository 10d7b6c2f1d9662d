"""What a visitor does and reads."""

import pytest

from kbopt.cost.score import score, score_standard
from kbopt.keyboard.layout_file import load_layout


def choose(page, caption):
    page.get_by_role("radio", name=caption, exact=True).check()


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


def assert_scores(page, layout, counts, model):
    assert_shows(page, score(load_layout(layout), counts, model), score_standard(counts, model))
