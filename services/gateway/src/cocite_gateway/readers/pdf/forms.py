"""The filled fields of a form, which are no part of a page's text."""

import ctypes
import re
from collections.abc import Callable, Iterator, Sequence

import pypdfium2 as pdfium
from pypdfium2 import raw

from cocite_gateway.readers.boxes import box
from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.pdf.layout import Box, Line, Place
from cocite_gateway.readers.pdf.sight import annotations_on
from cocite_gateway.readers.scripts import as_shown

_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_LONGEST_LABEL = 120
_WORDS_IN_A_BARE_LABEL = 4


def filled_fields(source: pdfium.PdfPage, lines: Sequence[Line], place: Place) -> Iterator[str]:
    """Each as "label: value". Text that was typed onto the page counts as one."""
    for annotation, kind in annotations_on(source):
        if kind == raw.FPDF_ANNOT_WIDGET and source.formenv:
            yield from _field(source.formenv, annotation, lines, place)
        elif kind == raw.FPDF_ANNOT_FREETEXT and (
            typed := _text(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
        ):
            label = _printed_label(_box_of(annotation, place), lines, is_tick=False).rstrip(" _.")
            is_a_label = label.endswith((":", "?")) or 0 < len(label.split()) <= _WORDS_IN_A_BARE_LABEL
            yield f"{label.rstrip(':')}: {typed}" if is_a_label else typed


def _text(getter: Callable[..., int], *arguments: object) -> str:
    buffer = ctypes.create_string_buffer(getter(*arguments, None, 0))
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return one_line(buffer.raw.decode("utf-16-le", errors="ignore"))


def _box_of(annotation: object, place: Place) -> Box:
    corners = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, corners)
    return place((corners.left, corners.bottom, corners.right, corners.top))


def _field(form: object, widget: object, lines: Sequence[Line], place: Place) -> Iterator[str]:
    is_tick = raw.FPDFAnnot_GetFormFieldType(form, widget) in _TICKED
    # A list stores a code for its choice, and shows a label.
    chosen = (
        _text(raw.FPDFAnnot_GetOptionLabel, form, widget, index)
        for index in range(0 if is_tick else raw.FPDFAnnot_GetOptionCount(form, widget))
        if raw.FPDFAnnot_IsOptionSelected(form, widget, index)
    )
    value = ", ".join(chosen) or _text(raw.FPDFAnnot_GetFormFieldValue, form, widget)
    if value and (not is_tick or raw.FPDFAnnot_IsChecked(form, widget)):
        printed = _printed_label(_box_of(widget, place), lines, is_tick)
        name = re.sub(r"[_.]|\[\d+\]|(?<=[a-z])(?=[A-Z])", " ", _text(raw.FPDFAnnot_GetFormFieldName, form, widget))
        label = printed or _text(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget) or one_line(name)
        yield f"{label.rstrip(': _.')}: {'yes' if is_tick else value}"


def _printed_label(field: Box, lines: Sequence[Line], is_tick: bool) -> str:
    """The nearest words level with the field, or else just above it. A tick's label mostly follows it."""
    parts = [part for line in lines for part in line.parts(1) if len(part.text) <= _LONGEST_LABEL]
    level = [part for part in parts if field.top < part.bottom - part.height / 2 < field.bottom]
    after = [
        (part.left - field.right, part) for part in level if is_tick and -2 < part.left - field.right < 2 * part.height
    ]
    before = [(field.left - part.left, part) for part in level if part.left < field.left]
    above = [
        (field.top - part.bottom, part)
        for part in parts
        if -3 < field.top - part.bottom < part.height and abs(part.left - field.left) < part.height
    ]
    found = after or above or before
    return as_shown(min(found, key=lambda pair: pair[0])[1].text) if found else ""


def with_empty_boxes(source: pdfium.PdfPage, lines: Sequence[Line], place: Place) -> list[Line]:
    """The words beside a box that is not ticked would read as a statement without it."""
    boxes = [
        _box_of(widget, place)
        for widget, kind in (annotations_on(source) if source.formenv else ())
        if kind == raw.FPDF_ANNOT_WIDGET
        and raw.FPDFAnnot_GetFormFieldType(source.formenv, widget) in _TICKED
        and not raw.FPDFAnnot_IsChecked(source.formenv, widget)
    ]

    def has_an_empty_box(line: Line) -> bool:
        level = (each for each in boxes if each.top < line.bottom - line.height / 2 < each.bottom)
        return line.widest_gap < line.height and any(-2 < line.left - each.right < 2 * line.height for each in level)

    return [
        Line([line.words[0]._replace(text=f"{box(False)} {line.words[0].text}"), *line.words[1:]])
        if has_an_empty_box(line)
        else line
        for line in lines
    ]
