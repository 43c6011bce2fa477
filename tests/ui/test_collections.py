"""Making, choosing and deleting a collection, and trying the API on it."""

import json
import subprocess

from playwright.sync_api import expect

from tests.support.console import ask, press, visit


def test_a_collection_is_made_chosen_and_deleted(client, console, collection, fits):
    made = f"a-{collection}"
    client.create_collection(made + "2")
    client.using(collection=made + "2").add_text("profile", "Irene Rask was born in Lucca.")
    chooser = console.locator("#collection")
    chooser.click()
    console.get_by_label("New collection").fill(made + "2")
    press(console, "Make")
    expect(console.get_by_role("alert")).to_contain_text("already")
    console.get_by_label("New collection").fill(made)
    press(console, "Make")
    expect(chooser.locator("strong")).to_have_text(made)
    expect(console.locator(".empty")).to_contain_text("No documents yet")
    assert made in client.collections()

    chooser.click()
    expect(console.locator("tr", has_text=made + "2")).to_contain_text("1 document")
    fits("collections")
    visit(console, made + "2")
    expect(chooser.locator("strong")).to_have_text(made + "2")
    expect(ask(console, "Where was Irene Rask born?")).to_contain_text("Lucca")

    chooser.click()
    console.get_by_label(f"Delete {made}2").click()
    console.get_by_label("Type its name").fill(made)
    expect(console.get_by_role("button", name="Delete for good")).to_be_disabled()
    console.get_by_label("Type its name").fill(made + "2")
    fits("delete-collection")
    with console.expect_event("load"):
        press(console, "Delete for good")
    expect(console.locator("tbody a", has_text=made)).to_have_text([made])
    assert "Lucca" not in console.evaluate("() => JSON.stringify([sessionStorage, localStorage])")


def test_the_menu_leads_to_each_view_on_a_phone(console, fits):
    console.set_viewport_size({"width": 360, "height": 640})
    menu = console.get_by_label("Menu")
    for view in ("Grid", "Documents"):
        menu.click()
        visit(console, view)
        expect(menu).to_have_text(view)
        expect(console.get_by_role("navigation", name="Views")).to_be_hidden()
    menu.click()
    fits("menu")


def test_the_api_page_sends_an_example_and_gives_a_command_that_does_the_same(client, console, fits):
    client.add_text("history", "Irene Rask founded Tarn Works. Olaf Brandt founded O'Hara Mills.")
    visit(console, "API")
    expect(console.get_by_text("POST /chat/stream")).to_be_visible()
    fits("reference")
    console.get_by_label("Find a call").fill("post /chat")
    expect(console.get_by_text("/documents", exact=False).first).to_be_hidden()
    call = console.locator(".call").first
    call.locator("summary").click()
    expect(call).to_contain_text("include_prompt")
    press(call, "Send")
    expect(call.locator(".badge")).to_have_text("200 OK")
    assert json.loads(call.locator(".reply").text_content())["values"] == ["Irene Rask"]
    fits("reference-call")

    call.get_by_label("Body").fill('{"question": "Who founded O\'Hara Mills?"}')
    done = subprocess.run(call.locator(".command").text_content(), shell=True, capture_output=True, check=True)
    assert json.loads(done.stdout)["values"] == ["Olaf Brandt"]
    call.get_by_label("Body").fill("{}")
    press(call, "Send")
    expect(call.locator(".reply")).to_contain_text("INVALID_ARGUMENT")
