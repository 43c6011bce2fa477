"""Whether an element of a page is out of sight, by its own attributes and style."""

import re

from lxml import html

from cocite_gateway.readers.cleaning import one_line

_HIDDEN_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)
_ZERO = re.compile(r"(?:0+\.?0*|\.0+)(?:[a-z]*|%)(?:/.*)?")
_FAR_OFF = re.compile(r"-(?:\d{4,}|999)[\d.]*(?:px|pt)|-\d{3,}[\d.]*r?em")
_RELATIVE_SIZE = re.compile(r"[\d.]+(?:em|ex|ch|%)|inherit|unset|smaller|larger")
_FADING = re.compile(r"(?i)animat|transition|(?<!text-)transform|will-change|fade|reveal|\bdata-(?:aos|w-id)")
# These start from a size of their own, as tables do in the pages that declare no type.
_SELF_SIZED = frozenset({"table", "button", "textarea", "select", "script", "style"})


def declared(element: html.HtmlElement) -> dict[str, str]:
    pairs = (each.partition(":") for each in element.get("style", "").lower().split(";"))
    return {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs if value}


def is_hidden(element: html.HtmlElement | None) -> bool:
    if element is None or element.tag in ("html", "body"):  # A script may be meant to show the whole page.
        return False
    if element.get("hidden") not in (None, "until-found") or _HIDDEN_STYLE.search(element.get("style", "")):
        return True
    if not (style := declared(element)):
        return False
    is_moved = style.get("position") in ("absolute", "fixed", "relative")
    is_flat = any(_ZERO.fullmatch(style.get(name, "")) for name in ("height", "max-height"))
    # A box that keeps its proportions gets its height from padding.
    is_padded = any(name.startswith("padding") and "%" in value for name, value in style.items())
    return (
        (is_moved and any(_FAR_OFF.fullmatch(style.get(side, "")) for side in ("left", "right", "top")))
        or (is_flat and not is_padded and style.get("overflow-y", style.get("overflow")) in ("hidden", "clip"))
        or (bool(_ZERO.fullmatch(style.get("opacity", ""))) and not _fades_in(element))
    )


def _fades_in(element: html.HtmlElement) -> bool:
    attributes = " ".join(f"{name} {value}" for name, value in element.items())
    return bool(_FADING.search(attributes)) or next(element.iter("main", "article", "h1"), None) is not None


def hide_sizeless_text(root: html.HtmlElement, *, lacks_a_sheet: bool) -> None:
    """Text inherits a size of zero until an element sets its own, as the columns of a layout do."""

    def inherits(child: html.HtmlElement) -> bool:
        size = _font_size(child)
        if child.tag in _SELF_SIZED or child.get("size") or (lacks_a_sheet and child.get("class")):
            return False
        return not size or bool(_RELATIVE_SIZE.fullmatch(size))

    sizeless = [each for each in root.xpath("//*[@style]") if _ZERO.fullmatch(_font_size(each))]
    while sizeless:
        element = sizeless.pop()
        if element.tag not in ("html", "body") and all(map(inherits, element.iterdescendants())):
            if element.text_content().strip():  # A picture, or a space between words, still shows.
                element.set("hidden", "")
            continue
        children = list(element)
        sizeless += filter(inherits, children)
        for child in children:
            if (child.tail or "").strip():
                unseen, child.tail = _unseen(child.tail), None
                child.addnext(unseen)
        if (element.text or "").strip():
            element.insert(0, _unseen(element.text))
            element.text = None


def _font_size(element: html.HtmlElement) -> str:
    style = declared(element)
    return style.get("font-size") or style.get("font", "")


def _unseen(text: str) -> html.HtmlElement:
    span = html.Element("span", hidden="")
    span.text, span.tail = one_line(text), " "
    return span
