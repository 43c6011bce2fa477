"""Sending many files, and what goes wrong on the way."""

from playwright.sync_api import expect

from tests.support.console import all_read, choose_files, close, press, visit


def contents(client):
    client.wait()
    return {each.id: client.content(each.id).decode() for each in client.documents()}


def test_progress_is_counted_and_leaving_is_warned_of_until_all_are_sent(client, console, fits):
    held = []
    console.route("**/documents/d.txt*", lambda route: held.append(route), times=1)
    with console.expect_request("**/documents/d.txt*"):
        choose_files(console, **{f"{name}_txt": b"A note." for name in "abcdef"})
    visit(console, "Ask")
    visit(console, "Sending 4 of 6 files")
    expect(console.locator(".uploads")).to_contain_text("Sending 4 of 6: d.txt")
    expect(console.locator("tbody tr")).to_have_count(3)
    expect(console.get_by_role("status")).not_to_have_text("Everything has been read.")
    fits("uploading")
    with console.expect_event("dialog") as warning:
        console.evaluate("() => void setTimeout(() => location.reload())")
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()

    held[0].continue_()
    all_read(console, 6)
    expect(console.locator(".uploads")).to_have_text("Sent 6 of 6 files.")
    console.on("dialog", lambda dialog: held.append(dialog) or dialog.accept())
    console.reload()
    assert len(held) == 1


def test_files_that_were_not_sent_are_named_and_can_be_sent_again(client, console, fits):
    held = []
    console.route("**/documents/kept*", lambda route: held.append(route))
    console.route("**/documents/lost*", lambda route: route.abort())
    with console.expect_request("**/documents/kept*"):
        choose_files(console, kept_txt=b"One.", lost1_txt=b"Two.", lost2_txt=b"Three.")
    visit(console, "Grid")
    expect(console).to_have_title("Grid · cocite")
    held[0].continue_()
    visit(console, "2 files could not be sent")
    expect(console.get_by_role("alert")).to_contain_text("2 files were not sent: The server cannot be reached.")
    expect(console.get_by_role("alert").locator("li")).to_have_text(["lost1.txt", "lost2.txt"])
    fits("unsent")
    console.unroute("**/documents/lost*")
    press(console, "Send 2 files again")
    all_read(console, 3)
    assert contents(client) == {"kept.txt": "One.", "lost1.txt": "Two.", "lost2.txt": "Three."}


def test_a_folder_gives_its_files_whether_it_is_dropped_or_chosen(client, console, tmp_path):
    for name in ("2023/notes.txt", "2023/deep/er.txt", "2023/.DS_Store", "2024/notes.txt", "2024/.git/HEAD"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"From {name}")
    visit(console, "Documents")
    expect(console.locator(".drop")).to_be_visible()
    session, data = console.context.new_cdp_session(console), {"items": [], "files": [str(tmp_path / "2023")]}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send(
            "Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 500, "data": data | {"dragOperationsMask": 1}}
        )
    all_read(console, 2)
    with console.expect_file_chooser() as chooser:
        press(console, "Choose a folder")
    chooser.value.set_files(tmp_path / "2024")
    all_read(console, 3)
    assert contents(client) == {
        name: f"From {name}" for name in ("2023/notes.txt", "2023/deep/er.txt", "2024/notes.txt")
    }


def test_one_choice_can_stand_for_all_the_taken_names_of_one_upload(client, console, fits):
    choose_files(console, a_txt=b"First.", b_txt=b"First.")
    all_read(console, 2)
    choose_files(console, a_txt=b"Second.", b_txt=b"Second.", c_txt=b"Second.")
    expect(console.get_by_role("dialog")).to_be_visible()
    fits("names-taken")
    press(console, "Skip all")
    expect(console.locator(".uploads")).to_contain_text("Sent 1 of 3 files. Skipped 2")
    assert contents(client) == {"a.txt": "First.", "b.txt": "First.", "c.txt": "Second."}
    choose_files(console, a_txt=b"Third.", c_txt=b"Third.")
    press(console, "Replace all")
    expect(console.locator(".uploads")).to_have_text("Sent 2 of 2 files.")
    assert contents(client) == {"a.txt": "Third.", "b.txt": "First.", "c.txt": "Third."}


def test_a_file_of_several_documents_replaces_only_its_own_and_only_when_told(client, console):
    client.add_text("memo", "Mine.")
    choose_files(console, export_json=b'{"id": "memo", "text": "First."}\n')
    all_read(console, 2)
    choose_files(console, export_json=b'{"id": "memo", "text": "Second."}\n')
    press(console, "Replace")
    expect(console.locator(".uploads")).to_have_text("Sent 1 of 1 file.")
    held = contents(client)
    assert (len(held), held["memo"], "Second." in held["export.json/memo"]) == (2, "Mine.", True)


def test_a_file_that_was_not_sent_stays_listed_through_later_uploads(client, console):
    client.add_text("a.txt", "First.")
    choose_files(console, a_txt=b"Second.")
    close(console.get_by_role("dialog"))
    expect(console.get_by_role("alert")).to_contain_text("a.txt was not sent: The name is taken")
    choose_files(console, b_txt=b"Another.")
    expect(console.locator(".uploads")).to_contain_text("Sent 1 of 1 file.")
    press(console, "Send 1 file again")
    press(console, "Replace")
    expect(console.locator(".uploads")).to_have_text("Sent 1 of 1 file.")
    assert contents(client) == {"a.txt": "Second.", "b.txt": "Another."}
