"""Finding a document among many, and being shown its text and its pages."""

import io

import grpc
import pypdfium2 as pdfium
import pytest
from PIL import Image

from cocite import errors
from cocite.v1 import gateway_pb2, gateway_pb2_grpc
from cocite_gateway.readers.model import Quote, ReadingOptions
from cocite_gateway.readers.pdf.drawing import draw_page
from tests.support.files import column, pdf, saved

SHUT = "The sluice is shut at dusk."


def test_documents_are_searched_sorted_and_counted_across_pages(client, stack):
    client.add_text("b", "Short.", metadata={"title": "Écluse de Brienne", "date": "2021"})
    client.add_text("c/ecluses", "The longest of them all.", metadata={"date": "2019-04"})
    client.add_text("a", "In between.", metadata={"author": "Ruth Okoro", "tags": ["100%"]})

    def ids(**options):
        return [document.id for document in client.documents(**options)]

    assert (ids(query="ECLUSE"), ids(query="brienne écl"), ids(query="okoro")) == (["b", "c/ecluses"], ["b"], ["a"])
    assert (ids(query="%"), ids(query="title"), ids(query="ecluse", state="failed")) == (["a"], [], [])
    assert (ids(order="size"), ids(order="updated")) == (["c/ecluses", "a", "b"], ["a", "c/ecluses", "b"])
    assert ids(order="date") == ["b", "c/ecluses", "a"]
    client.update_source("a", date="2020")
    assert ids(order="date") == ["b", "a", "c/ecluses"]

    with grpc.insecure_channel(stack.target) as channel:
        send = gateway_pb2_grpc.GatewayServiceStub(channel).ListDocuments
        for options, expected in (
            ({}, ["a", "b", "c/ecluses"]),
            ({"query": "e"}, ["a", "b", "c/ecluses"]),
            ({"order": "DOCUMENT_ORDER_SIZE"}, ["c/ecluses", "a", "b"]),
        ):
            request = gateway_pb2.ListDocumentsRequest(collection=client.collection, page_size=2, **options)
            first = send(request)
            request.page_token = first.next_page_token
            last = send(request)
            assert [document.id for page in (first, last) for document in page.documents] == expected
            assert (first.total, last.HasField("total"), last.next_page_token) == (3, False, "")


def test_a_text_is_listed_whole_or_between_offsets(client):
    lines = [f"Lock {number} 🛶 opens at dawn." for number in range(120)]
    client.add_file("locks.md", "".join(f"# Part {line[5:8]}\n\n{line * 9}\n\n" for line in lines).encode())
    chunks = list(client.chunks("locks.md"))
    text = "\n".join(chunk.text for chunk in chunks)
    assert len(chunks) > 100 and all(line in text for line in lines)
    assert all(text[chunk.start :].startswith(chunk.text) for chunk in chunks)
    assert list(client.chunks("locks.md", start=chunks[4].start - 2, end=chunks[5].start)) == chunks[3:5]
    with pytest.raises(errors.NotFound):
        list(client.chunks("absent"))
    with pytest.raises(errors.InvalidArgument, match="end"):
        list(client.chunks("locks.md", start=9, end=3))


def test_a_page_is_drawn_with_the_cited_one_of_two_equal_sentences_marked(client):
    lines = ["In summer the boats wait in the basin.", SHUT, "In winter they are hauled onto the slip.", SHUT]
    client.add_file("rules.pdf", pdf(column(["A cover."]), column(lines)))
    chunk = list(client.chunks("rules.pdf"))[-1]
    for row, find in ((1, str.index), (3, str.rindex)):
        start = chunk.start + find(chunk.text, SHUT)
        page = client.page("rules.pdf", 2, start=start, end=start + len(SHUT))
        (mark,) = page.marks
        assert mark.top * 800 < 120 + 14 * row - 4 < (mark.top + mark.height) * 800 < 120 + 14 * row + 6
        assert mark.left * 600 == pytest.approx(72, abs=1)
    assert (page.page_count, Image.open(io.BytesIO(page.picture)).size) == (2, (1350, 1800))
    assert not client.page("rules.pdf", 1, start=start, end=start + len(SHUT)).marks

    client.add_text("notes", SHUT)
    for name, number, error in (
        ("rules.pdf", 3, errors.NotFound),
        ("rules.pdf", 0, errors.InvalidArgument),
        ("notes", 1, errors.FailedPrecondition),
    ):
        with pytest.raises(error):
            client.page(name, number)


@pytest.mark.parametrize("page", [column([SHUT]), SHUT], ids=["typed", "scanned"])
@pytest.mark.parametrize("rotation", [0, 90, 180])
def test_a_mark_covers_the_ink_of_a_turned_and_cropped_page(page, rotation):
    document = pdfium.PdfDocument(pdf(page))
    left, bottom, right, top = document[0].get_mediabox()
    document[0].set_cropbox(left + 12, bottom + 20, right - 30, top - 5)
    document[0].set_rotation(rotation)
    drawn = draw_page(saved(document), 1, Quote(text=SHUT), ReadingOptions())
    picture = Image.open(io.BytesIO(drawn.picture)).convert("L")
    ink = picture.point(lambda shade: shade < 128).getbbox()
    ((x, y, width, height),) = drawn.marks
    edges = [edge * size for edge, size in zip((x, y, x + width, y + height), picture.size * 2, strict=True)]
    assert edges == pytest.approx(ink, abs=12)


def test_a_sentence_that_runs_over_a_page_is_marked_on_both():
    head, tail = "The keeper of the upper lock must enter every", "barge in the register before nightfall."
    content = pdf(column([SHUT, head]), column([tail, "Fees are due on the first of the month."]))
    marks = [draw_page(content, number, Quote(SHUT, f"{head} {tail}"), ReadingOptions()).marks for number in (1, 2)]
    assert [[round((mark.top * 800 + 11 - 120) / 14) for mark in page] for page in marks] == [[1], [0]]
