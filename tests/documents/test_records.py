import gzip
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cocite_gateway.ingestion.intake import documents_in
from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.readers.dispatch import read_document
from cocite_gateway.readers.model import ReadingOptions, TooLarge
from cocite_text.documents import Anchor, Metadata, Unreadable
from tests.support.files import zipped

SETTINGS = IngestionSettings(max_message_bytes=10_000, max_unpacked_bytes=50_000)


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def corpus(content, name="corpus.jsonl"):
    with documents_in(name, io.BytesIO(content), "{}", SETTINGS) as documents:
        return {
            each.id: read_document(each.id, b"".join(each.pieces()), ReadingOptions(), is_records=True)
            for each in documents
        }


def test_a_document_a_line_with_its_metadata():
    record = {
        "id": 7,
        "text": "Cast\0 \ud800off.",
        "Title": "Log",
        "date": "4 May 2020",
        "metadata": {"tags": ["a", "b"], "deck": 2},
    }
    (reading,) = corpus(lines(record)).values()
    assert [(passage.text, passage.anchor, passage.first_line) for passage in reading.passages] == [
        ("Cast off.", Anchor(), 0)
    ]
    assert reading.metadata == Metadata(
        "Log", date="2020-05-04", tags=("a", "b"), document_type="text", extra={"deck": "2"}
    )


def test_chunks_gather_into_their_document():
    documents = corpus(
        lines(
            {"id": "c1", "source_id": "talk", "text": "Hello.", "start_sec": 0, "end_sec": 28.5},
            {"id": "book", "text": "One.", "page": 5.0},
            {"id": "c2", "source_id": "talk", "text": "Goodbye.", "start_sec": 30},
            {"id": "book", "text": "Two.", "page": "6"},
        )
    )
    assert {name: [passage.anchor for passage in reading.passages] for name, reading in documents.items()} == {
        "talk": [Anchor(start_sec=0, end_sec=28.5), Anchor(start_sec=30)],
        "book": [Anchor(page=5), Anchor(page=6)],
    }


def test_the_way_a_file_was_saved_changes_nothing():
    clean = lines({"id": "a", "text": "Café."}, {"id": "b", "text": "Quay."})
    windows = '{"text":"Café.","ID":"a","url":null}\r\n\r\n{"id":"b","text":"Quay."}\r\n{"id":"b","text":"Quay."}'
    assert corpus(windows.encode("utf-16"), "export.txt") == corpus(gzip.compress(clean), "a.jsonl.gz") == corpus(clean)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "b", "text": "Cut', "is not valid JSON"),
        ("[1]", "is not an object"),
        ('{"text": "Hi."}', 'has no "id"'),
        ('{"id": "b"}', 'has no "text"'),
        ('{"id": "a", "text": "Other."}', "the id 'a' is also on line 1"),
        ('{"id": "b\\n2", "text": "Hi."}', "the id holds a control character"),
        ('{"id": "b", "text": "Hi.", "date": "03/04/2020"}', "date: .* may be 3 April 2020 or 4 March 2020"),
        ('{"id": "b", "text": "Hi.", "page": 1.5}', "page: must be a whole number"),
        ('{"id": "b", "text": "Hi.", "start_sec": 9, "end_sec": 2}', "end_sec"),
        ('{"id": "b", "text": "Hi.", "x": ' + "[" * 32 + "]" * 32 + "}", ".*COCITE_MAX_NESTING"),
        ("x" * 10_001, ".*COCITE_MAX_MESSAGE_BYTES"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(Unreadable, match=f"^line 3: {cause}"):
        corpus(lines({"id": "a", "text": "Good."}) + b"\n" + line.encode())


def test_one_date_settles_the_order_of_the_others():
    documents = corpus(
        lines({"id": "a", "text": "A.", "date": "3/4/2020"}, {"id": "b", "text": "B.", "date": "4/25/2020"})
    )
    assert documents["a"].metadata.date == "2020-03-04"


def test_brackets_in_text_are_not_nesting():
    assert corpus(lines({"id": "a", "text": 'He wrote \\"' + "[" * 100}))


@pytest.mark.parametrize("tail", [b"", gzip.compress(b"\n")], ids=["declared", "understated"])
def test_gzip_past_the_limit_is_refused(tail):
    with pytest.raises(TooLarge, match="COCITE_MAX_UNPACKED_BYTES"):
        corpus(gzip.compress(b"\n" * 50_001) + tail, "a.jsonl.gz")


def test_a_zip_past_the_limit_is_refused_before_it_is_stored():
    upload = io.BytesIO(zipped({"word/document.xml": " " * 50_001}))
    with pytest.raises(TooLarge, match="COCITE_MAX_UNPACKED_BYTES"), documents_in("a.docx", upload, "{}", SETTINGS):
        pass


values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)
optional = dict.fromkeys(["page", "start_sec", "heading", "date", "tags", "metadata", "source_id", "language"], values)


@given(st.lists(st.fixed_dictionaries({"id": st.sampled_from("ab"), "text": st.text()}, optional=optional), max_size=3))
def test_any_records_give_passages_or_a_refusal(records):
    with suppress(Unreadable):
        assert all(reading.passages for reading in corpus(lines(*records)).values())


@pytest.mark.parametrize(("limit", "size"), [("max_records", 50), ("max_message_bytes", 400)])
def test_too_many_lines_are_refused_before_any_is_parsed(limit, size):
    lines = "".join(f'{{"id": "memo-{number}", "text": oops}}\n' for number in range(100)).encode()
    settings = IngestionSettings(**{limit: size})
    with pytest.raises(Unreadable, match=limit.upper()), documents_in("a.jsonl", io.BytesIO(lines), "{}", settings):
        pass
