"""The views that set documents side by side."""

import csv

from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from tests.support.console import close, press, visit

RENT, TENANT = "How much is the rent?", "=Who is the tenant?"


def test_a_grid_is_filled_cited_and_saved_with_its_cells_as_text(client, console, fits):
    client.add_text("=1+1", "The tenant is Orla Venn. The rent is £900 a month.", metadata={"tags": ["lease"]})
    client.add_text("007", "The shed has a tin roof.", metadata={"tags": ["lease"]})
    client.add_text("advert", "The rent is £50 a week.")
    visit(console, "Grid")
    console.get_by_label("Questions").fill(f"{RENT}\n\n{TENANT}")
    console.get_by_label("filter").fill("tag:lease")
    press(console, "Fill the grid")
    visit(console, "Documents")
    visit(console, "Grid")
    expect(console.locator(".tally")).to_contain_text("2 documents, with 2 answers.")
    expect(console.locator("tbody th")).to_have_text(["007", "=1+1"])
    expect(console.locator("tbody td")).to_contain_text(["—", "—", "£900", "Orla Venn"])
    fits("grid")
    console.locator("td", has_text="£900").get_by_role("button").click()
    expect(console.locator(".reader mark")).to_have_text("The rent is £900 a month.")
    close(console.get_by_role("dialog"))

    with console.expect_event("dialog") as warning:
        console.evaluate("() => void setTimeout(() => location.reload())")
    warning.value.dismiss()
    press(console, "Fill the grid")
    press(console.get_by_role("dialog"), "Keep it")
    expect(console.get_by_role("dialog")).to_have_count(0)

    def saved(label):
        with console.expect_download() as download:
            press(console, label)
        return download.value.path()

    with saved("Download for Excel").open("rb") as file:
        sheet = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert ([row[0] for row in sheet], sheet[0][3]) == (["Document", "007", "=1+1"], TENANT)
    assert "The rent is £900 a month." in sheet[2][2]
    with saved("Download CSV").open(encoding="utf-8-sig", newline="") as file:
        head, _, row = csv.reader(file)
    assert (head[3], row[0], row[3]) == (f"'{TENANT}", "'=1+1", "Orla Venn")

    console.get_by_label("filter").fill("tag:")
    press(console, "Fill the grid")
    expect(console.get_by_role("alert")).to_contain_text("filter")

    console.get_by_label("filter").fill("tag:lease")
    press(console, "Fill the grid")
    expect(console.locator(".tally")).to_contain_text("2 documents")
    console.get_by_label("filter").fill("document_id:007")
    press(console, "Fill the grid")
    press(console.get_by_role("dialog"), "Discard it")
    expect(console.locator("tbody th")).to_have_text(["007"])


def test_changes_are_reached_from_a_document_and_shown_side_by_side(client, console, fits):
    same = "The lock is open from March to October."
    client.add_text("rules-2023", f"{same} The fee 🛶 for a barge is £40 a day. Dogs must be kept on a lead.")
    client.add_text(
        "rules-2024", f"Swimming is <b>forbidden</b> in the basin. {same} The fee 🛶 for a barge is £55 a day."
    )
    visit(console, "Documents")
    visit(console, "rules-2024")
    visit(console, "Compare")
    console.get_by_label("Earlier document").fill("2023")
    expect(console.locator("datalist").first.locator("option")).to_have_count(1)
    console.get_by_label("Earlier document").fill("rules-2023")
    press(console, "Compare")
    expect(console.get_by_role("status")).to_have_text("3 changes")
    expect(console.locator("del")).to_have_text(["£40", "Dogs must be kept on a lead."])
    expect(console.locator("ins")).to_have_text(["Swimming is <b>forbidden</b> in the basin.", "£55"])
    before, after = console.locator(".change", has_text="£40").locator("p").all()
    expect(after).to_have_text("The fee 🛶 for a barge is £55 a day.")
    assert before.bounding_box()["y"] == after.bounding_box()["y"]
    fits("changes")
    press(console, "Swap")
    expect(console.locator("ins").first).to_have_text("£40")
    console.locator("[data-side=after]", has_text="£40").get_by_role("button").click()
    expect(console.locator(".reader mark")).to_contain_text("£40 a day")


def test_a_comparison_that_failed_can_be_asked_for_again(client, console):
    client.add_text("old", "The fee is £40.")
    console.goto(f"{console.url}#changes/old=old&new=new")
    expect(console.get_by_role("alert")).to_be_visible()
    client.add_text("new", "The fee is £55.")
    press(console, "Compare")
    expect(console.locator("ins")).to_have_text("£55")


def test_a_downloaded_cell_says_that_it_is_disputed(console, url, collection, client):
    client.add_text("note", "A note.")
    cell = {"question": "How long?", "value": "4 km; 5 km", "citations": [{"quote": "It is 4 km."}]}
    rows = [{"document_id": "note", "cells": [cell | {"outcome": each}]} for each in ("OUTCOME_DISPUTED", "")]
    text = console.request.post(f"{url}/grid/file?collection={collection}&format=csv", data={"rows": rows}).text()
    assert [row[2] for row in csv.reader(text.splitlines())][1:] == ["Disputed: “It is 4 km.”", "“It is 4 km.”"]
