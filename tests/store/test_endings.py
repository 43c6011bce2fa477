"""A role that a text says has ended is superseded, and is no rival of the present holder."""

import pytest

from cocite.v1 import common_pb2

HOLDS = "Tom Ek is the chief executive of Veltra."
ENDED = "Tom Ek, the former chief executive of Veltra, spoke."
SUCCESSOR = "Anna Berg is the chief executive of Veltra."


def statuses(knowledge):
    return {fact.subject: common_pb2.FactStatus.Name(fact.status).split("_")[-1] for fact in knowledge.facts()}


@pytest.mark.parametrize("texts", [[ENDED], [HOLDS, ENDED], ["Tom Ek was the chief executive of Veltra."]])
def test_an_undated_role_that_has_ended(knowledge, texts):
    for number, text in enumerate([*texts, SUCCESSOR]):
        knowledge.put(str(number), text)
    assert statuses(knowledge) == {"Tom Ek": "SUPERSEDED", "Anna Berg": "ACCEPTED"}
    assert not knowledge.conflicts()


def test_dates_show_whether_it_was_taken_up_again(knowledge):
    knowledge.put("early", HOLDS, date="2015")
    knowledge.put("middle", ENDED, date="2018")
    fact = knowledge.fact("Tom Ek")
    assert (fact.status, fact.valid_from, fact.valid_until) == (common_pb2.FACT_STATUS_SUPERSEDED, "2015", "2018")
    knowledge.put("late", HOLDS, date="2022")
    assert statuses(knowledge) == {"Tom Ek": "ACCEPTED"}
