"""The numbers that Word puts before paragraphs, which are counted as it shows them and stored nowhere."""

import re
from dataclasses import dataclass, field

from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from cocite_gateway.readers.ordinals import numeral
from cocite_gateway.readers.word.styles import Styles, value

_FORMATS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01"}
_PLACE = re.compile(r"%([1-9])")


@dataclass
class Numbering:
    styles: Styles
    levels: dict[str, dict[int, Element]] = field(default_factory=dict)
    """By the id of a list."""
    shared: dict[str, str] = field(default_factory=dict)
    """Lists of one definition count on from each other."""
    restarts: dict[tuple[str, int], int] = field(default_factory=dict)
    counts: dict[str, dict[int, int]] = field(default_factory=dict)

    def load(self, definitions: Element) -> None:
        abstract = {each.get(qn("w:abstractNumId"), ""): each for each in definitions.iter(qn("w:abstractNum"))}
        linked = {value(each, "w:styleLink"): key for key, each in abstract.items() if value(each, "w:styleLink")}
        for concrete in definitions.iter(qn("w:num")):
            list_id, key = concrete.get(qn("w:numId"), ""), value(concrete, "w:abstractNumId")
            key = linked.get(value(abstract.get(key), "w:numStyleLink"), key)
            if key in abstract:
                levels = (*abstract[key].iter(qn("w:lvl")), *concrete.iter(qn("w:lvl")))
                self.levels[list_id] = {_whole(level.get(qn("w:ilvl"))): level for level in levels}
                self.shared[list_id] = key
            for override in concrete.iter(qn("w:lvlOverride")):
                if start := value(override, "w:startOverride"):
                    self.restarts[list_id, _whole(override.get(qn("w:ilvl")))] = _whole(start)

    def next(self, properties: Element | None) -> str:
        """Counts the paragraph, and gives its number. A bullet has none."""
        list_id, depth = self._place(properties)
        levels = self.levels.get(list_id, {})
        if depth not in levels:
            return ""
        counts = self.counts.setdefault(self.shared[list_id], {})
        following = counts[depth] + 1 if depth in counts else _start(levels[depth])
        counts[depth] = self.restarts.pop((list_id, depth), following)
        for other, level in levels.items():
            if other < depth:
                counts.setdefault(other, _start(level))
            elif other > depth and value(level, "w:lvlRestart") != "0":
                counts.pop(other, None)
        if value(levels[depth], "w:numFmt") == "bullet":
            return ""

        def shown(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            style = "decimal" if value(levels[depth], "w:isLgl") else value(levels.get(at), "w:numFmt")
            return "" if style == "none" else numeral(counts.get(at, 1), _FORMATS.get(style, "1"))

        number = _PLACE.sub(shown, value(levels[depth], "w:lvlText"))
        # People cite "2.2." as "2.2", and the last stop would end a sentence.
        return number.rstrip(".") if number.count(".") > 1 else number

    def _place(self, properties: Element | None) -> tuple[str, int]:
        styles = list(self.styles.chain(value(properties, "w:pStyle")))
        layers = (properties, *(style.find(qn("w:pPr")) for style in styles))
        stated = [layer.find(qn("w:numPr")) for layer in layers if layer is not None]
        list_id, depth = (
            next(filter(None, (value(each, tag) for each in stated)), "") for tag in ("w:numId", "w:ilvl")
        )
        names = {style.get(qn("w:styleId")) for style in styles}
        tied = (at for at, level in self.levels.get(list_id, {}).items() if value(level, "w:pStyle") in names)
        return list_id, _whole(depth) if depth else next(tied, 0)


def _start(level: Element) -> int:
    return _whole(value(level, "w:start"))


def _whole(text: str | None) -> int:
    return int(text[:6]) if text and text.isdecimal() else 0
