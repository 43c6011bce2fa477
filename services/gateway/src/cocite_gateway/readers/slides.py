"""PowerPoint decks: each slide's shapes, tables, charts, diagrams and notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import pptx
from lxml.etree import _Element as Element
from lxml.etree import strip_elements
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.slide import Slide
from pptx.table import Table

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.illustrations import in_office_part
from cocite_gateway.readers.margins import COMMENTS_LEFT_OUT, running_text
from cocite_gateway.readers.model import Block, Content, Grid, GridRow, ReadingOptions
from cocite_gateway.readers.number_formats import shown_number
from cocite_gateway.readers.office import is_hidden_shape, metadata_of, ordinary_package
from cocite_gateway.readers.scripts import as_shown, lowered, raised
from cocite_gateway.readers.slide_columns import Placed, headed_columns
from cocite_gateway.readers.symbols import in_font
from cocite_text.documents import Anchor, Metadata

_MARGINS = {PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.DATE}
_FURNITURE = {*_MARGINS, PP_PLACEHOLDER.SLIDE_NUMBER}
_TITLES = {PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE}
_CHOICE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Choice"
_DIAGRAM_LINKS = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds"
_FALSE = ("0", "false")
_NUMBER = re.compile(r"-?\d+(?:\.\d*)?(?:[eE][-+]?\d\d?)?")
# A break before a small letter only fits a sentence to its box.
_NEW_LINE = re.compile(r"\v(?! ?[a-z])")


def read_slides(content: bytes, options: ReadingOptions) -> Content:
    deck = pptx.Presentation(ordinary_package(content, options.max_unpacked_bytes))
    blocks: list[Block | Grid] = []
    headings, hidden, pictures, footers = [], [], list[str](), set[str]()
    for number, slide in enumerate(deck.slides, start=1):
        if slide.element.get("show") in _FALSE:
            hidden.append(str(number))
            continue
        shapes = [shape for shape in slide.shapes if _is_on(shape, deck.slide_width, deck.slide_height)]
        title = next((shape for shape in shapes if _role(shape) in _TITLES), None)
        headings.append("" if title is None else " ".join(_paragraphs(title.element)))
        anchor = Anchor(slide=number, heading=headings[-1])
        blocks += _placed([headings[-1]], anchor)
        blocks += _body([shape for shape in shapes if shape != title], anchor)
        blocks += _placed(_further_lines(slide), anchor)
        own = [block.text for block in running_text(_footer_lines(shapes)) if block.text not in footers]
        blocks += _placed(own, anchor)
        footers.update(own)
        pictures += (f"slide {number}" for shape in shapes for _ in in_office_part(shape.element))
    shown = Metadata(title=headings[0] if headings else "")
    warnings = [f"hidden slides were left out ({', '.join(hidden[:20])}); unhide them to have them read"] * bool(hidden)
    links = (link for slide in deck.slides for link in slide.part.rels.values())
    warnings += [COMMENTS_LEFT_OUT] * any(link.reltype.endswith("/comments") for link in links)
    # A deck's stored title is usually that of the deck that it was copied from.
    return Content(blocks, shown.over(metadata_of(deck.core_properties)), "; ".join(warnings), pictures)


def _is_on(shape: BaseShape, width: int | None, height: int | None) -> bool:
    """People park what they may need again beside the slide."""
    if not (width and height and shape.width and shape.height) or shape.left is None or shape.top is None:
        return True
    return -shape.width < shape.left < width and -shape.height < shape.top < height


def _body(shapes: Sequence[BaseShape], anchor: Anchor) -> Iterator[Block | Grid]:
    """Where boxes stand in columns, each column is under its first line."""
    texts = [(shape, list(_shape_lines([shape]))) for shape in shapes]
    texts = [(shape, lines) for shape, lines in texts if lines]
    placed = [
        Placed(at, shape.left, shape.left + shape.width, shape.top, shape.height, lines, _opens_with_a_heading(shape))
        for at, (shape, lines) in enumerate(texts)
        if shape.width and shape.height and shape.left is not None and shape.top is not None
    ]
    columns = headed_columns(placed)
    taken = {box.number for column in columns for box in column}
    yield from _placed((line for at, (_, lines) in enumerate(texts) if at not in taken for line in lines), anchor)
    for column in columns:
        lines = [line for box in column for line in box.lines]
        yield from _placed(lines, replace(anchor, heading=str(lines[0]), sections=anchor.heading))


def _opens_with_a_heading(shape: BaseShape) -> bool:
    """Its first paragraph is bolder, larger or further out than its second."""

    def weight(paragraph: Element) -> tuple[bool, int, int]:
        run, own = paragraph.find(f"{qn('a:r')}/{qn('a:rPr')}"), paragraph.find(qn("a:pPr"))
        look = {} if run is None else dict(run.attrib)
        return look.get("b") in ("1", "true"), int(look.get("sz", 1800)), 0 if own is None else -int(own.get("lvl", 0))

    worded = [each for each in shape.element.iter(qn("a:p")) if each.find(qn("a:r")) is not None]
    return len(worded) > 1 and weight(worded[0]) > weight(worded[1])


def _placed(lines: Iterable[str | Grid], anchor: Anchor) -> Iterator[Block | Grid]:
    for line in lines:
        if isinstance(line, Grid):
            yield replace(line, rows=[replace(row, anchor=anchor) for row in line.rows])
        else:
            yield Block(line, anchor)


def _further_lines(slide: Slide) -> Iterator[str | Grid]:
    # The library skips shapes that need a newer PowerPoint, such as a text box with an equation.
    for choice in slide.element.iter(_CHOICE):
        yield from _paragraphs(choice)
    if slide.has_notes_slide:
        yield from _shape_lines(slide.notes_slide.shapes)


def _footer_lines(shapes: Iterable[BaseShape]) -> Iterator[str]:
    for shape in shapes:
        if _role(shape) in _MARGINS and not is_hidden_shape(shape.element):
            # A field is the slide's number, or the day on which the deck is opened.
            strip_elements(shape.element, qn("a:fld"))
            yield from _paragraphs(shape.element)


def _shape_lines(shapes: Iterable[BaseShape]) -> Iterator[str | Grid]:
    for shape in shapes:
        if is_hidden_shape(shape.element):
            continue
        if isinstance(shape, GroupShape):
            yield from _shape_lines(shape.shapes)
        elif isinstance(shape, GraphicFrame):
            yield from _graphic_lines(shape)
        elif _role(shape) not in _FURNITURE:
            yield from _paragraphs(shape.element)


def _role(shape: BaseShape) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _graphic_lines(frame: GraphicFrame) -> Iterator[str | Grid]:
    if frame.has_table:
        yield _table(frame.table)
    elif frame.has_chart:
        yield from _chart_lines(frame.chart.element)
    elif (links := frame.element.find(f".//{_DIAGRAM_LINKS}")) is not None:
        yield from _paragraphs(parse_xml(frame.part.related_part(links.get(qn("r:dm"), "")).blob))


def _table(table: Table) -> Grid:
    rows: list[GridRow] = []
    for row in table.rows:
        cells: list[str] = []
        for cell in row._tr.tc_lst:
            if cell.hMerge and cells:
                cells.append(cells[-1])
            elif cell.vMerge and rows and len(cells) < len(rows[-1].cells):
                cells.append(rows[-1].cells[len(cells)])
            else:
                cells.append(" ".join(_paragraphs(cell)))
        rows.append(GridRow(cells))
    return Grid(rows)


def _chart_lines(chart: Element) -> Iterator[str | Grid]:
    """The titles, and a table with a column for each series. The library's plots do not cover every type of chart."""
    for title in chart.iter(qn("c:title")):
        yield from _paragraphs(title)
    names, rows = [""], dict[tuple[str, str], dict[int, str]]()
    for column, series in enumerate(chart.iter(qn("c:ser")), start=1):
        names.append(" ".join(_points(series, "c:tx").values()) or one_line(series.findtext("{*}tx/{*}v") or ""))
        labels = _points(series, "c:cat") or _points(series, "c:xVal")
        for index, value in (_points(series, "c:val") or _points(series, "c:yVal")).items():
            rows.setdefault((index, labels.get(index, "")), {})[column] = value
    body = ([label, *(values.get(at, "") for at in range(1, len(names)))] for (_, label), values in rows.items())
    yield Grid([GridRow(names, is_heading=True), *map(GridRow, body)])


def _points(series: Element, tag: str) -> dict[str, str]:
    code = series.findtext(f"{qn(tag)}//{qn('c:formatCode')}")
    points: dict[str, str] = {}
    for point in series.findall(f"{qn(tag)}//{qn('c:pt')}"):
        text = one_line(point.findtext(qn("c:v")) or "")
        is_number = code is not None and _NUMBER.fullmatch(text)
        points.setdefault(point.get("idx", ""), shown_number(float(text), code or "") if is_number else text)
    return points


def _paragraphs(element: Element) -> Iterator[str]:
    for paragraph in element.iter(qn("a:p")):
        text = "".join(map(_run_text, paragraph.iter(qn("a:t"), qn("a:br"))))
        yield from filter(None, map(as_shown, _NEW_LINE.split(text)))


def _run_text(element: Element) -> str:
    if element.tag == qn("a:br"):
        return "\v"
    text, look = element.text or "", element.getprevious()
    if look is None:
        return text
    if look.get("strike", "noStrike") != "noStrike":
        return ""
    if (font := look.find(qn("a:latin"))) is not None:
        text = in_font(text, font.get("typeface", ""))
    if (font := look.find(qn("a:sym"))) is not None:
        text = "".join(in_font(each, font.get("typeface", "")) if each >= "\uf000" else each for each in text)
    baseline = look.get("baseline", "0")
    return text if baseline in ("0", "0%") else lowered(text) if baseline[0] == "-" else raised(text)
