"""A question that the graph answers is read by any language model too. Its facts are then witnesses."""

from collections.abc import Iterator, Sequence

from cocite.v1 import common_pb2, resolver_pb2, synthesis_pb2
from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.asking.graph import Findings, is_outage
from cocite_gateway.asking.unworded import facts_of, items_of
from cocite_gateway.asking.weighing import finding_request
from cocite_gateway.peers import Peers
from cocite_runtime import calls
from cocite_runtime.errors import ServiceError
from cocite_text.values.sameness import same_value

_SHARE_FOR_READING = 0.6
_LONGEST_SECONDS = 300.0
_MOST_EVIDENCE = 50


def read_beside_the_graph(
    peers: Peers, request: pb.AskRequest, findings: Findings, result: resolver_pb2.AnswerResult
) -> synthesis_pb2.FindAnswersResponse | None:
    """None if the graph's answer stands: there is no model, or the answer rests on what the model could not see."""
    asked = finding_request(request, findings)
    asked.only_by_model = True
    facts = facts_of(result)
    asked.evidence.extend([each for fact in facts for each in fact.evidence[:1]][:_MOST_EVIDENCE])
    try:
        seconds = calls.seconds_left(_LONGEST_SECONDS) * _SHARE_FOR_READING
        found: synthesis_pb2.FindAnswersResponse = peers.synthesis.FindAnswers(asked, timeout=seconds)
    except ServiceError as error:
        if not is_outage(error):
            raise
        findings.degraded.append(synthesis_pb2.Degradation(missing="corroboration", reason=str(error)))
        request.quick = True  # The search for more witnesses would meet the same outage.
        return None
    findings.usage.append(found.usage)
    is_counted = result.wanted in (resolver_pb2.WANTED_COUNT, resolver_pb2.WANTED_OCCURRENCES)
    can_be_weighed = bool(found.candidates and items_of(result)) and not is_counted
    if found.model and (can_be_weighed or all(_was_read(fact, found) for fact in facts)):
        return found
    findings.degraded.extend(found.degraded)
    return None


def stored_witnesses(
    result: resolver_pb2.AnswerResult, found: synthesis_pb2.FindAnswersResponse
) -> Iterator[common_pb2.Candidate]:
    """The graph's facts, but for those that the model read in their passages and did not take for an answer."""
    is_counted = result.wanted in (resolver_pb2.WANTED_COUNT, resolver_pb2.WANTED_OCCURRENCES)
    for item in items_of(result) if found.candidates and not is_counted else ():
        is_agreed = _is_among(item.canonical_name, [each.value for each in found.candidates])
        for fact in item.facts:
            if is_agreed or not _was_read(fact, found):
                yield common_pb2.Candidate(value=item.canonical_name, fact_id=fact.fact_id, entity_id=item.entity_id)


def agrees(result: resolver_pb2.AnswerResult, sides: Sequence[common_pb2.Side]) -> bool:
    """Whether the graph's result is the answer that was given."""
    stands = (common_pb2.SIDE_STATUS_ACCEPTED, common_pb2.SIDE_STATUS_DISPUTED)
    values, names = [s.value for s in sides if s.status in stands], [i.canonical_name for i in items_of(result)]
    return bool(names) and len(names) == len(values) and all(_is_among(name, values) for name in names)


def _is_among(value: str, values: Sequence[str]) -> bool:
    return any(same_value(value, other) for other in values)


def _was_read(fact: common_pb2.KnownFact, found: synthesis_pb2.FindAnswersResponse) -> bool:
    """An imported claim has no span, and is nobody's reading."""
    return any(
        evidence.end and evidence.document_id == span.document_id and span.start <= evidence.start < span.end
        for evidence in fact.evidence
        for span in found.read
    )
