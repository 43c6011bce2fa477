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

from cocite_gateway.readers.cleaning import one_line, table_row
from cocite_gateway.readers.model import Anchor, Block, Content, Metadata, ReadingOptions
from cocite_gateway.readers.office import metadata_of, ordinary_package

_PARAGRAPH, _ROW, _CELL, _BOX, _VALUE = map(qn, ("w:p", "w:tr", "w:tc", "w:txbxContent", "w:val"))
_TEXTS = {qn("w:t"), qn("m:t")}
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# A fallback repeats a text box for older programs. Deleted and moved text is no longer in the document.
_NOT_SHOWN = {
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    *map(qn, ("w:del", "w:moveFrom", "w:pPr", "w:rt")),
}
_NOTES = {RELATIONSHIP_TYPE.FOOTNOTES: qn("w:footnoteReference"), RELATIONSHIP_TYPE.ENDNOTES: qn("w:endnoteReference")}
_OUTLINE_LEVEL = f"{qn('w:pPr')}/{qn('w:outlineLvl')}"
_BODY_TEXT_LEVEL = "9"
_LONGEST_HEADING = 200


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    role: str = ""
    """"title", "heading", "contents" for an entry in the table of contents, or nothing."""


def read_word(content: bytes, options: ReadingOptions) -> Content:
    document = docx.Document(ordinary_package(content, options.max_unpacked_bytes))
    blocks: list[Block] = []
    anchor, title = Anchor(), ""
    for line in _Walker(_style_roles(document), _notes(document)).lines(document.element.body):
        if line.role in ("title", "heading") and len(line.text) <= _LONGEST_HEADING:
            anchor = Anchor(heading=line.text)
            title = title or (line.text if line.role == "title" or not blocks else "")
        if line.role != "contents":
            blocks.append(Block(line.text, anchor))
    return Content(blocks, metadata_of(document.core_properties).over(Metadata(title=title)))


@dataclass(frozen=True, slots=True)
class _Walker:
    roles: dict[str, str]
    notes: dict[tuple[str, str], Element]

    def lines(self, container: Element) -> Iterator[_Line]:
        for element in _nearest(container, {_PARAGRAPH, _ROW}):
            yield from self._paragraph(element) if element.tag == _PARAGRAPH else self._row(element)

    def _row(self, row: Element) -> Iterator[_Line]:
        cells = [list(self.lines(cell)) for cell in _nearest(row, {_CELL})]
        if len(cells) == 1:
            yield from cells[0]
        elif text := table_row(" ".join(line.text for line in cell) for cell in cells):
            yield _Line(text)

    def _paragraph(self, paragraph: Element) -> Iterator[_Line]:
        """The paragraph, and then the text boxes and notes that hang on it."""
        words, asides = [], []
        for element in _nearest(paragraph, {*_TEXTS, *_CHARACTERS, _BOX, *_NOTES.values()}):
            tag = str(element.tag)
            if tag == _BOX:
                asides.append(element)
            elif (note := self.notes.pop((tag, element.get(qn("w:id"), "")), None)) is not None:
                asides.append(note)
            else:
                words.append((element.text or "") if tag in _TEXTS else _CHARACTERS.get(tag, ""))
        role = self._role(paragraph)
        lines = ["".join(words)] if role else "".join(words).split("\n")
        yield from (_Line(text, role) for line in lines if (text := one_line(line)))
        yield from (_Line(line.text) for aside in asides for line in self.lines(aside))

    def _role(self, paragraph: Element) -> str:
        if _value(paragraph, _OUTLINE_LEVEL) not in ("", _BODY_TEXT_LEVEL):
            return "heading"
        style = _value(paragraph, f"{qn('w:pPr')}/{qn('w:pStyle')}")
        return self.roles.get(style) or _role_by_name(style)


def _nearest(element: Element, tags: set[str]) -> Iterator[Element]:
    """The shown descendants with one of the tags, through whatever wraps them but not inside each other."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_SHOWN:
            yield from _nearest(child, tags)


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get(_VALUE, "")


def _role_by_name(name: str) -> str:
    """Word stores the names of its own styles in English, whatever its language."""
    known = re.fullmatch(r"(title)|(heading) ?\d|toc ?\d", name.lower())
    return known[1] or known[2] or "contents" if known else ""


def _style_roles(document: Document) -> dict[str, str]:
    styles = {style.get(qn("w:styleId"), ""): style for style in document.styles.element.iter(qn("w:style"))}

    def role(style: Element | None, depth: int = 0) -> str:
        if style is None or depth > 10:
            return ""
        level = _value(style, _OUTLINE_LEVEL)
        if named := _role_by_name(_value(style, qn("w:name"))):
            return named
        if level:
            return "" if level == _BODY_TEXT_LEVEL else "heading"
        return role(styles.get(_value(style, qn("w:basedOn"))), depth + 1)

    return {name: role(style) for name, style in styles.items()}


def _notes(document: Document) -> dict[tuple[str, str], Element]:
    """Footnotes and endnotes, by the tag and id that refer to them."""
    return {
        (_NOTES[link.reltype], note.get(qn("w:id"), "")): note
        for link in document.part.rels.values()
        if link.reltype in _NOTES
        for note in parse_xml(link.target_part.blob)
    }
