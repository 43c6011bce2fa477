"""A real browser on the real stack. Set COCITE_TEST_SCREENSHOTS to a folder to see each view, at each size."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import cocite
from tests.support.web import http_for

expect.set_options(timeout=90_000)

EXAMPLES = Path(__file__).parents[2] / "examples"
_SIZES = {"narrow": (360, 640, 16), "large": (400, 800, 24), "wide": (1100, 700, 16)}
_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, textarea, input:not([type=file])")]
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.getBoundingClientRect().width, each.getBoundingClientRect().height) < 23.9)
    .map((each) => each.outerHTML)"""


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
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(90_000)
    page = context.new_page()
    page.on("pageerror", problems.append)
    page.on(
        "request",
        lambda request: (
            request.url.removeprefix("blob:").startswith("http://127.0.0.1:") or problems.append(request.url)
        ),
    )
    yield page
    context.close()
    assert problems == []


@pytest.fixture
def console(page, url, collection):
    page.goto(f"{url}/?collection={collection}")
    return page


@pytest.fixture(scope="session")
def examples(stack):
    """A collection of the example documents, which no test changes."""
    with cocite.Client(stack.target, collection="console-examples") as client:
        client.add(EXAMPLES / "documents")
    return "console-examples"


@pytest.fixture
def demo(page, url, examples):
    page.goto(f"{url}/?collection={examples}")
    return page


@pytest.fixture
def fits(page):
    """Checks, on a phone, with large text, and on a desk: nothing too wide or off the screen, no target under 24 px."""

    def check(name):
        session = page.context.new_cdp_session(page)
        for size, (width, height, letters) in _SIZES.items():
            session.send("Page.setFontSizes", {"fontSizes": {"standard": letters}})
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator("html")).to_have_css("font-size", f"{letters}px")
            dialogs = page.locator("dialog, dialog > .top button").all()
            if folder := os.environ.get("COCITE_TEST_SCREENSHOTS"):
                # Taking the whole page would put the size of the letters back.
                page.screenshot(path=Path(folder) / f"{name}-{size}.png", full_page=not dialogs and size != "large")
            assert page.evaluate("() => document.documentElement.scrollWidth") <= width, size
            assert page.evaluate(_SMALL_TARGETS) == []
            for box in (each.bounding_box() for each in dialogs):
                assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]

    return check
