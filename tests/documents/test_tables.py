"""A table keeps its cells, headings and unit in every format."""

import io

import docx
import pptx
import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate
from reportlab.platypus import Table as DrawnTable

from cocite_gateway.readers.model import TooLarge
from tests.support.files import column, pdf, read, saved, tables_of, text_of, workbook, zipped

FARES = [["Route", "Adult", "Child"], ["North", "£12", "£6"], ["Night boat", "", "£9"], ["South", "£15", ""]]


def in_markdown(rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + " --- |" * len(rows[0]), *lines[1:]])


def in_html(rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)


def filled(table, rows):
    for row, cells in enumerate(rows):
        for at, cell in enumerate(cells):
            table.cell(row, at).text = cell
    return table


def in_word(rows):
    document = docx.Document()
    filled(document.add_table(len(rows), len(rows[0])), rows)
    return saved(document)


def in_slides(rows):
    deck = pptx.Presentation()
    filled(
        deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(len(rows), len(rows[0]), 0, 0, 9, 9).table, rows
    )
    return saved(deck)


def in_pdf(rows, style=(), **options):
    file = io.BytesIO()
    SimpleDocTemplate(file).build([DrawnTable(rows, style=list(style), **options)])
    return file.getvalue()


def in_open_document(rows):
    body = "".join(
        "<table-row>" + "".join(f"<table-cell><p>{cell}</p></table-cell>" for cell in row) + "</table-row>"
        for row in rows
    )
    content = f'<document xmlns="urn:oasis"><body><table>{body}</table></body></document>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def in_rich_text(rows):
    body = "".join(r"\trowd\pard\intbl " + "".join(rf"{cell}\cell " for cell in row) + r"\row" + "\n" for row in rows)
    return r"{\rtf1\ansi " + body.replace("£", r"\'a3") + "}"


GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
WRITERS = {
    "a.md": in_markdown,
    "a.html": in_html,
    "a.docx": in_word,
    "a.pptx": in_slides,
    "unruled.pdf": in_pdf,
    "ruled.pdf": lambda rows: in_pdf(rows, GRID),
    "a.odt": in_open_document,
    "a.rtf": in_rich_text,
    "a.csv": lambda rows: "\n".join(map(",".join, rows)),
    "a.txt": lambda rows: "\n".join(map("\t".join, rows)),
    "a.xlsx": lambda rows: workbook({"Fares": rows}),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_table_with_empty_cells_in_place(name):
    assert tables_of(read(name, WRITERS[name](FARES))) == [FARES]


@pytest.mark.parametrize("name", ["a.md", "a.docx", "ruled.pdf", "a.csv", "a.xlsx"])
def test_each_passage_of_a_long_table_has_its_headings(name):
    rows = [["Boat", "Berth", "Fee"], *([f"Tern {n}", f"Pier {n % 7}", f"£{n}"] for n in range(120))]
    reading = read(name, WRITERS[name](rows))
    assert tables_of(reading) == [rows]
    assert len(reading.passages) > 2
    for passage in reading.passages:
        assert passage.text.startswith("Boat | Berth | Fee\n")
        assert all(passage.text[row.start :].partition("\n")[0] == row.text for row in passage.table.rows)


def test_a_table_that_runs_over_a_page_keeps_each_rows_page_and_loses_repeated_headings():
    rows = [["Boat", "Fee"], *([f"Tern {n}", f"£{n}"] for n in range(60))]
    reading = read("a.pdf", in_pdf(rows, GRID, repeatRows=1))
    assert tables_of(reading) == [rows]
    pages = {row.cells[0]: passage.anchor.page for passage in reading.passages for row in passage.table.rows}
    assert (pages["Tern 0"], pages["Tern 59"]) == (1, 2)


def test_wrapped_cells_between_rules_are_whole():
    def wrapped(text):
        return Paragraph(text, getSampleStyleSheet()["Normal"])

    rows = [["Fault", "Remedy", "Team"], ["Pump runs hot", "Shut the inlet and call Orla Venn at the yard", "Engines"]]
    rows += [["Lamp flickers on the upper deck", "Change the fuse", "Electrics"]]
    assert tables_of(read("a.pdf", in_pdf([list(map(wrapped, row)) for row in rows], GRID, colWidths=100))) == [rows]


def test_a_filings_statement_gets_its_periods_sections_unit_and_signs():
    page = [(200, 100, "STATEMENT OF INCOME"), (240, 114, "(In thousands)"), (330, 140, "Six Months Ended June 30,")]
    page += [(340, 154, "2024"), (440, 154, "2023"), (72, 168, "Fares"), (320, 168, "$"), (340, 168, "1,840")]
    page += [
        (420, 168, "$"),
        (440, 168, "1,610"),
        (72, 182, "Costs:"),
        (82, 196, "Fuel and harbour"),
        (90, 210, "dues"),
    ]
    page += [(342, 210, "(410"), (372, 210, ")"), (442, 210, "(395)"), *column(["Fares rose in the summer."], top=260)]
    reading = read("a.pdf", pdf(page))
    assert tables_of(reading) == [
        [
            ["", "Six Months Ended June 30, 2024", "Six Months Ended June 30, 2023"],
            ["Fares", "$1,840", "$1,610"],
            ["Fuel and harbour dues", "(410)", "(395)"],
        ]
    ]
    table, prose = reading.passages
    assert (table.table.unit, table.table.rows[1].sections) == ("In thousands", ("Costs:",))
    assert "STATEMENT OF INCOME" in table.table.caption
    assert (prose.text, prose.table) == ("Fares rose in the summer.", None)


def test_spans_are_carried_down_and_across_and_a_filings_spacers_vanish():
    page = """<p>Takings were as follows (in millions):</p><table>
        <tr><td rowspan=2>Port</td><td></td><td colspan=6>Year</td></tr>
        <tr><td></td><td colspan=3>2024</td><td colspan=3>2023</td></tr>
        <tr><td>Eldby</td><td></td><td>$</td><td>4.5</td><td></td><td>$</td><td>(1.2</td><td>)</td></tr>
        <tr><td>Tolmouth</td><td></td><td colspan=2>3.1</td><td></td><td colspan=2>2.0</td><td></td></tr></table>"""
    reading = read("a.html", page)
    assert tables_of(reading) == [
        [["Port", "Year 2024", "Year 2023"], ["Eldby", "$4.5", "$(1.2)"], ["Tolmouth", "3.1", "2.0"]]
    ]
    assert reading.passages[0].table.unit == "in millions"


def test_merged_cells_in_word():
    document = docx.Document()
    table = filled(document.add_table(3, 3), [["Port", "Boat", "Trips"], ["Eldby", "Tern", "4"], ["", "Auk", "7"]])
    table.cell(1, 0).merge(table.cell(2, 0))
    assert tables_of(read("a.docx", saved(document)))[0][2] == ["Eldby", "Auk", "7"]


def test_headings_without_spans_reach_all_their_columns():
    rows = [["", "", "Quarter", "", "Year"], ["", "2024", "2023", "2024", "2023"], ["Fares", "5", "4", "19", "17"]]
    assert tables_of(read("a.md", in_markdown(rows)))[0][0] == [
        "",
        "Quarter 2024",
        "Quarter 2023",
        "Year 2024",
        "Year 2023",
    ]


def test_a_section_centred_over_the_figures_is_no_heading():
    rows = [["", "2024", "2023"], ["", "Takings:", ""], ["Fares", "5", "4"]]
    table = read("a.md", in_markdown(rows)).passages[0].table
    assert (table.columns, table.rows[0].sections) == (("", "2024", "2023"), ("Takings:",))


@pytest.mark.parametrize(
    "text",
    [
        "| Boat | Seats |\n|------|-------|\n| Tern | 40 |\n| Great Auk | 65 |",
        "Boat | Seats\n------------\nTern | 40\nGreat Auk | 65",
        "Boat        Seats\nTern           40\nGreat Auk      65",
    ],
)
def test_a_table_typed_in_plain_text(text):
    reading = read("a.txt", f"It rained.  We sailed.\nIt cleared.  We moored.\nIt froze.  We left.\n\n{text}")
    assert tables_of(reading) == [[["Boat", "Seats"], ["Tern", "40"], ["Great Auk", "65"]]]


def test_two_tables_on_one_sheet_stay_apart():
    first, second = [["Boat", "Seats"], ["Tern", "40"]], [["Port", "Berths"], ["Eldby", "6"]]
    reading = read("a.xlsx", workbook({"Fleet": [*first, [], ["Harbours"], *second]}))
    assert tables_of(reading) == [first, second]
    assert reading.passages[1].table.caption == "Harbours"


def test_a_numbered_list_in_a_pdf_is_no_table():
    items = ["Check the lines before casting off.", "Count the passengers at the gate.", "Sound the horn twice."]
    page = column(["1.", "2.", "3."]) + column(items, x=110)
    reading = read("a.pdf", pdf(sorted(page, key=lambda placed: placed[1])))
    assert (tables_of(reading), text_of(reading).split("\n")[1]) == ([], "2. Count the passengers at the gate.")


def test_spans_cannot_multiply_past_the_limit_on_cells():
    with pytest.raises(TooLarge, match="COCITE_MAX_CELLS"):
        read("a.html", "<table><tr><td colspan=900 rowspan=900>a<td>b" + "<tr>" * 900, max_cells=10_000)
