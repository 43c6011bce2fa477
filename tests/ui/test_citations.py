"""A citation, opened."""

from playwright.sync_api import expect

from tests.support.console import ask, cited, close, press, visit
from tests.ui.conftest import EXAMPLES

BIRTHPLACE = "Where was Irene Rask born?"


def test_a_pdf_opens_at_its_page_with_the_quote_marked_and_a_deck_is_saved(demo, fits):
    card = ask(demo, "Who acquired Brackenholt Shipyard?")
    dialog = demo.get_by_role("dialog")
    press(card, "annual-report.pdf · Page 2")
    expect(dialog.get_by_alt_text("Page 2")).to_be_visible()
    expect(dialog.locator("mark")).to_contain_text("Brackenholt Shipyard")
    expect(dialog.locator(".area").first).to_be_in_viewport()
    fits("page")
    demo.set_viewport_size({"width": 360, "height": 640})
    press(dialog, "Page")
    press(dialog, "Zoom")
    expect(dialog.locator(".area").first).to_be_in_viewport()
    fits("page-zoomed")
    close(dialog)

    press(card, "harbour-briefing.pptx · Slide 2")
    expect(dialog).to_contain_text("harbour-briefing.pptx · Slide 2")
    expect(dialog.get_by_role("heading", name="Changes of ownership")).to_be_visible()
    expect(dialog.locator("mark")).to_have_text("Brackenholt Shipyard was bought by Tidewell Ferries.")
    fits("slide")
    with demo.expect_download() as saved:
        press(dialog, "Download")
    assert saved.value.suggested_filename == "harbour-briefing.pptx"
    assert saved.value.path().read_bytes() == (EXAMPLES / "documents" / "harbour-briefing.pptx").read_bytes()


def test_a_recording_opens_at_its_time(client, console):
    captions = "WEBVTT\n\n00:01:05.000 --> 00:01:09.000\nIrene Rask was born in Lucca.\n"
    client.add_text("talk.vtt", captions, metadata={"url": "https://radio.example/talk.mp3"})
    link = cited(ask(console, BIRTHPLACE)).get_by_role("link", name="Play from 01:05")
    expect(link).to_have_attribute("href", "https://radio.example/talk.mp3#t=65")


def test_a_table_is_a_table_with_its_cell_marked(client, console, fits):
    rows = ["Ferry,Passengers 2022,Passengers 2023,Crew,Home port", "Skarv,120400,131900,12,Selwyn"]
    client.add_text("fleet.csv", "\n".join([*rows, "Terne,88100,90250,9,<b>Oxna</b>", "Lomvi,45000,51200,6,Selwyn"]))
    dialog = cited(ask(console, "How many passengers did Terne have in 2023?"))
    expect(dialog.get_by_role("columnheader")).to_have_text(rows[0].split(","))
    expect(dialog.locator("td mark")).to_have_text(["90250"])
    expect(dialog.locator("tr.quoted")).to_contain_text("<b>Oxna</b>")
    fits("table")
    close(dialog)

    card = ask(console, "What was the change in Skarv passengers from 2022 to 2023?")
    expect(card.locator(".answer p").last).to_contain_text("131,900 − 120,400 = 11,500. 1")
    expect(cited(card).locator("td mark")).to_have_text(["120400", "131900"])


def test_a_changed_or_removed_document_is_said_to_be_so(client, console):
    client.add_text("profile", "Irene Rask was born in Lucca.")
    client.add_text("other", "The harbour is closed in winter.")
    card = ask(console, BIRTHPLACE)
    for change, words in (
        (lambda: client.add_text("profile", "Irene Rask was born in Namur."), "has changed since"),
        (lambda: client.remove("profile"), "has been removed"),
    ):
        change()
        dialog = cited(card)
        expect(dialog).to_contain_text(words)
        expect(dialog.locator("mark")).to_have_text("Irene Rask was born in Lucca.")
        expect(dialog.get_by_role("button")).to_have_text(["Close"])
        close(dialog)


def test_a_long_dialog_fits_a_phone_and_closes_on_a_tap_outside_or_back(client, console, fits):
    text = "Irene Rask was born in Lucca. " + "The tide came in over the flats and went out again. " * 18
    client.add_text("a-long-name-" * 12, text, metadata={"title": "A very long title " * 12})
    visit(console, "Documents")
    card = ask(console, BIRTHPLACE)
    dialog = cited(card)
    expect(dialog.locator(".passage")).to_contain_text("The tide")
    fits("long-citation")
    console.set_viewport_size({"width": 360, "height": 640})
    dialog.locator("mark").click()
    expect(dialog).to_be_visible()
    console.mouse.click(180, 8)
    expect(dialog).to_have_count(0)

    cited(card)
    console.go_back()
    expect(dialog).to_have_count(0)
    expect(card).to_be_visible()
    console.go_back()
    expect(console).to_have_title("Documents · cocite")
