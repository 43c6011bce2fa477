"""What a query on a table gives, what it says of its rows, and when it is refused."""

import pytest

from cocite_synthesis.proposing.cells.proposing import answers_in_tables
from cocite_synthesis.proposing.cells.query import Condition, Query, Refused, Select
from cocite_synthesis.proposing.cells.results import run
from cocite_synthesis.proposing.cells.sheets import sheets_among
from cocite_synthesis.proposing.cells.stated_figures import stances_of_cells
from tests.support.files import workbook
from tests.support.tables import sources_of, values_for

JOBS = """Job,Client,Yard,State,Date,Amount,Hours
J-1,Total Marine,Eldby,Settled,2023-03-10,500,4
J-2,Auk Line,Holm,Not settled,2023-09-10,300,30
J-3,Tern Boats,Holm,Settled,2024-02-10,350,2
J-4,Auk Line,Norrby,Late,2024-02-20,-20,1
Total,,,,,1130,37"""
TABLES = {
    "jobs": JOBS,
    "sales": "Date,Seller,Product,Quantity,Unit price\n2024-01-05,Ann,Kayak,2,900\n2024-01-09,Raj,Oar,10,20\n"
    "2024-02-02,Ann,Kayak,3,900",
    "crossings": "Crossing,Origin,Destination,delay_minutes,Full\nC1,Holm,Eldby,95,yes\nC2,Eldby,Holm,10,no\n"
    "C3,Norrby,Eldby,0,",
    "stock": "Code,Item,Supplier,Stock\nK1,Oar lock,Holm Iron,7\nK2,Bilge pump,Auk Line,0\nK3,Cleat,Holm Iron,2",
    "roof": "Item,Amount\nQuote,400\nBill,500\nDeposit,100",
    "tickets": "Year,Q1,Q2\n2023,4,5\n2024,6,7",
    "fuel": "Year,Month,Litres\n2023,March,4\n2024,March,6\n2024,April,9",
    "firms": "Firm,Year,Employees\nTern,2022,40\nTern,2023,52\nAuk,2023,71",
    "catch": "Boat,Jan,Feb\nTern,10,20\nAuk,5,50",
    "marks": "Pupil,Grade,Tutor\nEva Lund,A+,Tom Hale\nTom Hale,A-,Ida Roe\nLia Roe,A,Ida Roe",
    "plan": "Item,2024\nAllowance,£80\nOutlay,£120\nReserve,£0",
    "units": "Route,Takings,Load\n,£,(kg)\nHolm,10,7\nEldby,25,8",
}


@pytest.mark.parametrize(
    ("name", "question", "values"),
    [
        ("jobs", "Which jobs are settled?", ["J-1", "J-3"]),
        ("jobs", "Which jobs aren't late?", ["J-1", "J-2", "J-3"]),
        ("jobs", "How many jobs are there?", ["4"]),
        ("jobs", "What is the amount for Total Marine?", ["500"]),
        ("jobs", "Which yard had the highest total amount?", ["Holm"]),
        ("jobs", "Which yard had the largest single amount?", ["Eldby"]),
        ("jobs", "Which job has the second highest amount?", ["J-3"]),
        ("jobs", "Total amount by year", ["2023: 800", "2024: 330"]),
        ("jobs", "Which clients have more than one job?", ["Auk Line"]),
        ("jobs", "Which has more jobs, Eldby or Holm?", ["Holm"]),
        ("jobs", "Which jobs have an amount below -5?", ["J-4"]),
        ("jobs", "How many jobs have an amount over 900?", ["0"]),
        ("jobs", "What percentage of Holm jobs are settled?", ["50%"]),
        ("jobs", "What was the change in amount from 2023 to 2024?", ["-470"]),
        ("jobs", "When was the latest job?", ["2024-02-20"]),
        ("jobs", "What is the total amount of all but the late jobs?", ["1,150"]),
        ("jobs", "How many jobs were there by September 2023?", ["2"]),
        ("jobs", "How many jobs were there up to 2023?", ["2"]),
        ("jobs", "How many jobs were there from 2023 through 2024?", ["4"]),
        ("roof", "What share of the quote was the bill?", ["125%"]),
        ("jobs", "How many jobs are there without state Late?", ["3"]),
        ("jobs", "What is the highest amount of a job in Holm?", ["350"]),
        ("jobs", "Are all jobs settled?", []),
        ("sales", "How many kayaks were sold?", ["5"]),
        ("sales", "How many sales did Ann make?", ["2"]),
        ("crossings", "How many crossings go to Eldby?", ["2"]),
        ("crossings", "Which crossings were delayed by more than an hour?", ["C1"]),
        ("crossings", "Which crossings are not full?", ["C2", "C3"]),
        ("stock", "How many oar locks are in stock?", ["7"]),
        ("stock", "What is out of stock?", ["Bilge pump"]),
        ("stock", "List everything from Holm Iron", ["Oar lock", "Cleat"]),
        ("stock", "Who supplies the cleat?", ["Holm Iron"]),
        ("tickets", "How many tickets were there in Q2 2023?", ["5"]),
        ("fuel", "How many litres were used in March 2024?", ["6"]),
        ("fuel", "What is the total of litres in 2024?", ["15"]),
        ("catch", "What is the total for Tern?", ["30"]),
        ("marks", "Who got an A+?", ["Eva Lund"]),
        ("marks", "Who is Tom Hale's tutor?", ["Ida Roe"]),
        ("marks", "Whose tutor is Tom Hale?", ["Eva Lund"]),
        ("plan", "What percentage of the allowance was outlay in 2024?", ["150%"]),
        ("units", "What are the total takings?", ["£35"]),
        ("units", "What is the total load?", ["15 kg"]),
    ],
)
def test_a_question_gets_the_result_of_its_query(name, question, values):
    assert values_for(question, sources_of({f"{name}.csv": TABLES[name]})) == values


@pytest.mark.parametrize(
    ("table", "question", "cause"),
    [
        (JOBS, "How many jobs were cancelled?", "the word “cancelled”"),
        (JOBS, "How many jobs are late or in Holm?", "“or” has no place"),
        (JOBS, "How many jobs are over 300?", "could mean “Amount” or “Hours”"),
        (JOBS, "Which yard had the highest amount?", "different answers"),
        (JOBS, "How many jobs were there in 2019?", "no row has “2019”"),
        (JOBS, "How many jobs were there after June?", "which dates"),
        (JOBS, "Which clients did not work in Holm?", "not clear"),
        (JOBS, "Which jobs have more hours than J-1?", "“than” has no place"),
        (JOBS, "What is the total amount excluding late Norrby jobs?", "how much is to be left out"),
        (JOBS, "How many jobs in Holm and jobs in Eldby are there?", "two values"),
        (JOBS, "What is the total amount of the top 2 jobs?", "a figure of the “top” rows"),
        (JOBS, "What does Late mean?", "what a word means"),
        ("Day,Balance\n2024-01-02,5\n2024-01-09,7", "How much was the balance in January?", "several times"),
        (TABLES["firms"], "How many employees does Tern have?", "several times"),
        (TABLES["plan"], "What is the ratio of outlay to reserve in 2024?", "divided by zero"),
        ("Boat,Fare\nTern,£5\nAuk,€7", "What is the total fare?", "mixes £ and €"),
        ("Boat,Fare,Currency\nTern,5,GBP\nAuk,7,NOK", "Which boat has the highest fare?", "mixes GBP and NOK"),
        ("Boat,Load\nTern,5 kg\nAuk,7 lb", "What is the average load?", "mixes kg and lb"),
        ("Boat,Fare\nTern,£5\nAuk,£7", "Which boats have a fare over $6?", "not in the unit"),
    ],
)
def test_a_refusal_names_its_cause(table, question, cause):
    answers = answers_in_tables(question, sources_of({"a.csv": table}))
    assert (answers.proposals, cause in answers.refusal) == ([], True), answers.refusal


def test_mixed_currencies_add_up_once_they_are_kept_apart():
    sources = sources_of({"a.csv": "Boat,Fare,Currency\nTern,5,GBP\nAuk,7,NOK\nSkua,1,GBP"})
    assert values_for("Total fare by currency", sources) == ["GBP: 6 GBP", "NOK: 7 NOK"]


def test_an_error_and_a_missing_cell_are_named():
    sources = sources_of({"a.csv": "Boat,Load\nTern,5\nAuk,#REF!\nSkua,\nGull,2"})
    for question, value in {"What is the total load?": "7", "How many boats have a load over 3?": "1"}.items():
        answers = answers_in_tables(question, sources)
        assert [each.value for each in answers.proposals] == [value]
        assert "2 left out for an empty or unreadable cell (“Auk | #REF!”, “Skua |”)" in answers.working


def test_tables_with_the_same_headings_are_one_unless_they_repeat_rows():
    north, south = [["Boat", "Seats"], ["Tern", 40], ["Auk", 65]], [["Boat", "Seats"], ["Skua", 12], ["Gull", 3]]
    parts = sources_of({"fleet.xlsx": workbook({"North": north, "South": south}), "new.csv": "Boat,Seats\nEider,5"})
    assert "3 tables taken as one" in answers_in_tables("How many boats are there?", parts).working
    assert values_for("How many seats are there in total?", parts) == ["125"]
    assert values_for("How many seats are there in the South?", parts) == ["15"]
    versions = sources_of({"draft.csv": "Boat,Seats\nTern,40\nAuk,65", "final.csv": "Boat,Seats\nTern,42\nAuk,65"})
    assert values_for("How many seats are there in total?", versions) == ["105", "107"]
    assert values_for("How many seats are there across all files?", versions) == ["212"]


@pytest.mark.parametrize(
    ("statement", "stances"),
    [
        ("The amount of job J-2 is 300.", ["yes"]),
        ("The amount of job J-3 is 300.", ["no"]),
        ("The total amount of the jobs in Holm is 650.", ["yes"]),
        ("The total amount of jobs that are not late is 1,130.", ["no"]),
        ("There are 2 jobs in Holm.", ["yes"]),
        ("Auk Line had 2 jobs.", ["yes"]),
        ("There are 3 jobs in Holm.", ["no"]),
        ("The yard of job J-2 is Holm.", ["yes"]),
        ("Job J-2 is late.", ["no"]),
        ("Job J-4 is not settled in Eldby.", ["no"]),
        ("The amount of job J-3 is not 300.", []),
        ("The deposit of job J-2 is 300.", []),
    ],
)
def test_a_statement_is_checked_by_the_same_query(statement, stances):
    assert [stance for stance, _ in stances_of_cells(statement, sources_of({"jobs.csv": JOBS}))] == stances


@pytest.mark.parametrize(
    ("select", "cause"),
    [
        (Select(column='Amount" FROM t; DROP TABLE t; --'), "has no column"),
        (Select(column="Job", where=[Condition(column="Yard", test="is", values=["x' OR 1=1 --"])]), "no row has"),
        (Select(column="Job", where=[Condition(column="Amount", test="above", values=["0 OR 1"])]), "not a number"),
        (Select(column="Job", where=[Condition(column="Yard", test="is", values=["Holm"] * 200)]), "200 terms"),
        (Select(column="Yard", aggregate="sum"), "does not hold numbers"),
        (Select(column="Job", limit=10**30), "out of range"),
    ],
)
def test_a_query_is_only_ever_data(select, cause):
    [sheet] = sheets_among(sources_of({"jobs.csv": JOBS}))
    with pytest.raises(Refused, match=cause):
        run(Query(selects=[select]), sheet)
    product = Select(column="Amount", times_column="Hours", aggregate="sum")
    assert [value for value, _ in run(Query(selects=[product]), sheet).values] == ["11,680"]


def test_a_cut_list_begins_at_the_start_and_says_how_long_it_is(client):
    rows = "".join(f"B-{number},{'moored' if number % 2 else 'away'}\n" for number in range(1000, 1500))
    client.add_text("boats.csv", f"Boat,State\n{rows}")
    reply = client.ask("List the boats that are not away.")
    assert list(reply.values[:2]) == ["B-1001", "B-1003"]
    assert "the first 200 of 250 values are listed" in reply.answer
    for question in ("Which boats are not insured?", "How many boats are insured?", "List the insured boats."):
        refused = client.ask(question)
        assert (list(refused.values), "the word “insured”" in refused.answer) == ([], True), refused.answer


def test_files_are_one_table_only_within_the_filter_and_as_they_now_stand(client):
    for name, rows in {"a": "J-1,5\nJ-2,7", "b": "J-3,100\nJ-4,200", "c": "J-5,1000\nJ-6,2000"}.items():
        client.add_text(f"{name}.csv", f"Job,Amount\n{rows}")

    def total(**options):
        return list(client.ask("What is the total amount?", k=1, **options).values)

    assert (total(), total(filter='NOT id:"c.csv"')) == (["3,312"], ["312"])
    client.add_text("b.csv", "Job,Amount\nJ-3,100\nJ-4,300")
    client.remove("c.csv")
    assert total() == ["412"]


def test_one_month_is_not_worded_as_a_stretch_from_itself_to_itself():
    found = answers_in_tables("What were the litres in April?", sources_of({"fuel.csv": TABLES["fuel"]}))
    assert "where Month is in April: 1 of 3 rows" in found.working
