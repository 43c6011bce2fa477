"""Adding and removing documents, and saying what is known of them."""

from playwright.sync_api import expect

from tests.support.console import all_read, ask, choose_files, close, press, visit

LUCCA = "Irene Rask was born in Lucca."
NAMUR = "The chemist Irene Rask was born in Namur."
BROKEN = b"%PDF-1.7 and nothing else"
BIRTHPLACE = "Where was Irene Rask born?"


def change(dialog, label, value):
    if label == "Same origin as":
        dialog.get_by_role("combobox", name="Origin", exact=True).select_option(label="The same as another source")
    if label in ("Trust", "Origin"):
        dialog.get_by_role("combobox", name=label, exact=True).select_option(label=value)
    else:
        dialog.get_by_label(label).fill(value)
    press(dialog, "Save")


def edit(page, client, name, label, value):
    visit(page, "Documents")
    page.get_by_label(f"Edit {name}").click()
    change(page.get_by_role("dialog"), label, value)
    expect(page.get_by_role("dialog")).to_have_count(0)
    client.wait()


def test_a_failed_file_comes_first_says_why_and_can_be_retried_or_removed(client, console, fits):
    client.add_file("a.jsonl", b"".join(b'{"id": "a%d", "text": "A note."}\n' % number for number in range(41)))
    choose_files(console, broken_pdf=BROKEN)
    expect(console.get_by_role("status")).to_have_text("Finished, but 1 document could not be read.")
    expect(console.locator("tbody tr").first).to_contain_text("broken.pdf")
    expect(console.locator("tbody tr").first.locator(".problem")).to_contain_text("damaged")
    fits("documents")
    with console.expect_response("**/retries*") as retried:
        console.get_by_label("Retry broken.pdf").click()
    assert retried.value.json()["document_ids"] == ["broken.pdf"]
    console.get_by_label("Remove broken.pdf").click()
    press(console.get_by_role("dialog"), "Remove")
    all_read(console, 40)


def test_a_failed_replacement_is_discarded_alone(client, console, fits):
    client.add_text("profile.txt", LUCCA)
    choose_files(console, profile_txt=BROKEN)
    press(console, "Replace")
    expect(console.locator(".failures")).to_contain_text("The earlier version stays in service")
    expect(console.locator("tr").get_by_role("button")).to_have_text(["Retry", "Revert"])
    fits("failed-replacement")
    console.get_by_label("Revert profile.txt").click()
    all_read(console, 1)
    expect(ask(console, BIRTHPLACE)).to_contain_text("Lucca")


def test_a_replacement_is_told_that_a_date_set_by_hand_stays(client, console, fits):
    client.add_text("page.md", LUCCA)
    edit(console, client, "page.md", "Date", "2018")
    choose_files(console, page_md=f"---\ndate: 2025-02-01\n---\n{NAMUR}".encode())
    expect(console.get_by_role("dialog")).to_contain_text("set by hand, 2018, stays")
    press(console, "Replace")
    expect(console.locator("tr .warning")).to_contain_text("its date stays 2018")
    fits("date-stays")
    edit(console, client, "page.md", "Date", "")
    expect(console.locator("tbody tr")).to_contain_text("1 February 2025")
    expect(console.locator("tr .warning")).to_have_count(0)


def test_an_origin_that_names_nothing_or_is_only_detected_is_said_to_be_so(client, console, fits):
    for name, text in (("first", LUCCA), ("second", f"It is said that {LUCCA}")):
        client.add_text(name, text, metadata={"organization": "Keld Post"})
    visit(console, "Documents")
    console.get_by_label("Edit second").click()
    dialog = console.get_by_role("dialog")
    change(dialog, "Same origin as", "frist")
    expect(dialog.get_by_role("alert")).to_contain_text("No other source is called “frist”")
    fits("origin")
    change(dialog, "Origin", "As detected")
    expect(dialog.get_by_role("alert")).to_contain_text("It is detected as one witness with first")
    change(dialog, "Origin", "Independent of every other source")
    expect(console.locator("tr", has_text="second")).to_contain_text("Independent, as set by hand")
    assert [source.origin_source_count for source in client.sources()] == [1, 1]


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


def test_neither_a_search_nor_a_passing_outage_hides_a_failure(client, console):
    client.add_text("lease", LUCCA)
    visit(console, "Documents")
    all_read(console, 1)
    console.get_by_label("Search").fill("lease")
    console.route("**/progress*", lambda route: route.abort(), times=1)
    choose_files(console, broken_pdf=BROKEN)
    expect(console.get_by_role("status")).to_have_text("Finished, but 1 document could not be read.")
    expect(console.locator(".failures")).to_contain_text("broken.pdf")
