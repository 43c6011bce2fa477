"""A small desk that nothing was fitted on, so that a change which makes answers worse fails. It is model-labelled."""

import re

import pytest

import cocite_local
from cocite.v1 import synthesis_pb2 as pb

DOCUMENTS = {
    "courier": (
        "Skelder quarry to shut after ninety years. The granite works above Tolsta will close on 30 September, its "
        "owner, Maren Aggregates, said on Tuesday, with the loss of 140 jobs. The firm blamed cheap imports. Site "
        "manager Ewan Baird, 58, told the night shift first. The union, led locally by Fiona Garrick, has asked for "
        "£12,000 a head in severance; the company has offered £7,500."
    ),
    "radio": (
        "Some 140 people will be out of work when blasting stops at Skelder this autumn. Fiona Garrick, the union's "
        "branch secretary, called it a betrayal. Maren Aggregates bought the quarry in 2009 for £18 million. A "
        "smaller pit at Arnol, which employs 35, stays open."
    ),
    "gazette": (
        "Councillors voted 11-4 on Thursday to seek a buyer for the Skelder quarry, which Maren Aggregates means to "
        "close. Their convener, Ross Tait, hopes that a cement maker will bid. Tolsta has 2,300 inhabitants, and its "
        "primary school has 140 pupils."
    ),
    "terms-2020": "Plot holders pay £45 a year. Sheds may be up to 2 metres high. Bonfires are allowed in November.",
    "terms-2025": "The yearly rent of a plot is £60. No shed may be taller than 2 metres. Hens need a permit.",
    "interview": (
        "Host: Where did you learn to build boats?\n\nSanna Leivo: In Rauma, from my aunt. I opened my own yard in "
        "2014.\n\nHost: What about fibreglass?\n\nSanna Leivo: Fibreglass is dreadful stuff. It cannot be mended."
    ),
}
ANSWERABLE = {
    "Who owns the Skelder quarry?": "Maren",
    "When does the Skelder quarry close?": "30 September",
    "How many jobs will go at Skelder?": "140",
    "Who manages the quarry?": "Baird",
    "How much severance does the union want?": "12,000",
    "What did Maren pay for the quarry?": "18 million",
    "How many people work at Arnol?": "35",
    "What was the council's vote on seeking a buyer?": "11",
    "Who is the union's branch secretary?": "Garrick",
    "What is the rent for a plot?": "60",
    "When did Sanna Leivo open her yard?": "2014",
    "Where did Leivo learn boatbuilding?": "Rauma",
}
UNANSWERABLE = [
    "How old is Fiona Garrick?",
    "Who is the chief executive of Maren Aggregates?",
    "When does the Arnol pit close?",
    "How many inhabitants does Arnol have?",
    "How much does a permit for hens cost?",
    "Which cement maker bought the quarry?",
]


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    with cocite_local.open(tmp_path_factory.mktemp("quality")) as client:
        for name, text in DOCUMENTS.items():
            year = name.partition("-")[2]
            client.add_text(name, text, metadata={"title": "Allotment terms", "date": year} if year else {})
        return {question: client.ask(question) for question in (*ANSWERABLE, *UNANSWERABLE)}


def is_right(question, reply):
    return question in ANSWERABLE and any(re.search(ANSWERABLE[question], value) for value in reply.values[:1])


def test_most_answers_are_given_and_next_to_none_is_wrong(replies):
    given = {question: reply for question, reply in replies.items() if reply.outcome != pb.OUTCOME_NO_ANSWER}
    wrong = {question: reply.values for question, reply in given.items() if not is_right(question, reply)}
    assert len(wrong) <= 1, wrong
    assert len(given) - len(wrong) >= 10, ANSWERABLE.keys() - given.keys()


def test_what_is_not_answered_is_nearly_always_among_the_nearest_sentences(replies):
    shown = {
        asked: " ".join([reply.answer, *(each.quote for each in reply.nearest)]) for asked, reply in replies.items()
    }
    unhelped = [question for question, pattern in ANSWERABLE.items() if not re.search(pattern, shown[question])]
    assert len(unhelped) <= 1, unhelped
    assert all(reply.nearest for reply in replies.values() if reply.outcome == pb.OUTCOME_NO_ANSWER)


def test_the_same_number_of_something_else_is_no_witness(replies):
    side = replies["How many jobs will go at Skelder?"].sides[0]
    assert {"courier"} <= {each.document_id for each in side.witnesses} <= {"courier", "radio"}


def test_a_weak_reading_is_no_rival_to_a_stored_fact(tmp_path):
    with cocite_local.open(tmp_path) as client:
        client.add_text("history", "Greta Voll founded Orla Glass.")
        client.add_text("report", "Orla Glass makes vases and lamps. Nils Aune is the chief executive of Orla Glass.")
        assert [side.value for side in client.ask("Who founded Orla Glass?").sides] == ["Greta Voll"]
