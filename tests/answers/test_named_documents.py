"""A passage knows its document: its name, its acronyms, its codes and its date."""

import pytest

from cocite_text.values.dates import Period
from cocite_text.values.relative import relative_dates


def test_a_question_that_names_a_document_means_that_one(client):
    client.add_text("leases/oakum-lease.txt", "The monthly rent is £900.")
    client.add_text("b.txt", "The monthly rent is £750.", metadata={"title": "Tarn Lease"})
    client.add_text("c.txt", "The monthly rent is £800.", metadata={"organization": "Harbour Courier"})
    client.add_text("d.txt", "The monthly rent is £820.", metadata={"speaker": "Orla Venn"})
    for question, value in {
        "What is the monthly rent in the Oakum lease?": "£900",
        "What is the monthly rent under the Tarn lease?": "£750",
        "What is the monthly rent in b.txt?": "£750",
        "According to Orla Venn, what is the monthly rent?": "£820",
    }.items():
        assert [side.value for side in client.ask(question).sides] == [value], question
    assert [each.document_id for each in client.ask("What did the Courier say about the rent?").citations] == ["c.txt"]


def test_a_title_that_is_only_the_subject_hides_no_other_witness(client):
    title = "Pilots blamed in long-awaited Marigold report on grounding at Eldby"
    client.add_text("a.txt", "The Marigold report has 48 pages.", metadata={"title": title})
    client.add_text("b.txt", "Investigators filled 48 pages with the Marigold report.")
    assert len(client.search("How many pages are in the Marigold report?").chunks) == 2


def test_an_acronym_stands_for_its_long_form(client):
    client.add_text("terms.txt", "The Harbour Dredging Board (HDB) keeps the channel clear.")
    client.add_text("a.txt", "Over the winter the HDB spent £70,000 on silt.")
    client.add_text("b.txt", "Over the winter the Canal Trust spent £15,000 on silt.")
    assert list(client.ask("How much of its money did the Harbour Dredging Board spend on silt?").values) == ["£70,000"]
    assert list(client.ask("What does HDB stand for?").values) == ["Harbour Dredging Board"]


def test_a_code_is_found_with_or_without_its_hyphen(client):
    client.add_text("a.txt", "Shackle RM-204 weighs 3 kg.")
    client.add_text("b.txt", "Shackle RM240 weighs 5 kg.")
    assert [client.search(code).chunks[0].document_id for code in ("RM204", "rm-240")] == ["a.txt", "b.txt"]
    assert list(client.ask("How much does RM204 weigh?").values) == ["3 kg"]
    assert list(client.ask("How much does RM-205 weigh?").values) == []


def test_yesterday_and_last_year_are_dates(client):
    text = "The old pier collapsed yesterday. The ferry carried 9,000 cyclists last year."
    client.add_text("news.txt", text, metadata={"date": "2024-03-01"})
    assert list(client.ask("When did the old pier collapse?").values) == ["29 February 2024"]
    assert list(client.ask("How many cyclists did the ferry carry in 2023?").values) == ["9,000"]
    assert list(client.ask("How many cyclists did the ferry carry in 2021?").values) == []


@pytest.mark.parametrize(
    ("text", "written", "dates"),
    [
        ("last month, and three years ago", Period(2024, 1, 9), ["2023-12", "2021"]),
        ("yesterday, and next year", Period(2024), ["2025"]),
        ("the last year of the lease, 9000 years ago", Period(2024), []),
    ],
)
def test_a_relative_date_needs_a_day_of_writing_that_is_exact_enough(text, written, dates):
    assert [each.period.iso for each in relative_dates(text, written)] == dates
