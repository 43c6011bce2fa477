"""The calls that answer a question."""

from collections.abc import Iterator
from dataclasses import dataclass

import grpc

from cocite.v1 import common_pb2, synthesis_pb2
from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.asking.conversation import rewrite
from cocite_gateway.asking.graph import Findings, GraphRoute, is_outage, no_answer
from cocite_gateway.asking.read_beside import agrees, read_beside_the_graph, stored_witnesses
from cocite_gateway.asking.unworded import lowest_tier, unworded
from cocite_gateway.asking.validity import validate
from cocite_gateway.asking.weighing import Weighing, find_answers
from cocite_gateway.peers import Peers
from cocite_gateway.settings import GatewaySettings
from cocite_runtime import calls, metrics
from cocite_runtime.errors import ServiceError
from cocite_text.values.sameness import same_value

# Of the time that is left, the share that wording a graph answer may take. The rest is to send it unworded.
_WORDING_SHARE = 0.8
_LONGEST_WORDING_SECONDS = 60.0
_STANDING = (common_pb2.SIDE_STATUS_ACCEPTED, common_pb2.SIDE_STATUS_DISPUTED)


@dataclass(frozen=True)
class AskCalls:
    settings: GatewaySettings
    peers: Peers

    def Ask(self, request: pb.AskRequest, context: grpc.ServicerContext) -> pb.AskResponse:
        findings, wording = self._prepare(request)
        if wording.HasField("answer_result"):
            return _response(request, findings, self._word(wording, findings))
        return _response(request, findings, self.peers.synthesis.Synthesize(wording))

    def AskStream(self, wrapped: pb.AskStreamRequest, context: grpc.ServicerContext) -> Iterator[pb.AskStreamResponse]:
        request = wrapped.request
        findings, wording = self._prepare(request)
        if wording.HasField("answer_result"):
            response = _response(request, findings, self._word(wording, findings))
            yield pb.AskStreamResponse(text=response.answer)
            yield pb.AskStreamResponse(response=response)
            return
        for update in self.peers.synthesis.SynthesizeStream(synthesis_pb2.SynthesizeStreamRequest(request=wording)):
            if update.HasField("response"):
                yield pb.AskStreamResponse(response=_response(request, findings, update.response))
            else:
                yield pb.AskStreamResponse(text=update.text)

    def _prepare(self, request: pb.AskRequest) -> tuple[Findings, synthesis_pb2.SynthesizeRequest]:
        """Everything but the wording: link, plan, match and resolve, or else find; then weigh."""
        validate(request, self.settings)
        seconds = self.settings.graph_seconds
        rewritten, usage = rewrite(self.peers, request, seconds)
        request.question = rewritten.question
        if rewritten.is_dangling:
            findings = Findings(no_answer("it needs an earlier question to complete it, and there is none"))
        else:
            findings = GraphRoute(self.peers, request, seconds).follow(request.min_tier)
        if findings.result is None and findings.plan and request.min_tier > common_pb2.TIER_BRONZE:
            # Passages may raise a lower fact to the tier. If they do not, the reply says that there is one.
            findings = GraphRoute(self.peers, request, seconds).follow(common_pb2.TIER_BRONZE)
        findings.usage.append(usage)
        findings.context = rewritten.names
        wording = synthesis_pb2.SynthesizeRequest(
            collection=request.collection,
            question=request.question,
            language=request.language,
            history=request.history,
            include_prompt=request.include_prompt,
            instructions=request.instructions,
            seeds=findings.seeds,
        )
        weighing = Weighing(self.peers, request, findings, seconds)
        if found := self._found(request, findings):
            request.question = wording.question = found.question or request.question
            stored = stored_witnesses(findings.result, found) if findings.result else ()
            weighing.weigh([*found.candidates, *stored], found.asked, found.read)
            if found.model:
                weighing.tell_origins(found)
            if findings.result and not agrees(findings.result, weighing.sides):
                findings.result = None
            wording.found.CopyFrom(found)
            wording.known_facts.extend(findings.known_facts)
        elif findings.result:
            weighing.of_graph(findings.result)
            wording.answer_result.CopyFrom(findings.result)
        wording.sides.extend(weighing.sides)
        if request.min_tier > common_pb2.TIER_BRONZE:
            _hold_to_the_tier(request.min_tier, findings, wording)
        return findings, wording

    def _found(self, request: pb.AskRequest, findings: Findings) -> synthesis_pb2.FindAnswersResponse | None:
        """What the passages say, unless the graph's answer is to be given."""
        if findings.result:
            is_read = findings.has_documents and not request.quick
            return read_beside_the_graph(self.peers, request, findings, findings.result) if is_read else None
        found = find_answers(self.peers, request, findings)
        if findings.ambiguity and not found.model:  # A model tells namesakes apart for itself.
            _allow_for_namesakes(found, findings)
        return found

    def _word(self, wording: synthesis_pb2.SynthesizeRequest, findings: Findings) -> synthesis_pb2.SynthesizeResponse:
        seconds = calls.seconds_left(_LONGEST_WORDING_SECONDS) * _WORDING_SHARE
        try:
            return self.peers.synthesis.Synthesize(wording, timeout=seconds)
        except ServiceError as error:
            if not is_outage(error):
                raise
            # One outage is reported once.
            findings.degraded = [each for each in findings.degraded if each.missing != "corroboration"]
            findings.degraded.append(synthesis_pb2.Degradation(missing="synthesis", reason=str(error)))
            return unworded(wording.answer_result, wording.sides)


def _allow_for_namesakes(found: synthesis_pb2.FindAnswersResponse, findings: Findings) -> None:
    """Answers about two bearers of one name are no rivals."""
    if not (found.candidates or found.sentences):
        found.reason = findings.ambiguity
        return
    findings.notes.append(f"{findings.ambiguity[:1].upper()}{findings.ambiguity[1:]}.")
    for candidate in found.candidates if not found.asked.many else ():
        if not same_value(candidate.value, found.candidates[0].value):
            candidate.distinction = "it may be about a namesake"


def _hold_to_the_tier(least: int, findings: Findings, wording: synthesis_pb2.SynthesizeRequest) -> None:
    """Takes away what stands below the tier. If that is all of it, there is no answer, and the reason says why."""
    standing = [side for side in wording.sides if side.status in _STANDING]
    if standing:
        best: int = max(side.tier for side in standing)
    else:
        best = (
            lowest_tier(findings.result) if findings.result else common_pb2.TIER_BRONZE * bool(wording.found.sentences)
        )
    if best >= least:
        # The other sides of a dispute are shown whatever their tier.
        kept = [s for s in wording.sides if s.tier >= least or s.status != common_pb2.SIDE_STATUS_ACCEPTED]
        del wording.sides[:]
        wording.sides.extend(kept)
    elif best or findings.result is None:
        lower = f"there is a {_named(best)} one" if best else "nor is there a lower one"
        findings.result = no_answer(
            f"nothing of {_named(least)} tier or above answers it{', but' if best else ';'} {lower}"
        )
        del wording.sides[:]
        wording.answer_result.CopyFrom(findings.result)


def _named(tier: int) -> str:
    return common_pb2.Tier.Name(common_pb2.Tier.ValueType(tier)).removeprefix("TIER_").title()


def _response(request: pb.AskRequest, findings: Findings, written: synthesis_pb2.SynthesizeResponse) -> pb.AskResponse:
    by_result = lowest_tier(findings.result) if findings.result else common_pb2.TIER_UNSPECIFIED
    response = pb.AskResponse(
        **{field.name: value for field, value in written.ListFields() if field.name != "usage"},
        usage=findings.usage_with(written.usage),
        question=request.question,
        route=pb.ROUTE_PASSAGES if findings.result is None else pb.ROUTE_GRAPH,
        result=findings.result,
        tier=min((side.tier for side in written.sides if side.status in _STANDING), default=by_result),
        trace=findings.trace if request.include_trace else None,
    )
    response.notes.extend(findings.notes)
    response.degraded.extend(findings.degraded)
    metrics.count(
        "answers",
        route=pb.Route.Name(response.route).removeprefix("ROUTE_"),
        outcome=synthesis_pb2.Outcome.Name(response.outcome).removeprefix("OUTCOME_"),
        degraded=str(bool(response.degraded)).lower(),
    )
    return response
