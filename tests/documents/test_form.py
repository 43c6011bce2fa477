"""Form that carries meaning: raised text, struck text, numbering, symbols, turned pages and filled fields."""

import io
from datetime import date

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image, ImageDraw, ImageFont
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from cocite_text.documents import Unreadable
from tests.support.files import by_anchor, column, pdf, read, saved, tables_of, text_of, zipped

RUNS = [
    *(("It pumps 10", ""), ("6", "sup"), (" litres of H", ""), ("2", "sub"), ("O over 40 m", ""), ("2", "sup")),
    *((" since 1954", ""), ("2", "sup"), (", its 3", ""), ("rd", "sup"), (" year.", ""), ("14", "sup")),
]
MARKUP = "".join(f"<{tag}>{text}</{tag}>" if tag else text for text, tag in RUNS)


def in_word():
    document = docx.Document()
    paragraph = document.add_paragraph()
    for text, tag in RUNS:
        font = paragraph.add_run(text).font
        setattr(font, {"sup": "superscript", "sub": "subscript", "": "bold"}[tag], True)
    paragraph.add_run(" It sank.").font.strike = True
    paragraph.add_run(" It burned.").font.hidden = True
    return saved(document)


def in_pdf():
    file = io.BytesIO()
    SimpleDocTemplate(file).build([Paragraph(MARKUP, getSampleStyleSheet()["Normal"])])
    return file.getvalue()


def open_document(body, styles):
    content = f'<document xmlns="urn:oasis"><automatic-styles>{styles}</automatic-styles><body>{body}</body></document>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def in_open_document():
    looks = {
        "sup": 'text-position="super 58%"',
        "sub": 'text-position="sub 58%"',
        "s": 'text-line-through-style="solid"',
    }
    styles = "".join(f'<style name="{name}"><text-properties {look}/></style>' for name, look in looks.items())
    runs = "".join(f'<span style-name="{tag}">{text}</span>' for text, tag in (*RUNS, (" It sank.", "s")))
    return open_document(f"<p>{runs}</p>", styles)


def in_rich_text():
    words = {"sup": "super", "sub": "sub", "": "b"}
    return (
        r"{\rtf1 " + "".join(f"{{\\{words[tag]} {text}}}" for text, tag in RUNS) + r"{\strike It sank.}{\v It burned.}}"
    )


@pytest.mark.parametrize(
    ("name", "make"),
    [
        (
            "a.html",
            lambda: (
                f"<main hidden>It burned.</main><p>{MARKUP}<s>It sank.</s><b style='text-decoration:line-through'>No."
            ),
        ),
        ("a.md", lambda: MARKUP + " <del>It sank.</del>"),
        ("a.docx", in_word),
        ("a.pdf", in_pdf),
        ("a.odt", in_open_document),
        ("a.rtf", in_rich_text),
    ],
)
def test_exponents_stay_while_footnote_marks_and_struck_text_go(name, make):
    assert text_of(read(name, make())) == "It pumps 10⁶ litres of H₂O over 40 m² since 1954, its 3rd year."


def test_words_symbols_and_equations():
    document = docx.Document()
    paragraph = document.add_paragraph("Give 5 ")._p
    paragraph.append(
        parse_xml(
            f'<w:r {nsdecls("w")}><w:sym w:font="Symbol" w:char="F06D"/><w:t xml:space="preserve">g per </w:t></w:r>'
        )
    )
    power = "<m:sSup><m:e><m:r><m:t>10</m:t></m:r></m:e><m:sup><m:r><m:t>-3</m:t></m:r></m:sup></m:sSup>"
    paragraph.append(parse_xml(f"<m:oMath {nsdecls('m')}>{power}</m:oMath>"))
    assert text_of(read("a.docx", saved(document))) == "Give 5 µg per 10⁻³"
    assert (
        text_of(read("a.html", "<p><math><mfrac><msup><mn>10</mn><mn>6</mn></msup><mn>2</mn></mfrac></math>"))
        == "10⁶/2"
    )


CLAUSES = [
    (0, "Berths"),
    (1, "Boats moor at the pier."),
    (0, "Fees"),
    (1, "Fees are due in May."),
    (2, "Cash is refused."),
    (1, "Late fees double."),
]


def numbered_in_word():
    document = docx.Document()
    shapes = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")]
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (style, text) in enumerate(shapes)
    )
    definitions = document.part.numbering_part.element
    definitions.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    list_id = definitions.add_num(90).numId
    for level, text in CLAUSES:
        place = document.add_paragraph(text, None if level else "Heading 1")._p.get_or_add_pPr().get_or_add_numPr()
        place.get_or_add_ilvl().val, place.get_or_add_numId().val = level, list_id
    return saved(document)


def test_automatic_numbers_are_shown_and_anchor_their_clauses():
    texts = by_anchor(read("a.docx", numbered_in_word()), "heading")
    assert texts["2. Fees, clause 2.1"] == "2. Fees\n2.1 Fees are due in May.\n(a) Cash is refused."
    assert texts["2. Fees, clause 2.2"] == "2.2 Late fees double."


def test_lists_and_notes_of_an_open_document():
    style = '<list-style name="L"><level num-format="1" num-suffix="."/>'
    style += '<level num-format="1" display-levels="2"/></list-style>'
    note = "<note><note-citation>1</note-citation><note-body><p>By noon.</p></note-body></note>"
    inner = f"<list><list-item><p>Pay{note} in May.</p></list-item></list>"
    body = f'<list style-name="L"><list-item><p>Berths</p></list-item><list-item><p>Fees</p>{inner}</list-item></list>'
    assert text_of(read("a.odt", open_document(body, style))) == "1. Berths\n2. Fees\n2.1 Pay in May.\nBy noon."


def test_a_book_is_read_in_the_order_of_its_spine():
    package = """<package xmlns="urn:opf"><metadata><title>Tides</title><creator>Orla Venn</creator></metadata>
        <manifest><item id="a" href="a%20b.xhtml"/><item id="z" href="z.xhtml"/></manifest>
        <spine><itemref idref="z"/><itemref idref="a"/></spine></package>"""
    members = {"mimetype": "application/epub+zip", "META-INF/container.xml": '<c><rootfile full-path="o/p.opf"/></c>'}
    members |= {
        "o/p.opf": package,
        "o/a b.xhtml": "<h1>Ebb</h1>It falls.",
        "o/z.xhtml": "<title/><h1>Flood</h1>It rises.",
    }
    reading = read("a.epub", zipped(members))
    assert (reading.metadata.title, text_of(reading)) == ("Tides", "Flood\nIt rises.\nEbb\nIt falls.")


def drawn(draw, **options):
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(600, 600), **options)
    draw(canvas)
    canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(
    ("text_angle", "page_angle"), [(90, 0), (180, 0), (270, 0), (0, 90), (0, 180), (90, 90), (0, 270)]
)
def test_a_turned_page_is_read_upright(text_angle, page_angle):
    rows = [["Boat", "Seats"], ["Tern", "40"], ["Great Auk", "65"]]

    def draw(canvas):
        canvas.setPageRotation(page_angle)
        canvas.translate(300, 300)
        canvas.rotate(text_angle)
        canvas.drawString(-150, 100, "The fleet has two boats.")
        for at, (name, seats) in enumerate(rows):
            canvas.drawString(-150, 40 - 16 * at, name)
            canvas.drawString(0, 40 - 16 * at, seats)

    reading = read("a.pdf", drawn(draw))
    assert (reading.passages[0].text, tables_of(reading)) == ("The fleet has two boats.", [rows])


def picture(angle=0):
    image, file = Image.new("RGBA", (900, 200)), io.BytesIO()
    ImageDraw.Draw(image).text(
        (40, 70), "The ferry leaves the harbour at seven.", font=ImageFont.load_default(40), fill="black"
    )
    image.rotate(angle, expand=True).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("angle", [0, 90, 180])
def test_a_picture_is_read_whichever_way_up_it_is(angle):
    assert text_of(read("a.png", picture(angle))) == "The ferry leaves the harbour at seven."


def test_without_tesseract_a_picture_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Unreadable, match="install Tesseract"):
        read("a.png", picture())


def test_filled_fields_come_with_their_labels():
    def draw(canvas):
        canvas.drawString(50, 500, "Home port:")
        canvas.acroForm.textfield(name="f1", value="Eldby", x=130, y=495, height=20)
        canvas.acroForm.textfield(name="hull_colour", value="Green", x=130, y=300, height=20)
        for y, label, is_ticked in ((450, "Insured", True), (420, "For sale", False)):
            canvas.acroForm.checkbox(name=f"f{y}", checked=is_ticked, x=50, y=y - 5)
            canvas.drawString(76, y, label)

    assert text_of(read("a.pdf", drawn(draw))).endswith(
        "\nFor sale? Not ticked.\nHome port: Eldby\nhull colour: Green\nInsured: yes"
    )


def test_a_sentence_that_crosses_a_page_is_whole_and_has_both():
    reading = read(
        "a.pdf", pdf(column(["Trade was good. The fleet grew to"]), column(["14 boats in May. It then shrank."]))
    )
    assert [(each.text, each.anchor.page, each.anchor.last_page) for each in reading.passages] == [
        ("Trade was good.", 1, 0),
        ("The fleet grew to 14 boats in May.", 1, 2),
        ("It then shrank.", 2, 0),
    ]


@pytest.mark.parametrize(("size", "title"), [(24, "Harbour Accounts"), (12, "q3.pdf")])
def test_a_title_is_one_that_a_person_would_know(size, title):
    def draw(canvas):
        canvas.setTitle("0000912345-24-000018")
        for row in range(3):
            canvas.drawString(50, 400 - 14 * row, "The year went well.")
        canvas.setFontSize(size)
        canvas.drawString(50, 500, "Harbour Accounts")

    assert read("filings/q3.pdf", drawn(draw)).metadata.title == title


def test_a_slides_heading_stands_apart_and_a_charts_dates_are_dates():
    deck, data = pptx.Presentation(), CategoryChartData(number_format="0%")
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    slide.shapes.add_textbox(0, 0, 9, 9).text = "Winter\vThe route closes\vin December."
    data.categories = [date(2024, 1, 1), date(2024, 2, 1)]
    data.add_series("Full", [0.4, 0.55])
    slide.shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 9, 9, data)
    assert (
        text_of(read("a.pptx", saved(deck)))
        == "Winter\nThe route closes in December.\n| Full\n2024-01-01 | 40%\n2024-02-01 | 55%"
    )


def test_a_cue_may_begin_like_a_comment():
    captions = "WEBVTT\n\n00:01.000 --> 00:02.000\nNOTE the tide.\n\nNOTE a comment\n\n"
    captions += "00:03.000 --> 00:04.000\nREGION two is shut."
    assert text_of(read("a.vtt", captions)) == "NOTE the tide. REGION two is shut."
