"""How the cells of an ODS file look."""

import zipfile
from collections.abc import Iterator
from itertools import product
from unicodedata import category

from lxml.etree import _Element as Element

from cocite_gateway.readers.illustrations import in_open_document
from cocite_gateway.readers.model import ReadingOptions
from cocite_gateway.readers.open_document import is_struck
from cocite_gateway.readers.scripts import as_shown, lowered, raised
from cocite_gateway.readers.tables.spans import span_of
from cocite_gateway.readers.unpacking import plain_attributes, xml_in
from cocite_gateway.readers.workbooks.looks import UNCALCULATED, Looks, Place

_NUMBERS = ("float", "percentage", "currency")
_DATE_PARTS = {"year": "y", "quarter": "m", "month": "m", "week-of-year": "d", "day": "d", "day-of-week": "d"}
_LOCAL_CURRENCY = "[$]"
_SHAPES = ("{*}text-box", "{*}custom-shape", "{*}rect", "{*}ellipse", "{*}caption")
_MOST_COLUMNS = 16_384
_DEEPEST_STYLE = 10


class OpenBook:
    def __init__(self, archive: zipfile.ZipFile, options: ReadingOptions) -> None:
        parts = [xml_in(archive, name) for name in ("styles.xml", "content.xml") if name in archive.namelist()]
        self._options = options
        self._tables = {plain_attributes(each).get("name"): each for each in parts[-1].iter("{*}table")}
        styles = (each for part in parts for group in part if "styles" in str(group.tag) for each in group)
        self._styles = {plain_attributes(each).get("name"): each for each in styles}
        self._properties: dict[str, dict[str, str]] = {}

    def looks(self, name: str) -> Looks:
        looks, table, row, count = Looks(), self._tables[name], 0, 0
        looks.has_pictures = any(in_open_document(table))
        looks.has_charts = table.find(".//{*}frame/{*}object") is not None
        looks.has_comments = table.find(".//{*}annotation") is not None
        for paragraph in (each for shape in table.iter(*_SHAPES) for each in shape.iter("{*}p")):
            style = self._style(plain_attributes(paragraph).get("style-name", ""))
            looks.text_boxes.append(as_shown("".join(self._words(paragraph, style))))
        defaults: list[str] = []
        for column in map(plain_attributes, table.iter("{*}table-column")):
            repeats = min(span_of(column.get("number-columns-repeated")), _MOST_COLUMNS - len(defaults))
            if column.get("visibility", "visible") != "visible":
                looks.hidden_columns.update(range(len(defaults), len(defaults) + repeats))
            defaults += [column.get("default-cell-style-name", "")] * repeats
        for line in table.iter("{*}table-row"):
            about, column_number = plain_attributes(line), 0
            rows = range(row, row := row + span_of(about.get("number-rows-repeated")))
            for cell in line:
                own = plain_attributes(cell)
                start = column_number
                columns = range(start, column_number := start + span_of(own.get("number-columns-repeated")))
                if len(cell) or "value-type" in own or "formula" in own:
                    self._options.check_cells(count := count + len(rows) * len(columns))
                    looks.hidden_rows.update(rows if about.get("visibility", "visible") != "visible" else ())
                    for place in product(rows, columns):
                        default = about.get("default-cell-style-name") or "".join(defaults[place[1] : place[1] + 1])
                        self._note(cell, own, self._style(own.get("style-name", default)), place, looks)
        return looks

    def _note(self, cell: Element, own: dict[str, str], style: dict[str, str], place: Place, looks: Looks) -> None:
        down, across = span_of(own.get("number-rows-spanned")), span_of(own.get("number-columns-spanned"))
        if down + across > 2:
            looks.merged.append((place, (place[0] + down - 1, place[1] + across - 1)))
        kind = own.get("value-type")
        if "formula" in own and not kind and not len(cell):
            looks.texts[place] = UNCALCULATED
        elif kind in _NUMBERS and not is_struck(style):
            implied = {"percentage": "0%", "currency": f'0" {own.get("currency", "")}"'}.get(kind, "")
            looks.formats[place] = style.get("code") or implied
            if _LOCAL_CURRENCY in looks.formats[place]:
                sign = next((each for each in "".join(cell.itertext()) if category(each) == "Sc"), "")
                looks.formats[place] = style["code"].replace(_LOCAL_CURRENCY, f'"{sign or own.get("currency", "")}"')
        elif kind == "date" and not is_struck(style):
            looks.formats[place] = style.get("code", "")
        elif kind != "boolean" or is_struck(style):
            # Calamine runs a cell's comment into its text, and knows neither errors nor durations.
            lines = ("".join(self._words(each, style)) for each in cell.iterfind("{*}p"))
            if text := as_shown(" ".join(lines)):
                looks.texts[place] = text.removesuffix(":00") if kind == "time" and text.count(":") == 2 else text
            elif len(cell):
                looks.texts[place] = ""

    def _words(self, element: Element, style: dict[str, str]) -> Iterator[str]:
        position = style.get("text-position", "0")
        script = str if position.startswith("0") else lowered if position.startswith(("sub", "-")) else raised

        def shown(text: str | None) -> str:
            return script(text) if text and not is_struck(style) else ""

        yield " " if str(element.tag).endswith(("}s", "}tab", "}line-break")) else shown(element.text)
        for child in element:
            yield from self._words(child, style | self._style(plain_attributes(child).get("style-name", "")))
            yield shown(child.tail)

    def _style(self, name: str, depth: int = 0) -> dict[str, str]:
        """Its text's properties, and as `code` its format for numbers."""
        if name not in self._properties:
            if (style := self._styles.get(name)) is None or depth > _DEEPEST_STYLE:
                return {}
            about = plain_attributes(style)
            own = self._style(about.get("parent-style-name", ""), depth + 1).copy()
            for each in style.iterfind("{*}text-properties"):
                own |= plain_attributes(each)
            if (numbers := self._styles.get(about.get("data-style-name", ""))) is not None:
                own["code"] = self._code(numbers)
            self._properties[name] = own
        return self._properties[name]

    def _code(self, style: Element) -> str:
        """The style in Excel's notation."""
        sections: list[str] = []
        for case in map(plain_attributes, style.iterfind("{*}map")):
            if (applied := self._styles.get(case.get("apply-style-name"))) is not None:
                test = case.get("condition", "").replace(" ", "").removeprefix("value()").replace("!=", "<>")
                is_by_sign = test in ((">0", ">=0"), ("<0",), ("=0",))[min(len(sections), 2)]
                sections.append(("" if is_by_sign else f"[{test}]") + _section(applied))
        return ";".join([*sections, _section(style)])


def _section(style: Element) -> str:
    code = ""
    for part in style:
        tag, own = str(part.tag).rpartition("}")[2], plain_attributes(part)
        if tag in ("number", "scientific-number", "fraction", "text-content"):
            places = int(own.get("min-decimal-places", own.get("decimal-places", 0)))
            thousands = (len(own.get("display-factor", "1").partition(".")[0]) - 1) // 3
            code += (
                "0" * min(span_of(own.get("min-integer-digits")), 30) + "." + "0" * min(places, 30) + "," * thousands
            )
        elif tag in _DATE_PARTS:
            code += _DATE_PARTS[tag]
        elif tag == "seconds":
            code += ("s." + "0" * min(int(own.get("decimal-places", 0)), 3)).rstrip(".")
        elif tag == "currency-symbol" and not part.text:
            code += _LOCAL_CURRENCY
        elif tag in ("text", "currency-symbol"):
            is_share = str(style.tag).endswith("percentage-style")
            code += "".join(each if each == "%" and is_share else f"\\{each}" for each in (part.text or ""))
    return code.replace("\\ %", "%").replace("\\\xa0%", "%")
