"""Paragraphs as a file of each format."""

import io
import json
import textwrap
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence

import docx
import pptx
import xlsxwriter
import xlwt
from reportlab.pdfgen.canvas import Canvas


def word_document(paragraphs: Sequence[str]) -> bytes:
    document, file = docx.Document(), io.BytesIO()
    end = document.add_paragraph()
    for paragraph in paragraphs:
        end.insert_paragraph_before(paragraph)
    document.save(file)
    return file.getvalue()


def slide_deck(paragraphs: Sequence[str]) -> bytes:
    deck, file = pptx.Presentation(), io.BytesIO()
    for start in range(0, len(paragraphs), 10):
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = "\n".join(paragraphs[start : start + 10])
    deck.save(file)
    return file.getvalue()


def pdf(paragraphs: Sequence[str]) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file)
    for start in range(0, len(paragraphs), 4):
        text = canvas.beginText(50, 780)
        text.textLines("\n\n".join(textwrap.fill(paragraph, 80) for paragraph in paragraphs[start : start + 4]))
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def transcript(paragraphs: Sequence[str]) -> bytes:
    def clock(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02},000"

    lines = enumerate(line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 60))
    return "".join(f"{at}\n{clock(at * 3)} --> {clock(at * 3 + 3)}\n{line}\n\n" for at, line in lines).encode()


def claims(paragraphs: Sequence[str]) -> bytes:
    sentences = (sentence.split() for paragraph in paragraphs for sentence in paragraph.split(". "))
    rows = (f"log;{words[1]};{words[2]};{len(words)},5;{len(words) % 28 + 1}/03/2020\n" for words in sentences)
    return ("source;subject;predicate;object;time\n" + "".join(rows)).encode()


def rows_of(paragraphs: Sequence[str]) -> list[list[str | float]]:
    """A heading, and a row of ten cells for each paragraph."""
    heading = ["Name", "Port", "Note", *(f"Takings {year}" for year in range(2018, 2025))]
    rows = (
        [f"{words[0]} {row}", words[1], " ".join(words[2:5]), *(row * 7 + column / 4 for column in range(7))]
        for row, words in enumerate(paragraph.split(maxsplit=5) for paragraph in paragraphs)
    )
    return [heading, *rows]


def workbook(rows: Iterable[Sequence[str | float]], sheets: int = 1) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        first, *_ = [book.add_worksheet() for _ in range(sheets)]
        money = book.add_format({"num_format": "$#,##0.00"})
        for number, row in enumerate(rows):
            first.write_row(number, 0, row, money)
    return file.getvalue()


def old_workbook(paragraphs: Sequence[str]) -> bytes:
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Takings")
    for number, row in enumerate(rows_of(paragraphs)):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(file)
    return file.getvalue()


def table(paragraphs: Sequence[str], cell: str, row: str) -> str:
    return "".join(row.format("".join(map(cell.format, cells))) for cells in rows_of(paragraphs))


def pdf_of_tables(paragraphs: Sequence[str]) -> bytes:
    file, (heading, *rows) = io.BytesIO(), rows_of(paragraphs)
    canvas = Canvas(file)
    for start in range(0, len(rows), 50):
        for line, row in enumerate([heading, *rows[start : start + 50]]):
            for column, cell in enumerate([row[0], *row[-3:]]):
                canvas.drawString(50 + 130 * column, 780 - 14 * line, str(cell))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def zipped(members: Mapping[str, str]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def open_document(kind: str, body: str) -> bytes:
    names = (f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text"))
    body = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    content = f"<office:document-content {' '.join(names)}>{body}</office:document-content>"
    mimetype = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"mimetype": mimetype, "content.xml": content, "META-INF/manifest.xml": "<manifest/>"})


def open_workbook(paragraphs: Sequence[str]) -> bytes:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = table(paragraphs, cell, "<table:table-row>{}</table:table-row>")
    return open_document("spreadsheet", f'<table:table table:name="Takings">{rows}</table:table>')


def book(paragraphs: Sequence[str]) -> bytes:
    chapters = {f"{at}.html": "<p>".join(paragraphs[at : at + 10]) for at in range(0, len(paragraphs), 10)}
    items = "".join(f'<item id="{name}" href="{name}"/>' for name in chapters)
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    package = f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>"
    container = '<container><rootfile full-path="book.opf"/></container>'
    return zipped(
        {"mimetype": "application/epub+zip", "META-INF/container.xml": container, "book.opf": package} | chapters
    )


def mailbox(paragraphs: Sequence[str]) -> bytes:
    head = "From ida@example.org Tue Mar  5 09:00:00 2024\nFrom: ida@example.org\nSubject: Notes\n\n"
    return "".join(f"{head}{paragraph}\n\n" for paragraph in paragraphs).encode()


FORMATS: dict[str, Callable[[Sequence[str]], bytes]] = {
    "wrapped.txt": lambda each: "\n\n".join(textwrap.fill(paragraph) for paragraph in each).encode(),
    "one-line.txt": lambda each: " ".join(each).encode(),
    "no-stops.txt": lambda each: " ".join(each).replace(".", "").encode(),
    "notes.md": lambda each: "".join(f"## {paragraph[:30]}\n\n{paragraph}\n\n" for paragraph in each).encode(),
    "page.html": lambda each: "".join(f"<h2>{paragraph[:30]}</h2><p>{paragraph}</p>" for paragraph in each).encode(),
    "talk.srt": transcript,
    "report.docx": word_document,
    "deck.pptx": slide_deck,
    "paper.pdf": pdf,
    "corpus.jsonl": lambda each: "\n".join(json.dumps({"id": n, "text": text}) for n, text in enumerate(each)).encode(),
    "claims.csv": claims,
    "tables.pdf": pdf_of_tables,
    "table.html": lambda each: f"<table>{table(each, '<td>{}', '<tr>{}')}".encode(),
    "table.tsv": lambda each: table(each, "{}\t", "{}\n").encode(),
    "sheet.xlsx": lambda each: workbook(rows_of(each)),
    "sheet.xls": old_workbook,
    "sheet.ods": open_workbook,
    "letter.odt": lambda each: open_document("text", "".join(map("<text:p>{}</text:p>".format, each))),
    "letter.rtf": lambda each: (r"{\rtf1 " + "".join(rf"{{\b {paragraph}\par}}" for paragraph in each) + "}").encode(),
    "book.epub": book,
    "letters.mbox": mailbox,
}
