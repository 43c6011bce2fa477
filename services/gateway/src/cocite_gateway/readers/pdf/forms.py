"""The filled fields of a form, which are no part of a page's text."""

import ctypes
import re
from collections.abc import Callable, Iterator, Sequence

import pypdfium2 as pdfium
from pypdfium2 import raw

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.pdf.layout import Box, Line
from cocite_gateway.readers.pdf.words import Place
from cocite_gateway.readers.scripts import as_shown

_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_LONGEST_LABEL = 120


def filled_fields(source: pdfium.PdfPage, lines: Sequence[Line], place: Place) -> Iterator[str]:
    """Each as "label: value"."""
    for index in range(raw.FPDFPage_GetAnnotCount(source) if source.formenv else 0):
        widget = raw.FPDFPage_GetAnnot(source, index)
        try:
            is_shown = not raw.FPDFAnnot_GetFlags(widget) & raw.FPDF_ANNOT_FLAG_HIDDEN
            if raw.FPDFAnnot_GetSubtype(widget) == raw.FPDF_ANNOT_WIDGET and is_shown:
                yield from _field(source.formenv, widget, lines, place)
        finally:
            raw.FPDFPage_CloseAnnot(widget)


def _field(form: object, widget: object, lines: Sequence[Line], place: Place) -> Iterator[str]:
    def text(getter: Callable[..., int]) -> str:
        buffer = ctypes.create_string_buffer(getter(form, widget, None, 0))
        getter(form, widget, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
        return one_line(buffer.raw.decode("utf-16-le", errors="ignore"))

    is_tick = raw.FPDFAnnot_GetFormFieldType(form, widget) in _TICKED
    value = text(raw.FPDFAnnot_GetFormFieldValue)
    if not value or (is_tick and not raw.FPDFAnnot_IsChecked(form, widget)):
        return
    corners = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(widget, corners)
    printed = _printed_label(place((corners.left, corners.bottom, corners.right, corners.top)), lines, is_tick)
    name = re.sub(r"[_.]|\[\d+\]|(?<=[a-z])(?=[A-Z])", " ", text(raw.FPDFAnnot_GetFormFieldName))
    label = printed or text(raw.FPDFAnnot_GetFormFieldAlternateName) or one_line(name)
    yield f"{label.rstrip(': _.')}: {'yes' if is_tick else value}"


def _printed_label(box: Box, lines: Sequence[Line], is_tick: bool) -> str:
    """The nearest words level with the field, or else just above it. A tick's label mostly follows it."""
    parts = [part for line in lines for part in line.parts(1) if len(part.text) <= _LONGEST_LABEL]
    level = [part for part in parts if box.top < part.bottom - part.height / 2 < box.bottom]
    after = [
        (part.left - box.right, part) for part in level if is_tick and -2 < part.left - box.right < 2 * part.height
    ]
    before = [(box.left - part.left, part) for part in level if part.left < box.left]
    above = [
        (box.top - part.bottom, part)
        for part in parts
        if -3 < box.top - part.bottom < part.height and abs(part.left - box.left) < part.height
    ]
    found = after or above or before
    return as_shown(min(found, key=lambda pair: pair[0])[1].text) if found else ""
