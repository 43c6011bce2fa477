"""Files in each format, made on the spot."""

import io
import struct
import zipfile

import xlsxwriter
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from cocite_gateway.readers.dispatch import read_document
from cocite_gateway.readers.model import ReadingOptions


def read(name, content, **options):
    return read_document(name, content.encode() if isinstance(content, str) else content, ReadingOptions(**options))


def text_of(reading):
    return "\n".join(passage.text for passage in reading.passages)


def by_anchor(reading, field):
    """The text under each value of one of the anchor's fields."""
    texts = {}
    for passage in reading.passages:
        texts.setdefault(getattr(passage.anchor, field), []).append(passage.text)
    return {place: "\n".join(parts) for place, parts in texts.items()}


def saved(document):
    """The bytes of a Word document or a slide deck."""
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tables_of(reading):
    """Each table's columns, and its rows' cells."""
    tables = {}
    for passage in reading.passages:
        if table := passage.table:
            tables.setdefault(table.number, [list(table.columns)]).extend(list(row.cells) for row in table.rows)
    return list(tables.values())


def workbook(sheets, **formats):
    """An XLSX file. A cell may be a pair of a value and the name of one of the number formats."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy"}) as book:
        looks = {name: book.add_format({"num_format": code}) for name, code in formats.items()}
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for row, cells in enumerate(rows):
                for at, cell in enumerate(cells):
                    sheet.write(row, at, *((cell[0], looks[cell[1]]) if isinstance(cell, tuple) else [cell]))
    return file.getvalue()


def compound_file(tree):
    """A small OLE file, as old Office programs and Outlook write. A dictionary is a storage, and bytes a stream."""
    free, end = 0xFFFFFFFF, 0xFFFFFFFE
    entries, small, small_chain = [], bytearray(), []

    def add(name, value):
        index = len(entries)
        entries.append({"name": name, "type": 1, "next": free, "child": free, "start": end, "size": 0})
        if isinstance(value, dict):
            for each in value.items():
                child = add(*each)
                entries[child]["next"], entries[index]["child"] = entries[index]["child"], child
        else:
            count, first = -(-len(value) // 64), len(small_chain)
            entries[index] |= {"type": 2, "start": first if count else end, "size": len(value)}
            small.extend(value.ljust(count * 64, b"\0"))
            small_chain.extend([*range(first + 1, first + count), end][:count])
        return index

    def packed(entry):
        name = entry["name"].encode("utf-16-le")
        links = (len(name) + 2, entry["type"], 1, free, entry["next"], entry["child"])
        return struct.pack("<64sHBBIII36xIQ", name, *links, entry["start"], entry["size"])

    add("Root Entry", tree)
    entries[0] |= {"type": 5, "start": 1, "size": len(small)}
    parts = [bytes(small), struct.pack(f"<{len(small_chain)}I", *small_chain), b"".join(map(packed, entries))]
    chain, starts, sectors = [0xFFFFFFFD], [], b""
    for part in parts:
        count = -(-len(part) // 512)
        starts.append(len(chain))
        chain += [*range(len(chain) + 1, len(chain) + count), end]
        sectors += part.ljust(count * 512, b"\0")
    sizes = (0, 1, starts[2], 0, 4096, starts[1], starts[2] - starts[1], end, 0, 0)
    header = struct.pack("<8s16x5H6x10I", bytes.fromhex("d0cf11e0a1b11ae1"), 0x3E, 3, 0xFFFE, 9, 6, *sizes)
    return header.ljust(512, b"\xff") + struct.pack(f"<{len(chain)}I", *chain).ljust(512, b"\xff") + sectors


def column(lines, x=72, top=120):
    return [(x, top + 14 * row, line) for row, line in enumerate(lines)]


def pdf(*pages, **options):
    """A page is a list of (x, y from the top, text) in drawing order, or a string to show as a scanned picture."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(600, 800), invariant=True, **options)
    for page in pages:
        if isinstance(page, str):
            picture = Image.new("L", (1200, 300), "white")
            ImageDraw.Draw(picture).text((60, 100), page, font=ImageFont.load_default(44), fill="black")
            canvas.setPageSize((400, 100))
            canvas.drawImage(ImageReader(picture), 0, 0, 400, 100)
        else:
            canvas.setPageSize((600, 800))
            for x, y, text in page:
                canvas.drawString(x, 800 - y, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
