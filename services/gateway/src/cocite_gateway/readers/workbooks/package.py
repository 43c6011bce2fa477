"""What a zipped workbook's XML says beyond its values: how many cells there are, and how they look."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cache

from lxml import etree

from cocite_gateway.readers.illustrations import in_office_part
from cocite_gateway.readers.model import ReadingOptions
from cocite_gateway.readers.number_formats import BUILT_IN
from cocite_gateway.readers.office import is_hidden_shape
from cocite_gateway.readers.scripts import as_shown, lowered, raised
from cocite_gateway.readers.unpacking import xml_in
from cocite_gateway.readers.workbooks.looks import UNCALCULATED, Looks, Place

_PIECE_BYTES = 1 << 20
_VALUE_MARKS = (b"</v>", b"</is>", b"</x:v>", b" office:value-type=")
_DIMENSION = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_STRINGS = "xl/sharedStrings.xml"
_RUN_LOOKS = re.compile(rb"vertAlign|strike")
_SHEET_LOOKS = re.compile(rb"""hidden=["'][1t]|(?:ht|width)=["']0["']|[<:]f[ >]|vertAlign|strike""")
_TRUE = ("1", "true")
_MOST_COLUMNS = 16_384


def check_size(archive: zipfile.ZipFile, options: ReadingOptions) -> None:
    """Counts before calamine reads, as it gives every place up to the farthest value a cell."""
    count = 0
    for name in archive.namelist():
        if name != "content.xml" and not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            continue
        is_vast, width, height = None, 0, 0
        for piece in _pieces(archive, name):
            count += sum(map(piece.count, _VALUE_MARKS))
            options.check_cells(count)
            if is_vast is None:
                stated = _DIMENSION.search(piece, 0, 4096)
                is_vast = bool(stated and (_column(stated[1]) + 1) * int(stated[2]) > options.max_cells)
            if is_vast and (cells := _FILLED_CELL.findall(piece, max(0, len(piece) - 20_000))):
                width = max(width, *(_column(letters) + 1 for letters, _ in cells))
                height = max(height, int(cells[-1][1]))
                options.check_cells(width * height)


class Package:
    """An XLSX file."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._formats: dict[str, str] = {}
        self._struck: set[str] = set()
        if "xl/styles.xml" in archive.namelist():
            self._load(xml_in(archive, "xl/styles.xml"))
        plan = xml_in(archive, "xl/workbook.xml").find("{*}calcPr")
        # Libraries that write formulas store 0 as their result, and leave the sums to whoever opens the file.
        self._awaits_sums = plan is not None and plan.get("fullCalcOnLoad") in _TRUE
        self._rich: dict[str, etree._Element] = {}
        if self._mentions(_STRINGS, _RUN_LOOKS):
            strings = xml_in(archive, _STRINGS).iterfind("{*}si")
            self._rich = {str(at): each for at, each in enumerate(strings) if each.find("{*}r/{*}rPr") is not None}

    def looks(self, sheet: str) -> Looks:
        looks, path = Looks(), _path(self._archive, sheet)
        for kind, target in self._links(path):
            looks.has_comments |= kind in ("comments", "threadedComment")
            if kind == "drawing":
                drawing = xml_in(self._archive, target)
                looks.has_pictures |= any(in_office_part(drawing))
                looks.has_charts |= any(map(_is_shown, drawing.iter("{*}chart")))
                looks.text_boxes += map(_drawn_text, filter(_is_shown, drawing.iterfind(".//{*}txBody/{*}p")))
        if not (self._formats or self._struck or self._rich or self._mentions(path, _SHEET_LOOKS)):
            return looks
        row = -1
        with self._archive.open(path) as part:
            for _, element in etree.iterparse(part, tag=("{*}col", "{*}row"), resolve_entities=False):
                is_hidden = element.get("hidden") in _TRUE or float(element.get("ht", element.get("width", 1))) == 0
                if str(element.tag).endswith("col"):
                    columns = range(int(element.get("min", 1)) - 1, min(int(element.get("max", 0)), _MOST_COLUMNS))
                    looks.hidden_columns.update(columns if is_hidden else ())
                    continue
                row, column = int(element.get("r", row + 2)) - 1, -1
                if is_hidden:
                    looks.hidden_rows.add(row)
                for cell in element:
                    column = _column(name.rstrip("0123456789").encode()) if (name := cell.get("r")) else column + 1
                    if len(cell):
                        self._note(cell, (row, column), looks)
                element.clear()
        return looks

    def _links(self, sheet_path: str) -> Iterator[tuple[str, str]]:
        """The kind and the path of each part that belongs to the sheet."""
        folder, name = posixpath.split(sheet_path)
        if (links := f"{folder}/_rels/{name}.rels") in self._archive.NameToInfo:
            for link in xml_in(self._archive, links):
                path = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
                if path in self._archive.NameToInfo:
                    yield link.get("Type", "").rpartition("/")[2], path

    def _note(self, cell: etree._Element, place: Place, looks: Looks) -> None:
        style, kind = cell.get("s", "0"), cell.get("t")
        if code := self._formats.get(style):
            looks.formats[place] = code
        is_struck = style in self._struck
        text = cell[0] if kind == "inlineStr" else self._rich.get(cell[-1].text or "") if kind == "s" else None
        if text is not None and text.find("{*}r") is not None:
            looks.texts[place] = as_shown("".join(_run_text(run, is_struck) for run in text.iterfind("{*}r")))
        elif is_struck:
            looks.texts[place] = ""
        elif str(cell[0].tag).endswith("}f"):
            result = cell.findtext("{*}v")
            if (not result and kind != "str") or (result == "0" and self._awaits_sums):
                looks.texts[place] = UNCALCULATED

    def _load(self, styles: etree._Element) -> None:
        known = {str(number): code for number, code in BUILT_IN.items()}
        known |= {each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
        struck = {str(at) for at, font in enumerate(styles.iterfind("{*}fonts/*")) if _is_struck(font)}
        for at, style in enumerate(styles.iterfind("{*}cellXfs/*")):
            if (code := known.get(style.get("numFmtId", ""), "")).lower() not in ("", "general"):
                self._formats[str(at)] = code
            if style.get("fontId") in struck:
                self._struck.add(str(at))

    def _mentions(self, name: str, pattern: re.Pattern[bytes]) -> bool:
        """Far quicker than parsing, which a plain sheet is spared."""
        return name in self._archive.namelist() and any(map(pattern.search, _pieces(self._archive, name)))


def _is_shown(drawn: etree._Element) -> bool:
    """A fallback repeats a shape for older programs, or tells them what they lack."""
    return not any(
        str(each.tag).endswith("}Fallback") or is_hidden_shape(each)
        for each in drawn.iterancestors("{*}Fallback", "{*}sp", "{*}grpSp", "{*}graphicFrame")
    )


def _drawn_text(paragraph: etree._Element) -> str:
    text = ""
    for run in paragraph.iterchildren("{*}r", "{*}fld", "{*}br"):
        look = next((dict(each.items()) for each in run.iterfind("{*}rPr")), {})
        if look.get("strike", "noStrike") == "noStrike":
            height = look.get("baseline", "0")
            script = lowered if height.startswith("-") else raised if height.strip("0%") else str
            text += script(run.findtext("{*}t", " "))
    return as_shown(text)


def _is_struck(font: etree._Element) -> bool:
    return any(each.get("val", "1") in _TRUE for each in font.iterfind("{*}strike"))


def _run_text(run: etree._Element, is_cell_struck: bool) -> str:
    font, text = run.find("{*}rPr"), run.findtext("{*}t") or ""
    if is_cell_struck if font is None else _is_struck(font):
        return ""
    position = next((each.get("val") for each in run.iterfind("{*}rPr/{*}vertAlign")), None)
    return raised(text) if position == "superscript" else lowered(text) if position == "subscript" else text


def _path(archive: zipfile.ZipFile, sheet: str) -> str:
    entry = next(
        each for each in xml_in(archive, "xl/workbook.xml").iterfind("{*}sheets/*") if each.get("name") == sheet
    )
    link = next(value for name, value in entry.items() if name.endswith("}id"))
    target = next(
        each.get("Target", "") for each in xml_in(archive, "xl/_rels/workbook.xml.rels") if each.get("Id") == link
    )
    return posixpath.normpath(posixpath.join("xl", target)).lstrip("/")


def _pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Cut only between tags."""
    rest = b""
    with archive.open(name) as part:
        while piece := part.read(_PIECE_BYTES):
            head, end, tail = piece.rpartition(b">")
            yield rest + head + end
            rest = tail


@cache
def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number - 1
