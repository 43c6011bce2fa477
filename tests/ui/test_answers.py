"""What an answer shows, and where it leads when there is none."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.console import ask, close, finished, press

BUYER = "Who acquired Brackenholt Shipyard?"
SLIPWAY = "How long is the slipway?"


def test_each_witness_is_named_once_and_a_reprint_is_folded_under_its_original(demo, fits):
    card = ask(demo, BUYER)
    side = card.locator(".side")
    expect(side).to_contain_text("3 independent sources")
    expect(side).to_contain_text("silver confirmed independently")
    for name in ("Port Selwyn harbour office", "The Harbour Courier", "12 September 2023", "15 April 2024"):
        assert card.inner_text().count(name) == 1
    reprint = side.locator(".origin", has_text="The Harbour Courier").get_by_text("Coast Digest")
    expect(reprint).to_be_hidden()
    side.get_by_text("1 reprint").click()
    expect(reprint).to_be_visible()
    fits("witnesses")
    side.get_by_role("link", name="See the fact").click()
    expect(demo.locator("h2")).to_contain_text("Tidewell Ferries acquired Brackenholt Shipyard")


def test_labels_count_from_one_and_each_side_has_a_heading(demo, fits):
    card = ask(demo, SLIPWAY)
    expect(card.locator(".answer button")).to_have_text(["1", "2"])
    expect(card.locator(".side .label")).to_have_text(["1", "2"])
    expect(card.locator(".side h3")).to_have_text([re.compile("38"), re.compile("35")])
    expect(card.locator(".side").last).to_contain_text("overruled")
    fits("overruled")


def test_an_answer_shows_its_confidence_and_no_answer_its_nearest_sentences(client, console, fits):
    client.add_text("weir", "The old weir is 42 metres wide. Its keeper lives in the mill. He rows to work.")
    question, unanswered = "How wide is the old weir?", "How much is the keeper of the old weir paid?"
    shown = ask(console, question).locator(".confidence")
    expect(shown).to_have_text(re.compile(r"confidence (over )?\d+%"))
    assert float(shown.locator("meter").get_attribute("value")) == pytest.approx(client.ask(question).confidence)
    card = ask(console, unanswered)
    expect(card.locator(".nearby h3")).to_have_text("Nearest sentences. These are not answers.")
    expect(card.locator(".nearby blockquote")).to_have_text([each.quote for each in client.ask(unanswered).nearest])
    expect(card.locator(".confidence")).to_have_count(0)
    fits("nearest")


def test_a_link_without_a_question_only_sets_the_options(demo):
    demo.goto(f"{demo.url}#ask/filter=type%3Apdf")
    expect(demo.locator(".options .chip")).to_have_text("Filter type:pdf")
    expect(demo.locator("article")).to_have_count(0)
    demo.locator(".options > summary").click()
    demo.get_by_text("How to write a filter").click()
    expect(demo.get_by_text("one kind of file")).to_be_visible()


def test_imported_claims_show_all_their_witnesses_and_need_no_passages(client, console):
    client.add_triplets(
        [{"source": f"feed-{n}", "subject": "Irene Rask", "predicate": "born in", "object": "Lucca"} for n in range(7)]
    )
    side = ask(console, "Where was Irene Rask born?").locator(".side")
    side.get_by_text("3 more independent sources").click()
    expect(side.locator(".quote:visible")).to_have_count(7)
    unanswered = ask(console, "Who designed the lighthouse?")
    expect(unanswered).to_contain_text("No answer")
    expect(unanswered.locator(".warning, .problem, .nearby")).to_have_count(0)


def test_a_value_that_changed_is_a_timeline(demo, fits):
    timeline = ask(demo, "Who is the chief executive of Tidewell Ferries?").get_by_label("How it changed")
    expect(timeline.locator(".when")).to_have_text(["4 March 2019", "15 April 2024"])
    expect(timeline.locator("h3")).to_have_text(["Tomas Ekwall", "Nadia Sorrel"])
    fits("timeline")


def test_no_answer_shows_what_is_nearest_as_not_answers(demo, fits):
    card = ask(demo, "Who designed the lighthouse?", filter="author:nobody")
    expect(card.locator(".nearby h3")).to_contain_text("Nearest passages in the whole collection")
    card.locator(".quote", has_text="keeper of the lighthouse").get_by_role("button").click()
    expect(demo.get_by_role("button", name="Download", exact=True)).to_be_visible()
    expect(demo.locator("mark")).to_have_count(0)
    close(demo.get_by_role("dialog"))

    card = ask(demo, "Who designed the lighthouse?", filter="document_type:transcript")
    expect(card).to_contain_text("There is none without the filter either.")
    expect(card.locator(".nearby h3")).to_have_text("Nearest sentences. These are not answers.")
    fits("no-answer")


@pytest.mark.parametrize(
    ("options", "cause", "left"),
    [
        ({"filter": "author:nobdy", "as_of": "2030"}, "the filter", ["As of 2030"]),
        ({"filter": "NOT author:nobody", "as_of": "2001"}, "the date", ["Filter NOT author:nobody"]),
        ({"min_tier": "gold"}, "the tier", []),
        ({"filter": "author:nobdy", "min_tier": "gold"}, "the filter and tier", []),
        ({"filter": "(author:"}, "the filter", []),
    ],
)
def test_the_limit_that_hides_an_answer_is_named_and_lifted_in_one_click(demo, fits, options, cause, left):
    card = ask(demo, BUYER, **options)
    expect(demo.locator(".options .chip:visible")).to_have_count(len(options))
    fits("limited")
    press(card, f"Ask without {cause}")
    lifted = finished(demo.locator("article").nth(1))
    expect(lifted.locator(".side h3")).to_have_text("Tidewell Ferries")
    expect(lifted.locator(".chip")).to_have_text(left)
    expect(demo.locator(".options .chip")).to_have_text(left)


def test_an_answer_is_copied_with_its_citations(demo):
    card = ask(demo, SLIPWAY, as_of="2030")
    press(card, "Copy answer")
    expect(card.get_by_role("button", name="Copied")).to_be_visible()
    head, body, sources = demo.evaluate("() => navigator.clipboard.readText()").split("\n\n")
    assert head == f"{SLIPWAY}\nAs of 2030"
    assert sorted(set(re.findall(r"\[(.*?)\]", body))) == ["1", "2", "3"]
    assert [line[:3] for line in sources.splitlines()] == ["[1]", "[2]", "[3]"]
    assert re.search(r"Island Business Monthly, .*2019-03-04, news/profile-2019\.md.*35-metre slipway", sources)


def test_a_link_asks_a_follow_up_again_in_full_even_without_a_clipboard(demo):
    demo.evaluate("() => delete Navigator.prototype.clipboard")
    ask(demo, BUYER)
    press(ask(demo, "When was it founded?", filter="NOT document_type:markdown"), "Copy link")
    other = demo.context.new_page()
    other.goto(demo.get_by_label("Copy it from here").input_value())
    card = finished(other.locator("article"))
    expect(card.locator("h2")).to_have_text("When was Brackenholt Shipyard founded?")
    expect(card.locator(".side h3")).to_have_text("1911")
    other.reload()
    expect(other.locator("article")).to_have_count(1)
