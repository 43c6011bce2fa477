"""Word documents: paragraphs, tables, text boxes and notes, under their headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from cocite_gateway.readers.illustrations import in_office_part
from cocite_gateway.readers.margins import COMMENTS_LEFT_OUT, running_text
from cocite_gateway.readers.model import Block, Content, Grid, GridRow, ReadingOptions
from cocite_gateway.readers.office import metadata_of, ordinary_package
from cocite_gateway.readers.placing import moved
from cocite_gateway.readers.scripts import as_shown
from cocite_gateway.readers.tables.spans import span_of
from cocite_gateway.readers.word.numbering import Numbering
from cocite_gateway.readers.word.runs import equation_text, is_shown, on_their_line, run_text
from cocite_gateway.readers.word.styles import Styles, value
from cocite_text.documents import Anchor, Metadata

_PARAGRAPH, _RUN, _EQUATION, _BOX = map(qn, ("w:p", "w:r", "m:oMath", "w:txbxContent"))
_TABLE, _ROW, _CELL = map(qn, ("w:tbl", "w:tr", "w:tc"))
# A fallback repeats a text box for older programs. Deleted and moved text is no longer in the document.
_NOT_SHOWN = {
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    *map(qn, ("w:del", "w:moveFrom", "w:pPr", "w:rPr", "w:rt")),
}
_NOTES = {RELATIONSHIP_TYPE.FOOTNOTES: qn("w:footnoteReference"), RELATIONSHIP_TYPE.ENDNOTES: qn("w:endnoteReference")}
_ASIDES = {_BOX, *_NOTES.values()}
# A control that nobody has filled in shows a prompt, such as "Click here to enter a date".
_CONTROL, _PROMPT = qn("w:sdt"), f"{qn('w:sdtPr')}/{qn('w:showingPlcHdr')}"
_UNREAD = {
    qn("w:commentReference"): COMMENTS_LEFT_OUT,
    qn("c:chart"): "its charts were left out; add their workbook, or save it as a PDF",
    qn("dgm:relIds"): "its diagrams were left out; save it as a PDF to have them read",
    qn("w:altChunk"): "a file that is embedded in it was left out; open it in Word, and save it anew",
}
_CLAUSE_NUMBER = re.compile(r"\d+(?:\.\d+)+")
_LONGEST_HEADING = 200
_WIDEST_TABLE = 64  # Word's own limit.


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    role: str = ""
    number: str = ""
    level: int = 0


def read_word(content: bytes, options: ReadingOptions) -> Content:
    document = docx.Document(ordinary_package(content, options.max_unpacked_bytes))
    styles = Styles({style.get(qn("w:styleId"), ""): style for style in document.styles.element.iter(qn("w:style"))})
    blocks: list[Block | Grid] = []
    anchor, heading, title = Anchor(), "", ""
    walker = _Walker(styles, _numbering(document, styles), _notes(document))
    for line in walker.lines(document.element.body):
        if isinstance(line, Grid):
            blocks += moved([line], heading=anchor.heading)
            continue
        if is_heading := line.role in ("title", "heading") and len(line.text) <= _LONGEST_HEADING:
            heading = line.text
            anchor = Anchor(heading=heading)
            title = title or (heading if line.role == "title" or not (blocks or line.number) else "")
        elif clause := _CLAUSE_NUMBER.search(line.number):
            anchor = Anchor(heading=f"{heading}, clause {clause[0]}" if heading else f"Clause {clause[0]}")
        elif line.number[:1].isdigit():
            anchor = Anchor(heading=heading)
        if line.role != "contents":
            blocks.append(Block(line.text, anchor, level=line.level * is_heading))
    blocks += running_text(line.text for margin in _margins(document) for line in walker.lines(margin))
    unread = [warning for tag, warning in _UNREAD.items() if document.element.find(f".//{tag}") is not None]
    metadata = metadata_of(document.core_properties).over(Metadata(title=title))
    return Content(blocks, metadata, "; ".join(unread), list(in_office_part(document.element)))


def _margins(document: Document) -> Iterator[Element]:
    """The headers and footers that show. A file may keep one for a first or an even page that it does not use."""
    settings = (link for link in document.part.rels.values() if link.reltype == RELATIONSHIP_TYPE.SETTINGS)
    alternates = any(b"evenAndOddHeaders" in link.target_part.blob for link in settings)
    for section in document.element.iter(qn("w:sectPr")):
        shown = {"default": True, "even": alternates, "first": value(section, "w:titlePg") in ("true", "1", "on")}
        for reference in section.iterchildren(qn("w:headerReference"), qn("w:footerReference")):
            link = document.part.rels.get(reference.get(qn("r:id"), ""))
            if link and shown.get(reference.get(qn("w:type"), "default")):
                yield parse_xml(link.target_part.blob)


@dataclass(frozen=True, slots=True)
class _Walker:
    styles: Styles
    numbering: Numbering
    notes: dict[tuple[str, str], Element]

    def lines(self, container: Element) -> Iterator[_Line | Grid]:
        for element in _nearest(container, {_PARAGRAPH, _TABLE}):
            asides: list[Element] = []
            yield from self._paragraph(element, asides) if element.tag == _PARAGRAPH else self._table(element, asides)
            for aside in asides:
                yield from (each if isinstance(each, Grid) else _Line(each.text) for each in self.lines(aside))

    def _table(self, table: Element, asides: list[Element]) -> Iterator[_Line | Grid]:
        """A table of one column, or one that holds others, only frames its content."""
        rows = [row for row in _nearest(table, {_ROW}) if not value(row.find(qn("w:trPr")), "w:del")]
        places = [list(_nearest(row, {_CELL})) for row in rows]
        if all(len(cells) < 2 for cells in places) or (len(rows) < 2 and table.find(f".//{_TABLE}") is not None):
            yield from (line for cells in places for cell in cells for line in self.lines(cell))
            return
        grid: list[GridRow] = []
        for row, cells in zip(rows, places, strict=True):
            properties, above = row.find(qn("w:trPr")), grid[-1].cells if grid else ()
            skipped = value(properties, "w:gridBefore")
            texts = [""] * min(int(skipped), _WIDEST_TABLE) if skipped.isdecimal() else []
            for cell in cells:
                own = cell.find(qn("w:tcPr"))
                is_continued = value(own, "w:vMerge") in ("true", "continue") and len(texts) < len(above)
                text = above[len(texts)] if is_continued else self._cell(cell, asides)
                texts += [text] * min(span_of(value(own, "w:gridSpan")), _WIDEST_TABLE)
            grid.append(GridRow(texts, is_heading=value(properties, "w:tblHeader") in ("true", "1", "on")))
        yield Grid(grid)

    def _cell(self, cell: Element, asides: list[Element]) -> str:
        parts = _nearest(cell, {_PARAGRAPH})
        return " ".join(line.text for paragraph in parts for line in self._paragraph(paragraph, asides))

    def _paragraph(self, paragraph: Element, asides: list[Element]) -> Iterator[_Line]:
        """The text boxes and notes that hang on it are added to `asides`."""
        properties = paragraph.find(qn("w:pPr"))
        style = value(properties, "w:pStyle")
        runs: list[tuple[str, dict[str, str]]] = []
        for element in _nearest(paragraph, {_RUN, _EQUATION}):
            if element.tag == _EQUATION:
                runs.append((equation_text(element), {}))
            elif is_shown(look := self.styles.of_run(element.find(qn("w:rPr")), style)):
                runs.append((run_text(element, look), look))
                for aside in _nearest(element, _ASIDES):
                    note = self.notes.pop((str(aside.tag), aside.get(qn("w:id"), "")), None)
                    asides += [aside] if aside.tag == _BOX else [] if note is None else [note]
        is_deleted = properties is not None and properties.find(f"{qn('w:rPr')}/{qn('w:del')}") is not None
        role, number = self.styles.role(properties), "" if is_deleted else self.numbering.next(properties)
        level = self.styles.level(properties) + 1 if role == "heading" else 1  # The title is above them all.
        words = on_their_line(runs)
        for line in [words] if role else words.split("\n"):
            if text := as_shown(line):
                yield _Line(as_shown(f"{number} {text}") if number else text, role, number, level)
                number = ""


def _nearest(element: Element, tags: set[str]) -> Iterator[Element]:
    """The shown descendants with one of the tags, through whatever wraps them but not inside each other."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_SHOWN and not (child.tag == _CONTROL and child.find(_PROMPT) is not None):
            yield from _nearest(child, tags)


def _numbering(document: Document, styles: Styles) -> Numbering:
    numbering = Numbering(styles)
    for link in document.part.rels.values():
        if link.reltype == RELATIONSHIP_TYPE.NUMBERING:
            numbering.load(parse_xml(link.target_part.blob))
    return numbering


def _notes(document: Document) -> dict[tuple[str, str], Element]:
    """Footnotes and endnotes, by the tag and id that refer to them."""
    return {
        (_NOTES[link.reltype], note.get(qn("w:id"), "")): note
        for link in document.part.rels.values()
        if link.reltype in _NOTES
        for note in parse_xml(link.target_part.blob)
    }
