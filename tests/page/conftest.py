import shutil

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
    return browser.new_context(locale="en-US", viewport={"width": 1280, "height": 900})


@pytest.fixture
def visit(browser, desktop, standard_page, tmp_path):
    """Open the page of a layout. Any script error, blocked resource or request beyond the file fails the test."""
    pages, faults = [], []

    def open_page(layout="standard", *, device=None, platform=None, **options):
        path = standard_page
        if layout != "standard" or options:
            path = tmp_path / f"page-{len(pages)}.html"
            write_page(layout, path, **options)
        page = browser.new_page(**device) if device else desktop.new_page()
        pages.append(page)
        page.set_default_timeout(10_000)
        if platform:
            page.add_init_script(f"Object.defineProperty(navigator, 'platform', {{value: '{platform}'}})")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith((path.as_uri(), "data:", "blob:")) or faults.append(sent))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
