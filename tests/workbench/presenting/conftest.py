"""The browser in which the pages are tried."""

import os
import shutil

import pytest
from harness import PHONE


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser):
    """Open a page. It may load nothing, raise nothing and be no wider than the screen."""
    page, trouble = browser.new_page(), []
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))

    def go(path, screen=PHONE, fragment=""):
        page.set_viewport_size(screen)
        page.goto(path.as_uri() + fragment)
        assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
        return page

    yield go
    page.close()
    assert not trouble
