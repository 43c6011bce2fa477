"""Signing in, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.ui.conftest import browser, fits, page  # noqa: F401

# ruff: noqa: F811


def sign_in(page, gateway, name):
    page.goto(f"{gateway.url}/?collection=ours#documents")
    page.get_by_role("button", name="Sign in with single sign-on").click()
    page.get_by_role("link", name=name).click()


def test_a_person_signs_in_comes_back_to_their_view_and_signs_out(page, gateway, fits):
    sign_in(page, gateway, "tom")  # The provider refuses a flow without PKCE.
    expect(page.get_by_text("No documents yet")).to_be_visible()
    assert page.url == f"{gateway.url}/?collection=ours#documents"

    page.get_by_role("button", name="Key").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    fits("sign-in")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("alert").filter(has_text="needs a sign-on token")).to_be_attached()


def test_a_draft_outlasts_a_sign_in(page, gateway):
    page.goto(f"{gateway.url}/?collection=ours#corroborate")
    page.locator("main textarea").fill("The mill burned.", force=True)
    sign_in(page, gateway, "tom")
    expect(page.get_by_text("No documents yet")).to_be_visible()
    page.get_by_role("link", name="Corroborate", exact=True).click()
    expect(page.locator("main textarea")).to_have_value("The mill burned.")


@pytest.mark.parametrize(("name", "told"), [("visitor", "neither it nor its groups"), ("cancel", "access_denied")])
def test_a_person_who_is_not_let_in_is_told_why(page, gateway, name, told):
    sign_in(page, gateway, name)
    expect(page.get_by_role("alert").filter(has_text=told)).to_be_visible()


def test_a_code_that_this_tab_did_not_ask_for_is_not_used(page, gateway):
    page.goto(f"{gateway.url}/?code=theirs&state=theirs")
    expect(page.get_by_role("alert").filter(has_text="did not begin in this tab")).to_be_visible()


def test_a_code_is_worth_nothing_without_its_verifier(page, gateway):
    page.route(
        "**/sign-in/token*",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"verifier": "x" * 64}),
    )
    sign_in(page, gateway, "irene")
    expect(page.get_by_role("alert").filter(has_text="invalid_grant")).to_be_visible()
