"""A real browser on the real stack. Set COCITE_TEST_SCREENSHOTS to a folder to see each view, wide and narrow."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.web import http_for

expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def url(stack):
    with http_for(stack) as running:
        yield running


@pytest.fixture
def page(browser):
    """Fails the test on a script error, or on a request to any other host."""
    problems = []
    context = browser.new_context(viewport={"width": 1100, "height": 700})
    context.set_default_timeout(90_000)
    page = context.new_page()
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or problems.append(request.url))
    yield page
    context.close()
    assert problems == []


@pytest.fixture
def console(page, url, collection):
    page.goto(f"{url}/?collection={collection}")
    return page


@pytest.fixture
def fits(page):
    """Checks that the view needs no sideways scrolling, on a phone or a desk."""

    def check(name):
        for size, width in (("narrow", 380), ("wide", 1100)):
            page.set_viewport_size({"width": width, "height": 700})
            if folder := os.environ.get("COCITE_TEST_SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"{name}-{size}.png", full_page=True)
            assert page.evaluate("() => document.documentElement.scrollWidth") <= width

    return check
