"""The text of runs and equations, as Word shows it."""

import re
from collections.abc import Sequence

from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from cocite_gateway.readers.boxes import box
from cocite_gateway.readers.scripts import fraction, lowered, raised, subscript, superscript
from cocite_gateway.readers.symbols import in_font
from cocite_gateway.readers.word.styles import value

_TEXT, _SYMBOL, _ALIGNMENT, _FONTS = map(qn, ("w:t", "w:sym", "w:vertAlign", "w:rFonts"))
_FIELD, _POSITION, _SIZE = map(qn, ("w:fldChar", "w:position", "w:sz"))
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_TAKEN_BACK = tuple(map(qn, ("w:vanish", "w:strike", "w:dstrike")))
_RUBY_BASE = f"{qn('w:ruby')}/{qn('w:rubyBase')}//{_TEXT}"
_LENGTH = re.compile(r"(-?\d+(?:\.\d+)?)(pt)?")
# In half points. Converters nudge runs a little to line them up; Word's own "Raised" is by 3 points.
_USUAL_SIZE, _LEAST_SHIFT, _CLEAR_SHIFT = 22, 2, 6


def is_shown(properties: dict[str, str]) -> bool:
    return all(properties.get(tag, "0") in ("0", "false", "off") for tag in _TAKEN_BACK)


def run_text(run: Element, properties: dict[str, str]) -> str:
    text = "".join(_characters(child, properties.get(_FONTS, "")) for child in (*run, *run.iterfind(_RUBY_BASE)))
    script = {"superscript": raised, "subscript": lowered}.get(properties.get(_ALIGNMENT, ""))
    return script(text) if script and text else text


def on_their_line(runs: Sequence[tuple[str, dict[str, str]]]) -> str:
    """Joins texts, with their properties. The line is where the least moved one stands, as all may be moved alike."""
    looks = (look for text, look in runs if text.strip())
    line = min(looks, key=lambda look: abs(_half_points(look, _POSITION)), default={})
    joined = ""
    for text, look in runs:
        shift = _half_points(look, _POSITION) - _half_points(line, _POSITION)
        is_smaller = _half_points(look, _SIZE, _USUAL_SIZE) < _half_points(line, _SIZE, _USUAL_SIZE)
        is_off = abs(shift) >= _LEAST_SHIFT if is_smaller else abs(shift) >= _CLEAR_SHIFT and joined[-1:].strip()
        is_script = look.get(_ALIGNMENT, "baseline") != "baseline"
        joined += (raised if shift > 0 else lowered)(text) if is_off and text.strip() and not is_script else text
    return joined


def _half_points(properties: dict[str, str], tag: str, default: float = 0) -> float:
    length = _LENGTH.fullmatch(properties.get(tag, ""))
    return float(length[1]) * (2 if length[2] else 1) if length else default


def equation_text(element: Element) -> str:
    if element.tag == qn("m:t"):
        return element.text or ""
    parts = [equation_text(child) for child in element if child.tag != qn("w:del")]
    text = "".join(parts)
    match str(element.tag).rpartition("}")[2]:
        case "sup":
            return superscript(text)
        case "sub":
            return subscript(text)
        case "f" if len(parts) > 1:
            return fraction(parts[-2], parts[-1])
        case "rad" if parts:
            return f"{superscript(''.join(parts[:-1]))}√({parts[-1]})"
        case "d":
            return _sign(element, "m:begChr", "(") + text + _sign(element, "m:endChr", ")")
        case "nary":
            return _sign(element, "m:chr", "∫") + text
    return text


def _sign(element: Element, tag: str, default: str) -> str:
    stated = element.find(f"*/{qn(tag)}")
    return default if stated is None else stated.get(qn("m:val"), "")


def _field_text(field: Element) -> str:
    """A box or a drop-down list of a form, whose state is in no run of text."""
    if (tick := field.find(f"*/{qn('w:checkBox')}")) is not None:
        return f" {box((value(tick, 'w:checked') or value(tick, 'w:default')) in ('true', '1', 'on'))} "
    if (choices := field.find(f"*/{qn('w:ddList')}")) is not None:
        chosen = value(choices, "w:result") or value(choices, "w:default")
        entries = choices.findall(qn("w:listEntry"))[int(chosen) if chosen.isdecimal() else 0 :]
        return entries[0].get(qn("w:val"), "") if entries else ""
    return ""


def _characters(element: Element, font: str) -> str:
    if element.tag == _TEXT:
        return in_font(element.text or "", font)
    if element.tag == _SYMBOL:
        return in_font(chr(int(element.get(qn("w:char"), "20")[-4:], 16)), element.get(qn("w:font"), ""))
    if element.tag == _FIELD and len(element):
        return _field_text(element)
    return _CHARACTERS.get(str(element.tag), "")
