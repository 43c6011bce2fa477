"""Pictures among text. They are not read, so those that may hold words are named in a warning."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.model import Content
from cocite_gateway.readers.unpacking import plain_attributes

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

# In points. Anything narrower is an icon or a bullet, and anything lower a rule.
_NARROWEST, _LOWEST = 37, 7
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "em": 12, "emu": 1 / 12_700}
_LENGTH = re.compile(rf"\s*(\d*\.?\d+)\s*({'|'.join(_POINTS)})\s*")
_STYLED_SIDE = re.compile(r"(?<![\w-])(width|height)\s*:([^;]*)")
_MOST_NAMED = 10
_LONGEST_NAME = 50


def warning_of(content: Content) -> str:
    """Its own warning, and one for its pictures."""
    names = list(dict.fromkeys(content.pictures))
    listed = ", ".join(names[:_MOST_NAMED]) + f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
    unread = f"any text in its pictures was left out ({listed}); add them as files to have it read" * bool(names)
    return "; ".join(filter(None, (content.warning, unread)))


def may_hold_text(width: float | None, height: float | None) -> bool:
    """In points, or None for a side that the file does not give. A picture with one side given is taken as square."""
    width, height = height if width is None else width, width if height is None else height
    return width is None or height is None or (width >= _NARROWEST and height >= _LOWEST)


def picture_name(description: str | None, address: str | None = "") -> str:
    """The words that stand for it, or else the name of its file."""
    path = "" if not address or address.startswith("data:") else address.removeprefix("cid:")
    name = one_line(description or unquote(re.split(r"[?#@]", path)[0].rpartition("/")[2]))
    return f"“{name[:_LONGEST_NAME]}”" if name else "one without a name"


def in_a_page(element: "Element") -> Iterator[str]:
    """The element itself, if it is such a picture. An empty `alt` would be no sign: editors write one by default."""
    if element.tag == "svg" and (words := element.find(".//text")) is not None:
        yield picture_name(element.findtext("title") or words.text)
    elif element.tag == "img" and element.get("role") not in ("presentation", "none") and _is_large(element):
        yield picture_name(element.get("alt"), element.get("src"))


def in_office_part(part: "Element") -> Iterator[str]:
    """Those of Word, PowerPoint or Excel. A fallback repeats a picture for older programs."""
    for picture in part.iter("{*}pic", "{*}imagedata"):
        frame = next(picture.iterancestors("{*}inline", "{*}anchor", "{*}shape"), picture)
        about = frame.find("{*}docPr") if frame is not picture else picture.find(".//{*}cNvPr")
        own = plain_attributes(picture if about is None else about)
        size = picture.find("{*}spPr/{*}xfrm/{*}ext[@cx]")
        sides = () if size is None else [_points(f"{size.get(side)}emu") for side in ("cx", "cy")]
        is_shown = own.get("hidden") not in ("1", "true") and next(picture.iterancestors("{*}del"), None) is None
        is_repeat = any(each.find("{*}Choice//{*}pic") is not None for each in _fallbacks_above(picture))
        is_ornament = about is not None and about.find(".//{*}decorative[@val='1']") is not None
        if is_shown and not (is_repeat or is_ornament) and (may_hold_text(*sides) if sides else _is_large(frame)):
            yield picture_name(own.get("descr") or own.get("name") or own.get("title"))


def in_open_document(part: "Element") -> Iterator[str]:
    for frame in part.iter("{*}frame"):
        own, has_picture = plain_attributes(frame), frame.find("{*}image") is not None
        if has_picture and may_hold_text(_points(own.get("width")), _points(own.get("height"))):
            yield picture_name(frame.findtext("{*}title") or own.get("name"))


def _fallbacks_above(picture: "Element") -> Iterator["Element"]:
    return (choices for each in picture.iterancestors("{*}Fallback") if (choices := each.getparent()) is not None)


def _is_large(element: "Element") -> bool:
    styled = dict(_STYLED_SIDE.findall(element.get("style", "")))
    return may_hold_text(*(_points(styled.get(side) or element.get(side)) for side in ("width", "height")))


def _points(length: str | None) -> float | None:
    found = _LENGTH.fullmatch(length or "")
    return float(found[1]) * _POINTS[found[2]] if found else None
