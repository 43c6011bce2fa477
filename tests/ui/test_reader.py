"""Finding a document, and reading it."""

import io
import json
import wave

from playwright.sync_api import expect

from tests.support.console import all_read, ask, cited, finished, press, visit

BIRTHPLACE = "Where was Irene Rask born?"
FILLER = "The tide came in over the flats, and the boats that lay there rose with it one after another."


def open_document(page, name):
    visit(page, "Documents")
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator(".passage")).to_be_visible()


def test_one_document_is_found_among_many_and_the_list_is_still_so_on_coming_back(client, console, fits):
    logs = [{"id": f"log-{n:02}", "text": f"Entry {n}.", "title": "Log", "date": f"{1950 + n}"} for n in range(44)]
    client.add_file("logs.jsonl", "\n".join(map(json.dumps, logs)).encode())
    client.add_text("notes/rask & co", "Irene Rask was born in Lucca.", metadata={"title": "Mémoires of a chemist"})
    visit(console, "Documents")
    all_read(console, 40)
    expect(console.locator(".total")).to_have_text("45 documents")
    console.get_by_label("Sort by").select_option("Date")
    expect(console.locator("tbody a").first).to_have_text("log-43")
    press(console, "Show more")
    expect(console.locator("tbody a").last).to_have_text("notes/rask & co")
    visit(console, "log-00")
    expect(console.locator(".passage")).to_have_text("Entry 0.")
    visit(console, "← All documents")
    expect(console.get_by_role("link", name="log-00")).to_be_in_viewport()

    console.get_by_label("Search").fill("tunnel")
    expect(console.locator(".empty")).to_contain_text("No document matches")
    console.get_by_label("Search").fill("memoires")
    expect(console.locator(".total")).to_have_text("1 document found")
    fits("search")
    console.locator("tbody a").click()
    expect(console.locator(".passage")).to_have_text("Irene Rask was born in Lucca.")
    console.go_back()
    expect(console.locator("tbody a")).to_have_text(["notes/rask & co"])


def test_asking_in_a_document_hears_no_other(client, console):
    client.add_text('the "profile"', "Irene Rask was born in Lucca.")
    client.add_text("interview", "The chemist Irene Rask was born in Namur.")
    open_document(console, 'the "profile"')
    visit(console, "Ask in this document")
    console.get_by_label("Question").fill(BIRTHPLACE)
    console.keyboard.press("Enter")
    expect(finished(console.locator(".thread article")).locator(".side h3")).to_have_text(["Lucca"])


def test_the_examples_of_filters_are_a_click_from_the_field_and_are_all_understood(client, console, fits):
    client.add_text("minutes", "The board met.", metadata={"author": "Orla Venn", "tags": ["legal"], "date": "2023"})
    console.get_by_text("Options").click()
    press(console, "How to write a filter")
    examples = console.get_by_role("dialog").locator("code")
    expect(examples).to_have_count(5)
    fits("filters")
    assert [len(client.search("board", filter=each).chunks) for each in examples.all_text_contents()] == [0, 0, 1, 1, 1]


def test_a_long_document_opens_at_its_quote_and_can_be_read_to_both_ends(client, console):
    parts = [f"# Part {n}\n\n{f'{FILLER} ' * 10}" for n in range(52)]
    parts[18] += "\n\nIrene Rask was born in Lucca."
    client.add_text("book.md", "\n\n".join(parts))
    dialog = cited(ask(console, BIRTHPLACE))
    expect(dialog.locator(".reader mark")).to_be_in_viewport()
    for label in ("Show earlier", "Show more"):
        press(dialog, label)
        expect(dialog.get_by_role("button", name=label)).to_have_count(0)
    expect(dialog.locator("h3")).to_have_text([f"Part {n}" for n in range(52)])

    visit(dialog, "Compare")
    expect(console.get_by_label("Later document")).to_have_value("book.md")
    expect(dialog).to_have_count(0)
    console.go_back()
    expect(console).to_have_title("Ask · cocite")


def test_a_table_that_was_cut_into_passages_is_read_as_one(client, console, fits):
    client.add_text(
        "tides.csv",
        "Station,High water,Low water,Range in metres,Keeper\n" + "Skarv Point,06:10,12:25,4.2,Orla Venn\n" * 90,
    )
    assert len(list(client.chunks("tides.csv"))) > 1
    open_document(console, "tides.csv")
    expect(console.locator(".passage table")).to_have_count(1)
    expect(console.locator(".passage tbody tr")).to_have_count(90)
    fits("reader-table")


def test_a_pdfs_pages_are_turned(demo, fits):
    open_document(demo, "annual-report.pdf")
    expect(demo.get_by_alt_text("Page 1")).to_be_visible()
    expect(demo.get_by_label("Previous page")).to_be_disabled()
    fits("reader")
    demo.get_by_label("Next page").click()
    expect(demo.get_by_alt_text("Page 2")).to_have_js_property("complete", True)
    assert demo.get_by_alt_text("Page 2").evaluate("picture => picture.naturalHeight") > 1000
    demo.set_viewport_size({"width": 360, "height": 640})
    expect(demo.get_by_alt_text("Page 2")).to_be_hidden()
    press(demo, "Page 1")
    expect(demo.get_by_alt_text("Page 1")).to_be_visible()


def test_a_recording_plays_from_the_cited_time(client, console, fits):
    """Transcribing needs an extra, so this is a transcript that calls itself a recording, and is sent as sound."""
    cues = (
        "00:00:02.000 --> 00:00:05.000\nGood evening.\n\n00:01:05.000 --> 00:01:09.000\nIrene Rask was born in Lucca.\n"
    )
    client.add_text("talk.vtt", f"WEBVTT\n\n{cues}", metadata={"document_type": "recording"})
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * 600)
    console.route(
        "**/documents/talk.vtt*",
        lambda route: route.fulfill(body=sound.getvalue(), content_type="application/octet-stream"),
    )

    dialog = cited(ask(console, BIRTHPLACE))
    player = dialog.get_by_label("Recording")
    for label, second in (("Play from 01:05", 65), ("00:02", 2)):
        press(dialog, label)
        expect(player).to_have_js_property("paused", False)
        expect(player).to_have_js_property("duration", 600)
        assert second <= player.evaluate("media => media.currentTime") < second + 60
    fits("player")
