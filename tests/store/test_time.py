"""What a later date means, for answers that were read and for stored facts."""

import pytest

from cocite.v1 import common_pb2 as pb
from cocite_text.documents import FILE_CREATED


def weighed(knowledge, question, *said, **asked):
    """Each of `said` is a value, its source's date and publisher, and perhaps more fields of its candidate."""
    candidates = []
    for number, (value, date, publisher, *more) in enumerate(said):
        fields = dict(*more)
        quote = fields.pop("quote", f"It is {value}.")
        evidence = pb.Evidence(document_id=f"d{number}", quote=quote, date=date, publisher=publisher)
        candidates.append(pb.Candidate(value=value, evidence=evidence, **fields))
    asked = pb.Asked(**{"present": " was " not in question, **asked})
    sides = knowledge.call("Weigh", question=question, candidates=candidates, asked=asked).sides
    return [(side.value, pb.SideStatus.Name(side.status).removeprefix("SIDE_STATUS_")) for side in sides]


THREE_THEN_ONE = [
    ("Aarn", "2020", "Post"),
    ("Aarn", "2021", "Times"),
    ("Aarn", "2022", "Radio"),
    ("Brede", "2024", "Blog"),
]
LENGTH, KEEPER, BILL = "How long is the Keld pier?", "Who is the Lock Keeper?", "How much was the gas bill?"


@pytest.mark.parametrize(
    ("question", "asked", "sides"),
    [
        (LENGTH, {}, [("Aarn", "ACCEPTED"), ("Brede", "OVERRULED")]),
        (KEEPER, {}, [("Brede", "ACCEPTED"), ("Aarn", "SUPERSEDED")]),
        (KEEPER, {"time": "2021"}, [("Aarn", "ACCEPTED"), ("Brede", "OTHER")]),
        ("Who was the Lock Keeper during the flood?", {}, [("Aarn", "ACCEPTED"), ("Brede", "OVERRULED")]),
        ("How long is the Keld pier now?", {}, [("Brede", "ACCEPTED"), ("Aarn", "SUPERSEDED")]),
        (BILL, {}, [("Brede", "ACCEPTED"), ("Aarn", "OTHER")]),
        (BILL, {"time": "2021"}, [("Aarn", "ACCEPTED"), ("Brede", "OTHER")]),
        (KEEPER, {"sort": pb.VALUE_SORT_LASTING}, [("Aarn", "ACCEPTED"), ("Brede", "OVERRULED")]),
        (LENGTH, {"sort": pb.VALUE_SORT_CORRECTION}, [("Brede", "ACCEPTED"), ("Aarn", "SUPERSEDED")]),
    ],
)
def test_the_sort_of_value_decides_what_a_later_source_does(knowledge, question, asked, sides):
    assert weighed(knowledge, question, *THREE_THEN_ONE, **asked) == sides


def test_a_state_that_returns_is_the_present_one(knowledge):
    said = [("Aarn", "2020", "Post"), ("Brede", "2021", "Times"), ("Brede", "2022", "Radio"), ("Aarn", "2024", "Blog")]
    assert weighed(knowledge, KEEPER, *said) == [("Aarn", "ACCEPTED"), ("Brede", "SUPERSEDED")]


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [("Post", "Times", "DISPUTED"), ("Post", "Post", "SUPERSEDED"), ("", "", "SUPERSEDED")],
)
def test_within_days_only_two_publishers_dispute_a_state(knowledge, first, second, status):
    assert ("Aarn", status) in weighed(
        knowledge, KEEPER, ("Aarn", "2024-03-01", first), ("Brede", "2024-03-04", second)
    )


def test_a_publishers_later_word_replaces_only_its_own(knowledge):
    said = [("Aarn", "2020", "Post"), ("Brede", "2024", "Post")]
    assert weighed(knowledge, LENGTH, *said) == [("Brede", "ACCEPTED"), ("Aarn", "SUPERSEDED")]
    assert dict(weighed(knowledge, LENGTH, *said, ("Aarn", "2019", "Times"))) == {
        "Aarn": "DISPUTED",
        "Brede": "DISPUTED",
    }


@pytest.mark.parametrize(
    ("more", "present"),
    [
        ({"quote": "In 2015 the keeper was Brede."}, "Aarn"),
        ({"time": "2015", "quote": "Brede was the keeper then."}, "Aarn"),
        ({"quote": "We met the former lock keeper Brede."}, "Aarn"),
        ({"ended": True}, "Aarn"),
        ({"quote": "Brede has been the keeper since 2015."}, "Brede"),
        ({"quote": "Brede, born in 1970, is the keeper."}, "Brede"),
    ],
)
def test_a_later_source_may_speak_of_an_earlier_time(knowledge, more, present):
    assert weighed(knowledge, KEEPER, ("Aarn", "2020", "Post"), ("Brede", "2024", "Times", more))[0] == (
        present,
        "ACCEPTED",
    )


@pytest.mark.parametrize(("date", "count"), [("1911-06", 1), ("", 1), ("2024", 2)])
def test_a_day_without_a_year_joins_no_other_years_side(knowledge, date, count):
    sides = weighed(knowledge, "When was the pier opened?", ("4 March 1911", "", "Post"), ("4 March", date, "Times"))
    assert sides == [("4 March 1911", "ACCEPTED"), ("4 March", "OTHER")][:count]


def statuses(knowledge, end="object"):
    return {
        getattr(fact, end): pb.FactStatus.Name(fact.status).removeprefix("FACT_STATUS_") for fact in knowledge.facts()
    }


def test_a_stored_fact_gives_way_to_its_publishers_later_word_unless_a_person_keeps_it(knowledge):
    knowledge.put("first", "Orla Venn was born in Tarsk.", organization="Post", date="2024-03-01")
    knowledge.put("second", "Orla Venn was born in Milbrook.", organization="Post", date="2024-03-02")
    assert statuses(knowledge) == {"Tarsk": "OVERRULED", "Milbrook": "ACCEPTED"}
    [conflict] = knowledge.conflicts()
    knowledge.call("ResolveConflict", conflict_id=conflict.id, keep_fact_id=knowledge.fact("Tarsk").id)
    assert statuses(knowledge) == {"Tarsk": "ACCEPTED", "Milbrook": "OVERRULED"}


@pytest.mark.parametrize(
    ("second", "status"),
    [
        ("The pier takes boats of all kinds. It is 48 metres long. Dogs must be on a lead.", "SUPERSEDED"),
        ("We walked out after lunch, in the rain. It is 48 metres long.", "DISPUTED"),
    ],
)
def test_short_texts_under_one_title_are_editions_only_if_they_share_most_words(knowledge, second, status):
    first = "The pier takes boats of all kinds. It is 40 metres long. Dogs are not allowed."
    knowledge.put("d0", first, title="The pier", date="2019")
    knowledge.put("d1", second, title="The pier", date="2024")
    assert ("40", status) in weighed(knowledge, LENGTH, ("40", "", ""), ("48", "", ""))


def test_the_day_that_a_file_was_created_supersedes_nothing_until_a_person_confirms_it(knowledge):
    knowledge.put("first", "Orla Venn is the chief executive of Keld Works.", date="2019-03-01")
    knowledge.put(
        "second",
        "Piet Aarn is the chief executive of Keld Works.",
        date="2024-03-01",
        extra={FILE_CREATED: "2024-03-01"},
    )
    assert statuses(knowledge, "subject") == {"Orla Venn": "DISPUTED", "Piet Aarn": "DISPUTED"}
    assert knowledge.sources()["second"].date == "2024-03-01"
    knowledge.call("UpdateSource", id="second", date="2024-03-01")
    assert statuses(knowledge, "subject") == {"Orla Venn": "SUPERSEDED", "Piet Aarn": "ACCEPTED"}


@pytest.mark.parametrize("afterwards", [{"organization": "Post"}, {"extra": {FILE_CREATED: "2024-03-01"}}])
def test_a_decision_outlasts_what_is_later_learned_of_its_sources(knowledge, afterwards):
    first = "Orla Venn is the chief executive of Keld Works."
    knowledge.put("first", first, date="2024-03-01", organization="Times")
    knowledge.put("second", "Piet Aarn is the chief executive of Keld Works.", date="2024-03-09", organization="Post")
    knowledge.call("ResolveConflict", conflict_id=knowledge.conflicts()[0].id, keep_fact_id=knowledge.fact("Venn").id)
    knowledge.put("first", first, date="2024-03-01", **afterwards)
    assert statuses(knowledge, "subject") == {"Orla Venn": "ACCEPTED", "Piet Aarn": "OVERRULED"}


def test_undated_members_of_a_series_are_no_dispute(knowledge):
    sides = weighed(knowledge, BILL, ("£4", "", ""), ("£9", "", ""), sort=pb.VALUE_SORT_SERIES)
    assert sides == [("£4", "ACCEPTED"), ("£9", "OTHER")]
