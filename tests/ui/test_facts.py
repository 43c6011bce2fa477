"""Finding a fact in a long list."""

import pytest
from playwright.sync_api import expect

from tests.support.console import press, visit


@pytest.fixture
def rows(client, console):
    claims = [("Caldrin", "acquired", "Orvane"), *((f"Porter {n}", "born in", "Ashby") for n in range(320))]
    client.add_triplets(
        [dict(zip(("subject", "predicate", "object"), each, strict=True), source="a") for each in claims]
    )
    visit(console, "Facts")
    expect(console.locator("tbody tr")).to_have_count(100)
    return console.locator("tbody tr")


def test_a_fact_is_found_by_its_relation_in_any_wording(console, rows):
    for words, found in (("acquired", 1), ("porter 319 born", 1), ("porter acquired", 0), ("caldrin bought", 1)):
        console.get_by_label("Name or relation").fill(words)
        with console.expect_response("**/facts?*"):
            press(console, "Search")
        expect(console.locator("tbody tr, .empty")).to_have_count(1)
        expect(rows).to_have_count(found)


def test_a_double_click_shows_one_more_page_and_going_back_keeps_the_place(console, rows):
    pages = []
    console.on("request", lambda request: "page_token" in request.url and pages.append(request.url))
    console.get_by_role("button", name="Show more").dblclick()
    expect(rows).to_have_count(200)
    assert len(pages) == 1

    link = rows.nth(150).get_by_role("link")
    for come_back in (console.go_back, lambda: visit(console, "← All facts")):
        link.scroll_into_view_if_needed()
        top = console.evaluate("() => scrollY")
        link.click()
        expect(console.get_by_text("What the next tier needs")).to_be_visible()
        come_back()
        expect(link).to_be_focused()
        assert (rows.count(), console.evaluate("() => scrollY")) == (200, top)


def test_a_page_that_was_lost_can_be_asked_for_again(console, rows):
    console.context.set_offline(True)
    press(console, "Show more")
    expect(console.get_by_role("alert")).to_contain_text("cannot be reached")
    console.context.set_offline(False)
    press(console, "Try again")
    expect(rows).to_have_count(200)
