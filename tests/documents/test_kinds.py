"""Telling kinds apart, and what any bytes at all lead to."""

import random
from contextlib import suppress

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cocite_text.documents import Unreadable
from tests.support.files import column, compound_file, pdf, read, saved, text_of, zipped


def word_document():
    document = docx.Document()
    document.add_paragraph("Cast off.")
    return saved(document)


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.txt", pdf(column(["Cast off."])), "pdf"),
        ("a.pdf", word_document(), "docx"),
        ("a.pdf", "<!DOCTYPE html><p>Cast off.", "html"),
        ("a.docx", "Cast off.", "text"),
        ("a.html", "Cast off.", "text"),
        ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\nCast off.", "transcript"),
        ("a.srt", "WEBVTT\n\n00:01.000 --> 00:02.000\nCast off.".encode("utf-16"), "transcript"),
        ("README", "# Cast *off*.\n\n", "markdown"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_content_beats_the_name(name, content, kind):
    reading = read(name, content)
    assert (reading.metadata.document_type, text_of(reading)) == (kind, "Cast off.")


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (random.Random(1).randbytes(4000), "not a kind of file that is known"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "picture is damaged"),
        (compound_file({"WordDocument": b"x"}), "old Office format"),
        (compound_file({"EncryptedPackage": b"x"}), "without the password"),
        (compound_file({"Workbook": b"x"}), "workbook is damaged"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.presentation"}), "save it as PPTX"),
        (zipped({"a.txt": "Cast off."}), "unpack it"),
        (word_document()[:2000], "damaged or was cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_with_advice(content, advice):
    with pytest.raises(Unreadable, match=advice):
        read("a.txt", content)


SYNTAX = [
    *(
        "\n",
        "\n\n",
        "\r",
        " ",
        "\0",
        "\xad",
        "\u200b",
        "-",
        "---\n",
        "+++\n",
        "===",
        "# ",
        "1",
        "²",
        "٣",
        ".",
        ": ",
        "[1]",
        "[^a]",
    ),
    *(
        "SECTION I",
        "a = ",
        "WEBVTT\n",
        "00:01.000 --> 00:02.000\n",
        "NOTE",
        "<v A>",
        "<v  >",
        "&#0;",
        "&#xD800;",
        ">>",
        "word",
    ),
    *(
        "<p>",
        "<h1>",
        "</h1>",
        "<tr>",
        "<td>",
        "<table>",
        "<pre>",
        "<main>",
        "<nav>",
        "<meta charset=hex>",
        "<",
        "|",
        "```",
        "~~",
        "é",
        *(",", ";", '"', "$", "1,234", "03/04/2020", "From: a\n", "<td rowspan=2>", "<th colspan=3>", "<sup>"),
    ),
]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.vtt", "a.srt", "a.html", "a.csv", "a.eml"])
@given(content=st.binary() | st.lists(st.sampled_from(SYNTAX), max_size=40).map(lambda parts: "".join(parts).encode()))
def test_any_bytes_give_clean_passages_or_a_refusal(name, content):
    with suppress(Unreadable):
        reading = read(name, content)
        text = text_of(reading)
        assert b"\0" not in text.encode()
        assert all(line and line == " ".join(line.split()) for line in text.split("\n"))
        assert all(text[passage.offset :].startswith(passage.text) for passage in reading.passages)
