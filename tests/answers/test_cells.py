"""Which cells a question names, and what is worked out from them."""

from functools import cache

import pytest

from cocite_synthesis.proposing.cells.stated_figures import stances_of_cells
from tests.support.files import workbook
from tests.support.tables import sources_of, values_for

REPORT = """# Tern Line interim report

Results were as follows (in thousands, except per share data):

| | Three Months Ended | | Nine Months Ended | |
| - | - | - | - | - |
| | January 2, 2021 | January 4, 2020 | January 2, 2021 | January 4, 2020 |
| Net sales | $ 1,840 | $ 1,600 | $ 6,100 | $ 5,200 |
| Expenses: | | | | |
| Fuel | 410 | 395 | 1,300 | 1,150 |
| Harbour dues | 90 | — | 260 | 75 |
| Total expenses | 500 | 395 | 1,560 | 1,225 |
| Net income (loss) | 120 | (35) | 700 | 410 |
| Income per share | 0.40 | (0.12) | 2.33 | 1.37 |

## Position

| £m | 31 March 2020 | 31 March 2019 |
| - | - | - |
| Deferred revenue | 3.1 | 2.5 |
| Trade receivables | 8.0 | 6.4 |
| Stores | 2.0 | 2.1 |
| Debt at 1 April | 9.0 | 7.0 |
| Total assets | 40.0 | 32.0 |
"""
TRIPS = """Date,Boat,Skipper,Passengers,Fare
2024-01-05,Tern,Ida Brandt,30,£12
2024-02-09,Auk,Bo Renner,55,£15
2024-02-20,Tern,Ida Brandt,41,£12
2024-04-02,Skua,Orla Venn,18,
"""


@cache
def sources():
    return sources_of({"report.md": REPORT, "trips.csv": TRIPS})


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("What was Tern Line's revenue in the three months ended January 2, 2021?", ["$1,840 thousand"]),
        ("What were sales in Q3 of fiscal 2021?", ["$1,840 thousand"]),
        ("What were sales in the third quarter of 2019?", ["$1,600 thousand"]),
        ("How much profit did Tern Line make in the first nine months?", ["$700 thousand"]),
        ("What was net income in Q3 FY20?", ["-$35 thousand"]),
        ("What were earnings per share in Q3 FY21?", ["$0.40"]),
        ("What were receivables in 2019?", ["£6.4 million"]),
        ("What were stores in 2020 and 2019 respectively?", ["£2.0mn", "£2.1mn"]),
        ("What do expenses consist of?", ["Fuel", "Harbour dues"]),
        ("Who is the skipper of the Auk?", ["Bo Renner"]),
        ("How many passengers did the Tern carry on 20 February 2024?", ["41"]),
        ("What was the change in receivables from 2019 to 2020?", ["£1.6 million"]),
        ("What was the percentage change in total assets between 2019 and 2020?", ["25%"]),
        ("What was the average of stores in 2019 and 2020?", ["£2.05 million"]),
        ("What were receivables as a percentage of total assets in 2020?", ["20%"]),
        ("What is the difference between receivables and stores in 2020?", ["£6.0 million"]),
        ("What was debt at 1 April 2019?", ["£7.0 million"]),
        ("What were total assets in 2020 and 2019?", ["£40.0mn", "£32.0mn"]),
        ("Which years does the table of stores cover?", ["2020", "2019"]),
        ("In which year were stores higher?", ["2019"]),
        ("What is the total of passengers for the Tern?", ["71"]),
        ("How many passengers were there in Q1 2024?", ["126"]),
        ("What is the average fare?", ["£13"]),
        ("Which boat had the most passengers?", ["Tern"]),
        ("Which skipper had the fewest passengers?", ["Orla Venn"]),
        ("What is the highest fare?", ["£15"]),
        ("How many trips are there?", ["4"]),
        ("How many trips had more than 40 passengers?", ["2"]),
        ("How many different boats are there?", ["3"]),
        # The period, the row or the cell is not there.
        ("What were sales in Q2 of fiscal 2021?", []),
        ("What was revenue in 2020?", []),
        ("What were receivables in 2018?", []),
        ("What were sales in Norway in Q3 FY21?", []),
        ("What was accrued revenue in 2020?", []),
        ("What is the fare of the Skua?", []),
        ("What is the fare of the Puffin?", []),
        ("Why did receivables change?", []),
    ],
)
def test_a_question_gets_its_cells_or_nothing(question, values):
    assert values_for(question, sources()) == values


@pytest.mark.parametrize("table", ["Boat,Seats\nTern,40\nAuk,65", "SEATS;BOAT\n40;Tern\n65;Auk"])
def test_the_order_and_case_of_columns_change_nothing(table):
    found = sources_of({"a.csv": table})
    for question, value in {"How many seats has the Tern?": "40", "Which boat has the most seats?": "Auk"}.items():
        assert values_for(question, found) == [value]


def test_a_measure_with_a_column_for_each_year(client):
    client.add_text("fleet.csv", "Ferry,Cars 2022,Cars 2023\nTern,1200,1350\nAuk,800,650")
    for question, value in {
        "How many more cars did Tern have in 2023 than in 2022?": "150",
        "How many more cars did Tern have than Auk in 2023?": "700",
        "What was the total of cars in 2023?": "2,000",
    }.items():
        assert list(client.ask(question).values) == [value], question
    assert "Auk cars 650" not in client.ask("How many cars did Auk have in 2023?").answer


def test_a_year_that_is_asked_for_does_not_bring_the_column_of_another(client):
    client.add_text("grants.csv", "Club,Grant 2021,Grant 2022\nRowing,£12000,£14000\nChess,£9000,£7000")
    client.add_text("note.txt", "The Chess club's grant for 2022 is £7,500.")
    assert [side.value for side in client.ask("What is the Rowing grant for 2022?").sides] == ["£14,000"]
    assert {side.value for side in client.ask("What is the Chess grant for 2022?").sides} == {"£7000", "£7,500"}
    assert list(client.ask("Which club has the largest grant in 2022?").values) == ["Rowing"]


@pytest.mark.parametrize(
    ("question", "values"), [("Who is the purser?", ["Bo Renner"]), ("Who is the pilot?", []), ("Who is Eldby?", [])]
)
def test_who_holds_a_role_is_the_name_in_its_row(question, values):
    found = sources_of({"crew.csv": "Name,Role,Port\nIda Brandt,Skipper,Eldby\nBo Renner,Purser,Norrby"})
    assert values_for(question, found) == values


def test_a_list_has_every_row_that_fits_whatever_its_date():
    log = "Job,Date,State\nKeel,2024-01-05,late\nMast,2024-02-09,done\nRudder,2024-03-20,late"
    found = sources_of({"jobs.csv": log})
    assert values_for("Which jobs are late?", found) == ["Keel", "Rudder"]


@pytest.mark.parametrize(
    ("statement", "stances"),
    [
        ("Receivables were £6.4 million in 2019.", ["yes"]),
        ("Receivables were £8 million in 2019.", ["no"]),
        ("Net sales came to $1.84 million in Q3 FY21.", ["yes"]),
        ("Receivables rose by £1.6 million in 2020.", ["yes"]),
        ("Receivables rose to £8 million in 2020.", []),
        ("Receivables were over £5 million in 2019.", []),
        ("Receivables were not £8 million in 2019.", []),
        ("Receivables were £6.4 million.", []),
        ("Receivables were £5 million in 2018.", []),
    ],
)
def test_a_statements_figure_is_held_against_its_own_cell(statement, stances):
    assert [stance for stance, _ in stances_of_cells(statement, sources())] == stances


def test_a_table_does_not_contradict_what_one_of_its_cells_says(client):
    client.add_text("grants.csv", "Club,Grant 2021,Grant 2022\nRowing,£12000,£14000\nChess,£9000,£7000")
    replies = [client.corroborate(f"The Rowing grant for 2022 is {amount}.") for amount in ("£14,000", "£12,000")]
    assert [[side.value for side in reply.sides] for reply in replies] == [["yes"], ["no"]]
    assert replies[0].citations[0].anchor.column == "Grant 2022"


def test_a_cell_is_cited_by_its_sheet_row_and_column(client):
    client.add_file(
        "fleet.xlsx", workbook({"Fleet": [["Boat", "Port", "Seats"], ["Tern", "Eldby", 40], ["Auk", "Eldby", 65]]})
    )
    reply = client.ask("How many seats does the Auk have?")
    assert (list(reply.values), reply.citations[0].quote) == (["65"], "Auk | Eldby | 65")
    assert reply.citations[0].anchor_text == "[Sheet Fleet, row 3, column Seats]"


def test_a_sum_takes_in_the_whole_table_and_shows_its_working(client):
    others = "".join(f"Customer {number},1\n" for number in range(600))
    client.add_text("orders.csv", f"Customer,Amount\nNorrby,7\n{others}Norrby,12")
    reply = client.ask("What is the total amount for Norrby?", k=1)
    assert list(reply.values) == ["19"]
    assert "total of Amount where Customer is Norrby (7 + 12): 2 of 602 rows fit" in reply.answer
    assert {each.quote for each in reply.citations} == {"Norrby | 7", "Norrby | 12"}


@pytest.mark.parametrize(("cell", "sides"), [("4.5", [2]), ("5.2", [1, 1])])
@pytest.mark.parametrize(
    "table", ["Firm,Ticket sales 2023 (£m)\nTern Line,{}", "Tern Line,2023\nTicket sales (£m),{}\nFuel (£m),1"]
)
def test_a_spreadsheet_confirms_or_disputes_a_report(client, table, cell, sides):
    client.add_text("report.txt", "Tern Line's ticket sales came to £4.5 million in 2023, a good year.")
    client.add_text("accounts.csv", table.format(cell))
    reply = client.ask("What were Tern Line's ticket sales in 2023?")
    assert ([side.origin_count for side in reply.sides], len(reply.values)) == (sides, len(sides))


def test_a_reports_definition_is_given_whole(client):
    meaning = "an estimate of fares for crossings that passengers have booked but have not yet made"
    client.add_text("report.txt", f"Deferred takings represent {meaning}. They rose in May.")
    assert list(client.ask("What do deferred takings represent?").values) == [meaning]


def test_figures_in_a_sentence_go_with_their_own_periods(client):
    client.add_text("a.txt", "Pilotage fees were $3.1 million and $2.7 million in 2024 and 2023, respectively.")
    client.add_text(
        "b.md", "The firm has given guarantees of £90,000 (2023: £70,000).\n\n| | 2024 |\n|-|-|\n| Fuel | 4 |"
    )
    for question, values in {
        "What were pilotage fees in 2023?": ["$2.7 million"],
        "What was the amount of guarantees in 2024?": ["£90,000"],
    }.items():
        assert list(client.ask(question).values) == values, question


TAKEN_OFF = """| | 2024 | 2023 |
| - | - | - |
| Route income | 900 | 800 |
| Repair expense | (70) | (50) |
| Other income (expense) | (5) | (4) |
| Office costs | {} | {} |"""


@pytest.mark.parametrize(
    ("office", "question", "value"),
    [
        (["(30)", "(20)"], "What was repair expense in 2024?", "70"),
        (["(30)", "(20)"], "What was the change in repair expense from 2023 to 2024?", "20"),
        (["(30)", "(20)"], "In which year was repair expense higher?", "2024"),
        (["(30)", "(20)"], "What was other income in 2024?", "-5"),
        (["30", "20"], "What was repair expense in 2024?", "-70"),
    ],
)
def test_a_cost_is_not_negative_for_its_brackets_where_all_costs_have_them(office, question, value):
    assert values_for(question, sources_of({"a.md": TAKEN_OFF.format(*office)})) == [value]
