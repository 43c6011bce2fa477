import io
import json

import pytest

import cocite
import cocite_local
from cocite_cli.main import main

QUESTION = "Who founded Tarn Works?"


def test_an_answer_shows_its_quotes(read):
    result = read("ask", QUESTION)
    assert (result.status, result.err) == (0, "")
    assert "Irene Rask" in result.out.splitlines()[0]
    assert "[C1] history.txt" in result.out
    assert "“Irene Rask founded Tarn Works.”" in result.out


def test_json_has_the_protos_names_and_default_values(read):
    (reply,) = read("ask", QUESTION, "--json").rows
    assert (reply["outcome"], reply["route"], reply["values"]) == ("OUTCOME_ANSWERED", "ROUTE_GRAPH", ["Irene Rask"])
    assert reply["citations"][0].keys() >= {"label", "document_id", "anchor_text", "quote"}
    assert (reply["trace"], reply["prompt"]) == ([], "")


def test_options_reach_the_server(read):
    assert "Trace" in read("ask", QUESTION, "--trace").out
    assert "kiln" in read("--json", "ask", "When is the kiln fired?", "--show-prompt").rows[0]["prompt"]
    for narrowing in (["--min-tier", "Silver"], ["--filter", "NOT tags:past"]):
        assert read("--json", "ask", QUESTION, *narrowing).rows[0]["outcome"] == "OUTCOME_NO_ANSWER"
    assert "language" in read("ask", QUESTION, "--lang", "zz9").complaint
    assert "as_of" in read("ask", QUESTION, "--as-of", "someday").complaint


def test_an_answer_can_be_saved(read, tmp_path):
    read("ask", QUESTION, "--save", tmp_path / "answer.txt")
    read("ask", QUESTION, "--save", tmp_path / "answer.json")
    assert "Irene Rask" in (tmp_path / "answer.txt").read_text()
    assert json.loads((tmp_path / "answer.json").read_text())["values"] == ["Irene Rask"]
    assert "no such folder" in read("ask", QUESTION, "--save", tmp_path / "absent/answer.txt").complaint


def test_search_lists_passages(read):
    assert "cools for two days" in read("search", "kiln").out
    assert [chunk["document_id"] for chunk in read("--json", "search", "kiln", "--k", 1).rows[0]["chunks"]] == [
        "kiln.txt"
    ]


def test_a_batch_keeps_its_order_and_ids_and_ignores_other_fields(read, write):
    questions = [QUESTION, "What did Irene Rask found?"] * 6
    rows = [{"id": f"q{n}", "question": question, "note": "\u2028"} for n, question in enumerate(questions)]
    replies = read("--json", "ask", "--batch", write("batch.jsonl", rows)).rows
    assert [reply["id"] for reply in replies] == [row["id"] for row in rows]
    assert [reply["values"] for reply in replies] == [["Irene Rask"], ["Tarn Works"]] * 6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_batch_may_come_from_windows(read, write, encoding):
    text = '\r\n{"question": "kiln"}\r\n{"id": "Irène’s café", "question": "kiln"}\r\n'
    batch = write("batch.jsonl", text.encode(encoding))
    assert [reply["id"] for reply in read("--json", "search", "--batch", batch).rows] == [2, "Irène’s café"]


def test_a_byte_order_mark_fails_no_line_of_files_that_were_joined(read, write):
    line = '{"question": "kiln"}\n'
    batch = write("batch.jsonl", line.encode("utf-8-sig") * 2 + '{"question": "kiln café"}'.encode("cp1252"))
    assert [reply["id"] for reply in read("--json", "search", "--batch", batch).rows] == [1, 2, 3]


def test_a_refused_row_is_named_and_the_others_go_on(read, write):
    batch = write("batch.jsonl", [{"id": 0, "question": ""}, {"id": 1, "question": QUESTION}])
    result = read("--json", "ask", "--batch", batch)
    assert (result.status, json.loads(result.out)["id"]) == (1, 1)
    assert result.err == f"cocite: {batch}, line 1: question: is empty\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"question": ["kiln"]}', 'line 1: "question" must be text'),
        (bytes(range(32)) * 9, "is not text"),
        ("[" * 100_000, "line 1: is not a JSON object"),
        ("\n", "is empty"),
    ],
    ids=range(4),
)
def test_a_batch_without_a_sound_row_fails_with_the_cause(read, write, content, cause):
    assert cause in read("--json", "search", "--batch", write("batch.jsonl", content)).complaint


def test_each_row_has_its_own_filter_and_a_bad_row_loses_no_other(read, write):
    said = "The kiln is fired every Tuesday."
    rows = [{"statement": said, "filter": terms} for terms in ("id:kiln.txt", "id:none", "id:")]
    lines = ['{"statement":', '{"id": "bare"}', *map(json.dumps, rows)]
    result = read("--json", "corroborate", "--batch", write("batch.jsonl", "\n".join(lines)))
    replies = [json.loads(line) for line in result.out.splitlines()]
    assert [(reply["id"], reply["verdict"]) for reply in replies] == [
        (3, "VERDICT_SUPPORTED"),
        (4, "VERDICT_UNSUPPORTED"),
    ]
    causes = ("line 1: is not a JSON object", 'line 2: "statement" is missing', "line 5: filter")
    assert result.status != 0
    assert all(cause in result.err for cause in causes)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_draft_marks_what_rests_on_one_origin_and_what_on_none(read, write, encoding):
    draft = write("draft.md", "The kiln is fired every Tuesday.\r\n\r\nOwls nest in the attic.\r\n".encode(encoding))
    printed = read("corroborate", "--file", draft).out
    assert "Supported by one origin · The kiln is fired every Tuesday." in printed
    assert "Unsupported · Owls nest in the attic." in printed


def test_check_and_compare_need_no_collection(run, write):
    evidence = "The kiln holds 40 pots."
    claims = write(
        "claims.jsonl", [{"id": n, "claim": f"The kiln holds {n} pots.", "evidence": evidence} for n in (40, 9)]
    )
    verdicts = [(row["id"], row["verdict"]) for row in run("--json", "check", "--batch", claims).rows]
    assert verdicts == [(40, "VERDICT_SUPPORTED"), (9, "VERDICT_CONTRADICTED")]
    assert run("check", evidence, evidence).out.startswith("Supported")

    price = {"subject": "Vase", "predicate": "price", "object": 12}
    pairs = write("pairs.jsonl", [{"id": "p", "a": price, "b": price | {"object": "12.0"}}])
    assert run("--json", "compare", "--batch", pairs).rows[0]["relation"] == "RELATION_SAME"
    assert run("compare", "Kiln", "is", "safe", "Kiln", "is", "unsafe").out.startswith("Conflict")


def test_chat_follows_up_survives_a_bad_question_and_can_forget(read, monkeypatch):
    lines = [QUESTION, "Who? " * 1000, "What did she found?", "/new", "What did she found?", "/quit", QUESTION]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    result = read("chat")
    assert result.out.count("Read as: What did Irene Rask found?") == 1
    assert (result.out.count("from facts"), result.out.count("from passages")) == (2, 1)
    assert (result.status, len(result.err.splitlines())) == (1, 1)


def test_eval_scores_right_and_wrong_answers(read, write):
    rows = [
        {"question": QUESTION, "answers": ["Irene Rask"], "documents": ["history.txt", "absent.txt"]},
        {"question": "What did Irene Rask found?", "answer": "Orla Glass"},
        {"question": "Who painted the northern lighthouse?", "answers": []},
    ]
    *details, summary = read("--json", "eval", write("questions.jsonl", rows), "--details").rows
    assert [row["correctness"] for row in details] == [1, 0, None]
    expected = {"correctness": 0.5, "completeness": 0.5, "faithfulness": 1, "abstention": 1, "retrieval_recall": 0.5}
    assert {name: summary[name] for name in expected} == expected
    assert "correctness\t1.000" in read("eval", write("one.jsonl", rows[:1])).out
    assert '"answers" is missing' in read("eval", write("bad.jsonl", [{"question": QUESTION}])).complaint


def test_lists_and_drafts_say_once_that_documents_are_unread(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("COCITE_INGEST_WORKERS", "0")
    (draft := tmp_path / "draft.txt").write_text("The kiln is hot. The kiln is old.")
    with cocite_local.Stack(tmp_path / "data") as stack, cocite.Client(stack.target) as client:
        client.add_triplets([{"subject": "Kiln", "predicate": "is in", "object": "Tarn", "source": "a"}])
        client.add_text("note", "The kiln is hot.", wait=False)
        for words in (["facts"], ["conflicts"], ["stats"], ["corroborate", "--file", str(draft)]):
            main(["--server", stack.target, *words])
            assert "".join(capsys.readouterr()).count("1 document is still to be read") == 1, words
