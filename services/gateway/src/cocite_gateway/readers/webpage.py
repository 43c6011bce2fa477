"""HTML: the page's own content under its headings, with tables kept and navigation left out."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from lxml import etree, html
from w3lib.encoding import html_to_unicode

from cocite_gateway.readers.boxes import box
from cocite_gateway.readers.cleaning import one_line, without_footnote_marks
from cocite_gateway.readers.hiding import is_hidden
from cocite_gateway.readers.illustrations import in_a_page
from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Block, Content, Grid, GridRow, ReadingOptions
from cocite_gateway.readers.scripts import as_shown, fraction, lowered, raised, subscript, superscript
from cocite_gateway.readers.style_sheets import apply_style_sheets
from cocite_gateway.readers.tables.spans import Cell, laid_out, span_of
from cocite_text.documents import Anchor, Metadata, Unreadable

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "ol", "p", "pre"),
    *("section", "summary", "table", "td", "textarea", "th", "tr", "ul"),
}
_NEVER_CONTENT = frozenset({
    *("title", "script", "style", "noscript", "template", "nav", "svg", "iframe", "canvas"),
    *("dialog", "del", "s", "strike", "rt", "rp", "annotation", "annotation-xml"),
})  # fmt: skip
_PAGE_FURNITURE = frozenset({"header", "footer", "aside"})
_FURNITURE_ROLES = frozenset({"navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog", "toolbar"})
_FURNITURE_NAMES = re.compile(
    r"(?:(?:site|main|top)[-_]?)?(?:nav|navbar|navigation|footer)|breadcrumbs?|toc|cookie[-_](?:banner|notice|consent)"
    r"|skip[-_]link|sr-only|visually-hidden|noprint|headerlink|mw-editsection"
)
_MENU_NAMES = re.compile(r"(?:(?:site|main|top)[-_]?)?menu")
_CONSENT = re.compile(r"(?i)cookie|consent|gdpr")
_NOTES = frozenset({"footnote", "footnotes", "endnote", "endnotes", "note", "sidebar"})
_LONGEST_PAGE_MARK = 20
_STRUCK_STYLE = re.compile(r"text-decoration[\w-]*:[^;]*line-through", re.IGNORECASE)
_SCRIPT_STYLE = re.compile(r"vertical-align:\s*(super|sub)\b|position:\s*relative;\s*(top):\s*-", re.IGNORECASE)
_FORMULAS = frozenset({"msup", "msub", "msubsup", "mfrac", "msqrt"})
_META_NAMES = {
    "title": ("og:title", "citation_title", "dc.title"),
    "author": ("author", "citation_author", "dc.creator"),
    "organization": ("og:site_name", "dc.publisher"),
    "date": (
        "article:published_time",
        "datepublished",
        "date",
        "dc.date",
        "citation_publication_date",
        "pubdate",
        "publishdate",
        "publish_date",
        "published_date",
        "dcterms.issued",
    ),
    "tags": ("keywords", "article:tag"),
    "url": ("og:url",),
}


def read_webpage(content: bytes, options: ReadingOptions) -> Content:
    root = parsed(html_to_unicode(None, content)[1])
    return read_page(root, options)


def read_page(root: html.HtmlElement, options: ReadingOptions) -> Content:
    main = _main_part(root, options)
    first_heading = next(
        (each.anchor.heading for each in main.blocks if isinstance(each, Block) and each.anchor.heading), ""
    )
    metadata = _metadata(root).over(Metadata(title=first_heading))
    warnings = (_about_hidden_text(root), _about_asides(root, main.parts))
    return Content(main.blocks, metadata, "; ".join(filter(None, warnings)), main.pictures)


def read_fragment(markup: str, options: ReadingOptions) -> Content:
    main = _main_part(parsed(markup), options)
    return Content(main.blocks, pictures=main.pictures)


def parsed(markup: str, linked: Callable[[str], str] = lambda _address: "") -> html.HtmlElement:
    """With its style sheets applied. `linked` gives those that are files of their own."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The parser drops whatever follows a closing tag of the page, though browsers show it.
    markup = re.sub(r"\x00|</(?:body|html)\s*>", "", markup, flags=re.IGNORECASE)
    root: html.HtmlElement | None = etree.fromstring(markup.encode(errors="replace") or b" ", parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise Unreadable("its elements are nested too deeply to read; print it to PDF and add that")
    if root is None:
        return html.Element("html")
    apply_style_sheets(root, linked)
    return root


def _about_hidden_text(root: html.HtmlElement) -> str:
    """A sentence that the page hides may be one that a click would show."""
    hidden = filter(is_hidden, root.xpath("//*[@style or @hidden]"))
    sample = _first_sentence(each for each in hidden if each.tag not in _NEVER_CONTENT)
    return sample and f"text that the page hides was left out, such as {sample!r}"


def _about_asides(root: html.HtmlElement, read: Collection[html.HtmlElement]) -> str:
    """One outside the main part is as often an advertisement as a notice, so it is named and not read."""
    unread = (each for each in root.iter("aside") if {each, *each.iterancestors()}.isdisjoint(read))
    beside = (each for each in unread if not any(each in part.iterancestors() for part in read))
    sample = _first_sentence(each for each in beside if not (_is_left_out(each) or _is_for_clicking(each)))
    return sample and f"text beside the page's main part was left out, such as {sample!r}"


def _first_sentence(elements: Iterable[html.HtmlElement]) -> str:
    """How the first of them that holds a sentence begins."""
    for element in elements:
        if not any(map(_is_left_out, element.iterancestors())):
            words = " ".join(element.xpath(".//text()[not(ancestor::script or ancestor::style)]")).split()
            if len(words) > 4 and any(word.endswith(".") for word in words):
                return one_line(" ".join(words[:8]))[:80]
    return ""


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
    if element.tag == "body":
        return False
    if element.tag in _NEVER_CONTENT or element.get("role") in _FURNITURE_ROLES:
        return True
    if is_hidden(element) or _STRUCK_STYLE.search(element.get("style", "")):
        return True
    meanings = {*element.get("epub:type", "").split(), element.get("role", "").removeprefix("doc-")}
    # A mark that was left open holds the text of its whole page.
    if "noteref" in meanings or ("pagebreak" in meanings and len(element.text_content()) < _LONGEST_PAGE_MARK):
        return True
    if element.tag == "button":
        return not _is_a_heading(element)
    if element.tag in _HEADINGS or meanings & _NOTES:
        return False
    is_outside = (
        element.tag in _PAGE_FURNITURE and next(element.iterancestors("article", "main", "section"), None) is None
    )
    if is_outside and element.tag != "aside":
        return element.find(".//h1") is None
    names = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    may_be_furniture = is_outside or any(map(_MENU_NAMES.fullmatch, names))
    is_furniture = any(map(_FURNITURE_NAMES.fullmatch, names)) or (may_be_furniture and _is_for_clicking(element))
    return is_furniture and next(element.iter("main", "article", "h1"), None) is None


def _is_a_heading(button: html.HtmlElement) -> bool:
    """As a question is that unfolds its answer, and "Copy link" beside a heading's own words is not."""
    heading = next(button.iterancestors("dt", "summary", *_HEADINGS), None)
    if heading is None:
        return next(button.iter(*_HEADINGS), None) is not None
    return not any(map(str.isalpha, "".join(heading.xpath(".//text()[not(ancestor::button)]"))))


def _is_for_clicking(element: html.HtmlElement) -> bool:
    """Whether it is mostly links, or asks for consent to cookies."""
    texts = ".//text()[not(ancestor::script or ancestor::style)]"
    whole, linked = (
        "".join("".join(element.xpath(path)).split()) for path in (texts, f"{texts}[ancestor::a or ancestor::button]")
    )
    is_about_cookies = bool(linked) and "cookies" in whole.lower()
    return 2 * len(linked) > len(whole) or is_about_cookies or bool(_CONSENT.search(" ".join(element.values())))


def _holds_data(table: html.HtmlElement) -> bool:
    """A table that holds other tables, or headings among its values, only lays out the page."""
    if table.get("role") == "presentation" or table.find(".//table") is not None or table.find(".//tr") is None:
        return False
    return all(next(cell.iter(*_HEADINGS), None) is None for cell in table.iter("td")) and any(
        len(row) > 1 for row in table.iter("tr")
    )


def _script(element: html.HtmlElement) -> Callable[[str], str] | None:
    styled = _SCRIPT_STYLE.search(element.get("style", "")) if element.tag in ("span", "font", "a") else None
    kind = (styled[1] or "sup").lower()[:3] if styled else element.tag
    return raised if kind == "sup" else lowered if kind == "sub" else None


def _shown_by(field: html.HtmlElement) -> str:
    """What has been ticked, typed or chosen in a form."""
    kind = field.get("type", "text").lower()
    if kind in ("checkbox", "radio") and field.get("role") != "button":
        return box(field.get("checked") is not None)
    if field.tag == "select":
        return ", ".join(each.text_content() for each in field.iter("option") if each.get("selected") is not None)
    return field.get("value", "") if kind in ("text", "number", "date", "email", "tel", "url") else ""


def _formula(element: html.HtmlElement) -> str:
    parts = [_formula(child) for child in element] if len(element) else [(element.text or "").strip()]
    match element.tag, parts:
        case "msup", [base, power]:
            return base + superscript(power)
        case "msub", [base, index]:
            return base + subscript(index)
        case "msubsup", [base, index, power]:
            return base + subscript(index) + superscript(power)
        case "mfrac", [numerator, denominator]:
            return fraction(numerator, denominator)
    return f"√({''.join(parts)})" if element.tag == "msqrt" else "".join(parts)


@dataclass
class _Typesetter:
    """Gathers text into lines as a browser would break it."""

    options: ReadingOptions
    anchor: Anchor = field(default_factory=Anchor)
    blocks: list[Block | Grid] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    parts: list[html.HtmlElement] = field(default_factory=list)
    preformatted: int = 0
    list_depth: int = 0

    def set(self, part: html.HtmlElement) -> None:
        self.parts.append(part)
        walk, skipped = etree.iterwalk(part, events=("start", "end")), None
        for event, element in walk:
            if event == "start" and element.tag in ("img", "svg") and not is_hidden(element):
                self.pictures += in_a_page(element)
            if event == "start" and element is not part and (_is_left_out(element) or self._set_whole(element)):
                skipped = element
                walk.skip_subtree()
                continue
            if element is not skipped:
                if element.tag in _BLOCKS or element.tag == "br":
                    self._end_line()
                step = 1 if event == "start" else -1
                self.preformatted += (element.tag in ("pre", "textarea")) * step
                self.list_depth += (element.tag in ("li", "dd")) * step
            self._write(element.text if event == "start" else None if element is part else element.tail)
        self._end_line()

    def _set_whole(self, element: html.HtmlElement) -> bool:
        """Sets an element that is not read word by word, if it is one."""
        if element.tag in _FORMULAS:
            self.words.append(_formula(element))
        elif (script := _script(element)) and next(element.iter(*_BLOCKS), None) is None:
            self.words.append(script(element.text_content()))
        elif element.tag in ("input", "select"):
            self.words.append(f" {_shown_by(element)} ")
        elif element.tag in _HEADINGS:
            self._end_line()
            if text := self._text_of(element).rstrip(" ¶#"):
                self.anchor = Anchor(heading=text)
                self.blocks.append(Block(text, self.anchor, level=int(element.tag[1:])))
        elif element.tag == "table" and _holds_data(element):
            self._end_line()
            self.blocks.append(self._grid(element))
        else:
            return False
        return True

    def _grid(self, table: html.HtmlElement) -> Grid:
        shown = [row for row in table.iter("tr") if not _is_left_out(row) and not is_hidden(row.getparent())]
        shown.sort(key=lambda row: next(row.iterancestors("tfoot"), None) is not None)
        places = [[cell for cell in row.iter("td", "th") if not is_hidden(cell)] for row in shown]
        spans = [[self._cell(cell) for cell in row] for row in places]
        rows = [
            GridRow(cells, self.anchor, is_heading=len(own) > 1 and all(cell.tag == "th" for cell in own))
            for own, cells in zip(places, laid_out(spans, self.options), strict=True)
        ]
        # If all of a row's cells reach down, the next row holds all that it does. An empty row adds nothing.
        reaching = [bool(span) and all(cell.down > 1 for cell in span) for span in spans[:-1]] + [False]
        rows = [row for at, row in enumerate(rows) if not reaching[at] and (spans[at] or (at and reaching[at - 1]))]
        caption = table.find("caption")
        return Grid(rows, "" if caption is None else self._text_of(caption))

    def _cell(self, cell: html.HtmlElement) -> Cell:
        text = "" if _STRUCK_STYLE.search(cell.get("style", "")) else self._text_of(cell)
        return Cell(text, span_of(cell.get("colspan")), span_of(cell.get("rowspan")))

    def _text_of(self, element: html.HtmlElement) -> str:
        if not len(element):
            return without_footnote_marks(as_shown(element.text or ""))
        inner = _Typesetter(self.options, pictures=self.pictures)
        inner.set(element)
        return " ".join(block.text for block in inner.blocks)

    def _write(self, text: str | None) -> None:
        first, *rest = (text or "").split("\n") if self.preformatted else [text or ""]
        self.words.append(first)
        for line in rest:
            self._end_line()
            self.words.append(line)

    def _end_line(self) -> None:
        text, self.words = as_shown("".join(self.words)), []
        if text := text if self.preformatted else without_footnote_marks(text).strip():
            self.blocks.append(Block(text, self.anchor, depth=self.list_depth))


def _main_part(root: html.HtmlElement, options: ReadingOptions) -> _Typesetter:
    """The part that the page calls its main one, or else all of it."""
    mains = root.xpath("//main[not(ancestor::main)]") or root.xpath("(//*[@role='main'])[1]")
    shown = [main for main in mains if not any(map(is_hidden, (main, *main.iterancestors())))]
    main = _typeset(shown, options)
    return main if main.blocks else _typeset([root], options)


def _typeset(parts: Iterable[html.HtmlElement], options: ReadingOptions) -> _Typesetter:
    setter = _Typesetter(options)
    for part in parts:
        setter.set(part)
    return setter
