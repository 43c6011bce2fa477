"""OpenDocument text. Its elements are those of a web page by other names, so it is read as one."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field, replace

from lxml import html
from lxml.etree import _Element as Element

from cocite_gateway.readers.boxes import box
from cocite_gateway.readers.illustrations import in_open_document
from cocite_gateway.readers.margins import COMMENTS_LEFT_OUT, running_text
from cocite_gateway.readers.metadata import metadata_from, unless_a_placeholder
from cocite_gateway.readers.model import Content, ReadingOptions
from cocite_gateway.readers.ordinals import numeral
from cocite_gateway.readers.tables.spans import span_of
from cocite_gateway.readers.unpacking import open_zip, plain_attributes, xml_in
from cocite_gateway.readers.webpage import read_page
from cocite_text.documents import Unreadable

_TAGS = {"p": "p", "table": "table", "table-row": "tr", "table-cell": "td", "line-break": "br"}
_NOT_SHOWN = frozenset({
    *("tracked-changes", "annotation", "table-of-content", "covered-table-cell", "table-column", "note-citation"),
    *("binary-data", "title", "desc", "hidden-text", "forms", "number"),
})  # fmt: skip
_MOST_REPEATS = 256
_FIELDS = {"title": "title", "author": "initial-creator", "date": "creation-date", "language": "language"}


def read_open_document(content: bytes, options: ReadingOptions) -> Content:
    with open_zip(content, options.max_unpacked_bytes) as archive:
        names = set(archive.namelist())
        if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Unreadable("it is encrypted; save a copy without the password and add that")
        parts = [xml_in(archive, name) for name in ("styles.xml", "content.xml") if name in names]
        about = xml_in(archive, "meta.xml") if "meta.xml" in names else parts[-1]
    page = html.Element("body")
    converter = _Converter.of(parts)
    for body in parts[-1].iterfind("{*}body"):
        converter.add(body, page)
    found, margins = read_page(page, options), html.Element("body")
    for margin in parts[0].iterfind("{*}master-styles/*/*"):
        if str(margin.tag).rpartition("}")[2].startswith(("header", "footer")):
            converter.add(margin, margins)
    found = replace(
        found,
        blocks=[*found.blocks, *running_text(block.text for block in read_page(margins, options).blocks)],
        warning=COMMENTS_LEFT_OUT * (parts[-1].find(".//{*}annotation") is not None),
        pictures=list(in_open_document(parts[-1])),
    )
    fields = {name: about.findtext(f"{{*}}meta/{{*}}{tag}") for name, tag in _FIELDS.items()}
    fields["author"] = unless_a_placeholder(fields["author"])
    return replace(found, metadata=metadata_from(fields).over(found.metadata))


def is_struck(look: dict[str, str]) -> bool:
    stated = [look[name] for name in ("text-line-through-style", "text-line-through-type") if name in look]
    return bool(stated) and "none" not in stated


@dataclass
class _Converter:
    looks: dict[str, dict[str, str]]
    lists: dict[str, list[dict[str, str]]]
    """The levels of each style of list. That of the headings has no name."""
    fields: dict[str, str]
    """What each control of a form shows, by its id."""
    counts: dict[str, list[int]] = field(default_factory=dict)
    notes: list[Element] = field(default_factory=list)
    number: str = ""
    """Of the list item whose first paragraph comes next."""

    @classmethod
    def of(cls, parts: Iterable[Element]) -> "_Converter":
        looks, lists, fields = {}, {}, {}
        for part in parts:
            for look in part.iterfind(".//{*}style/{*}text-properties"):
                looks[plain_attributes(next(look.iterancestors())).get("name", "")] = plain_attributes(look)
            for style in part.iter("{*}list-style", "{*}outline-style"):
                name = "" if str(style.tag).endswith("outline-style") else plain_attributes(style).get("name", "")
                lists[name] = [plain_attributes(level) for level in style]
            for control in part.iterfind(".//{*}forms/{*}form/*"):
                fields[plain_attributes(control).get("id", "")] = _shown_by(control)
        return cls(looks, lists, fields)

    def add(self, element: Element, parent: html.HtmlElement, style: str = "", depth: int = 0) -> None:
        """`style` and `depth` are those of the list that the element stands in."""
        tag, own = str(element.tag).rpartition("}")[2], plain_attributes(element)
        look = self.looks.get(own.get("style-name", "?"), {})
        if tag in _NOT_SHOWN or "none" in (look.get("display"), own.get("display")):
            return
        if tag in ("note", "text-box"):
            self.notes += element
            return
        if tag == "list":
            style, depth = own.get("style-name", style), depth + 1
            if depth == 1 and "continue-list" not in own and own.get("continue-numbering") != "true":
                self.counts.pop(style, None)
        elif tag == "list-item":
            self.number = self._count(style, depth, own.get("start-value"))
        elif tag == "h" and not self.number and own.get("is-list-header") != "true":
            self.number = self._count("", span_of(own.get("outline-level")), own.get("start-value"))
        level = min(span_of(own.get("outline-level")), 6)
        made = html.Element(f"h{level}" if tag == "h" else _html_tag(tag, look))
        parent.append(made)
        made.text = " " if tag in ("s", "tab") else element.text or ""
        if tag == "control":
            made.text = self.fields.get(own.get("control", ""), "")
        if tag in ("p", "h"):
            made.text, self.number = f"{self.number} {made.text}", ""
        elif tag == "table-cell":
            made.set("colspan", own.get("number-columns-spanned", "1"))
            made.set("rowspan", own.get("number-rows-spanned", "1"))
        for child in element:
            self.add(child, made, style, depth)
            if child.tail:
                made.append(html.Element("span"))
                made[-1].text = child.tail
        if tag in ("table-cell", "table-row"):
            repeats = span_of(own.get("number-columns-repeated") or own.get("number-rows-repeated"))
            parent.extend(deepcopy(made) for _ in range(min(repeats, _MOST_REPEATS) - 1))
        while tag in ("p", "h") and self.notes:
            self.add(self.notes.pop(0), parent)

    def _count(self, style: str, depth: int, start: str | None) -> str:
        levels = self.lists.get(style, [])[:depth]
        if len(levels) < depth or not levels:
            return ""
        counts = self.counts.get(style, [])[:depth]
        if len(counts) == depth:
            counts[-1] += 1
        self.counts[style] = counts = counts + [span_of(level.get("start-value")) for level in levels[len(counts) :]]
        if start and start.isdecimal():
            counts[-1] = int(start[:9])
        shown = [
            numeral(count, level["num-format"])
            for count, level in zip(counts, levels, strict=True)
            if level.get("num-format")
        ]
        own = levels[-1]
        joined = ".".join(shown[-span_of(own.get("display-levels")) :])
        return own.get("num-prefix", "") + joined + own.get("num-suffix", "") if own.get("num-format") else ""


def _shown_by(control: Element) -> str:
    own = plain_attributes(control)
    if str(control.tag).endswith(("checkbox", "radio")):
        is_ticked = own.get("current-state") == "checked" or own.get("current-selected") == "true"
        return f" {box(is_ticked)} {own.get('label', '')} "
    options = map(plain_attributes, control.iterfind("{*}option"))
    chosen = (each.get("label", "") for each in options if each.get("current-selected") == "true")
    return ", ".join(chosen) or own.get("current-value", "")


def _html_tag(tag: str, look: dict[str, str]) -> str:
    if is_struck(look):
        return "del"
    position = look.get("text-position", "0")
    if tag == "span" and not position.startswith("0"):
        return "sub" if position.startswith(("sub", "-")) else "sup"
    return _TAGS.get(tag, "span")
