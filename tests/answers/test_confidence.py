"""What a reply says of how sure it is, and what it shows in place of an answer."""

from cocite.v1 import synthesis_pb2 as pb
from tests.support.synthesis import request

MILL = "The valley is known for its orchards. The mill was built by Åsa Lindqvist in 1871. It burned down in 1902."


def test_an_answer_and_its_side_state_a_confidence(stub):
    reply = stub.Synthesize(request("When was the mill built?", MILL))
    assert 0.7 < reply.confidence == reply.sides[0].confidence < 1
    assert not reply.nearest


def test_no_answer_comes_with_the_nearest_sentences(stub):
    reply = stub.Synthesize(request("How much did the mill cost to build?", MILL))
    assert (reply.outcome, reply.confidence, reply.citations) == (pb.OUTCOME_NO_ANSWER, 0, [])
    first = reply.nearest[0]
    assert "The mill was built" in first.quote
    assert (first.document_id, first.support, MILL[first.start : first.end]) == ("d1", 0, first.quote)
