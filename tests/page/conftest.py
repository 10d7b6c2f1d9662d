import json
import re
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from kbopt.plan.folder import load_plan
from kbopt.plan.stages import Plan
from tests.page.actions import STORED, choose
from tests.page.firefox import Tab, launch
from tests.page.writing import write_page
from tests.support import require

DESKTOP = {"width": 1280, "height": 900}
NO_BACKGROUND_NETWORKING = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """One for each module, because Playwright keeps an event loop running, which other tests must not inherit."""
    chromium = require(shutil.which("chromium"), "chromium on PATH (Debian: apt install chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=NO_BACKGROUND_NETWORKING)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program, "Firefox on PATH (Debian: apt install firefox-esr)")
    with launch(program, tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture(scope="session")
def standard_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "standard.html"
    write_page("standard", path)
    return path


@pytest.fixture(scope="session")
def plan():
    return load_plan(STORED / "plan")


@pytest.fixture(scope="session")
def plan_page(plan, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "plan.html"
    write_page(plan, path)
    return path


@pytest.fixture
def page_of(request, tmp_path):
    """The address of the page of a layout or of `plan`, or of a page that is already written."""

    def write(subject, **options):
        if isinstance(subject, Path):
            return subject.as_uri()
        if isinstance(subject, Plan) or (subject == "standard" and not options):
            return request.getfixturevalue("standard_page" if subject == "standard" else "plan_page").as_uri()
        write_page(subject, tmp_path / "page.html", **options)
        return (tmp_path / "page.html").as_uri()

    return write


@pytest.fixture
def page_with_line(standard_page, tmp_path):
    """The standard's page, on which the first timing asks for that line every time."""

    def write(line):
        sentences = '"sentences":' + json.dumps([line] * 10)
        path = tmp_path / "line.html"
        path.write_text(re.sub(r'"sentences":\[.*?\]', lambda _: sentences, standard_page.read_text("utf-8")), "utf-8")
        return path

    return write


@pytest.fixture
def drill(visit_in_each, page_with_line):
    """Open a drill of that line, once in each browser."""

    def open_drill(line):
        page = visit_in_each(page_with_line(line))
        choose(page, "learn")
        page.click("#drill-typed")
        return page

    return open_drill


def seeded(page):
    """The tutor draws its lines at random, and a test must meet the same ones on every run."""
    generator = "(seed = (seed * 48271) % 2147483647) / 2147483647"
    page.context.add_init_script(f"{{ let seed = 1; Math.random = () => {generator} }}")
    return page


@pytest.fixture(scope="module")
def desktop(browser):
    """One tab serves a module's tests, since a new one takes longer than most of them."""
    return seeded(browser.new_context(locale="en-US").new_page())


@pytest.fixture
def visit(browser, desktop, page_of):
    """Open the page of a layout. Any script error, blocked resource or request beyond the file fails the test."""
    faults, allowed = [], ["data:", "blob:"]

    def open_page(layout="standard", *, device=None, **options):
        allowed.append(url := page_of(layout, **options))
        page = seeded(cleanup.enter_context(browser.new_page(**device))) if device else desktop
        listeners = {
            "pageerror": lambda error: faults.append(error),
            "console": lambda message: message.type == "error" and faults.append(message.text),
            "request": lambda sent: sent.url.startswith(tuple(allowed)) or faults.append(sent),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            cleanup.callback(page.remove_listener, event, listener)
        if not device:
            page.set_viewport_size(DESKTOP)
            cleanup.callback(page.evaluate, "localStorage.clear()")
        page.goto(url)
        return page

    with ExitStack() as cleanup:
        yield open_page
    assert not faults


@pytest.fixture(params=["chromium", "firefox"])
def visit_in_each(request, page_of):
    """As `visit`, once in each browser."""
    if request.param == "chromium":
        yield request.getfixturevalue("visit")
        return
    tab = request.getfixturevalue("firefox")

    def open_page(layout="standard", **options):
        tab.set_viewport_size(DESKTOP)
        tab.goto(page_of(layout, **options))
        return tab

    tab.faults.clear()
    yield open_page
    tab.evaluate("localStorage.clear()")
    assert not tab.faults


@pytest.fixture
def two_tabs(visit_in_each, plan):
    first = visit_in_each(plan)
    second = Tab(first.socket, first.faults) if isinstance(first, Tab) else first.context.new_page()
    second.goto(first.evaluate("location.href"))
    yield first, second
    second.close()
    first.bring_to_front()
