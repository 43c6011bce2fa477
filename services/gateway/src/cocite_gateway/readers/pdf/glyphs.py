"""Signs whose font does not say which they are. Typesetters' fonts of mathematics seldom do."""

import ctypes
import re

import pypdfium2 as pdfium
from pypdfium2 import raw

from cocite_gateway.readers.pdf.layout import Place
from cocite_gateway.readers.symbols import in_font

UNKNOWN = "\ufffd"

_SUSPECT = re.compile(r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\xff\uf020-\uf0ff]|(?<!\S)[^\s\d$(](?=\.?\d)")
_FONT = re.compile(r"(?i)symbol|wingdings|webdings")


def with_signs_named(text: str, text_page: pdfium.PdfTextPage, place: Place) -> str:
    """Of the same length. A bar is a minus, and any other unknown sign beside a figure shows as unknown."""

    def named(found: re.Match[str]) -> str:
        sign, index = found[0], found.start()
        if sign >= "\uf020":
            return in_font(sign, _font_at(text_page, index))
        if sign == "\xad":
            return "-" if text[index + 1 : index + 2].isdigit() else sign
        if raw.FPDFText_HasUnicodeMapError(text_page.raw, index) != 1:
            return sign
        ink = place(text_page.get_charbox(index))
        if sign not in "_.,~" and 0 < 5 * (ink.bottom - ink.top) < ink.right - ink.left:
            return "-"
        is_by_a_figure = any(map(str.isdigit, text[max(0, index - 2) : index + 3]))
        return UNKNOWN if is_by_a_figure and not " " <= sign <= "~" else sign

    return _SUSPECT.sub(named, text)


def _font_at(text_page: pdfium.PdfTextPage, index: int) -> str:
    name = ctypes.create_string_buffer(200)
    raw.FPDFText_GetFontInfo(text_page.raw, index, name, len(name), None)
    known = _FONT.search(name.value.decode("latin-1"))
    return known[0] if known else ""
