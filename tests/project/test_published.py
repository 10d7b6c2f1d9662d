"""When one of these fails, run `make publish` and bring the READMEs' figures up to date."""

import hashlib
import re
from functools import cache
from itertools import pairwise

import pytest
from pypdf import PdfReader

from kbopt import compare, load_experiment, load_layout, optimize
from kbopt.export import export
from kbopt.keyboard.layout import Level
from kbopt.plan.folder import load_plan
from layouts.publish import (
    LAYOUTS,
    PAGE,
    PICTURE,
    PUBLISHED,
    REPORTS,
    SHEETS,
    files_of,
    find,
    first_posed,
    report_path,
)
from tests.page.writing import write_page

found = cache(find)
PERSIAN_DIGITS = str.maketrans("0123456789.", "۰۱۲۳۴۵۶۷۸۹٫")
PLANS = [name for name, recipe in PUBLISHED.items() if recipe.is_plan]
FOLDERS = [name for name, recipe in PUBLISHED.items() if recipe.systems]


def assert_shown(ratio):
    figure = f"{ratio:.4f}"
    assert figure in (LAYOUTS.parent / "README.md").read_text("utf-8")
    assert figure.translate(PERSIAN_DIGITS) in (LAYOUTS.parent / "README.fa.md").read_text("utf-8")


def first_page(path):
    return PdfReader(path).pages[0].extract_text()


def portable(content):
    """Another machine may pack the font, or round a fraction, in another way."""
    return hashlib.sha256(re.sub(rb"base64,[^)]*|sha256-[\w+/=]+|\d+\.\d+", b"", content)).digest()


@pytest.mark.parametrize("name", [name for name in PUBLISHED if name not in PLANS])
def test_a_published_layout_is_todays_optimum(name):
    result, published, recipe = found(name), load_layout(name), PUBLISHED[name]
    assert compare(name, model=result.model).layouts[name].ratio == pytest.approx(result.ratio, abs=1e-12)
    assert published.description == result.layout.description
    # Rounding on another machine may break a tie the other way, so the rest is checked with the keycaps pinned.
    pins = {key: published.get(key) for key in result.model.keyboard.movable}
    rebuilt = optimize("general", result.model, pins=pins, from_layout=recipe.from_layout, max_moves=recipe.max_moves)
    assert rebuilt.layout.chars == published.chars
    assert all(f"{result.ratio:.4f}" in first_page(report_path(name, lang)) for lang in recipe.reports)


@pytest.mark.parametrize(("name", "least_sum"), [("kbopt-15", 2.5162), ("kbopt-15-legacy", 2.6689)])
def test_a_published_plan_is_todays(name, least_sum):
    plan, published = found(name), load_plan(LAYOUTS / name)
    assert sum(plan.ratios[1:]) < least_sum + 0.0002
    assert (published.layouts, load_layout(name)) == (plan.layouts, plan.layouts[-1])
    for stage, stored in zip(plan.stages, published.stages, strict=True):
        assert (stored.ratio, stored.best_ratio) == pytest.approx((stage.ratio, stage.best_ratio))
        assert f"{stage.ratio:.4f}" in first_page(LAYOUTS / name / SHEETS["en"])


@pytest.mark.parametrize("name", PLANS)
def test_a_published_stage_types_all_that_its_start_does_and_changes_no_other_level_without_need(name):
    plan = load_plan(LAYOUTS / name)

    def typed(layout, format):
        lost = [each.place for each in export(layout, format).omissions if not each.instead]
        return {char for place, char in layout.chars.items() if place not in lost}

    for before, after in pairwise(plan.layouts):
        assert (after.get("AB09"), after.get("AB10")) == (".", "/")
        for format in PUBLISHED[name].systems:
            assert typed(plan.start.layout, format) <= typed(after, format)
        for (key, level), char in before.chars.items():
            if level is not Level.PLAIN and after.get(key, level) != char:
                assert after.get(key) != before.get(key) or after.get(key, level), "it rode, or its place was taken"


def test_nothing_else_is_published():
    assert {path.parent.name for path in LAYOUTS.glob("*/layout.toml")} == set(FOLDERS)
    reports = {report_path(name, lang) for name, recipe in PUBLISHED.items() for lang in recipe.reports}
    assert set(REPORTS.glob("kbopt-*.pdf")) == reports


@pytest.mark.parametrize("name", FOLDERS)
def test_the_published_files_are_todays(name, tmp_path):
    folder, recipe = LAYOUTS / name, PUBLISHED[name]
    subject = load_plan(folder) if recipe.is_plan else load_layout(name)
    files = files_of(subject)
    if recipe.has_page:
        write_page(subject, tmp_path / PAGE, model=recipe.model)
        files[PAGE] = (tmp_path / PAGE).read_bytes()
    assert {path.name for path in folder.iterdir()} == {*files, PICTURE, *(SHEETS.values() if recipe.is_plan else ())}
    assert [
        file for file, content in files.items() if portable((folder / file).read_bytes()) != portable(content)
    ] == []
    assert (folder / PICTURE).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", FOLDERS)
def test_the_readmes_give_each_layouts_ratio(name):
    assert_shown(compare(name, model=PUBLISHED[name].model).layouts[name].ratio)


def test_the_headline_figures_on_news():
    assert f"{first_posed().ratio:.4f}" in first_page(REPORTS / "news-ga.pdf")
    for model in ("classic", "full"):
        assert_shown(optimize("news", model).ratio)
    summary = load_experiment(REPORTS / "news-experiment").summary()
    for figure in summary[summary["crossover"] == "none"][["mean", "sd"]].to_numpy().flat:
        assert_shown(figure)
