"""Adding and removing documents, and saying what is known of them."""

from playwright.sync_api import expect

from tests.support.console import all_read, ask, choose_files, close, press, visit

LUCCA = "Irene Rask was born in Lucca."
NAMUR = "The chemist Irene Rask was born in Namur."
BIRTHPLACE = "Where was Irene Rask born?"


def edit(page, client, name, label, value):
    visit(page, "Documents")
    page.get_by_label(f"Edit {name}").click()
    field = page.get_by_role("dialog").get_by_label(label)
    field.select_option(label=value) if label == "Trust" else field.fill(value)
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    client.wait()


def test_a_failed_file_says_why_and_can_be_retried_or_removed(console, fits):
    choose_files(console, broken_pdf=b"%PDF-1.7 and nothing else", profile_txt=LUCCA.encode())
    all_read(console, 2)
    expect(console.locator("tr", has_text="broken.pdf").locator(".problem")).to_contain_text("damaged")
    fits("documents")
    with console.expect_response("**/retries*") as retried:
        console.get_by_label("Retry broken.pdf").click()
    assert retried.value.json()["document_ids"] == ["broken.pdf"]
    console.get_by_label("Remove broken.pdf").click()
    press(console.get_by_role("dialog"), "Remove")
    expect(console.locator("tbody tr")).to_have_count(1)


def test_a_file_whose_name_is_taken_replaces_nothing_unasked(client, console, url, collection, fits):
    def stored():
        client.wait()
        fetch = console.request.get
        return {
            each.id: fetch(f"{url}/documents/{each.id}?collection={collection}").text() for each in client.documents()
        }

    def upload(text, choice):
        choose_files(console, profile_txt=text.encode())
        with console.expect_response(lambda response: response.request.method == "PUT"):
            press(console, choice)

    client.add_text("profile.txt", LUCCA)
    choose_files(console, profile_txt=b"Dismissed.")
    expect(console.get_by_role("dialog")).to_contain_text("profile.txt is there already")
    fits("name-taken")
    close(console.get_by_role("dialog"))
    upload(NAMUR, "Keep both")
    upload("A third.", "Keep both")
    copies = {"profile (2).txt": NAMUR, "profile (3).txt": "A third."}
    assert stored() == {"profile.txt": LUCCA} | copies
    upload("A fourth.", "Replace")
    assert stored() == {"profile.txt": "A fourth."} | copies


def test_trusting_a_source_settles_a_dispute_until_it_is_taken_back(client, console, fits):
    client.add_text("people/profile", LUCCA)
    client.add_text("interview", NAMUR)
    edit(console, client, "people/profile", "Trust", "Trusted")
    expect(console.locator("tr", has_text="profile")).to_contain_text("Trusted")
    expect(ask(console, BIRTHPLACE).locator(".side[data-kind=accepted] h3")).to_have_text("Lucca")
    edit(console, client, "people/profile", "Trust", "Learned from its record")
    expect(ask(console, BIRTHPLACE).locator(".side[data-kind=disputed]")).to_have_count(2)


def test_a_copy_counts_once(client, console):
    client.add_text("profile", LUCCA)
    client.add_text("digest", "Now a chemist, Irene Rask was born in Lucca in a hard winter.")
    expect(ask(console, BIRTHPLACE).locator(".side")).to_contain_text("2 independent sources")
    edit(console, client, "digest", "Same origin as", "profile")
    expect(ask(console, BIRTHPLACE).locator(".side")).to_contain_text("1 source(2 with copies)")


def test_an_older_source_is_superseded_and_a_bad_date_is_refused(client, console, fits):
    client.add_text("memo", "Anna Lind is the chief executive of Caldrin.", metadata={"date": "2024-03-01"})
    client.add_text("page", "Piet Maas is the chief executive of Caldrin.")
    visit(console, "Documents")
    console.get_by_label("Edit page").click()
    dialog = console.get_by_role("dialog")
    dialog.get_by_label("Date").fill("long ago")
    press(dialog, "Save")
    expect(dialog.get_by_role("alert")).to_contain_text("date")
    fits("source")
    close(dialog)
    edit(console, client, "page", "Date", "2018")
    card = ask(console, "Who is the chief executive of Caldrin?")
    expect(card.locator(".timeline h3")).to_have_text(["Piet Maas", "Anna Lind"])


def test_another_files_records_are_kept_beside_those_with_their_ids(client, console):
    client.add_text("memo", LUCCA)
    visit(console, "Documents")
    records = {"name": "b.jsonl", "mimeType": "text/plain", "buffer": b'{"id": "memo", "text": "Another."}'}
    console.locator("input[type=file]").set_input_files(records)
    expect(console.get_by_text("so both are kept: see b.jsonl/memo")).to_be_visible()
    assert client.content("memo") == LUCCA.encode()
