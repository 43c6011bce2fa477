import json

from tests.support.language_models import Fail, OpenAIServer

HISTORY = "Irene Rask founded Tarn Works."
HEADER = "source,subject,predicate,object,time\n"
DAMAGED = b"%PDF-1.7\n\x00\x01 nothing follows"


def states(run):
    return {row["id"]: row["state"].removeprefix("DOCUMENT_STATE_") for row in run("--json", "documents").rows}


def test_files_folders_and_json_lines_get_their_ids(run, write, tmp_path):
    write("in/deep/history.txt", HISTORY)
    corpus = write("corpus.jsonl", [{"id": "lake", "text": "Herons nest beside the lake."}])
    result = run("add", tmp_path / "in", corpus, write("kiln.md", "The kiln is hot."))
    assert (result.status, result.out, result.err) == (0, "3 documents ready, with 3 passages.\n", "")
    assert states(run) == {"deep/history.txt": "READY", "kiln.md": "READY", "lake": "READY"}


def test_metadata_and_an_id_can_be_given(run, write):
    options = [
        "--id",
        "past",
        "--date",
        "2020-03",
        "--tag",
        "a",
        "--tag",
        "b",
        "--meta",
        "title=A=B",
        "--meta",
        "shelf=4",
    ]
    (document,) = run("--json", "add", write("history.txt", HISTORY), *options).rows
    metadata = document["metadata"]
    assert (document["id"], metadata["date"], metadata["tags"]) == ("past", "2020-03", ["a", "b"])
    assert (metadata["title"], metadata["extra"]) == ("A=B", {"shelf": "4"})


def test_an_unreadable_file_fails_alone_and_can_be_retried_or_removed(run, write):
    result = run("add", write("bad.pdf", DAMAGED), write("good.txt", HISTORY))
    assert (result.status, result.out) == (1, "1 document ready, with 1 passage.\n")
    assert result.err.startswith("cocite: bad.pdf: ")
    assert run("documents", "list", "--state", "failed").out.startswith("bad.pdf\tFailed\t")
    assert run("documents", "retry").complaint == result.err.strip()

    assert "absent" in run("remove", "bad.pdf", "absent").complaint
    assert run("remove", "bad.pdf").status == 0
    assert states(run) == {"good.txt": "READY"}


def test_a_missing_file_stops_the_command_before_anything_is_added(run, write, tmp_path):
    run("add", write("first.txt", HISTORY))
    assert "absent.txt: no such file" in run("add", write("second.txt", HISTORY), tmp_path / "absent.txt").complaint
    assert states(run) == {"first.txt": "READY"}


def test_a_bad_option_is_reported_once_rather_than_for_each_file(run, write):
    assert "date" in run("add", write("a.txt", HISTORY), write("b.txt", HISTORY), "--date", "someday").complaint


def test_work_that_was_put_off_is_a_warning(bare, write, tmp_path, monkeypatch):
    with OpenAIServer() as server:
        server.script(*[Fail(401)] * 5)
        for name, value in (server.environment | {"COCITE_EXTRACTOR": "llm"}).items():
            monkeypatch.setenv(name, value)
        result = bare("--data", tmp_path / "data", "add", write("history.txt", HISTORY))
    assert (result.status, result.out) == (0, "1 document ready, with 1 passage.\n")
    assert result.err.startswith("Warning: ")


def test_watch_finishes_what_no_wait_began(run, write):
    assert "stored" in run("add", write("history.txt", HISTORY), "--no-wait").out
    assert run("documents", "watch").out == "1 document ready, with 1 passage.\n"


def test_an_import_counts_its_claims_and_a_bad_row_stores_none(run, write):
    claims = write("claims.csv", HEADER + "almanac,Irene Rask,founded,Tarn Works,1998\n")
    assert run("import", claims).out == "Stored 1 claim.\n"
    assert run("--json", "import", claims).rows == [{"stored": "0", "skipped": "1"}]

    unclear = write("unclear.csv", HEADER + "diary,Olaf Brandt,visited,Lucca,03/04/2020\n")
    assert "03/04/2020" in run("import", unclear).complaint
    assert run("--json", "facts", "--subject", "Olaf Brandt").rows == []
    run("import", unclear, "--date-order", "dmy")
    assert run("--json", "facts", "--subject", "Olaf Brandt").rows[0]["time"] == "2020-04-03"


def test_aliases_vocabulary_and_axioms_take_effect(run, write):
    run("import", write("claims.csv", HEADER + "almanac,Irene Rask,glazed,Blue Vase,\n"))
    assert run("aliases", write("aliases.csv", "name,alias\nIrene Rask,Nessa\n")).out == "Stored 1 alias.\n"
    vocabulary = write("vocabulary.yaml", "relations:\n  glazed:\n    wordings: [glaze, varnish]\n")
    assert run("vocabulary", vocabulary).out == "Stored 1 relation.\n"
    assert run("--json", "ask", "What did Nessa varnish?").rows[0]["values"] == ["Blue Vase"]

    axioms = [{"id": "cheap", "statement": "Nothing is dear.", "rule": {"predicate": "price", "max": 9}}]
    assert run("axioms", write("axioms.json", json.dumps(axioms))).out == "Stored 1 axiom.\n"
    assert run("judge", "Vase", "price", "12").out.startswith("Fails")
    batch = write("batch.jsonl", [{"subject": "Cup", "predicate": "price", "object": 3}])
    assert run("--json", "judge", "--batch", batch).rows[0]["passes"] is True


def test_an_export_is_restored_elsewhere(read, run, collection, tmp_path):
    archive = tmp_path / "works.archive"
    assert read("export", archive).status == 0
    assert "--force" in read("export", archive).complaint
    assert "2 documents" in run("restore", archive).out
    assert run("--json", "facts").rows == read("--json", "facts").rows != []
    assert collection in run("collections").out.split()


def test_a_keys_secret_is_printed_once_and_alone(run, collection):
    (secret,) = run("keys", "create", collection, "--access", "write").out.split()
    listing = run("keys").out
    assert f"{collection}\twrite\t{collection}" in listing
    assert secret not in listing
    run("keys", "revoke", collection)
    assert collection not in run("keys", "list").out


SAID = "Zoë Brandt runs the café on the pier, and a ticket for the ferry costs £12."
TEXTUAL = {
    "txt": f"Notes\n\n{SAID}\n",
    "md": f"# Notes\n\n{SAID}\n",
    "html": f"<html>\n<p>{SAID}</p>\n",
    "srt": f"1\n00:00:01,000 --> 00:00:04,000\n{SAID}\n",
    "vtt": f"WEBVTT\n\n00:01.000 --> 00:04.000\n{SAID}\n",
    "csv": f'Topic,Note\nFares,"{SAID}"\n',
    "eml": f"From: ida@example.org\nSubject: Notes\n\n{SAID}\n",
    "rtf": f"{{\\rtf1\n{SAID}\\par\n}}",
    "jsonl": f'{{"id": "jsonl/WAY", "text": "{SAID}"}}\n',
}


def test_every_kind_of_text_file_reads_the_same_however_it_was_saved(run, tmp_path):
    ways = {"utf-8": "\n", "utf-8-sig": "\r", "utf-16": "\r\n", "cp1252": "\r\n"}
    for kind, text in TEXTUAL.items():
        (tmp_path / "in" / kind).mkdir(parents=True)
        for encoding, end in ways.items():
            content = text.replace("WAY", encoding).replace("\n", end).encode(encoding)
            (tmp_path / "in" / kind / f"{encoding}.{kind}").write_bytes(content)
    assert run("add", tmp_path / "in").status == 0
    chunks = run("--json", "search", "ferry ticket", "--k", "100").rows[0]["chunks"]
    found = {(each["document_id"].partition("/")[0], each["text"], each["anchor_text"]) for each in chunks}
    assert (len(chunks), len(found)) == (len(TEXTUAL) * len(ways), len(TEXTUAL))
    assert all(SAID in text for _, text, _ in found)
