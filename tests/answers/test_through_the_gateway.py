"""The passage route with what KnowledgeTier really knows."""

from cocite.v1 import gateway_pb2
from cocite.v1 import synthesis_pb2 as pb


def test_a_passage_answer_follows_the_standing_of_its_fact(client):
    question = "In which coastal town was the sailor Petra Holm born, by the records?"
    client.add_text("profile", "By the records, the sailor Petra Holm was born in Tromso, a coastal town.")
    client.add_text("register", "Petra Holm was born in Bergen.")
    disputed = client.ask(question)
    assert (disputed.route, disputed.outcome) == (gateway_pb2.ROUTE_PASSAGES, pb.OUTCOME_DISPUTED)
    assert sorted(disputed.values) == ["Bergen", "Tromso"]

    client.add_text("obituary", "Born in Bergen, Petra Holm went to sea at fifteen.")
    settled = client.ask(question)
    assert (settled.outcome, settled.values) == (pb.OUTCOME_ANSWERED, ["Bergen"])
    assert "By an overruled account" in settled.answer


def test_a_passage_answer_gives_the_value_that_replaced_the_one_it_found(client):
    old = "Under the harbour rules for small boats, the filing deadline is 180 days."
    client.add_text("rules", old, metadata={"date": "2020-01-10"})
    client.add_text("amendment", "The filing deadline is 270 days.", metadata={"date": "2023-06-01"})
    reply = client.ask("How long is the filing deadline for small boats under the harbour rules?")
    assert (reply.route, reply.values) == (gateway_pb2.ROUTE_PASSAGES, ["270 days"])
    assert "since superseded" in reply.answer
