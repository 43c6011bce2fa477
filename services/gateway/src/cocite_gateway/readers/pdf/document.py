"""A PDF's pages and properties, through PDFium.

docling-parse 7.28 takes five times as long as all of this reading, and loses minus signs, exponents and filled fields.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from statistics import median

import pypdfium2 as pdfium
from pypdfium2 import raw

from cocite_gateway.readers.metadata import is_identifier, metadata_from, unless_a_placeholder
from cocite_gateway.readers.model import Content, ReadingOptions
from cocite_gateway.readers.pdf import ocr
from cocite_gateway.readers.pdf.bands import CELL_GAP
from cocite_gateway.readers.pdf.forms import filled_fields, with_empty_boxes
from cocite_gateway.readers.pdf.glyphs import UNKNOWN
from cocite_gateway.readers.pdf.layout import Line, Page
from cocite_gateway.readers.pdf.prose import blocks_of
from cocite_gateway.readers.pdf.sight import Sight, annotations_on, switch_off_hidden_layers
from cocite_gateway.readers.pdf.words import lines_of, stamps_in, text_of, turn_upright
from cocite_gateway.readers.scripts import as_shown
from cocite_text.documents import Metadata, Unreadable

# What PDFium gives for the letters of a font that does not say which they are.
_UNKNOWN_LETTER = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uefff\ufffd]")
_PROGRAM = re.compile(r"\d\.\d|PDF")  # It gives its version, or what it makes.
_FILE_NAME = re.compile(
    r"(?i)\(?(?:untitled|unknown|anonymous|unspecified)\)?"
    r"|microsoft \w+ - .*|.*\.(?:docx?|pptx?|pdf|tex|dvi|indd|rtf|odt)"
)
_STAMP_CHARACTERS = 80
_OCR_DPI = 300


def read_pdf(content: bytes, options: ReadingOptions) -> Content:
    with closing(open_pdf(content)) as document:
        pages = []
        for index in range(len(document)):
            with closing(document[index]) as source:
                pages.append(page_from(source, options))
        metadata, warnings = _metadata(document), list(_warnings(document, pages))
    unread = [number for number, page in enumerate(pages, start=1) if page.is_unread]
    if unread and all(number in unread or not page.lines for number, page in enumerate(pages, start=1)):
        raise Unreadable(f"it is a scan, with no text in it; {ocr.HOW_TO_INSTALL}")
    if pages and (not metadata.title or is_identifier(metadata.title)):
        metadata = replace(metadata, title=_largest_words(pages[0].lines) or metadata.title)
    warning = f"scanned pages were left out ({ocr.listed(unread)}); {ocr.HOW_TO_INSTALL}" if unread else ""
    warning = "; ".join(filter(None, (warning, ocr.warning_about(pages), *warnings)))
    return Content(blocks_of(pages), metadata, warning, list(_illustrated(pages)))


def _illustrated(pages: Sequence[Page]) -> Iterator[str]:
    """A picture that returns at one place, as a logo does, is named by its first page alone."""
    seen: set[tuple[int, ...]] = set()
    for number, page in enumerate(pages, start=1):
        if not seen.issuperset(page.pictures):
            seen.update(page.pictures)
            yield f"page {number}"


def page_from(source: pdfium.PdfPage, options: ReadingOptions) -> Page:
    """It leaves `source` turned so that its typed text is upright."""
    page = _typed_page(source)
    if not (page.is_illegible or _is_scan(source, page)):
        return page
    if not ocr.is_installed():
        return replace(page, is_illegible=False, is_unread=True)
    return max(replace(_scanned_page(source, options.ocr_languages), fields=page.fields), page, key=_length)


def _largest_words(lines: Sequence[Line]) -> str:
    """What the first page shows as its title, if anything stands out."""
    worded = [line for line in lines if sum(map(str.isalpha, line.text)) > 3]
    if not worded:
        return ""
    largest = max(line.height for line in worded)
    title = [line.text for line in worded if line.height > 0.95 * largest]
    stands_out = largest > 1.2 * median(line.height for line in worded) and len(title) <= 3
    return as_shown(" ".join(title))[:200] if stands_out else ""


def open_pdf(content: bytes) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable("the PDF is encrypted; save a copy without the password and add that") from error
        raise Unreadable("the PDF is damaged or was cut short; download or export it again") from error
    if document.get_formtype() != raw.FORMTYPE_NONE:
        document.init_forms()
    return document


def _metadata(document: pdfium.PdfDocument) -> Metadata:
    def value(key: str) -> str:
        try:
            text: str = document.get_metadata_value(key)
        except UnicodeDecodeError:
            return ""
        return "" if _FILE_NAME.fullmatch(text.strip()) else text

    created = re.match(r"(?:D:)?(\d{4})(\d\d)?(\d\d)?", value("CreationDate"))
    date = "-".join(filter(None, created.groups())) if created else ""
    is_a_program = value("Author") in (value("Producer"), "") or _PROGRAM.search(value("Author"))
    author = "" if is_a_program else unless_a_placeholder(value("Author"))
    return metadata_from({"title": value("Title"), "author": author, "tags": value("Keywords"), "date": date})


def _length(page: Page) -> int:
    return sum(len(word.text) for line in page.lines for word in line.words)


def _is_scan(source: pdfium.PdfPage, page: Page) -> bool:
    """Pictures cover the page, and it has no more text than a scanner's stamp."""
    if _length(page) > _STAMP_CHARACTERS:
        return False
    boxes = [image.get_bounds() for image in source.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    if page.lines:
        return bool(covered > source.get_width() * source.get_height() / 2)
    # Letters drawn as outlines are a picture of text too.
    return bool(boxes) or raw.FPDFPage_CountObjects(source) > 100


def _scanned_page(source: pdfium.PdfPage, languages: str) -> Page:
    width, height = source.get_size()
    scale = min(_OCR_DPI / 72, (ocr.MOST_PIXELS / (width * height)) ** 0.5)
    with closing(source.render(scale=scale, grayscale=True)) as bitmap:
        return ocr.read_page(bitmap.to_pil(), scale, languages)


def _typed_page(source: pdfium.PdfPage) -> Page:
    has_hidden_layers = switch_off_hidden_layers(source)
    text_page, place, height = turn_upright(source)
    with closing(text_page):
        text = text_of(text_page, place)
        if len(_UNKNOWN_LETTER.findall(text)) * 4 > max(len(text), _STAMP_CHARACTERS):
            return Page([], height, is_illegible=True)
        if not text.strip():  # A scan is not drawn twice.
            return Page([], height, fields=list(filled_fields(source, [], place)))
        sight = Sight(source, text_page, place)
        lines = lines_of(text_page, text, place, sight)
        pictures = list(sight.pictures())
    has_cells = any(line.widest_gap > CELL_GAP * line.height for line in lines)
    losses = {
        "text that does not show was left out (page {})": has_hidden_layers or sight.has_unseen,
        f"signs that their font does not name are shown as {UNKNOWN} (page {{}})": UNKNOWN in text,
        "comments were left out (page {})": any(kind == raw.FPDF_ANNOT_TEXT for _, kind in annotations_on(source)),
    }
    return Page(
        with_empty_boxes(source, lines, place),
        height,
        rules=list(map(place, sight.paths)) if has_cells else [],
        fields=list(filled_fields(source, lines, place)),
        stamps=stamps_in(text, sight.sideways),
        losses=[loss for loss, happened in losses.items() if happened],
        pictures=pictures,
    )


def _warnings(document: pdfium.PdfDocument, pages: Sequence[Page]) -> Iterator[str]:
    for loss in dict.fromkeys(loss for page in pages for loss in page.losses):
        yield loss.format(ocr.listed([number for number, page in enumerate(pages, start=1) if loss in page.losses]))
    if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
        yield "it is a dynamic form, which only Adobe's programs show; print it to PDF with one, and add that"
    if document.count_attachments():
        yield "the files that are attached to it were left out; save them, and add them"
