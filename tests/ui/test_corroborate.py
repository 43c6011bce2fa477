"""A draft, held against the collection."""

from playwright.sync_api import expect

from tests.support.console import press, visit

SENTENCES = {
    "Tidewell Ferries bought Brackenholt Shipyard.": "supported",
    "Brackenholt Shipyard was founded in 1911.": "disputed",
    "Tidewell Ferries acquired Brackenholt Shipyard in 1998.": "contradicted",
    "The yard builds <b>submarines</b> for the navy.": "unsupported",
}


def check(page, draft):
    visit(page, "Corroborate")
    page.get_by_label("Draft").fill(draft)
    press(page, "Check")


def test_each_sentence_is_marked_with_its_witnesses_and_outlasts_a_reload(demo, fits):
    draft = "# Ships 🚢\n\n" + " ".join(SENTENCES)
    check(demo, draft)
    sentences = demo.locator(".sentence")
    expect(sentences.locator(".words")).to_have_text(list(SENTENCES))
    demo.reload()
    expect(demo.get_by_label("Draft")).to_have_value(draft)
    expect(sentences.locator("> summary .badge")).to_have_text(list(SENTENCES.values()))
    expect(demo.locator(".unchecked")).to_have_text("# Ships 🚢")
    expect(sentences.nth(1).locator(".side h3")).to_have_text(["Says so", "Says otherwise"])
    for folded in (sentences.first, sentences.last):
        folded.locator(".words").click()
    expect(sentences.first.get_by_text("The Harbour Courier")).to_be_visible()
    expect(sentences.last.locator(".nearby h3")).to_contain_text("decide nothing")
    fits("draft")
    sentences.nth(1).locator(".side").last.get_by_role("button").click()
    expect(demo.locator("mark")).to_have_text("Brackenholt Shipyard was founded in 1913.")


def test_a_draft_is_kept_when_the_server_is_lost(demo):
    demo.context.set_offline(True)
    check(demo, "Tidewell Ferries bought Brackenholt Shipyard.")
    expect(demo.get_by_role("alert")).to_contain_text("cannot be reached")
    demo.context.set_offline(False)
    press(demo, "Try again")
    expect(demo.locator(".tally")).to_contain_text("1 supported")
