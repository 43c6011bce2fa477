"""Turns: their order, what they keep, and what survives a fault."""

from playwright.sync_api import expect

from tests.support.console import ask, finished, press, send, visit

BUYER = "Who acquired Brackenholt Shipyard?"
FOLLOW_UP = "When was it founded?"
IN_FULL = "Read as: When was Brackenholt Shipyard founded?"


def hold_the_next_question(page):
    """The list gets the request, which stays on its way until the test lets it go on."""
    held = []
    page.route("**/chat/stream*", lambda route: held.append(route), times=1)
    return held


def test_a_turn_shows_what_was_typed_and_how_it_was_read_until_a_new_conversation(demo):
    ask(demo, BUYER)
    card = ask(demo, FOLLOW_UP)
    expect(card.locator("h2")).to_have_text(FOLLOW_UP)
    expect(card).to_contain_text(IN_FULL)
    press(demo, "New conversation")
    demo.reload()
    expect(demo.locator(".empty")).to_be_visible()
    expect(ask(demo, FOLLOW_UP)).not_to_contain_text("Read as")


def test_earlier_conversations_are_listed_go_on_where_they_stopped_and_can_be_deleted(demo, fits):
    founder = "Who founded Tidewell Ferries?"
    held = hold_the_next_question(demo)
    with demo.expect_request("**/chat/stream*"):
        send(demo, BUYER)
    press(demo, "New conversation")
    expect(demo.locator(".conversations .link")).to_have_text([BUYER])
    fits("conversations")
    held[0].continue_()
    ask(demo, founder)
    expect(demo.locator("article h2")).to_have_text([founder])

    demo.reload()
    press(demo, "Earlier (1)")
    fits("conversations-dialog")
    press(demo.get_by_role("dialog"), BUYER)
    expect(demo.locator(".side h3")).to_have_text("Tidewell Ferries")
    expect(ask(demo, FOLLOW_UP)).to_contain_text(IN_FULL)

    press(demo, "New conversation")
    expect(demo.locator(".conversations .link")).to_have_text([BUYER, founder])
    demo.get_by_role("button", name=f"Delete “{BUYER}”").dblclick()
    demo.reload()
    expect(demo.locator(".conversations .link")).to_have_text([founder])


def test_a_follow_up_waits_for_the_turn_before_it(demo, fits):
    ask(demo, "Who founded Tidewell Ferries?")
    held = hold_the_next_question(demo)
    send(demo, BUYER)
    follow_up = send(demo, FOLLOW_UP)
    expect(follow_up).to_contain_text("Waiting")
    fits("waiting")
    visit(demo, "Facts")
    held[0].continue_()
    visit(demo, "Ask")
    expect(finished(follow_up)).to_contain_text(IN_FULL)
    expect(demo.locator("article h2")).to_have_text(["Who founded Tidewell Ferries?", BUYER, FOLLOW_UP])


def test_a_cancelled_turn_lets_the_next_go_and_is_no_part_of_its_history(demo):
    ask(demo, BUYER)
    hold_the_next_question(demo)
    slow = send(demo, "Who founded Tidewell Ferries?")
    follow_up = send(demo, FOLLOW_UP)
    with demo.expect_event("requestfailed"):
        press(slow, "Cancel")
    expect(finished(follow_up)).to_contain_text(IN_FULL)
    expect(slow).to_contain_text("Cancelled")


def test_turns_options_and_a_half_typed_question_outlast_a_visit_and_a_reload(demo):
    options = {"filter": "NOT author:nobody", "as_of": "2030", "min_tier": "silver"}
    chips = ["Filter NOT author:nobody", "As of 2030", "At least silver"]
    card = ask(demo, BUYER, **options)
    demo.get_by_label("Question").fill("When was it")
    visit(demo, "Facts")
    for come_back in (lambda: visit(demo, "Ask"), demo.reload):
        come_back()
        expect(card.locator(".side h3")).to_have_text("Tidewell Ferries")
        expect(card.locator(".chip")).to_have_text(chips)
        expect(demo.locator(".options .chip")).to_have_text(chips)
        expect(demo.get_by_label("Question")).to_have_value("When was it")
    expect(ask(demo, FOLLOW_UP)).to_contain_text(IN_FULL)
    demo.goto(demo.url.replace("collection=", "collection=other-"))
    expect(demo.locator(".empty")).to_be_visible()


def test_a_full_tab_loses_only_its_oldest_turns_to_a_reload(demo):
    ask(demo, BUYER)
    demo.evaluate("""() => {
        for (let size = 2 ** 22; size >= 64; size /= 2) try { sessionStorage.setItem(size, "x".repeat(size)) } catch {}
    }""")
    ask(demo, "Who founded Tidewell Ferries?")
    expect(demo.locator("article .side")).to_have_count(2)
    expect(demo.get_by_text("This tab is full")).to_be_visible()
    visit(demo, "Corroborate")
    demo.locator("main textarea").fill("The yard was sold. " * 2000)
    expect(demo.get_by_text("a reload will lose this text")).to_be_visible()
    visit(demo, "Ask")
    demo.reload()
    expect(demo.locator("article h2")).to_have_text(["Who founded Tidewell Ferries?"])


def test_a_question_is_kept_when_the_server_is_lost_or_the_page_is_left(demo, fits):
    demo.context.set_offline(True)
    card = ask(demo, BUYER)
    expect(card.get_by_role("alert")).to_contain_text("cannot be reached")
    demo.context.set_offline(False)

    half = 'event: text\ndata: {"text": "Tidewell"}\n\n'
    demo.route("**/chat/stream*", lambda route: route.fulfill(body=half), times=1)
    press(card, "Try again")
    expect(card.get_by_role("alert")).to_contain_text("before the answer was whole")
    fits("lost")

    hold_the_next_question(demo)
    with demo.expect_request("**/chat/stream*"):
        press(card, "Try again")
    demo.reload()
    press(card, "Try again")
    expect(card.locator(".side h3")).to_have_text("Tidewell Ferries")
    expect(demo.locator("article h2")).to_have_text([BUYER])


def test_a_blank_question_does_nothing(demo):
    for blank in ("", "   "):
        send(demo, blank)
    ask(demo, BUYER)
    expect(demo.locator("article h2")).to_have_text([BUYER])
