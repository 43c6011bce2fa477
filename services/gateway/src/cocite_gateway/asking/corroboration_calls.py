"""The calls that hold a statement, or each sentence of a draft, against the collection."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import grpc

from cocite.v1 import common_pb2, synthesis_pb2
from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.asking.graph import Findings
from cocite_gateway.asking.referents import in_full
from cocite_gateway.asking.validity import validate
from cocite_gateway.asking.weighing import Weighing, find_answers
from cocite_gateway.peers import Peers
from cocite_gateway.settings import GatewaySettings
from cocite_runtime import calls, validation
from cocite_runtime.errors import InvalidArgument
from cocite_text.sentences import sentence_spans

_VERDICTS = {"yes": synthesis_pb2.VERDICT_SUPPORTED, "no": synthesis_pb2.VERDICT_CONTRADICTED}
# Front matter, code, headings and a list's bullets state nothing.
_NOT_PROSE = re.compile(
    r"\A---\r?\n.*?\n---|^```.*?^```|^#{1,6} [^\n]*|^[ \t]*(?:[-*+>]|\d{1,3}[.)]) ", re.MULTILINE | re.DOTALL
)
_MARKUP = re.compile(r"[*`]+|\[(?=[^\]]*\]\()|\]\([^)]*\)")


@dataclass(frozen=True)
class CorroborationCalls:
    settings: GatewaySettings
    peers: Peers

    def Corroborate(self, request: pb.CorroborateRequest, context: grpc.ServicerContext) -> pb.CorroborateResponse:
        validation.question("statement", request.statement, self.settings)
        return self._corroborate(request.statement, request)

    def CorroborateDraft(
        self, request: pb.CorroborateDraftRequest, context: grpc.ServicerContext
    ) -> Iterator[pb.CorroborateDraftResponse]:
        validation.within("draft length", len(request.draft), self.settings, "max_draft_chars")
        sentences = list(_sentences(request.draft))
        if not sentences:
            raise InvalidArgument(
                "draft: has no sentence that states anything; headings, code and questions are passed over"
            )
        validation.within("draft sentences", len(sentences), self.settings, "max_draft_sentences")
        for _, _, statement in sentences:
            validation.within("draft sentence length", len(statement), self.settings, "max_question_chars")
        for (start, end, written), read in zip(sentences, in_full(each for _, _, each in sentences), strict=True):
            calls.checkpoint()
            statement = read if len(read) <= self.settings.max_question_chars else written
            corroboration = self._corroborate(statement, request)
            if statement != written:
                corroboration.notes.insert(0, f"Read as: {statement}")
            yield pb.CorroborateDraftResponse(start=start, end=end, corroboration=corroboration)

    def _corroborate(
        self, statement: str, options: pb.CorroborateRequest | pb.CorroborateDraftRequest
    ) -> pb.CorroborateResponse:
        request = pb.AskRequest(
            collection=options.collection,
            question=statement.strip(),
            k=options.k,
            filter=options.filter,
            as_of=options.as_of,
        )
        validate(request, self.settings)
        findings = Findings()
        found = find_answers(self.peers, request, findings, is_statement=True)
        weighing = Weighing(self.peers, request, findings, self.settings.graph_seconds)
        weighing.weigh(found.candidates, found.asked, found.read)
        del found.chunks[:], found.summaries[:]  # The reply has none, so each quote can have a label of its own.
        worded = self.peers.synthesis.Synthesize(
            synthesis_pb2.SynthesizeRequest(question=request.question, found=found, sides=weighing.sides)
        )
        return pb.CorroborateResponse(
            verdict=_verdict(worded),
            statement=request.question,
            answer=worded.answer,
            sides=worded.sides,
            citations=worded.citations,
            notes=[*worded.notes, *findings.notes],
            degraded=[*worded.degraded, *findings.degraded],
            usage=findings.usage_with(worded.usage),
        )


def _verdict(worded: synthesis_pb2.SynthesizeResponse) -> synthesis_pb2.Verdict.ValueType:
    if worded.outcome == synthesis_pb2.OUTCOME_DISPUTED:
        return synthesis_pb2.VERDICT_DISPUTED
    accepted = (side.value for side in worded.sides if side.status == common_pb2.SIDE_STATUS_ACCEPTED)
    return _VERDICTS.get(next(accepted, ""), synthesis_pb2.VERDICT_UNSUPPORTED)


def _sentences(draft: str) -> Iterator[tuple[int, int, str]]:
    # Line breaks in their place keep the offsets, and end the sentence before.
    prose = _NOT_PROSE.sub(lambda found: "\n" * len(found[0]), draft)
    for start, end in sentence_spans(prose):
        statement = " ".join(_MARKUP.sub("", prose[start:end]).split())
        if len(statement.split()) > 1 and not statement.endswith("?"):
            yield start, end, statement
