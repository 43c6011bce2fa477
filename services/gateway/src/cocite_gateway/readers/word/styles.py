"""Properties of paragraphs and runs, which are their own or come down from their styles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from docx.oxml.ns import qn
from lxml.etree import _Element as Element

_VALUE = qn("w:val")
_DEEPEST = 10
_BODY_TEXT_LEVEL = "9"


def value(element: Element | None, tag: str) -> str:
    found = None if element is None else element.find(qn(tag))
    return "" if found is None else found.get(_VALUE, "true")


@dataclass(frozen=True, slots=True)
class Styles:
    by_id: dict[str, Element] = field(default_factory=dict)

    def chain(self, style_id: str) -> Iterator[Element]:
        """The style, and those that it is based on."""
        for _ in range(_DEEPEST):
            if (style := self.by_id.get(style_id)) is None:
                return
            yield style
            style_id = value(style, "w:basedOn")

    def role(self, properties: Element | None) -> str:
        """ "title", "heading", "contents" for an entry in the table of contents, or nothing."""
        if value(properties, "w:outlineLvl") not in ("", _BODY_TEXT_LEVEL):
            return "heading"
        style_id = value(properties, "w:pStyle")
        for style in self.chain(style_id):
            if named := _role_by_name(value(style, "w:name")):
                return named
            if level := value(style.find(qn("w:pPr")), "w:outlineLvl"):
                return "" if level == _BODY_TEXT_LEVEL else "heading"
        return _role_by_name(style_id)

    def level(self, properties: Element | None) -> int:
        """Of a heading, from 1. The file counts from 0, and the names of styles from 1."""
        style_id = value(properties, "w:pStyle")
        layers = (properties, *(style.find(qn("w:pPr")) for style in self.chain(style_id)))
        stated = next(filter(str.isdecimal, (value(layer, "w:outlineLvl") for layer in layers)), "")
        return int(stated) + 1 if stated else int(style_id[-1]) if style_id[-1:].isdecimal() else 1

    def of_run(self, properties: Element | None, paragraph_style: str) -> dict[str, str]:
        """A run's properties by tag."""
        styles = (*self.chain(value(properties, "w:rStyle")), *self.chain(paragraph_style))
        layers = [properties, *(style.find(qn("w:rPr")) for style in styles)]
        return {
            str(each.tag): each.get(_VALUE) or each.get(qn("w:ascii")) or "true"
            for layer in reversed(layers)
            if layer is not None
            for each in layer
        }


def _role_by_name(name: str) -> str:
    """Word stores the names of its own styles in English, whatever its language."""
    known = re.fullmatch(r"(title)|(heading) ?\d|toc ?\d", name.lower())
    return known[1] or known[2] or "contents" if known else ""
