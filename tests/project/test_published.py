"""When one of these fails, run `make publish` and bring the READMEs' figures up to date."""

import hashlib
import re
from functools import cache

import pytest
from pypdf import PdfReader

from kbopt import compare, load_experiment, load_layout, optimize
from kbopt.page.document import write_page
from layouts.publish import (
    LAYOUTS,
    PAGE,
    PLAN,
    PLAN_SHEETS,
    PUBLISHED,
    RECOMMENDED,
    REPORTS,
    files_of,
    files_of_plan,
    find,
    find_plan,
    first_posed,
)

found = cache(find)
PERSIAN_DIGITS = str.maketrans("0123456789.", "۰۱۲۳۴۵۶۷۸۹٫")


def assert_shown(ratio, *reports):
    figure = f"{ratio:.4f}"
    assert figure in (LAYOUTS.parent / "README.md").read_text("utf-8")
    assert figure.translate(PERSIAN_DIGITS) in (LAYOUTS.parent / "README.fa.md").read_text("utf-8")
    for name in reports:
        assert figure in PdfReader(REPORTS / f"{name}.pdf").pages[0].extract_text()


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_layout_is_todays_optimum(name):
    result, published = found(name), load_layout(name)
    assert compare(name, model=result.model).layouts[name].ratio == pytest.approx(result.ratio, abs=1e-12)
    assert published.description == result.layout.description
    # Rounding on another machine may break a tie the other way, so the rest is checked with the keycaps pinned.
    pins = {key: published.get(key) for key in result.model.keyboard.movable}
    rebuilt = optimize("general", result.model, pins=pins, max_moves=result.constraints.max_moves)
    assert rebuilt.layout.chars == published.chars
    assert_shown(result.ratio, name, *([f"{name}-fa"] if name == RECOMMENDED else []))


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_published_files_are_todays_exports(name):
    files, picture = files_of(load_layout(name)), LAYOUTS / name / "picture.png"
    assert set((LAYOUTS / name).iterdir()) == {*files, picture, LAYOUTS / name / PAGE}
    assert {path: path.read_bytes() for path in files} == files
    assert picture.read_bytes().startswith(b"\x89PNG")


def portable(content):
    """Another machine may pack the font, or round a fraction, in another way."""
    return hashlib.sha256(re.sub(rb"base64,[^)]*|sha256-[\w+/=]+|\d+\.\d+", b"", content)).digest()


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_published_page_is_todays(name, tmp_path):
    write_page(name, tmp_path / PAGE, model=PUBLISHED[name].model)
    assert portable((LAYOUTS / name / PAGE).read_bytes()) == portable((tmp_path / PAGE).read_bytes())


def test_the_published_plan_is_todays(tmp_path):
    write_page(plan := find_plan(), tmp_path / PAGE)
    files = files_of_plan(plan) | {PAGE: (tmp_path / PAGE).read_bytes()}
    assert {path.name for path in PLAN.iterdir()} == {*files, *PLAN_SHEETS.values()}
    assert [name for name, content in files.items() if portable((PLAN / name).read_bytes()) != portable(content)] == []
    overview = PdfReader(PLAN / PLAN_SHEETS["en"]).pages[0].extract_text()
    assert all(f"{stage.ratio:.4f}" in overview for stage in plan.stages)


def test_the_headline_figures_on_news():
    assert f"{first_posed().ratio:.4f}" in PdfReader(REPORTS / "news-ga.pdf").pages[0].extract_text()
    for model in ("classic", "full"):
        assert_shown(optimize("news", model).ratio)
    summary = load_experiment(REPORTS / "news-experiment").summary()
    for figure in summary[summary["crossover"] == "none"][["mean", "sd"]].to_numpy().flat:
        assert_shown(figure)
