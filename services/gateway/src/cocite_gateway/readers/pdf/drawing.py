"""A picture of a PDF's page, and where a quote stands on it."""

import io
from collections.abc import Iterator, Sequence
from contextlib import closing
from difflib import SequenceMatcher
from itertools import groupby

import pypdfium2 as pdfium

from cocite_gateway.readers.model import Area, DrawnPage, Quote, ReadingOptions
from cocite_gateway.readers.pdf.document import open_pdf, page_from
from cocite_gateway.readers.pdf.layout import Box, Line
from cocite_gateway.readers.pdf.words import turn_upright
from cocite_text.documents import Unreadable
from cocite_text.folding import words

_LONGEST_SIDE = 1800  # In pixels.
# In letters. A shorter run that the page and the passage share may be chance.
_SURE_RUN = 12


def draw_page(content: bytes, number: int, quote: Quote, options: ReadingOptions) -> DrawnPage:
    if b"%PDF-" not in content[:1024]:
        raise Unreadable("it is no PDF")
    with closing(open_pdf(content)) as document:
        if number > len(document):
            return DrawnPage(len(document))
        with closing(document[number - 1]) as source:
            frame = _upright_frame(source)
            scale = _LONGEST_SIDE / max(source.get_size())
            with closing(source.render(scale=scale)) as bitmap:
                picture = bitmap.to_pil().copy()
            page = page_from(source, options) if quote.text else None
        if page and page.turn is not None:
            picture = picture.rotate(page.turn, expand=True)
            frame = Box(0, picture.width / scale, 0, picture.height / scale)
        file = io.BytesIO()
        picture.save(file, "PNG", compress_level=3)
        marks = [_as_shares(box, frame) for box in _boxes_of(quote, page.lines)] if page else []
        return DrawnPage(len(document), file.getvalue(), marks)


def _upright_frame(source: pdfium.PdfPage) -> Box:
    """Turns the page as reading does, and gives its edges in the terms of its words."""
    text_page, place, _ = turn_upright(source)
    text_page.close()
    return place(source.get_bbox())


def _boxes_of(quote: Quote, lines: Sequence[Line]) -> Iterator[Box]:
    """Goes by letters and digits alone, since reading changes spaces, hyphens and the bars between cells."""
    letters = [
        (letter, row, word) for row, line in enumerate(lines) for word in line.words for letter in _letters(word.text)
    ]
    places = _places_of(Quote(*map(_letters, quote)), "".join(letter for letter, _, _ in letters))
    for _, run in groupby((letters[place] for place in places), key=lambda placed: placed[1]):
        _, lefts, rights, tops, bottoms = zip(*(word for _, _, word in run), strict=True)
        yield Box(min(lefts), max(rights), min(tops), max(bottoms))


def _places_of(quote: Quote, page: str) -> list[int]:
    """The quote may be broken up: by the page's end, a footnote, or a cell of several lines."""
    start, end = len(quote.before), len(quote.before) + len(quote.text)
    passage = "".join(quote)
    runs = SequenceMatcher(None, passage, page, autojunk=False).get_matching_blocks()
    places = [
        at + index - first
        for first, at, size in runs
        if size >= min(_SURE_RUN, len(passage))
        for index in range(max(first, start), min(first + size, end))
    ]
    # The page may draw its parts in another order than they are read in.
    if len(places) < len(quote.text) and page.count(quote.text) == 1:
        return [page.index(quote.text) + index for index in range(len(quote.text))]
    return places


def _letters(text: str) -> str:
    return "".join(words(text))


def _as_shares(box: Box, frame: Box) -> Area:
    width, height = frame.right - frame.left, frame.bottom - frame.top
    return Area(
        (box.left - frame.left) / width,
        (box.top - frame.top) / height,
        (box.right - box.left) / width,
        (box.bottom - box.top) / height,
    )
