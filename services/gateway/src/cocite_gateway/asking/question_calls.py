"""The calls that answer a question."""

from collections.abc import Iterator
from dataclasses import dataclass

import grpc

from cocite.v1 import common_pb2, synthesis_pb2
from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.asking import follow_ups
from cocite_gateway.asking.graph import Findings, GraphRoute, is_outage, no_answer
from cocite_gateway.asking.unworded import lowest_tier, unworded
from cocite_gateway.peers import Peers
from cocite_gateway.settings import GatewaySettings
from cocite_runtime import calls, metrics, validation
from cocite_runtime.errors import InvalidArgument, ServiceError
from cocite_text.filters import parse_filter
from cocite_text.languages import validate_language
from cocite_text.values.dates import parse_date

# Of the time that is left, the share that wording a graph answer may take. The rest is to send it unworded.
_WORDING_SHARE = 0.8
_LONGEST_WORDING_SECONDS = 60.0


@dataclass(frozen=True)
class AskCalls:
    settings: GatewaySettings
    peers: Peers

    def Ask(self, request: pb.AskRequest, context: grpc.ServicerContext) -> pb.AskResponse:
        found = self._consult_graph(request)
        if found.result is not None:
            return _response(request, found, self._word(request, found))
        return _response(request, found, self.peers.synthesis.Synthesize(_synthesis_request(request, found)))

    def AskStream(self, wrapped: pb.AskStreamRequest, context: grpc.ServicerContext) -> Iterator[pb.AskStreamResponse]:
        request = wrapped.request
        found = self._consult_graph(request)
        if found.result is not None:
            response = _response(request, found, self._word(request, found))
            yield pb.AskStreamResponse(text=response.answer)
            yield pb.AskStreamResponse(response=response)
            return
        streamed = synthesis_pb2.SynthesizeStreamRequest(request=_synthesis_request(request, found))
        for update in self.peers.synthesis.SynthesizeStream(streamed):
            if update.HasField("response"):
                yield pb.AskStreamResponse(response=_response(request, found, update.response))
            else:
                yield pb.AskStreamResponse(text=update.text)

    def _consult_graph(self, request: pb.AskRequest) -> Findings:
        _validate(request, self.settings)
        request.question = self._in_full(request)
        found = GraphRoute(self.peers, request, self.settings.graph_seconds).follow()
        if found.result is None and request.min_tier > common_pb2.TIER_BRONZE:
            tier = common_pb2.Tier.Name(request.min_tier).removeprefix("TIER_").title()
            found.result = no_answer(f"no fact of {tier} tier or above answers it ({found.why_no_result})")
        return found

    def _in_full(self, request: pb.AskRequest) -> str:
        if not request.history:
            return request.question
        asked = synthesis_pb2.RewriteQuestionRequest(question=request.question, history=request.history)
        try:
            if by_model := self.peers.synthesis.RewriteQuestion(asked, timeout=self.settings.graph_seconds).question:
                return by_model
        except ServiceError as error:
            # The call for the answer meets the same outage, and reports it.
            if not is_outage(error):
                raise
        return follow_ups.in_full(request.question, ((turn.question, turn.values) for turn in request.history))

    def _word(self, request: pb.AskRequest, found: Findings) -> synthesis_pb2.SynthesizeResponse:
        assert found.result is not None
        seconds = calls.seconds_left(_LONGEST_WORDING_SECONDS) * _WORDING_SHARE
        try:
            return self.peers.synthesis.Synthesize(_synthesis_request(request, found), timeout=seconds)
        except ServiceError as error:
            if not is_outage(error):
                raise
            found.degraded.append(synthesis_pb2.Degradation(missing="synthesis", reason=str(error)))
            return unworded(found.result)


def _validate(request: pb.AskRequest, settings: GatewaySettings) -> None:
    """Checks every field here, so that a mistake is reported whichever route answers."""
    validation.question("question", request.question, settings)
    validation.history(request.history, settings)
    validation.chunk_count(request.k, settings)
    for turn in request.history:
        validation.within("history question length", len(turn.question), settings, "max_question_chars")
    if request.min_tier not in common_pb2.Tier.values():
        raise InvalidArgument("min_tier: is not a tier")
    field = "filter"
    try:
        # Only the service that applies a filter knows whether the collection takes Google's terms too.
        parse_filter(request.filter, settings.max_nesting, for_google=True)
        field = "language"
        validate_language(request.language or "en")
        field = "as_of"
        request.as_of = request.as_of and parse_date(request.as_of).iso
    except ValueError as error:
        raise InvalidArgument(f"{field}: {error}") from error


def _synthesis_request(request: pb.AskRequest, found: Findings) -> synthesis_pb2.SynthesizeRequest:
    synthesis = synthesis_pb2.SynthesizeRequest(
        collection=request.collection,
        question=request.question,
        language=request.language,
        k=request.k,
        filter=_passage_filter(request),
        history=request.history,
        include_prompt=request.include_prompt,
        instructions=request.instructions,
        answer_result=found.result,
    )
    if found.result is None:
        synthesis.known_facts.extend(found.known_facts)
        if found.plan is not None:
            synthesis.plan.CopyFrom(found.plan)
            synthesis.seeds.extend(found.seeds)
            synthesis.wordings.extend(found.wordings)
    return synthesis


def _passage_filter(request: pb.AskRequest) -> str:
    """As of a time, documents dated later do not exist yet."""
    if not request.as_of:
        return request.filter
    not_later = f"NOT date>{request.as_of}"
    return f"({request.filter}) AND {not_later}" if request.filter.strip() else not_later


def _response(request: pb.AskRequest, found: Findings, written: synthesis_pb2.SynthesizeResponse) -> pb.AskResponse:
    response = pb.AskResponse(
        **{field.name: value for field, value in written.ListFields()},
        question=request.question,
        route=pb.ROUTE_PASSAGES if found.result is None else pb.ROUTE_GRAPH,
        result=found.result,
        tier=common_pb2.TIER_UNSPECIFIED if found.result is None else lowest_tier(found.result),
        trace=found.trace if request.include_trace else None,
    )
    response.notes.extend(found.notes)
    response.degraded.extend(found.degraded)
    metrics.count(
        "answers",
        route=pb.Route.Name(response.route).removeprefix("ROUTE_"),
        outcome=synthesis_pb2.Outcome.Name(response.outcome).removeprefix("OUTCOME_"),
        degraded=str(bool(response.degraded)).lower(),
    )
    return response
