import pytest

import cocite
import cocite_local
from cocite.errors import InvalidArgument


def test_every_reply_says_that_documents_are_unread(tmp_path, monkeypatch):
    monkeypatch.setenv("COCITE_INGEST_WORKERS", "0")
    with cocite_local.Stack(tmp_path) as stack, cocite.Client(stack.target) as client:
        for name in "ab":
            client.add_text(name, "The kiln is hot.", wait=False)
        replies = [
            client.ask("What is hot?"),
            list(client.ask_stream("What is hot?"))[-1].response,
            client.search("kiln"),
            client.corroborate("The kiln is hot."),
            next(client.corroborate_draft("The kiln is hot.")).corroboration,
        ]
    assert all(reply.notes[-1].startswith("2 documents are still to be read") for reply in replies)


def test_a_filter_on_a_field_that_no_document_has_lists_the_fields(client):
    client.add_text("a", "The kiln is hot.", metadata={"author": "Orr", "Shelf.No": "4"})
    for call in (client.ask, client.search, client.corroborate):
        with pytest.raises(InvalidArgument, match=r'the field "autor"; the fields are author, date, .*shelf_no'):
            call("The kiln is hot.", filter="type:text NOT autor:Orr")
    found = client.search("kiln", filter="shelf_no:4 type:text NOT origin:x NOT author:Venn")
    assert (len(found.chunks), found.notes) == (1, [])
