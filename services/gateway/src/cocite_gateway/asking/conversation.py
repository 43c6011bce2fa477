"""A question as it stands in its conversation: rewritten by the language model if there is one, else by rule."""

from cocite.v1 import common_pb2, knowledge_pb2, synthesis_pb2
from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.asking import follow_ups
from cocite_gateway.asking.graph import is_outage
from cocite_gateway.asking.topics import Kind
from cocite_gateway.peers import Peers
from cocite_runtime.errors import ServiceError

_RECENT_CHARS = 1000
_SURE = 1.0
_KINDS = {
    common_pb2.ENTITY_TYPE_PERSON: Kind.PERSON,
    common_pb2.ENTITY_TYPE_ORGANIZATION: Kind.THING,
    common_pb2.ENTITY_TYPE_PLACE: Kind.THING,
}


def rewrite(peers: Peers, request: pb.AskRequest, seconds: float) -> tuple[follow_ups.Rewritten, common_pb2.TokenUsage]:
    by_model, kinds = synthesis_pb2.RewriteQuestionResponse(), {}
    if request.history and not follow_ups.asks_for_sources(request.question):
        asked = synthesis_pb2.RewriteQuestionRequest(question=request.question, history=request.history)
        try:
            by_model = peers.synthesis.RewriteQuestion(asked, timeout=seconds)
        except ServiceError as error:
            _leave_to_the_answer(error)
        if by_model.question:
            return follow_ups.Rewritten(by_model.question), by_model.usage
        kinds = _kinds_in(peers, request, seconds)
    turns = ((turn.question, turn.values) for turn in request.history)
    return follow_ups.in_full(request.question, turns, kinds), by_model.usage


def _kinds_in(peers: Peers, request: pb.AskRequest, seconds: float) -> dict[str, Kind | None]:
    """The people, bodies and places in the conversation, as far as the collection knows them."""
    said = "; ".join(text for turn in request.history for text in (turn.question, *turn.values[:1]))
    link = knowledge_pb2.LinkRequest(collection=request.collection, question=said[-_RECENT_CHARS:])
    try:
        mentions = peers.knowledge.Link(link, timeout=seconds).mentions if said.strip() else ()
    except ServiceError as error:
        _leave_to_the_answer(error)
        return {}
    exact = (
        (each.text, each.entities[0].entity) for each in mentions if each.entities and each.entities[0].score >= _SURE
    )
    return {
        text: _KINDS.get(entity.type)
        for text, entity in exact
        if entity.type in _KINDS or entity.canonical_name.istitle()
    }


def _leave_to_the_answer(error: ServiceError) -> None:
    """The calls for the answer meet the same outage, and report it."""
    if not is_outage(error):
        raise error
