"""What a page's style sheets say of whether and how its text shows, written into each element's own style."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import cssselect
import tinycss2
from lxml import etree, html

from cocite_gateway.readers.hiding import declared, hide_sizeless_text

_ZERO = r"\s*:\s*0(?!\.0*[1-9])"
# Each rule costs a search of the page, so properties count only where something hides or marks text with them.
_TELLING = {
    r"display\s*:\s*none|visibility\s*:\s*hidden": ("display", "visibility"),
    r"line-through": ("text-decoration", "text-decoration-line"),
    r"vertical-align\s*:\s*su": ("vertical-align",),
    rf"font(?:-size)?{_ZERO}": ("font", "font-size"),
    rf"opacity{_ZERO}": ("opacity", "animation", "animation-name", "transition", "transform", "will-change"),
    r"(?:left|right)\s*:\s*-\d{3}": ("position", "left", "right"),
    rf"(?<!line-)(?<!min-)height{_ZERO}": (
        *("height", "max-height", "overflow", "overflow-y", "padding", "padding-top", "padding-bottom"),
    ),
}
_NAME = re.compile(r"[.#]([\w-]+)")
_WIDTH = re.compile(r"\(\s*(min|max)-width\s*:\s*([\d.]+)(px|r?em)\s*\)")
_SCREEN_PIXELS = 1280
_PIXELS_IN_AN_EM = 16

_Rank = tuple[bool, tuple[int, int, int], int]


def apply_style_sheets(root: html.HtmlElement, linked: Callable[[str], str]) -> None:
    """As a desktop browser would, before any script runs. `linked` gives the text of a sheet by its address."""
    sheets = [
        (each.text or "") if each.tag == "style" else linked(each.get("href", ""))
        for each in root.iter("style", "link")
        if (each.tag == "style" or each.get("rel") == "stylesheet")
        and _holds_on_a_screen(each.get("media", ""))
        and next(each.iterancestors("noscript", "template"), None) is None
    ]
    if any(sheets):
        _write_into_styles(root, sheets)
    hide_sizeless_text(root, lacks_a_sheet=not all(sheets))


def _write_into_styles(root: html.HtmlElement, sheets: list[str]) -> None:
    styles = "\n".join([*sheets, *root.xpath("//@style")]).lower()
    properties = {name for sign, told in _TELLING.items() if re.search(sign, styles) for name in told}
    if not properties:
        return
    names = {name for value in root.xpath("//@class | //@id") for name in value.split()}
    winners: dict[html.HtmlElement, dict[str, tuple[_Rank, str]]] = {}
    rules = (rule for sheet in sheets for rule in _rules(tinycss2.parse_stylesheet(sheet, True, True)))
    for order, rule in enumerate(rules):
        declarations = [
            each
            for each in tinycss2.parse_blocks_contents(rule.content, True, True)
            if each.type == "declaration" and each.lower_name in properties
        ]
        for specificity, element in _matches(tinycss2.serialize(rule.prelude), root, names) if declarations else ():
            own = winners.setdefault(element, {})
            for each in declarations:
                stated = (each.important, specificity, order), tinycss2.serialize(each.value).strip()
                name = each.lower_name.removesuffix("-line")
                own[name] = max(stated, own.get(name, stated))
    for element, own in winners.items():
        inline = {name.removesuffix("-line") for name in declared(element)}
        added = (f";{name}:{value}" for name, (rank, value) in own.items() if rank[0] or name not in inline)
        element.set("style", element.get("style", "") + "".join(added))


def _rules(rules: Iterable[Any]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content:
            is_media = rule.lower_at_keyword == "media" and _holds_on_a_screen(tinycss2.serialize(rule.prelude))
            if is_media or rule.lower_at_keyword == "layer":
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))


def _holds_on_a_screen(queries: str) -> bool:
    def holds(term: str) -> bool:
        if width := _WIDTH.fullmatch(term):
            pixels = float(width[2]) * (1 if width[3] == "px" else _PIXELS_IN_AN_EM)
            return (pixels <= _SCREEN_PIXELS) == (width[1] == "min")
        return term.removeprefix("only ") in ("", "all", "screen")

    return any(all(holds(term.strip()) for term in query.split(" and ")) for query in queries.lower().split(","))


def _matches(
    selectors: str, root: html.HtmlElement, names: set[str]
) -> Iterator[tuple[tuple[int, int, int], html.HtmlElement]]:
    try:
        for selector in cssselect.parse(selectors):
            # Most rules of a site are for its other pages, and each search walks all of this one.
            written = selector.canonical()
            is_idle = not re.search(r"[(\[\\]", written) and not names.issuperset(_NAME.findall(written))
            if not (selector.pseudo_element or is_idle):
                path = cssselect.HTMLTranslator().selector_to_xpath(selector)
                yield from ((selector.specificity(), element) for element in root.xpath(path))
    except (cssselect.SelectorError, etree.XPathError):
        return  # A browser skips a rule that it does not understand, too.
