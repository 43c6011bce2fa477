"""Questions that take an event for granted, answered from passages."""

import pytest

import cocite_local
from cocite.v1 import resolver_pb2
from cocite.v1 import synthesis_pb2 as pb
from tests.support.synthesis import request

BACKING = ["support", "back", "fight for", "fought for"]


def planned(intent, wordings, types=("SUPPORTED",), **parties):
    roles = [f"ROLE_{role.upper()}" for role in parties]
    names = list(parties.values())
    plan = resolver_pb2.QueryPlan(intent=intent, seed_entities=names, seed_roles=roles, target_event_types=types)
    return {"plan": plan, "wordings": wordings}


def why(stub, *passages):
    fields = planned("INTENT_CAUSAL", BACKING, agent="Hakon", patient="Cedric")
    return stub.Synthesize(request("Why did Hakon support Cedric?", *passages, **fields))


@pytest.mark.parametrize(
    ("passages", "reason"),
    [
        (["Hakon fought for Cedric out of gratitude."], "gratitude"),
        (["Because the harvest had failed, Hakon backed Cedric."], "the harvest had failed"),
        (["Cedric was backed by Hakon, as he owed him a farm."], "he owed him a farm"),
        (["Hakon owed a debt. For this reason Hakon backed Cedric."], "Hakon owed a debt"),
        (['"I backed Cedric because he pays," Hakon said.'], "he pays"),
        ([("I backed Cedric because he pays.", {"speaker": "Hakon"})], "he pays"),
    ],
)
def test_a_reason_is_found_in_other_words_and_in_a_speakers_own(stub, passages, reason):
    reply = why(stub, *passages)
    assert reason in [*reply.values, reply.answer][0]


@pytest.mark.parametrize(
    "passages",
    [
        ["Cedric backed Hakon because he pays."],
        ["Hakon did not back Cedric, because he was poor."],
        ["Hakon backed Cedric's son because he pays."],
        ['Odo said, "I backed Cedric because he pays."'],
        ["Having greeted Cedric, Hakon went home to tell his wife."],
        ["The roof leaked. For this reason Odo left. Hakon backed Cedric."],
    ],
)
def test_the_reason_for_something_else_is_not_given(stub, passages):
    assert why(stub, *passages).outcome == pb.OUTCOME_NO_ANSWER


@pytest.mark.parametrize(("name", "is_answered"), [("Holm", True), ("Anders Holm", False)])
def test_a_surname_stands_for_its_owner_but_a_namesake_does_not(stub, name, is_answered):
    fields = planned("INTENT_CAUSAL", BACKING, agent="Petra Holm", patient="Cedric")
    asked = request("Why did Petra Holm support Cedric?", f"{name} backed Cedric because he pays.", **fields)
    assert any("he pays" in value for value in stub.Synthesize(asked).values) == is_answered


@pytest.mark.parametrize(
    ("passage", "outcome"),
    [
        ("After Hakon had been carried from the field, the army fled.", pb.OUTCOME_NO_ANSWER),
        ("Hakon killed the wolf. After that death the herd came back.", pb.OUTCOME_NO_ANSWER),
        ("Hakon died in the night. After Hakon's death the army fled.", pb.OUTCOME_ANSWERED),
    ],
)
def test_nothing_follows_a_death_that_no_passage_tells(stub, passage, outcome):
    fields = planned("INTENT_TEMPORAL", ["die", "died", "kill", "death"], ("DEATH", "KILL"), patient="Hakon")
    assert stub.Synthesize(request("What happened after Hakon's death?", passage, **fields)).outcome == outcome


def test_a_reason_that_the_question_would_not_find_is_searched_for(storage):
    with cocite_local.open(**storage) as client:
        for number in range(12):
            client.add_text(f"talk-{number}", f"Why Hakon and Cedric lacked support in year {number} is not known.")
        client.add_text("annals", "Hakon fought for Cedric.")
        client.add_text("letter", "Hakon wrote, 'I shall fight for Cedric, for I have eaten his bread.'")
        assert "eaten his bread" in client.ask("Why did Hakon support Cedric?", k=1).answer
