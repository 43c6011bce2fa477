"""A draft, held against the collection."""

import re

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


def test_an_edit_makes_the_verdicts_stale_until_it_is_checked_or_taken_back(demo, fits):
    bought, founded, *_ = SENTENCES
    stale, draft = demo.get_by_text("These verdicts are stale"), demo.get_by_label("Draft")
    check(demo, f"{bought} {founded}")
    expect(demo.locator(".sentence")).to_have_count(2)
    expect(stale).to_be_hidden()
    draft.fill(f"{bought} {founded.replace('1911', '1850')}")
    demo.reload()
    expect(stale).to_be_visible()
    expect(demo.locator(".is-edited .words")).to_have_text(founded)
    expect(demo.get_by_role("button", name="Save with citations")).to_be_hidden()
    fits("draft-stale")

    draft.fill(f"{bought} {founded}")
    expect(stale).to_be_hidden()
    demo.locator(".options > summary").click()
    demo.get_by_label("As of").fill("2030")
    press(demo, "Check again")
    expect(demo.locator(".tally .chip")).to_have_text("As of 2030")
    expect(stale).to_be_hidden()


def test_sentences_on_one_source_are_counted_apart_and_saved_with_their_citations(client, console, fits):
    client.add_text(
        "filing", "Orvane was bought by Caldrin. Caldrin is based in Lisbon.", metadata={"title": "![x](y)"}
    )
    client.add_text("wire", "Caldrin acquired Orvane.", metadata={"organization": "The Wire"})
    check(console, "🚢 Caldrin acquired Orvane. Caldrin is based in Lisbon.\n\nCaldrin sells submarines.")
    expect(console.locator(".tally .badge")).to_have_text(["1 supported", "1 on one source", "1 unsupported"])
    fits("draft-one-source")
    with console.expect_download() as saving:
        press(console, "Save with citations")
    first, second, _rule, _checked, *notes = saving.value.path().read_text().split("\n\n")
    assert first == "🚢 Caldrin acquired Orvane.[^c1] Caldrin is based in Lisbon.[^c2]"
    assert second == "Caldrin sells submarines.[^c3]"
    assert [note.splitlines()[0] for note in notes] == [
        "[^c1]: Supported.",
        "[^c2]: On one source.",
        "[^c3]: Unsupported.",
    ]
    assert re.search(r"Says so: The Wire, .*wire.*: “Caldrin acquired Orvane.”", notes[0])
    assert re.search(r"Says so: !\\\[x\\\]\(y\), filing.*: “Caldrin is based in Lisbon.”", notes[1])


def test_a_draft_is_kept_when_the_server_is_lost(demo):
    demo.context.set_offline(True)
    check(demo, "Tidewell Ferries bought Brackenholt Shipyard.")
    expect(demo.get_by_role("alert")).to_contain_text("cannot be reached")
    demo.context.set_offline(False)
    press(demo, "Try again")
    expect(demo.locator(".tally")).to_contain_text("1 supported")
