"""A PDF's pages and properties, through PDFium."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby

import pypdfium2 as pdfium
from pypdfium2 import raw

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Content, Metadata, ReadingOptions, Unreadable
from cocite_gateway.readers.pdf import ocr
from cocite_gateway.readers.pdf.layout import RIGHT_TO_LEFT, Line, Page, Word
from cocite_gateway.readers.pdf.prose import blocks_of

# PDFium joins the halves of a word broken at a line's end with one of these.
_BROKEN_WORD = "\x02\ufffe"
_LINE = re.compile(f"[^\r\n{_BROKEN_WORD}]+[{_BROKEN_WORD}]?")
# An Arabic vowel mark that is drawn on its own comes out after a false space, and before its letter.
_STRAY_VOWEL_MARKS = re.compile(r" ([\u064b-\u0652]+)(.?)")
_WORD = re.compile(r"\S+(?: [\u064b-\u0652]\S*)*")
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
_LATIN_MEETS_ARABIC = re.compile("(?<=[A-Za-z])(?=[\u0621-\u064a])")
_FILE_NAME = re.compile(
    r"(?i)untitled|unknown|anonymous|microsoft \w+ - .*|.*\.(?:docx?|pptx?|pdf|tex|dvi|indd|rtf|odt)"
)
_STAMP_CHARACTERS = 80
_OCR_DPI = 300
_OCR_MOST_PIXELS = 40e6


def read_pdf(content: bytes, options: ReadingOptions) -> Content:
    with closing(_open(content)) as document:
        pages, unread = [], []
        for index in range(len(document)):
            with closing(document[index]) as source:
                page = _typed_page(source)
                if _is_scan(source, page):
                    if ocr.is_installed():
                        page = max(page, _scanned_page(source, options.ocr_languages), key=_length)
                    else:
                        unread.append(index + 1)
            pages.append(page)
        metadata = _metadata(document)
    if unread and all(number in unread or not page.lines for number, page in enumerate(pages, start=1)):
        raise Unreadable(f"it is a scan, with no text in it; {ocr.HOW_TO_INSTALL}")
    listed = ", ".join(map(str, unread[:20])) + (" and more" if len(unread) > 20 else "")
    warning = f"scanned pages were left out ({listed}); {ocr.HOW_TO_INSTALL}" if unread else ""
    return Content(list(blocks_of(pages)), metadata, warning)


def _open(content: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable("the PDF is encrypted; save a copy without the password and add that") from error
        raise Unreadable("the PDF is damaged or was cut short; download or export it again") from error


def _metadata(document: pdfium.PdfDocument) -> Metadata:
    def value(key: str) -> str:
        try:
            text: str = document.get_metadata_value(key)
        except UnicodeDecodeError:
            return ""
        return "" if _FILE_NAME.fullmatch(text.strip()) else text

    created = re.match(r"(?:D:)?(\d{4})(\d\d)?(\d\d)?", value("CreationDate"))
    date = "-".join(filter(None, created.groups())) if created else ""
    return metadata_from({"title": value("Title"), "author": value("Author"), "tags": value("Keywords"), "date": date})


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
    scale = min(_OCR_DPI / 72, (_OCR_MOST_PIXELS / (width * height)) ** 0.5)
    with closing(source.render(scale=scale, grayscale=True)) as bitmap:
        return Page(ocr.recognise(bitmap.to_pil(), scale, languages), height)


def _typed_page(source: pdfium.PdfPage) -> Page:
    _, bottom, _, top = source.get_bbox()
    with closing(source.get_textpage()) as text_page:
        count = text_page.count_chars()
        text = text_page.get_text_range()
        if len(text) != count:  # Then places in the text are not PDFium's indexes of characters.
            text = "".join(chr(min(raw.FPDFText_GetUnicode(text_page, index), 0x10FFFF)) for index in range(count))
        lines = (Line(list(_words(text_page, text, line, top))) for line in _LINE.finditer(text))
        return Page([line for line in lines if line.words], top - bottom)


def _words(text_page: pdfium.PdfTextPage, text: str, line: re.Match[str], page_top: float) -> Iterator[Word]:
    for word in _WORD.finditer(text, *line.span()):
        is_right_to_left = bool(RIGHT_TO_LEFT.search(word[0]))
        indexes = range(*word.span()) if is_right_to_left else (word.start(), word.end() - 1)
        boxes = [text_page.get_charbox(index, loose=True) for index in indexes]
        if spelling := _standard(_in_logical_order(word[0], boxes) if is_right_to_left else word[0]):
            left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
            yield Word(spelling, left, right, top=page_top - boxes[0][3], bottom=page_top - boxes[0][1])


def _in_logical_order(word: str, boxes: Sequence[object]) -> str:
    """PDFium reverses right-to-left text letter by letter, which also reverses the letters within a ligature."""
    glyphs = groupby(zip(word, boxes, strict=True), key=lambda placed: placed[1])
    spellings = ("".join(letter for letter, _ in glyph) for _, glyph in glyphs)
    word = "".join(letters[::-1] if RIGHT_TO_LEFT.match(letters) else letters for letters in spellings)
    return _STRAY_VOWEL_MARKS.sub(r"\2\1", word)


def _standard(word: str) -> str:
    if word[-1] in _BROKEN_WORD + "\xad":
        word = word[:-1] + "-"
    if word.isascii() and word.isprintable():
        return word
    word = word.encode("utf-16", errors="surrogatepass").decode("utf-16", errors="ignore")
    word = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), word)
    # Word draws its bullets from the private range of a symbol font.
    return "•" if len(word) == 1 and "\uf000" <= word <= "\uf0ff" else one_line(_LATIN_MEETS_ARABIC.sub(" ", word))
