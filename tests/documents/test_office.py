from datetime import datetime

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_SHAPE

from cocite_gateway.readers.model import TooLarge
from tests.support.files import by_anchor, read, saved, text_of, unzipped, zipped

BOX = (0, 0, 900_000, 900_000)
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.fixture
def handbook():
    document = docx.Document()
    document.core_properties.author, document.core_properties.created = (
        "Ida Brandt",
        datetime.fromisoformat("2021-03-04"),
    )
    document.add_heading("Crew handbook", 0)
    document.add_paragraph("Read it before sailing.")
    document.add_heading("Fares", 2)
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Winter"
    table.cell(1, 0).text, table.cell(1, 1).text = "North", "12"
    return document


def test_word_headings_tables_and_metadata(handbook):
    reading = read("a.docx", saved(handbook))
    assert by_anchor(reading, "heading") == {
        "Crew handbook": "Crew handbook\nRead it before sailing.",
        "Fares": "Fares\nWinter\nNorth | 12",
    }
    assert (reading.metadata.title, reading.metadata.author, reading.metadata.date) == (
        "Crew handbook",
        "Ida Brandt",
        "2021-03-04",
    )


def test_a_text_box_is_read_once_and_deleted_text_not_at_all():
    box = "<w:txbxContent><w:p><w:r><w:t>Mind the gap.</w:t></w:r></w:p></w:txbxContent>"
    document = docx.Document()
    document.element.body.insert(
        0,
        parse_xml(
            f'<w:p {W} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
            "<w:r><w:t>Board at </w:t></w:r><w:del><w:r><w:delText>six</w:delText></w:r></w:del>"
            f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
            "<w:ins><w:r><w:t>seven.</w:t></w:r></w:ins></w:p>"
        ),
    )
    assert text_of(read("a.docx", saved(document))) == "Board at seven.\nMind the gap."


def test_a_footnote_follows_its_paragraph(handbook):
    handbook.paragraphs[1].runs[0].element.append(parse_xml(f'<w:footnoteReference {W} w:id="2"/>'))
    parts = unzipped(saved(handbook))
    parts["word/footnotes.xml"] = (
        f'<w:footnotes {W}><w:footnote w:id="2"><w:p><w:r><w:t>Twice.</w:t></w:r></w:p></w:footnote></w:footnotes>'
    )
    link = b'<Relationship Id="n" Target="footnotes.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"/>'
    links = "word/_rels/document.xml.rels"
    parts[links] = parts[links].replace(b"</Relationships>", link + b"</Relationships>")
    assert "before sailing.\nTwice.\nFares" in text_of(read("a.docx", zipped(parts)))


def test_the_strict_variant_reads_like_the_ordinary_one(handbook):
    parts = unzipped(saved(handbook))
    for family in (b"wordprocessingml", b"officeDocument"):
        usual, strict = (
            b"http://schemas.openxmlformats.org/%s/2006/" % family,
            b"http://purl.oclc.org/ooxml/%s/" % family,
        )
        parts = {name: part.replace(usual, strict) for name, part in parts.items()}
    assert b"purl.oclc.org" in parts["word/document.xml"]
    assert read("a.docx", zipped(parts)) == read("a.docx", saved(handbook))


def test_a_package_that_unpacks_past_the_limit_is_refused(handbook):
    content = zipped(unzipped(saved(handbook)) | {"word/padding.xml": b" " * 3_000_000})
    with pytest.raises(TooLarge, match="COCITE_MAX_UNPACKED_BYTES"):
        read("a.docx", content, max_unpacked_bytes=2_000_000)


def test_slides_keep_notes_tables_charts_and_groups():
    deck = pptx.Presentation()
    first, empty, last = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(3))
    first.shapes.title.text = "Winter\vplans"
    first.shapes.add_group_shape().shapes.add_group_shape().shapes.add_textbox(*BOX).text = "Deep in a group"
    first.notes_slide.notes_text_frame.text = "Say this aloud."
    empty.shapes.add_shape(MSO_SHAPE.OVAL, *BOX)
    empty.shapes.add_connector(1, *BOX)
    table = last.shapes.add_table(1, 2, *BOX).table
    table.cell(0, 0).text, table.cell(0, 1).text = "North", "12"
    chart = CategoryChartData()
    chart.categories = ["May", "June"]
    chart.add_series("Crossings", (40, 55))
    last.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *BOX, chart)
    reading = read("a.pptx", saved(deck))
    assert by_anchor(reading, "slide") == {
        1: "Winter plans\nDeep in a group\nSay this aloud.",
        3: "North | 12\n| Crossings\nMay | 40\nJune | 55",
    }
    assert reading.metadata.title == "Winter plans"


def test_slides_are_numbered_as_they_are_shown():
    deck = pptx.Presentation()
    for title in ("Made first", "Moved to the front"):
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = title
    order = deck.element.sldIdLst
    order.insert(0, order[1])
    assert by_anchor(read("a.pptx", saved(deck)), "slide") == {1: "Moved to the front", 2: "Made first"}
