"""Files in each format, made on the spot."""

import io
import zipfile

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from cocite_gateway.readers.dispatch import read_document
from cocite_gateway.readers.model import ReadingOptions


def read(name, content, **options):
    return read_document(name, content.encode() if isinstance(content, str) else content, ReadingOptions(**options))


def text_of(reading):
    return "\n".join(passage.text for passage in reading.passages)


def by_anchor(reading, field):
    """The text under each value of one of the anchor's fields."""
    texts = {}
    for passage in reading.passages:
        texts.setdefault(getattr(passage.anchor, field), []).append(passage.text)
    return {place: "\n".join(parts) for place, parts in texts.items()}


def saved(document):
    """The bytes of a Word document or a slide deck."""
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def column(lines, x=72, top=120):
    return [(x, top + 14 * row, line) for row, line in enumerate(lines)]


def pdf(*pages, **options):
    """A page is a list of (x, y from the top, text) in drawing order, or a string to show as a scanned picture."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(600, 800), invariant=True, **options)
    for page in pages:
        if isinstance(page, str):
            picture = Image.new("L", (1200, 300), "white")
            ImageDraw.Draw(picture).text((60, 100), page, font=ImageFont.load_default(44), fill="black")
            canvas.setPageSize((400, 100))
            canvas.drawImage(ImageReader(picture), 0, 0, 400, 100)
        else:
            canvas.setPageSize((600, 800))
            for x, y, text in page:
                canvas.drawString(x, 800 - y, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
