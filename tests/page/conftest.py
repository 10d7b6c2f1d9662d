import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from kbopt.page.document import write_page
from tests.support import require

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


@pytest.fixture(scope="session")
def standard_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "standard.html"
    write_page("standard", path)
    return path


@pytest.fixture(scope="module")
def desktop(browser):
    """One tab serves a module's tests, since a new one takes longer than most of them."""
    return browser.new_page(locale="en-US", viewport={"width": 1280, "height": 900})


@pytest.fixture
def visit(browser, desktop, standard_page, tmp_path):
    """Open the page of a layout. Any script error, blocked resource or request beyond the file fails the test."""
    faults = []

    def open_page(layout="standard", *, device=None, **options):
        path = standard_page
        if layout != "standard" or options:
            path = tmp_path / "page.html"
            write_page(layout, path, **options)
        page = cleanup.enter_context(browser.new_page(**device)) if device else desktop
        listeners = {
            "pageerror": lambda error: faults.append(error),
            "console": lambda message: message.type == "error" and faults.append(message.text),
            "request": lambda sent: sent.url.startswith((path.as_uri(), "data:", "blob:")) or faults.append(sent),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            cleanup.callback(page.remove_listener, event, listener)
        page.goto(path.as_uri())
        return page

    with ExitStack() as cleanup:
        yield open_page
    assert not faults
