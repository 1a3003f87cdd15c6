"""One headless Chromium for each test file, and a fresh window for each test.

Playwright keeps an event loop running in this thread, so it must not outlive the file.
"""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    assert program, "The tests need Chromium on the PATH. scripts/test installs it where it can."
    expect.set_options(timeout=_PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])) as it,
    ):
        yield it


@pytest.fixture
def page(browser):
    with closing(browser.new_context(viewport={"width": 1280, "height": 800})) as window:
        window.set_default_timeout(_PATIENCE_MS)
        yield window.new_page()
