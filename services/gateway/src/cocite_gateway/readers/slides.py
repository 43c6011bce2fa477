"""PowerPoint decks: each slide's shapes, tables, charts, diagrams and notes."""

from collections.abc import Iterable, Iterator

import pptx
from lxml.etree import _Element as Element
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.shapes.autoshape import Shape
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.slide import Slide

from cocite_gateway.readers.cleaning import one_line, table_row
from cocite_gateway.readers.model import Anchor, Block, Content, Metadata, ReadingOptions
from cocite_gateway.readers.office import metadata_of, ordinary_package

_FURNITURE = {PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.DATE}
_TITLES = {PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE}
_CHOICE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Choice"
_DIAGRAM_LINKS = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"


def read_slides(content: bytes, options: ReadingOptions) -> Content:
    deck = pptx.Presentation(ordinary_package(content, options.max_unpacked_bytes))
    blocks = [
        Block(text, Anchor(slide=number))
        for number, slide in enumerate(deck.slides, start=1)
        for line in _slide_lines(slide)
        if (text := one_line(line))
    ]
    title = deck.slides[0].shapes.title if len(deck.slides) else None
    shown = Metadata(title=one_line(title.text) if isinstance(title, Shape) else "")
    # A deck's stored title is usually that of the deck that it was copied from.
    return Content(blocks, shown.over(metadata_of(deck.core_properties)))


def _slide_lines(slide: Slide) -> Iterator[str]:
    yield from _shape_lines(slide.shapes)
    # The library skips shapes that need a newer PowerPoint, such as a text box with an equation.
    for choice in slide.element.iter(_CHOICE):
        yield from _paragraphs(choice)
    if slide.has_notes_slide:
        yield from _shape_lines(slide.notes_slide.shapes)


def _shape_lines(shapes: Iterable[BaseShape]) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: _role(shape) not in _TITLES):
        if isinstance(shape, GroupShape):
            yield from _shape_lines(shape.shapes)
        elif isinstance(shape, GraphicFrame):
            yield from _graphic_lines(shape)
        elif _role(shape) not in _FURNITURE:
            yield from _paragraphs(shape.element)


def _role(shape: BaseShape) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _graphic_lines(frame: GraphicFrame) -> Iterator[str]:
    if frame.has_table:
        yield from (table_row(cell.text for cell in row.cells if not cell.is_spanned) for row in frame.table.rows)
    elif frame.has_chart:
        yield from _chart_lines(frame.chart.element)
    elif (links := frame.element.find(f".//{_DIAGRAM_LINKS}")) is not None:
        yield from _paragraphs(parse_xml(frame.part.related_part(links.get(qn("r:dm"), "")).blob))


def _chart_lines(chart: Element) -> Iterator[str]:
    """The titles, and a row for each series. The library's own plots do not cover every type of chart."""
    for title in chart.iter(qn("c:title")):
        yield from _paragraphs(title)
    for series in chart.iter(qn("c:ser")):
        labels = _points(series, "c:cat") or _points(series, "c:xVal")
        values = _points(series, "c:val") or _points(series, "c:yVal")
        pairs = (f"{labels[index]}: {value}" if index in labels else value for index, value in values.items())
        yield table_row([*_points(series, "c:tx").values(), *pairs])


def _points(series: Element, tag: str) -> dict[str, str]:
    points = series.findall(f"{qn(tag)}//{qn('c:pt')}")
    return {point.get("idx", ""): point.findtext(qn("c:v")) or "" for point in points}


def _paragraphs(element: Element) -> Iterator[str]:
    for paragraph in element.iter(qn("a:p")):
        yield "".join(
            (run.text or "") if run.tag == qn("a:t") else " " for run in paragraph.iter(qn("a:t"), qn("a:br"))
        )
