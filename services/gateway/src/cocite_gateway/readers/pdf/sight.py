"""Which of a page's letters a person sees as part of its text.

A file may hold text that is off the page, white on white, under a black bar, clipped or in a layer that is switched
off. One test finds them all: where the page is drawn, it leaves no mark.
"""

import ctypes
import math
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from cocite_gateway.readers.illustrations import may_hold_text
from cocite_gateway.readers.pdf.layout import Box, Place

_MOST_PIXELS_ACROSS = 2400
_FAINTEST = 8  # Of 255 greys.
_THICKEST_STROKE = 3.5
_MOST_RULES = 5000
_MOST_LAYERS = 20
_LARGE_PICTURE, _BACKGROUND = 0.1, 0.8  # Of the page.
# False italics lean by a quarter of a radian.
_MOST_TILT = math.radians(30)


class Sight:
    def __init__(self, source: pdfium.PdfPage, text_page: pdfium.PdfTextPage, place: Place) -> None:
        self._source, self._text_page, self._place = source, text_page, place
        self._frame = place(source.get_bbox())
        self._scale = _scale_for(source)
        self._pixels, self._width, self._stride = _drawn(source)
        self._angle = math.radians(-source.get_rotation())
        self.paths: list[tuple[float, ...]] = []
        self._images: list[tuple[object, tuple[float, ...], Box]] = []
        for drawn, kind, matrix in _objects_on(source):
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                bounds = matrix.on_rect(*pdfium.PdfObject(drawn, page=source).get_bounds())
                self._images.append((drawn, bounds, place(bounds)))
            elif kind == raw.FPDF_PAGEOBJ_PATH and len(self.paths) < _MOST_RULES:
                self.paths.append(matrix.on_rect(*pdfium.PdfObject(drawn, page=source).get_bounds()))
        placed = ((place(bounds), bounds) for bounds in (*self.paths, *_marked_as_struck(source)))
        self._strokes = sorted(
            ((box.top + box.bottom) / 2, box, bounds)
            for box, bounds in placed
            if box.bottom - box.top < _THICKEST_STROKE < box.right - box.left
        )
        self._levels = [level for level, *_ in self._strokes]
        self.sideways: list[int] = []
        """The characters of stamps and watermarks, which belong to no sentence."""
        self.has_unseen = False

    def pictures(self) -> Iterator[tuple[int, ...]]:
        """The place and the length in bytes of each that may hold text, and is no backdrop to the page's own."""
        for image, bounds, box in self._images:
            width, height = box.right - box.left, box.bottom - box.top
            share = width * height / math.prod(self._source.get_size())
            is_backdrop = share > _BACKGROUND or (
                share < _LARGE_PICTURE and self._text_page.get_text_bounded(*bounds).strip()
            )
            if may_hold_text(width, height) and not is_backdrop:
                yield *map(round, bounds), raw.FPDFImageObj_GetImageDataRaw(image, None, 0)

    def seen(self, word: str, indexes: range, box: Box) -> Sequence[int]:
        """Those of a word's characters that show, upright and not struck out."""
        tilt = (raw.FPDFText_GetCharAngle(self._text_page.raw, indexes[0]) - self._angle + math.pi) % math.tau - math.pi
        height = box.bottom - box.top
        if not self._shows(word, indexes, box):
            self.has_unseen |= any(map(str.isalnum, word))
            return ()
        if abs(tilt) > _MOST_TILT:
            self.sideways += indexes
            return ()
        near = slice(bisect_left(self._levels, box.top + 0.25 * height), bisect_left(self._levels, box.bottom))
        crossing = [each for each in self._strokes[near] if each[1].left < box.right and box.left < each[1].right]
        return self._not_struck(indexes, crossing) if crossing else indexes

    def _ink_of(self, indexes: Sequence[int]) -> tuple[list[Box], Box]:
        """The outlines of the letters, and one around them all."""
        boxes = [self._place(self._text_page.get_charbox(index)) for index in indexes]
        left, right, top, bottom = zip(*boxes, strict=True)
        return boxes, Box(min(left), max(right), min(top), max(bottom))

    def _shows(self, word: str, indexes: range, box: Box) -> bool:
        drawn = raw.FPDFText_GetTextObject(self._text_page.raw, indexes[0])
        has_ink = raw.FPDFTextObj_GetTextRenderMode(drawn) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
        middle = box.top + 0.6 * (box.bottom - box.top)
        if has_ink and self._is_marked(box.left, box.right, middle, middle):
            return True
        _, ink = self._ink_of(indexes)
        frame = self._frame
        if ink.right < frame.left or ink.left > frame.right or ink.bottom < frame.top or ink.top > frame.bottom:
            return False
        # The recognised text of a scan lies unseen on its picture, and seldom just where the words are.
        if not has_ink:
            centre = (box.left + box.right) / 2
            return any(on.left <= centre <= on.right and on.top <= middle <= on.bottom for *_, on in self._images)
        if self._is_marked(ink.left - 1, ink.right + 1, ink.top - 0.5, ink.bottom + 0.5, inset=len(word) > 2):
            return True
        # A font that is not in the file may not be on this machine either.
        return max(word) > "\xff" and not raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(drawn))

    def _is_marked(self, left: float, right: float, top: float, bottom: float, *, inset: bool = True) -> bool:
        """Whether the greys there differ. The `inset` keeps clear of the edge of a bar that covers the word."""
        scale, frame, margin = self._scale, self._frame, 2 * inset
        start = max(0, int((left - frame.left) * scale) + margin)
        end = max(0, min(self._width, int((right - frame.left) * scale) + 1 - margin))
        first, last = int((top - frame.top) * scale), int((bottom - frame.top) * scale)
        rows = range(max(0, first + (inset and last - first > 2)), last + 1 - (inset and last - first > 2))
        greys = b"".join([self._pixels[row * self._stride + start : row * self._stride + end] for row in rows])
        return bool(greys) and max(greys) - min(greys) >= _FAINTEST

    def _not_struck(self, indexes: range, strokes: Sequence[tuple[float, Box, tuple[float, ...]]]) -> Sequence[int]:
        boxes, ink = self._ink_of(indexes)
        height, kept = ink.bottom - ink.top, dict(zip(indexes, boxes, strict=True))
        for level, stroke, bounds in strokes:
            # An underline cuts only the tails of letters, and so lies below most of them.
            cut = sum(box.top - 1 < level < box.bottom - 0.2 * height for box in boxes)
            if 2 * cut >= len(boxes) and level > ink.top + 0.1 * height and self._fits_the_text(bounds):
                kept = {
                    at: box for at, box in kept.items() if not stroke.left < (box.left + box.right) / 2 < stroke.right
                }
        return indexes if len(kept) == len(indexes) else list(kept)

    def _fits_the_text(self, bounds: Sequence[float]) -> bool:
        """It begins and ends at a letter, as the grid of a chart does not."""
        ends = (bounds[0], bounds[1]), (bounds[2], bounds[3])
        return all(self._text_page.get_index(x, y, 12, 12) is not None for x, y in ends)


def switch_off_hidden_layers(source: pdfium.PdfPage) -> bool:
    """Says whether there were any. Their text may lie on that of a layer which shows, where marks prove nothing."""
    layers: dict[bytes, list[object]] = {}
    for drawn, kind, _ in _objects_on(source):
        if kind == raw.FPDF_PAGEOBJ_TEXT and raw.FPDFPageObj_CountMarks(drawn) and (layer := _layer_of(drawn)):
            layers.setdefault(layer, []).append(drawn)
    whole, any_hidden = layers and _drawn(source), False
    for objects in list(layers.values())[:_MOST_LAYERS]:
        for each in objects:
            raw.FPDFPageObj_SetIsActive(each, False)
        # The text of a scan may have a layer of its own, and never shows.
        is_ink = raw.FPDFTextObj_GetTextRenderMode(objects[0]) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
        any_hidden |= (is_hidden := is_ink and _drawn(source) == whole)
        for each in objects:
            raw.FPDFPageObj_SetIsActive(each, not is_hidden)
    return any_hidden


def annotations_on(source: pdfium.PdfPage) -> Iterator[tuple[object, int]]:
    """Those that show, each with its kind."""
    for index in range(raw.FPDFPage_GetAnnotCount(source)):
        annotation = raw.FPDFPage_GetAnnot(source, index)
        try:
            if not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
                yield annotation, raw.FPDFAnnot_GetSubtype(annotation)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _marked_as_struck(source: pdfium.PdfPage) -> Iterator[tuple[float, ...]]:
    """The line that a reviewer's strike-out draws."""
    quad = raw.FS_QUADPOINTSF()
    for annotation, kind in annotations_on(source):
        for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation) if kind == raw.FPDF_ANNOT_STRIKEOUT else 0):
            raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
            xs, middle = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4
            yield min(xs), middle, max(xs), middle


def _objects_on(source: pdfium.PdfPage) -> Iterator[tuple[object, int, pdfium.PdfMatrix]]:
    """The page's own and then those in its forms, each with its kind and the matrix that puts it on the page.

    `get_objects` would first wrap each piece of text, and some pages have one for every letter.
    """
    holders = deque([(source.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, pdfium.PdfMatrix())])
    while holders:
        holder, count, get, matrix = holders.popleft()
        for index in range(count(holder)):
            yield (drawn := get(holder, index)), (kind := raw.FPDFPageObj_GetType(drawn)), matrix
            if kind == raw.FPDF_PAGEOBJ_FORM:
                inner = pdfium.PdfObject(drawn, page=source).get_matrix().multiply(matrix)
                holders.append((drawn, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, inner))


def _layer_of(drawn: object) -> bytes:
    buffer, length = (raw.FPDF_WCHAR * 256)(), ctypes.c_ulong()
    for index in range(raw.FPDFPageObj_CountMarks(drawn)):
        mark = raw.FPDFPageObj_GetMark(drawn, index)
        if raw.FPDFPageObjMark_GetParamStringValue(mark, b"Name", buffer, ctypes.sizeof(buffer), length):
            return bytes(buffer)
    return b""


def _scale_for(source: pdfium.PdfPage) -> float:
    return float(min(1, _MOST_PIXELS_ACROSS / max(source.get_size())))


def _drawn(source: pdfium.PdfPage) -> tuple[bytes, int, int]:
    """The page's greys, its width, and the length of a row."""
    with closing(source.render(scale=_scale_for(source), grayscale=True, may_draw_forms=False)) as bitmap:
        return bytes(bitmap.buffer), bitmap.width, bitmap.stride
