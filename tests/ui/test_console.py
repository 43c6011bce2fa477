from playwright.sync_api import expect

import cocite_local
from tests.support.console import all_read, ask, choose_files, cited, close, visit
from tests.support.web import http_for

PROFILE = "Her family kept bees 🐝 for years. Irene Rask was born in Lucca. She studied chemistry."
INTERVIEW = "The chemist Irene Rask was born in Namur."
BIRTHPLACE = "Where was Irene Rask born?"


def tab_to(page, text, key="Tab"):
    for _ in range(40):
        page.keyboard.press(key)
        if page.evaluate("() => document.activeElement.textContent") == text:
            return
    raise AssertionError(f"the keyboard never reaches {text!r}")


def test_upload_ask_open_a_citation_and_settle_the_dispute(console, fits):
    choose_files(console, profile_txt=PROFILE.encode(), interview_txt=INTERVIEW.encode())
    all_read(console, 2)
    answer = ask(console, BIRTHPLACE)
    expect(answer.locator(".side h3")).to_have_text(["Namur", "Lucca"])
    fits("dispute")

    answer.get_by_title("profile").click()
    expect(console.locator(".passage")).to_have_text(PROFILE)
    expect(console.locator("mark")).to_have_text("Irene Rask was born in Lucca.")
    expect(console.locator("dialog")).to_contain_text("Line 1")
    fits("citation")
    console.keyboard.press("Escape")

    visit(console, "Review")
    keep_namur = console.locator(".side", has_text="Namur").get_by_role("button", name="Keep this")
    expect(keep_namur).to_be_visible()
    fits("review")
    keep_namur.click()
    expect(console.get_by_role("button", name="Undo")).to_be_visible()
    expect(ask(console, BIRTHPLACE).locator(".answer")).to_contain_text("overruled")
    expect(console.locator("article").last.locator(".side", has_text="Lucca")).to_contain_text("overruled")

    visit(console, "Review")
    visit(console, "Settled")
    console.get_by_role("button", name="Undo").click()
    expect(console.get_by_role("button", name="Keep both")).to_be_visible()
    expect(ask(console, BIRTHPLACE).locator(".answer")).to_contain_text("Sources disagree")


def test_everything_is_in_reach_of_the_keyboard(client, console):
    client.add_text("profile", PROFILE)
    client.add_text("interview", INTERVIEW)
    console.keyboard.type(BIRTHPLACE + "\n")
    expect(console.locator(".side")).to_have_count(2)
    tab_to(console, "1", key="Shift+Tab")
    console.keyboard.press("Enter")
    expect(console.locator("mark")).to_be_visible()
    console.keyboard.press("Escape")
    expect(console.get_by_role("dialog")).to_have_count(0)
    tab_to(console, "Settle this in Review")
    console.keyboard.press("Enter")
    expect(console.get_by_role("button", name="Keep both")).to_be_visible()
    tab_to(console, "Keep both")
    console.keyboard.press("Enter")
    expect(console.get_by_role("button", name="Undo")).to_be_visible()


def test_a_fact_shows_its_origins_with_reprints_grouped(client, console, fits):
    client.add_text("wire", "Caldrin acquired Orvane.", metadata={"origin": "agency"})
    client.add_text("portal", "Caldrin acquired Orvane on Monday.", metadata={"origin": "agency"})
    client.add_text("filing", "Orvane was bought by Caldrin. Caldrin is based in Lisbon.")
    visit(console, "Facts")
    expect(console.locator("tbody tr")).to_have_count(2)
    fits("facts")
    console.get_by_label("Tier").select_option("silver")
    expect(console.locator("tbody tr")).to_have_count(1)
    console.locator("tbody a").click()
    expect(console.locator(".origin")).to_have_count(2)
    for words in ("1 more source, counted as the same witness", "What the next tier needs", "History"):
        expect(console.get_by_text(words)).to_be_visible()
    fits("fact")


def test_a_sequence_is_drawn_and_the_trace_is_a_click_away(client, console, fits):
    client.add_text("saga", "At dawn Runa killed Hallbjorn. Later Runa married Einar. Runa defeated Gyda.")
    answer = ask(console, "What happened after Hallbjorn's death?")
    expect(answer.locator(".steps li")).to_have_text(
        ["Runa killed Hallbjorn", "Runa married Einar", "Runa defeated Gyda"]
    )
    answer.get_by_text("Trace").click()
    expect(answer.locator("pre")).to_contain_text("TEMPORAL")
    fits("sequence")
    expect(ask(console, "What happened before Runa defeated Gyda?").locator(".steps li").last).to_have_class("anchor")


def test_markup_stays_text(client, console):
    markup = '<img src=x onerror="alert(1)">'
    metadata = {"title": markup, "url": "javascript:alert(1)"}
    client.add_text("notes.txt", f"Irene Rask was born in Lucca. Her page shows {markup} to all.", metadata=metadata)
    client.add_triplets([{"source": "feed", "subject": markup, "predicate": "price", "object": "<b>5</b>"}])

    card = ask(console, BIRTHPLACE, filter='NOT id:"<img src=x>"')
    expect(card.locator("figcaption")).to_contain_text(markup)
    dialog = cited(card)
    for part in (".passage", "h2"):
        expect(dialog.locator(part)).to_contain_text(markup)
    expect(dialog).to_contain_text("javascript:alert(1)")
    expect(dialog.locator("a:not([href^='#']), img")).to_have_count(0)
    close(dialog)
    expect(ask(console, f"Who wrote {markup}?").locator("h2")).to_contain_text(markup)
    expect(console.locator("main img")).to_have_count(0)
    for view in ("Documents", "Facts"):
        visit(console, view)
        expect(console.locator("tbody")).to_contain_text(markup)
        expect(console.locator("main img, main b")).to_have_count(0)


def test_arabic_runs_right_to_left(client, console, fits):
    client.add_text("الميناء.txt", "افتتح الميناء الجديد في عام 1998. يستقبل الميناء مئات السفن في كل شهر.")
    answer = ask(console, "متى افتتح الميناء الجديد؟")
    expect(answer.locator(".answer")).to_contain_text("1998")
    expect(answer.locator(".answer p").first).to_have_css("direction", "rtl")
    fits("arabic")


def test_empty_and_failed_views_say_so(console, fits):
    for view, words in (
        ("Documents", "No documents yet"),
        ("Facts", "is empty"),
        ("Review", "is empty"),
        ("Ask", "a question"),
    ):
        visit(console, view)
        expect(console.locator(".empty")).to_contain_text(words)
        fits(f"empty-{view.lower()}")
    console.context.set_offline(True)
    expect(ask(console, BIRTHPLACE)).to_contain_text("cannot be reached")
    fits("failed-ask")
    for view in ("Documents", "Facts", "Review"):
        visit(console, view)
        expect(console.get_by_role("alert")).to_contain_text("cannot be reached")
        fits(f"failed-{view.lower()}")


def test_the_console_asks_for_a_key(page, tmp_path):
    key = "an-admin-key-for-these-tests"
    with cocite_local.Stack(tmp_path, require_keys=True, admin_key=key) as stack, http_for(stack) as url:
        page.goto(f"{url}/#documents")
        page.get_by_role("textbox", name="API key").fill(key)
        page.keyboard.press("Enter")
        expect(page.get_by_text("No documents yet")).to_be_visible()
