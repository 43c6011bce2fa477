"""What a zipped workbook's XML says beyond its values: how many cells there are, and how they are formatted."""

import posixpath
import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from cocite_gateway.readers.model import ReadingOptions
from cocite_gateway.readers.number_formats import BUILT_IN
from cocite_gateway.readers.unpacking import xml_in

_PIECE_BYTES = 1 << 20
_VALUE_MARKS = (b"</v>", b"</is>", b"</x:v>", b" office:value-type=")
_DIMENSION = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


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


def number_formats(archive: zipfile.ZipFile, sheet: str) -> dict[tuple[int, int], str]:
    """The format of each cell that has one, by row and column from 0."""
    if not {"xl/styles.xml", "xl/workbook.xml"} <= set(archive.namelist()):
        return {}
    codes = _codes(xml_in(archive, "xl/styles.xml"))
    if not codes:
        return {}
    styled = re.compile(rb'c r="([A-Z]+)(\d+)"(?: t="n")? s="(%b)"' % b"|".join(codes))
    return {
        (int(row) - 1, _column(letters)): codes[style]
        for piece in _pieces(archive, _path(archive, sheet))
        for letters, row, style in styled.findall(piece)
    }


def _codes(styles: etree._Element) -> dict[bytes, str]:
    known = {str(number): code for number, code in BUILT_IN.items()}
    known |= {each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    used = (known.get(each.get("numFmtId", ""), "") for each in styles.iterfind("{*}cellXfs/*"))
    return {b"%d" % index: code for index, code in enumerate(used) if code.lower() not in ("", "general")}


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


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number - 1
