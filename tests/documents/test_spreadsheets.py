"""Workbooks and CSV files, however they were saved."""

import io
from datetime import date

import pytest
import xlsxwriter
import xlwt

from cocite_gateway.readers.model import TooLarge
from tests.support.files import read, saved, tables_of, workbook, zipped

CLEAN = "Boat,Launched,Length\nTern,2020-04-03,12.5\nAuk,2019-11-25,9\n"
TABLE = [line.split(",") for line in CLEAN.split()]


def old_workbook():
    book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YY")
    sheet = book.add_sheet("Fleet")
    for row, cells in enumerate([TABLE[0], ["Tern", date(2020, 4, 3), 12.5], ["Auk", date(2019, 11, 25), 9]]):
        for at, cell in enumerate(cells):
            sheet.write(row, at, cell, *[day] * isinstance(cell, date))
    return saved(book)


def open_workbook():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in TABLE)
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    table = f'<table:table table:name="Fleet">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    content = f"<office:document-content {spaces}>{body}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": "<manifest/>"})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.CSV", CLEAN.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.tsv", CLEAN.replace(",", "\t").encode("utf-16")),
        ("a.csv", CLEAN.replace(",", "|").replace("\n", "\r")),
        ("a.csv", "Boat;Launched;Length\nTern;03.04.2020;12,5\nAuk;25.11.2019;9"),
        ("a.csv", 'sep=,\nBoat, Launched, Length\nTern,"April 3, 2020",12.5\nAuk,25 Nov 2019,="9"'),
        ("a.csv", "Fleet survey\n,,\n" + CLEAN.replace("\n", ",,\n\n,,\n")),
        ("a.csv", "Fleet survey, spring\n\n" + CLEAN.replace(",", ";")),
        ("a.csv", "Fleet survey\nExported by,Orla\n\n" + CLEAN),
        ("a.csv", CLEAN.replace("2020-04-03", "4/3/2020").replace("2019-11-25", "11/25/2019")),
        (
            "a.xlsx",
            workbook(
                {"Fleet": [["Survey"], [], TABLE[0], ["Tern", date(2020, 4, 3), 12.5], [], ["Auk", "25/11/2019", 9]]}
            ),
        ),
        ("a.csv", CLEAN.replace("12.5", "1.25E+01").replace(",9\n", ",９\n").replace("Length\n", "Length\n,-,-\n")),
        ("a.xls", old_workbook()),
        ("a.ods", open_workbook()),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 8 else "",
)
def test_a_sheet_means_the_same_however_it_was_saved(name, content):
    reading = read(name, content)
    assert (tables_of(reading), reading.warning) == ([TABLE], "")


@pytest.mark.parametrize(
    ("content", "kept", "cause"),
    [
        ("Boat,Launched\nTern,03/04/2020", "03/04/2020", "line 2 is kept as written: '03/04/2020' may be 3 April 2020"),
        ("Boat;Weight\nTern;1.234", "1.234", "may have decimals or thousands"),
        ('Boat,Mast\nTern,"12 ft\nAuk,9 ft', '"12 ft', "line 2: a quote is not closed"),
        ("Boat,Port\nTern,Eldby\nAuk,Eldby, north pier", "Eldby", "line 3: has more cells"),
    ],
)
def test_what_is_ambiguous_is_kept_and_named(content, kept, cause):
    reading = read("a.csv", content)
    assert tables_of(reading)[0][1][1] == kept
    assert cause in reading.warning


def test_numbers_are_shown_as_their_formats_say():
    rows = [
        ["Boat", "Full", "Fare", "Code", "Load"],
        ["Tern", (0.125, "share"), (1200.5, "money"), (7, "code"), (3, "load")],
    ]
    content = workbook({"Fleet": rows}, share="0.0%", money="[$€-407]#,##0.00", code="000", load='0 "kg"')
    assert tables_of(read("a.xlsx", content))[0][1] == ["Tern", "12.5%", "€1200.50", "007", "3 kg"]


def test_merged_headings_rows_and_hidden_sheets():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet("Trips")
        sheet.merge_range("C3:D3", "Summer")
        sheet.write_row("B4", ["Boat", "Out", "Back"])
        sheet.write_row("B5", ["Tern", 4, 3])
        draft = book.add_worksheet("Draft")
        draft.write("A1", "Old figures")
        draft.hide()
    reading = read("a.xlsx", file.getvalue())
    assert tables_of(reading) == [[["Boat", "Summer Out", "Summer Back"], ["Tern", "4", "3"]]]
    assert [(each.anchor.sheet, each.first_line) for each in reading.passages] == [("Trips", 5)]
    assert "hidden sheets were left out (Draft)" in reading.warning


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("a.csv", "a,b\n" * 600, "CELLS"),
        ("a.xlsx", workbook({"A": [[1, 2]] * 600}), "CELLS"),
        ("a.xlsx", workbook({"A": [[1], *[[]] * 60, [None] * 60 + [1]]}), "CELLS"),
        ("a.xlsx", workbook(dict.fromkeys("ABCD", ((1,),))), "SHEETS"),
    ],
    ids=["csv", "full", "sparse", "sheets"],
)
def test_a_limit_is_named(name, content, limit):
    with pytest.raises(TooLarge, match=f"COCITE_MAX_{limit}"):
        read(name, content, max_cells=1000, max_sheets=3)


@pytest.mark.parametrize(("stated", "author"), [("Ida Brandt", "Ida Brandt"), ("openpyxl", "")])
def test_the_program_that_wrote_a_workbook_is_not_its_author(stated, author):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.set_properties({"author": stated})
        book.add_worksheet().write_row(0, 0, TABLE[0])
    assert read("boats.xlsx", file.getvalue()).metadata.author == author
