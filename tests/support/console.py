"""What a person does in the console."""

from playwright.sync_api import expect


def visit(page, view):
    page.get_by_role("link", name=view, exact=True).click()


def send(page, question, **options):
    """Returns the question's card, without waiting for the answer. Options go by their fields' names."""
    visit(page, "Ask")
    if options:
        page.locator(".options > summary").click()
    for name, value in options.items():
        field = page.locator(f"[name={name}]")
        field.select_option(value) if name == "min_tier" else field.fill(value)
    earlier = page.locator(".thread article")
    expect(page.get_by_label("Question")).to_be_visible()
    card = earlier.nth(earlier.count())
    page.get_by_label("Question").fill(question)
    page.keyboard.press("Enter")
    return card


def finished(card):
    expect(card).to_have_attribute("aria-busy", "false")
    return card


def ask(page, question, **options):
    return finished(send(page, question, **options))


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def cited(card, number=1):
    """Opens a label of the answer's text, and returns the dialog."""
    card.locator(".answer").get_by_role("button", name=str(number), exact=True).first.click()
    return card.page.get_by_role("dialog")


def close(dialog):
    press(dialog, "Close")
    expect(dialog).to_have_count(0)


def choose_files(page, **files):
    """An underscore in a name stands for its dot."""
    visit(page, "Documents")
    chosen = [
        {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": data} for name, data in files.items()
    ]
    page.locator("input[type=file]").set_input_files(chosen)


def all_read(page, count):
    expect(page.locator("tbody tr")).to_have_count(count)
    expect(page.get_by_role("status")).to_have_text("Everything has been read.")
