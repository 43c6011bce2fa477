"""A picture among text is not read, so a warning names each that is large enough to hold words."""

import io
from email.message import EmailMessage

import docx
import pptx
import pytest
import xlsxwriter
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tests.support.files import read, saved, zipped

TEXT = "The fares are below, and they hold for the whole of the summer season on every route that we sail."


def png(width=4, height=4):
    Image.new("L", (width, height), "white").save(file := io.BytesIO(), "PNG")
    return file


def word(width, height):
    document = docx.Document()
    document.add_paragraph(TEXT).add_run().add_picture(png(), Pt(width), Pt(height))
    return saved(document)


def old_word(width, height):
    document = docx.Document()
    shape = f'<shape style="width:{width}pt;height:{height}pt"><imagedata title="fares"/></shape>'
    markup = f'<w:pict {nsdecls("w")} xmlns="urn:schemas-microsoft-com:vml">{shape}</w:pict>'
    document.add_paragraph(TEXT).add_run()._r.append(parse_xml(markup))
    return saved(document)


def slides(width, height):
    deck = pptx.Presentation()
    for _ in range(2):
        (slide := deck.slides.add_slide(deck.slide_layouts[5])).shapes.title.text = TEXT
    slide.shapes.add_picture(png(), 0, 0, Pt(width), Pt(height))
    return saved(deck)


def sheet(width, height):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        book.add_worksheet("Notes").write(0, 0, TEXT)
        book.add_worksheet("Fares").insert_image(0, 0, "a.png", {"image_data": png(width * 4 // 3, height * 4 // 3)})
    return file.getvalue()


def open_text(width, height):
    frame = f'<frame name="Image1" width="{width / 72}in" height="{height}pt"><image/></frame>'
    content = f"<document-content><body><text><p>{TEXT}{frame}</p></text></body></document-content>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def rich_text(width, height):
    picture = rf"{{\pict\picwgoal{width * 20}\pichgoal{height * 20}\pngblip 89504e47}}"
    return rf"{{\rtf1 {TEXT}{{\*\shppict{picture}}}{{\nonshppict{picture}}}\par}}"


def page(width, height, source="img/fares%202.png?v=3"):
    picture = f'<img src="{source}" style="width: {width}pt" height="{height * 4 // 3}">'
    return f'<html><body><nav><img src="logo.png"></nav><p>{TEXT} {picture}</p></body></html>'


def letter(width, height):
    message = EmailMessage()
    message["From"], message["Subject"] = "ida@example.org", "Fares"
    message.set_content(page(width, height, "cid:image001.png@01DA"), subtype="html")
    message.add_related(png().getvalue(), "image", "png", cid="<image001.png@01DA>")
    return message.as_bytes()


def printed(width, height):
    """The picture is on the second and third of three pages, within a form, and each page's text has a backdrop."""
    canvas = Canvas(file := io.BytesIO())
    canvas.beginForm("fares")
    canvas.drawImage(ImageReader(png()), 0, 0, width * 4, height * 4)
    canvas.endForm()
    for number in range(3):
        canvas.drawImage(ImageReader(png()), 10, 590, 560, 30)
        canvas.drawString(20, 600, f"{TEXT} {'ABC'[number]}")
        canvas.scale(0.25, 0.25)
        if number:
            canvas.doForm("fares")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "named"),
    [
        ("a.docx", word, "“Picture 1”"),
        ("a.docx", old_word, "“fares”"),
        ("a.pptx", slides, "slide 2"),
        ("a.xlsx", sheet, "sheet Fares"),
        ("a.odt", open_text, "“Image1”"),
        ("a.rtf", rich_text, "picture 1"),
        ("a.html", page, "“fares 2.png”"),
        ("a.eml", letter, "“image001.png”"),
        ("a.pdf", printed, "page 2"),
    ],
)
def test_a_picture_as_small_as_one_word_is_named_and_an_icon_or_a_rule_is_not(name, make, named):
    assert f"any text in its pictures was left out ({named});" in read(name, make(48, 12)).warning
    assert read(name, make(18, 18)).warning == read(name, make(300, 3)).warning == ""


def test_every_kind_of_picture_in_markdown_is_named():
    note = f'{TEXT} ![Fares](a.png) <img src="b.png"> ![[c.jpg]] ![[a note]]\n\n<p><svg><text>£8</text></svg></p>'
    assert "(“c.jpg”, “Fares”, “b.png”, “£8”)" in read("a.md", note).warning


def test_a_picture_that_a_letter_does_not_show_in_its_text_is_an_attachment():
    unshown = letter(48, 12).replace(b"Content-ID: <image001", b"Content-ID: <image002")
    assert "attachment attachment.png: " in read("a.eml", unshown, max_attachment_depth=0).warning


def test_the_pictures_of_an_attachment_are_named_under_it():
    warning = read("a.zip", zipped({"fares.docx": word(48, 12)})).warning
    assert warning.startswith("attachment fares.docx: any text in its pictures was left out (“Picture 1”)")
