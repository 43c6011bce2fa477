"""What a person sees in a file is what is read: no more, and no less."""

import io

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image, ImageDraw, ImageFont
from pptx.util import Inches

from cocite_gateway.readers.pdf import ocr
from tests.support.files import by_anchor, read, saved, tables_of, text_of, zipped


def word_form():
    document = docx.Document()
    paragraph = document.add_paragraph("Hull: ")._p
    for field, text in [
        ('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>', "Wood"),
        ("<w:checkBox><w:checked/></w:checkBox>", "Steel"),
    ]:
        run = f'<w:fldChar w:fldCharType="begin"><w:ffData>{field}</w:ffData></w:fldChar><w:t>{text}</w:t>'
        paragraph.append(parse_xml(f"<w:r {nsdecls('w')}>{run}</w:r>"))
    return saved(document)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "Hull:\n\n- [ ] Wood\n- [x] Steel"),
        ("a.txt", "Hull:\n[ ] Wood\n[X] Steel"),
        ("a.txt", "Hull: Wood ☐ Steel ☑"),
        ("a.html", "<p>Hull: <input type=radio> Wood <input type=radio checked> Steel"),
        ("a.docx", word_form()),
    ],
    ids=lambda each: each[2:] if len(each) < 7 else "",
)
def test_only_what_is_ticked_is_stated(name, content):
    assert text_of(read(name, content)) == "Hull: Steel.\nWood? Not ticked."


def test_boxes_in_a_table_or_a_checklist_and_brackets_that_are_none():
    reading = read(
        "a.md", "- [x] It floats\n- [ ] It is paid.\n\nTake a [x] b.\n\n|Boat|Paid|\n|-|-|\n|Tern|☒|\n|Auk|☐|"
    )
    assert text_of(reading).startswith("It floats (ticked).\nIt is paid? Not ticked.\nTake a [x] b.")
    assert tables_of(reading) == [[["Boat", "Paid"], ["Tern", "yes"], ["Auk", "no"]]]


def test_a_tick_follows_the_sentence_that_asks_for_it():
    assert text_of(read("a.txt", "Say if it floats. Yes ☐ No ☒")) == "Say if it floats. No.\nYes? Not ticked."


def test_words_letterhead_lists_prompts_and_comments():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Ref. KX-12"
    document.sections[0].footer.paragraphs[0].text = "Valid until May | Page 1 of 3"
    document.sections[0].first_page_header.paragraphs[0].text = "Not in use"
    paragraph = document.add_paragraph("Port: ")
    entries = '<w:result w:val="1"/><w:listEntry w:val="Eldby"/><w:listEntry w:val="Ulvik"/>'
    for markup in (
        f"<w:r {nsdecls('w')}><w:fldChar><w:ffData><w:ddList>{entries}</w:ddList></w:ffData></w:fldChar></w:r>",
        f"<w:sdt {nsdecls('w')}><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:r><w:t>Click here</w:t></w:r></w:sdt>",
    ):
        paragraph._p.append(parse_xml(markup))
    document.add_comment(paragraph.runs[0], "Is it?")
    reading = read("a.docx", saved(document))
    assert by_anchor(reading, "heading") == {"": "Port: Ulvik", "Header or footer": "Ref. KX-12\nValid until May"}
    assert "comments were left out" in reading.warning


def deck(*slides):
    """A slide is a list of (inches from the left, from the top, text)."""
    made = pptx.Presentation()
    for boxes in slides:
        slide = made.slides.add_slide(made.slide_layouts[6])
        for left, top, text in boxes:
            slide.shapes.add_textbox(Inches(left), Inches(top), Inches(2), Inches(0.5)).text = text
    return made


def test_a_slides_columns_keep_their_values_whatever_order_they_were_drawn_in():
    boxes = [(1, 1, "Tern"), (4, 1, "Auk"), (4, 2, "9 knots"), (1, 2, "12 knots")]
    rows = [(1, 1, "Speed"), (4, 1, "9 knots"), (1, 2, "Length"), (4, 2, "12 m")]
    assert by_anchor(read("a.pptx", saved(deck(boxes, rows))), "heading") == {
        "Tern": "Tern\n12 knots",
        "Auk": "Auk\n9 knots",
        "": "Speed\n9 knots\nLength\n12 m",
    }


def test_a_hidden_slide_and_a_box_beside_the_slide_are_no_evidence():
    made = deck([(1, 1, "It costs £4.")], [(1, 1, "It costs £6."), (-5, 1, "It costs £5.")])
    made.slides[0].element.set("show", "0")
    reading = read("a.pptx", saved(made))
    assert by_anchor(reading, "slide") == {2: "It costs £6."}
    assert "hidden slides were left out (1)" in reading.warning


def test_a_pages_style_sheet_decides_what_shows():
    sheet = """.old, #gone p {display: none} p.old.back {display: block} .was {text-decoration: line-through}
    @media print {.fare {display: none}} @media (max-width: 600px) {.fare {display: none}} .up {vertical-align: super}
    p:bogus {display: none} .fare::after {display: none}"""
    body = """<p class=old>The old fare was nine pounds.<p class="old back">Back.<div id=gone><p>Gone.</div>
    <p class=fare>It is <span class=was>£9</span> £7 for 4 m <span class=up>2</span>.
    <p class=old style=display:block>Shown."""
    reading = read("a.html", f"<html><style>{sheet}</style>{body}")
    assert text_of(reading) == "Back.\nIt is £7 for 4 m².\nShown."
    assert "The old fare" in reading.warning


def test_cells_that_reach_past_their_rows_are_kept():
    rows = "<tr><th>Boat<th>Fare<tr><td rowspan=2>Tern<td rowspan=2>4<tr><tr><td rowspan=2>Auk<td rowspan=2>5"
    assert tables_of(read("a.html", f"<table>{rows}</table>")) == [[["Boat", "Fare"], ["Tern", "4"], ["Auk", "5"]]]


def test_a_books_notes_are_text_and_its_page_marks_are_not():
    page = """<html><link rel="stylesheet" href="s.css"/><p>It took <span epub:type="pagebreak">7</span>30 days.
    <a class="x"/>It sailed.<i class="x">It sank.</i></p><aside epub:type="footnote">In May.</aside></html>"""
    members = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="b.opf"/></container>',
        "b.opf": '<p><manifest><item id="a" href="a.html"/></manifest><spine><itemref idref="a"/></spine></p>',
        "a.html": page,
        "s.css": ".x {display: none}",
    }
    assert text_of(read("a.epub", zipped(members))) == "It took 30 days. It sailed.\nIn May."


def test_open_documents_repeat_cells_and_restart_lists():
    def row(*cells):
        inner = "".join(f"<table-cell {more}><p>{text}</p></table-cell>" for text, more in cells)
        return f"<table-row>{inner}</table-row>"

    table = row(("Boat", ""), ("May", ""), ("June", ""), ("July", ""))
    table += row(("Tern", ""), ("4", 'number-columns-repeated="2"'), ("7", ""))
    items = '<list-item start-value="5"><p>Moor.</p></list-item><list-item><p>Pay.</p></list-item>'
    style = '<list-style name="L"><level num-format="1" num-suffix="."/></list-style>'
    content = f'<d>{style}<body><table>{table}</table><list style-name="L">{items}</list></body></d>'
    reading = read("a.odt", zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}))
    assert tables_of(reading)[0][1] == ["Tern", "4", "4", "7"]
    assert text_of(reading).endswith("5. Moor.\n6. Pay.")


def test_rich_texts_switches_hold_wherever_they_stand_and_its_notes_are_read():
    markup = (
        r"{\rtf1{\header\pard Ref. KX-12\par}It pumps 10\up6 3\up0  litres{\super\chftn}{\*\footnote\pard In May.}"
        r" for \strike\'80 4\b\strike0\u8364?5.\v Hidden.\plain  Shown.\par Next.}"
    )
    assert text_of(read("a.rtf", markup)) == "It pumps 10³ litres for €5. Shown.\nIn May.\nNext.\nRef. KX-12"


def test_a_notes_links_and_comments():
    note = """---\npubDate: 2021-04-09\n---\n[[Boats/Tern#Hull|The Tern]] left [[Ports/Eldby]] in [[1999]]. ^a1b2c3
%% It sank.\n\nOr not. %%\n> [!tip] Fares\n> It costs ==£4==, and `[[a]] %%b%%`. ![[tern.png]]"""
    reading = read("a.md", note)
    assert text_of(reading) == "The Tern left Eldby in 1999.\nFares\nIt costs £4, and [[a]] %%b%%."
    assert reading.metadata.date == "2021-04-09"


@pytest.mark.parametrize(
    "stamp", ["24/05/2024, 09:1{} - ", "[5/24/24, 9:1{}:07] ", "\u200e[2024-05-24 09:1{}] ", "24.05.2024, 09:1{} - "]
)
def test_a_chat_keeps_who_wrote_what_and_when(stamp):
    said = ["Ida Rask: who rows", "Bo: I do\nand I steer", "Bo: <Media omitted>", "Ida Rask: good"]
    reading = read("chat.txt", "\n".join(stamp.format(at) + line for at, line in enumerate(said)))
    assert text_of(reading) == "Ida Rask: who rows\nBo: I do\nBo: and I steer\nIda Rask: good"
    assert reading.metadata.speaker == "Ida Rask, Bo"
    assert reading.passages[0].anchor.heading.startswith("2024-05-24 " if "5/24/24" not in stamp else ("2024", "5/24"))


def test_a_log_is_no_chat():
    lines = [f"2024-05-24 09:1{at}:00 {level}: pump {at}" for at, level in enumerate(["INFO", "WARN", "INFO"])]
    assert text_of(read("pump.txt", "\n".join(lines))) == "\n".join(lines)


@pytest.mark.skipif(not ocr.is_installed(), reason="needs Tesseract")
def test_a_scan_in_sixteen_bits_of_grey():
    picture, file = Image.new("L", (900, 200), 230), io.BytesIO()
    ImageDraw.Draw(picture).text((40, 60), "The ferry leaves at noon", font=ImageFont.load_default(44), fill=30)
    picture.convert("I").point(lambda grey: grey * 257).convert("I;16").save(file, "PNG")
    assert text_of(read("a.png", file.getvalue())) == "The ferry leaves at noon"


def test_a_guessed_encoding_is_said():
    assert "taken to be cp125" in read("a.csv", "Boat,Fare\nTern,£8\nAuk,£9".encode("cp1252")).warning


def test_a_book_warns_of_hidden_text():
    members = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="b.opf"/></container>',
        "b.opf": '<p><manifest><item id="a" href="a.html"/></manifest><spine><itemref idref="a"/></spine></p>',
        "a.html": "<p hidden=''>The old fare was nine pounds.</p><p>It is seven.</p>",
    }
    assert "The old fare" in read("a.epub", zipped(members)).warning
