"""HTML: the page's own content under its headings, with tables kept and navigation left out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lxml import etree, html
from w3lib.encoding import html_to_unicode

from cocite_gateway.readers.cleaning import one_line, table_row, without_footnote_marks
from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Anchor, Block, Content, Metadata, Unreadable

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "ol", "p", "pre"),
    *("section", "summary", "table", "td", "th", "tr", "ul"),
}
_NEVER_CONTENT = frozenset({
    *("title", "script", "style", "noscript", "template", "nav", "svg", "iframe", "canvas", "button", "select"),
    *("textarea", "dialog", "del", "rt", "rp", "annotation"),
})  # fmt: skip
_PAGE_FURNITURE = frozenset({"header", "footer", "aside"})
_FURNITURE_ROLES = frozenset({"navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog", "toolbar"})
_FURNITURE_NAMES = re.compile(
    r"(?:(?:site|main|top)[-_]?)?(?:nav|navbar|navigation|menu|footer)|breadcrumbs?|toc|cookie[-_](?:banner|notice|consent)"
    r"|skip[-_]link|sr-only|visually-hidden|noprint|headerlink|mw-editsection"
)
_HIDDEN_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)
_META_NAMES = {
    "title": ("og:title", "citation_title", "dc.title"),
    "author": ("author", "citation_author", "dc.creator"),
    "organization": ("og:site_name", "dc.publisher"),
    "date": ("article:published_time", "datepublished", "date", "dc.date", "citation_publication_date"),
    "tags": ("keywords", "article:tag"),
    "url": ("og:url",),
}


def read_webpage(content: bytes) -> Content:
    root = _parse(html_to_unicode(None, content)[1])
    if root is None:
        return Content([])
    blocks = _blocks(root)
    first_heading = next((block.anchor.heading for block in blocks if block.anchor.heading), "")
    return Content(blocks, _metadata(root).over(Metadata(title=first_heading)))


def fragment_lines(markup: str) -> list[str]:
    root = _parse(markup)
    return [] if root is None else [block.text for block in _blocks(root)]


def _parse(markup: str) -> html.HtmlElement | None:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The parser drops whatever follows a closing tag of the page, though browsers show it.
    markup = re.sub(r"\x00|</(?:body|html)\s*>", "", markup, flags=re.IGNORECASE)
    root: html.HtmlElement | None = etree.fromstring(markup.encode(errors="replace") or b" ", parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise Unreadable("its elements are nested too deeply to read; print it to PDF and add that")
    return root


def _metadata(root: html.HtmlElement) -> Metadata:
    tags: dict[str, str] = {}
    for meta in root.iter("meta"):
        name = meta.get("name") or meta.get("property") or meta.get("itemprop") or ""
        tags.setdefault(name.lower(), meta.get("content", ""))
    named = {field: next((tags[name] for name in names if tags.get(name)), "") for field, names in _META_NAMES.items()}
    address = next((link.get("href") for link in root.iter("link") if link.get("rel") == "canonical"), "")
    stated = {"title": root.findtext("head/title"), "url": address, "language": root.get("lang")}
    return metadata_from(named).over(metadata_from(stated))


def _is_left_out(element: html.HtmlElement) -> bool:
    if element.tag == "body":  # A script may be meant to show it.
        return False
    if element.tag in _NEVER_CONTENT or element.get("role") in _FURNITURE_ROLES:
        return True
    if element.get("hidden") not in (None, "until-found") or _HIDDEN_STYLE.search(element.get("style", "")):
        return True
    if element.tag in _HEADINGS:
        return False
    if element.tag in _PAGE_FURNITURE and next(element.iterancestors("article", "main", "section"), None) is None:
        return element.find(".//h1") is None
    names = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    return any(map(_FURNITURE_NAMES.fullmatch, names)) and next(element.iter("main", "article", "h1"), None) is None


def _is_data_row(element: html.HtmlElement) -> bool:
    """A row that holds headings or other tables only lays out the page."""
    return element.tag == "tr" and next(element.iter("table", *_HEADINGS), None) is None


@dataclass
class _Typesetter:
    """Gathers text into lines as a browser would break it."""

    anchor: Anchor = field(default_factory=Anchor)
    blocks: list[Block] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    whole: html.HtmlElement | None = None
    """The heading or table row being read, which makes one line whatever it holds."""
    preformatted: int = 0

    def open(self, element: html.HtmlElement) -> None:
        if element.tag in _BLOCKS or element.tag == "br":
            self.end_line()
        if self.whole is None and (element.tag in _HEADINGS or _is_data_row(element)):
            self.whole = element
        self.preformatted += element.tag == "pre"
        self.write(element.text)

    def close(self, element: html.HtmlElement) -> None:
        if element is self.whole:
            self.whole = None
            text = table_row([*self.cells, self._take()]).rstrip(" ¶#")
            self.cells = []
            self.anchor = Anchor(heading=text) if element.tag in _HEADINGS and text else self.anchor
            self.blocks.append(Block(text, self.anchor))
        elif self.whole is not None and element.tag in ("td", "th"):
            self.cells.append(self._take())
        elif element.tag in _BLOCKS:
            self.end_line()
        self.preformatted -= element.tag == "pre"

    def write(self, text: str | None) -> None:
        first, *rest = (text or "").split("\n") if self.preformatted else [text or ""]
        self.words.append(first)
        for line in rest:
            self.end_line()
            self.words.append(line)

    def end_line(self) -> None:
        if self.whole is not None:
            self.words.append(" ")
        elif text := self._take():
            self.blocks.append(Block(text, self.anchor))

    def _take(self) -> str:
        text, self.words = one_line("".join(self.words)), []
        return text if self.preformatted else without_footnote_marks(text)


def _blocks(root: html.HtmlElement) -> list[Block]:
    """The part that the page calls its main one, or else all of it."""
    main = root.xpath("//main[not(ancestor::main)]") or root.xpath("(//*[@role='main'])[1]")
    return _typeset(main) or _typeset([root])


def _typeset(parts: Iterable[html.HtmlElement]) -> list[Block]:
    setter, skipped = _Typesetter(), None
    for part in parts:
        walk = etree.iterwalk(part, events=("start", "end"))
        for event, element in walk:
            if event == "start" and element is not part and _is_left_out(element):
                skipped = element
                walk.skip_subtree()
            elif event == "start":
                setter.open(element)
            else:
                if element is not skipped:
                    setter.close(element)
                setter.write(None if element is part else element.tail)
        setter.end_line()
    return [block for block in setter.blocks if block.text]
