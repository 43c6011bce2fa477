"""A workbook reads as a person sees it."""

import io
import struct
import zipfile

import pytest
import xlsxwriter
import xlwt

from cocite_gateway.readers.margins import COMMENTS_LEFT_OUT
from cocite_gateway.readers.number_formats import shown_number
from tests.support.files import read, saved, tables_of, zipped


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (7.5, '"£"0.0"M"', "£7.5M"),
        (7_512_000, '$0.0,,"bn"', "$7.512bn"),
        (7_512_000, "#,##0,", "7512"),
        (2500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "2.5K"),
        (-3, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "-3"),
        (0.00002, "0.00000", "0.00002"),
        (0.00002, "0.00E+00", "0.00002"),
        (2e21, "", "2000000000000000000000"),
        (-40, r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)', "-$40.00"),
        (0, r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)', "0"),
        (-40, "#,##0;[Red]#,##0", "-40"),
        (-0.07, "+0%;-0%", "-7%"),
        (-40, '0 "in credit";0 "owed"', "40 owed"),
        (0, '"Yes";;"No"', "No"),
        (5, ";;;", ""),
        (1200.5, r"#,##0.00\ [$€-407]", "€1200.50"),
        (9, '"$"0" a month"', "$9 a month"),
        (9, r"[$CHF]\ 0", "CHF 9"),
        (42, '"INV-"0000', "INV-0042"),
        (5550123, "000-0000", "555-0123"),
        (1234567, "# ##0", "1234567"),
        (1.5, "# ?/?", "1.5"),
        (12, '0"%"', "12%"),
        (12, 'General" km/h"', "12 km/h"),
    ],
)
def test_a_format_changes_no_figure(number, code, shown):
    assert shown_number(number, code) == shown


SEEN = [["Yard", "Share", "Area"], ["Eldby", "12.5%", "40 m²"], ["Norrby", "", "£7.5M"]]


def new_workbook():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet, look = book.add_worksheet("S"), book.add_format
        for row, cells in enumerate([["Yard", "Cost", "Share", "Area"], ["Eldby", 1], ["Old", 2, 3, 4], ["Norrby"]]):
            sheet.write_row(row, 0, cells)
        sheet.write("C2", 0.125, look({"num_format": "0.0%"}))
        sheet.write_rich_string("D2", look({"font_strikeout": 1}), "30", "40 m", look({"font_script": 1}), "2")
        sheet.write("C4", 9, look({"font_strikeout": 1}))
        sheet.write("D4", 7.5, look({"num_format": '"£"0.0"M"'}))
        sheet.set_row(2, options={"hidden": True})
        sheet.set_column(1, 1, options={"hidden": True})
    return file.getvalue()


def old_workbook():
    book = xlwt.Workbook()
    sheet, struck = book.add_sheet("S"), xlwt.easyfont("struck_out on")
    for row, cells in enumerate([["Yard", "Cost", "Share", "Area"], ["Eldby", 1], ["Old", 2, 3, 4], ["Norrby"]]):
        for at, cell in enumerate(cells):
            sheet.write(row, at, cell)
    sheet.write(1, 2, 0.125, xlwt.easyxf(num_format_str="0.0%"))
    sheet.write_rich_text(1, 3, [("30", struck), "40 m", ("2", xlwt.easyfont("escapement superscript"))])
    sheet.write(3, 2, 9, xlwt.easyxf("font: struck_out on"))
    sheet.write(3, 3, 7.5, xlwt.easyxf(num_format_str='"£"0.0"M"'))
    sheet.row(2).hidden = sheet.col(1).hidden = True
    return saved(book)


def open_workbook():
    def text(words):
        return f'<table:table-cell office:value-type="string"><text:p>{words}</text:p></table:table-cell>'

    def number(value, style, kind="float"):
        about = f'office:value-type="{kind}" office:value="{value}" table:style-name="{style}"'
        return f"<table:table-cell {about}><text:p>{value}</text:p></table:table-cell>"

    area = '<text:span text:style-name="out">30</text:span>40 m<text:span text:style-name="up">2</text:span>'
    return open_package(f"""<office:automatic-styles>
    <number:number-style style:name="N"><number:text>£</number:text><number:number number:decimal-places="1"/>
    <number:text>M</number:text></number:number-style><style:style style:name="money" style:data-style-name="N"/>
    <style:style style:name="out"><style:text-properties style:text-line-through-style="solid"/></style:style>
    <style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
    </office:automatic-styles><office:body><office:spreadsheet><table:table table:name="S">
    <table:table-column/><table:table-column table:visibility="collapse"/>
    <table:table-row>{"".join(map(text, ["Yard", "Cost", "Share", "Area"]))}</table:table-row>
    <table:table-row>{text("Eldby")}{number(1, "")}{number(0.125, "", "percentage")}{text(area)}</table:table-row>
    <table:table-row table:visibility="filter">{text("Old")}</table:table-row>
    <table:table-row>{text("Norrby")}<table:table-cell/>{number(9, "out")}{number(7.5, "money")}</table:table-row>
    </table:table></office:spreadsheet></office:body>""")


def open_package(content):
    names = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text", "style", "number", "draw")
    )
    content = f"<office:document-content {names}>{content}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": "<manifest/>"})


@pytest.mark.parametrize("make", [new_workbook, old_workbook, open_workbook])
def test_formats_count_and_what_is_hidden_or_struck_does_not(make):
    reading = read("a", make())
    assert tables_of(reading) == [SEEN]
    assert "rows were left out (3)" in reading.warning
    assert "columns were left out (B)" in reading.warning


def test_an_error_or_a_formula_without_a_result_is_no_figure():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["Yard", "Eldby", "Norrby", "Ulvik"])
        sheet.write_column("B1", ["Berths", "=2*3"])
        sheet.write_formula("B3", "=1/0", None, "#DIV/0!")
        sheet.write_formula("B4", "=2*4", None, 8)
    reading = read("a.xlsx", file.getvalue())
    assert [row[1] for row in tables_of(reading)[0][1:]] == ["#UNCALCULATED!", "#DIV/0!", "8"]
    assert "never worked out (B2)" in reading.warning


def open_sheet(rows, shapes="", styles=""):
    """A cell is its words, or its XML."""
    plain = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell if cell.startswith("<") else plain.format(cell) for cell in row) for row in rows)
    table = shapes + "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    return open_package(
        f"<office:automatic-styles>{styles}</office:automatic-styles><office:body><office:spreadsheet>"
        f'<table:table table:name="S">{table}</table:table></office:spreadsheet></office:body>'
    )


def test_a_merged_cell_of_an_open_workbook_counts_in_each_place_it_covers():
    merged = '<table:table-cell office:value-type="string" table:number-{}-spanned="2"><text:p>{}</text:p>'
    merged, covered = merged + "</table:table-cell>", "<table:covered-table-cell/>"
    rows = [
        ["Yard", "Ship", "May", "June"],
        [merged.format("rows", "Eldby"), "Tern", "3", "4"],
        [covered, "Auk", merged.format("columns", "5"), covered],
    ]
    assert tables_of(read("a.ods", open_sheet(rows))) == [
        [rows[0], ["Eldby", "Tern", "3", "4"], ["Eldby", "Auk", "5", "5"]]
    ]


SECOND = 1 / 86_400
TIMES = [
    (58.12 * SECOND, "mm:ss.00", "00:00:58.12"),
    (58.91 * SECOND, "mm:ss.00", "00:00:58.91"),
    (60 * SECOND, "mm:ss.00", "00:01:00.00"),
    (58.9 * SECOND, "mm:ss.0", "00:00:58.9"),
    (58.91 * SECOND, "mm:ss", "00:00:59"),
    (0.354166, "hh:mm", "08:30"),
    (1 + 58.12 * SECOND, "[h]:mm:ss.00", "24:00:58.12"),
    (45_366 + 1.5 * SECOND, "yyyy-mm-dd hh:mm:ss.000", "2024-03-15 00:00:01.500"),
    (45_366, "mmm-yy", "2024-03"),
    (45_366.5, "mmmm yyyy", "2024-03"),
    (45_366, "yyyy", "2024"),
    (45_366, "d mmm yyyy", "2024-03-15"),
    (2_958_465.999_999, "yyyy-mm-dd hh:mm:ss", "9999-12-31 23:59:59"),
]


@pytest.mark.parametrize("kind", ["xlsx", "xls"])
def test_a_time_or_a_date_is_as_exact_as_its_format(kind):
    file, old = io.BytesIO(), xlwt.Workbook()
    with xlsxwriter.Workbook(file) as new:
        sheets = new.add_worksheet(), old.add_sheet("S")
        for row, (number, code, _) in enumerate([("When", "General", ""), *TIMES]):
            built_in = {"mmm-yy": 17, "mm:ss.0": 47}.get(code, code)
            looks = new.add_format({"num_format": built_in}), xlwt.easyxf(num_format_str=code)
            for sheet, look in zip(sheets, looks, strict=True):
                sheet.write(row, 0, "Tern" if row else "Ship")
                sheet.write(row, 1, number, look)
    reading = read("a", file.getvalue() if kind == "xlsx" else saved(old))
    assert [row[1] for table in tables_of(reading) for row in table[1:]] == [shown for *_, shown in TIMES]


def test_a_month_in_an_open_workbook_gains_no_day():
    styles = """<number:date-style style:name="N"><number:month/><number:text>-</number:text><number:year/>
    </number:date-style><style:style style:name="month" style:data-style-name="N"/>"""
    cell = """<table:table-cell office:value-type="date" office:date-value="2024-03-15" table:style-name="month">
    <text:p>03-24</text:p></table:table-cell>"""
    reading = read("a.ods", open_sheet([["Ship", "Due"], ["Tern", cell], ["Auk", cell]], styles=styles))
    assert tables_of(reading)[0][1] == ["Tern", "2024-03"]


PRICES = [["Ship", "Price"], ["Tern", "3"], ["Auk", "4"]]
VAT = "All prices exclude VAT"


def prose_of(reading):
    return [(each.anchor.sheet, each.text) for each in reading.passages if not each.table]


def test_text_boxes_are_read_and_comments_and_charts_are_named():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet, other, hidden = (book.add_worksheet(name) for name in ("S", "Notes", "Old"))
        for row, cells in enumerate(PRICES):
            sheet.write_row(row, 0, cells)
        sheet.insert_textbox("E2", VAT)
        sheet.write_comment("B2", "Too low")
        other.insert_textbox("A1", "Ask at the quay.\nBring cash.")
        hidden.insert_textbox("A1", "Prices are halved")
        hidden.hide()
        charts = [book.add_chart({"type": "bar"}) for _ in range(2)]
        for chart in charts:
            chart.add_series({"values": "=S!$B$2:$B$3"})
        sheet.insert_chart("E20", charts[0])
        book.add_chartsheet("Trend").set_chart(charts[1])
    reading = read("a.xlsx", file.getvalue())
    assert tables_of(reading) == [PRICES]
    assert prose_of(reading) == [("S", VAT), ("Notes", "Ask at the quay.\nBring cash.")]
    assert COMMENTS_LEFT_OUT in reading.warning
    assert "charts were left out (sheet S, sheet Trend)" in reading.warning


def test_a_hidden_or_struck_text_box_is_not_read():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for text in ("Prices", "Hidden", "Struck"):
            sheet = book.add_worksheet()
            sheet.insert_textbox("E2", text, {"font": {"bold": text == "Struck"}, "description": text})
            for row, cells in enumerate(PRICES):
                sheet.write_row(row, 0, cells)
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for name, part in parts.items():
        parts[name] = part.replace('descr="Hidden"', 'hidden="1"').replace(' b="1"', ' strike="sngStrike"')
    reading = read("a.xlsx", zipped(parts))
    assert prose_of(reading) == [("Sheet1", "Prices")]
    assert not reading.warning


def test_an_open_workbook_has_its_text_boxes_read_and_its_comments_and_charts_named():
    shapes = f"""<table:shapes><draw:frame><draw:text-box><text:p>{VAT}</text:p></draw:text-box></draw:frame>
    <draw:frame><draw:object/></draw:frame></table:shapes>"""
    cell = """<table:table-cell office:value-type="string"><office:annotation><text:p>Too low</text:p>
    </office:annotation><text:p>4</text:p><draw:custom-shape><text:p>Bring cash.</text:p></draw:custom-shape>
    </table:table-cell>"""
    reading = read("a.ods", open_sheet([*PRICES[:2], ["Auk", cell]], shapes))
    assert tables_of(reading) == [PRICES]
    assert prose_of(reading) == [("S", f"{VAT}\nBring cash.")]
    assert COMMENTS_LEFT_OUT in reading.warning
    assert "charts were left out (sheet S)" in reading.warning


def record(kind, data):
    return struct.pack("<HH", kind, len(data)) + data


def old_sheet(rows, records=b""):
    """With records that xlwt cannot write."""
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for row, cells in enumerate(rows):
        for at, cell in enumerate(cells):
            sheet.write(row, at, cell)
    written = sheet.get_biff_data
    sheet.get_biff_data = lambda: written()[:-4] + records + written()[-4:]
    return saved(book)


@pytest.mark.parametrize(
    ("kind", "named"), [(5, "charts were left out (sheet S)"), (6, "text boxes were left out"), (25, COMMENTS_LEFT_OUT)]
)
def test_what_lies_on_an_old_sheet_is_named(kind, named):
    shape = record(0x5D, struct.pack("<5H16x", 0x15, 18, kind, 1, 0))
    text = record(0x1B6, struct.pack("<10xH6x", 3)) + record(0x3C, b"\0VAT")
    reading = read("a.xls", old_sheet(PRICES, shape + text * (kind != 5)))
    assert tables_of(reading) == [PRICES]
    assert named in reading.warning
    assert reading.warning.count("left out") == 1


def test_a_formula_of_an_old_workbook_without_a_result_is_marked():
    reading = read("a.xls", old_sheet([*PRICES, ["Skua", xlwt.Formula("2*3")]]))
    assert tables_of(reading)[0][-1] == ["Skua", "#UNCALCULATED!"]
    assert "never worked out (B4)" in reading.warning


def test_an_empty_result_among_calculated_formulas_is_no_fault():
    six = record(6, struct.pack("<3Hd6xHBH", 4, 1, 15, 6, 3, 0x1E, 6))
    reading = read("a.xls", old_sheet([*PRICES, ["Skua", xlwt.Formula('""')], ["Gull"]], six))
    assert tables_of(reading)[0][-2:] == [["Skua", ""], ["Gull", "6"]]
    assert not reading.warning
