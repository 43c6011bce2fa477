import subprocess
import sys

import pytest

from tests.support.files import zipped

ROOF, BOILER = "The roof was mended in May.", "The boiler was serviced in June."


@pytest.fixture
def held(client):
    """Each document's bytes as text, by its id."""
    return lambda: {each.id: client.content(each.id).decode() for each in client.documents()}


def actions(result):
    return sorted((row["action"], *row["document_ids"]) for row in result.rows)


def test_another_file_with_a_taken_id_is_kept_beside_it_until_it_is_told_to_replace(run, write, held):
    first, second = write("2024/bill.txt", ROOF), write("2025/bill.txt", BOILER)
    run("add", first.parent)
    assert "kept beside it as 2025/bill.txt" in run("add", second.parent).err
    assert held() == {"bill.txt": ROOF, "2025/bill.txt": BOILER}

    second.write_text("Paid.")
    assert run("add", second).err == ""
    assert run("add", first.parent.parent).err == ""
    assert held() == {"bill.txt": ROOF, "2025/bill.txt": "Paid."}

    run("add", second, "--replace")
    assert held() == {"bill.txt": "Paid."}


def test_two_files_with_one_name_in_one_command_are_both_kept(run, write, held):
    run("add", write("a/bill.txt", ROOF), write("b/bill.txt", BOILER), "--no-wait")
    assert held() == {"bill.txt": ROOF, "b/bill.txt": BOILER}


def test_records_of_another_file_are_kept_beside_and_stay_there(run, write, client):
    one = write("one.jsonl", [{"id": "1", "text": ROOF}])
    two = write("two.jsonl", [{"id": "1", "text": BOILER}, {"id": "2", "text": "Paid."}])
    assert client.add(one, wait=False) == ["1"]
    with pytest.warns(UserWarning, match="two.jsonl/1"):
        assert client.add(two, wait=False) == ["two.jsonl/1", "2"]
    client.remove("1", wait=False)
    assert client.add(two, wait=False) == ["two.jsonl/1", "2"]


def test_a_document_from_no_known_file_is_claimed_only_by_the_same_bytes(run, write, client, held):
    client.add_text("a.txt", ROOF, wait=False)
    client.add_text("b.txt", ROOF, wait=False)
    run("add", write("in/a.txt", ROOF), write("in/b.txt", BOILER), "--no-wait")
    run("add", write("in/a.txt", "Paid."))
    assert held() == {"a.txt": "Paid.", "b.txt": ROOF, "in/b.txt": BOILER}


def test_a_folder_that_has_moved_is_not_added_twice(run, write, held, tmp_path):
    run("add", write("old/a.txt", ROOF).parent, "--no-wait")
    run("add", (tmp_path / "old").rename(tmp_path / "new"), "--no-wait")
    run("add", write("new/a.txt", BOILER))
    assert held() == {"a.txt": BOILER}


def test_sync_follows_a_folder_and_leaves_the_rest_alone(run, write, held, tmp_path):
    folder = tmp_path / "in"
    run("add", write("inn/other.txt", "From elsewhere."), "--no-wait")
    for name in ("kept", "edited", "moved", "deleted"):
        write(f"in/{name}.txt", f"This is {name}.")
    write("in/rows.jsonl", [{"id": "r1", "text": ROOF}, {"id": "r2", "text": BOILER}])
    assert run("sync", folder, "--no-wait").out.endswith("In step: 5 new.\n")

    write("in/edited.txt", "This is EDITED.")
    write("in/deep/fresh.txt", "This is fresh.")
    write("in/rows.jsonl", [{"id": "r2", "text": BOILER}])
    (folder / "moved.txt").rename(folder / "deep/here.txt")
    (folder / "deleted.txt").unlink()
    before = held()
    assert "Gone: deleted.txt" in run("sync", folder, "--dry-run").out
    assert held() == before
    assert actions(run("--json", "sync", folder)) == [
        ("changed", "edited.txt"),
        ("changed", "r2"),
        ("gone", "deleted.txt"),
        ("new", "deep/fresh.txt"),
        ("renamed", "deep/here.txt"),
    ]
    assert list(held()) == ["deep/fresh.txt", "deep/here.txt", "edited.txt", "kept.txt", "other.txt", "r2"]
    assert held()["edited.txt"] == "This is EDITED."
    assert run("sync", folder).out == "In step: 5 unchanged.\n"


def test_add_says_what_has_gone_and_removes_nothing(run, write, held):
    write("in/a.txt", ROOF)
    run("add", (gone := write("in/b.txt", BOILER)).parent, "--no-wait")
    gone.unlink()
    assert "still in the collection: b.txt." in run("add", gone.parent, "--no-wait").err
    assert list(held()) == ["a.txt", "b.txt"]


def test_a_rename_keeps_metadata_trust_verifications_and_decisions(client, write, tmp_path):
    write("in/a.txt", "Corran Yard was founded in 1911.")
    write("in/b.txt", "Corran Yard was founded in 1913.")
    write("in/c.txt", "Irene Rask founded Tarn Works.")
    client.sync(tmp_path / "in", metadata={"tags": ["yard"]})
    client.update_source("b.txt", trust=0.3, date="2001")
    kept = next(fact for fact in client.facts() if "1913" in fact.object)
    client.resolve_conflict(next(client.conflicts()).id, keep=kept.id)
    client.verify(next(client.facts(subject="Irene Rask")).id, "b.txt")

    (tmp_path / "in/b.txt").rename(tmp_path / "in/z.txt")
    write("in/a.txt", "Corran Yard was founded in 1911. It built boats.")
    client.sync(tmp_path / "in")
    source = next(client.sources("z.txt"))
    assert (source.trust, source.date, source.claim_count) == (0.3, "2001", 2)
    assert [(each.id, *each.metadata.tags) for each in client.documents()] == [(f"{n}.txt", "yard") for n in "acz"]
    assert client.ask("When was Corran Yard founded?").values == ["1913"]


@pytest.mark.parametrize("cause", ["no such file", "holds no files"])
def test_a_folder_that_is_missing_or_empty_removes_nothing_unless_forced(run, write, held, cause):
    run("sync", folder := (file := write("in/a.txt", ROOF)).parent, "--no-wait")
    file.unlink()
    if cause == "no such file":
        folder.rmdir()
    assert cause in run("sync", folder).complaint
    assert list(held()) == ["a.txt"]
    assert run("sync", folder, "--force").status == 0
    assert held() == {}


def test_what_cannot_be_read_has_not_gone(run, write, held, tmp_path):
    write("drive/b.txt", BOILER)
    (write("in/a.txt", ROOF).parent / "linked").symlink_to(tmp_path / "drive")
    run("sync", tmp_path / "in", "--no-wait")
    (tmp_path / "drive").rename(tmp_path / "unplugged")
    result = run("sync", tmp_path / "in", "--no-wait")
    assert (result.status, "linked: no such file" in result.err) == (1, True)
    assert list(held()) == ["a.txt", "linked/b.txt"]


def test_a_zip_is_a_folder(run, write, held):
    members = {"a.txt": ROOF, "../deep/b.txt": BOILER, "__MACOSX/._a.txt": "x", "r.jsonl": '{"id": "r", "text": "Hm."}'}
    run("sync", (pack := write("in/pack.zip", zipped(members))).parent, "--no-wait")
    assert held() == {"pack.zip/a.txt": ROOF, "pack.zip/deep/b.txt": BOILER, "r": '{"text": "Hm."}\n'}
    pack.write_bytes(zipped({"a.txt": "Paid."}))
    run("sync", pack.parent)
    assert held() == {"pack.zip/a.txt": "Paid."}

    pack.write_bytes(zipped({"a.txt": ROOF * 20}).replace(b"PK\x03\x04", b"PK\x03\x05"))
    assert "pack.zip: a.txt: it is damaged" in run("sync", pack.parent).err
    assert held() == {"pack.zip/a.txt": "Paid."}


def test_watching_follows_a_change(stack, collection, client, write, held):
    client.add_text("first", "So that the collection exists.", wait=False)
    folder = write("in/a.txt", ROOF).parent
    where = ["--server", stack.target, "--collection", collection]
    with subprocess.Popen([sys.executable, "-m", "cocite_cli", *where, "sync", folder, "--watch"], stdout=-1) as watch:
        try:
            assert watch.stdout.readline() == b"New: a.txt\n"
            (folder / "a.txt").rename(folder / "b.txt")
            assert any(line.startswith(b"Renamed: b.txt") for line in watch.stdout)
        finally:
            watch.terminate()
    assert list(held()) == ["b.txt", "first"]


def test_an_export_remembers_where_files_came_from(run, write, collection, tmp_path):
    run("sync", folder := write("in/a.txt", ROOF).parent, "--no-wait")
    run("export", tmp_path / "archive")
    run("--collection", f"{collection}-2", "restore", tmp_path / "archive", "--no-wait")
    assert run("--collection", f"{collection}-2", "sync", folder, "--no-wait").out == "In step: 1 unchanged.\n"


def test_records_sent_as_bytes_replace_only_those_of_the_same_file_name(client):
    def send(name, text, **options):
        return client.add_file(name, b'{"id": "1", "text": "%s"}\n' % text, **options)

    assert send("one.jsonl", b"First.") == send("one.jsonl", b"Second.") == ["1"]
    with pytest.warns(UserWarning, match="another file has the id"):
        assert send("two.jsonl", b"Third.") == ["two.jsonl/1"]
    assert b"Second." in client.content("1")
    assert send("three.jsonl", b"Fourth.", replace=True) == ["1"]
