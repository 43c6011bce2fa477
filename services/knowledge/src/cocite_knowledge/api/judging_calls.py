"""The calls that judge statements without storing anything."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import grpc
from more_itertools import chunked

from cocite.v1 import common_pb2, knowledge_pb2
from cocite_knowledge.api.fact_messages import judgment_message
from cocite_knowledge.api.fields import statement_of
from cocite_knowledge.judging import Judge
from cocite_knowledge.judging.judge import summarize
from cocite_knowledge.model.axioms import JudgeError
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.verdicts import Judgment
from cocite_runtime import calls, validation
from cocite_runtime.errors import Unavailable

_BETWEEN_CHECKPOINTS = 16


@dataclass(frozen=True)
class JudgingCalls:
    settings: KnowledgeSettings
    store: Store
    judge: Judge

    def EvaluateTriplet(
        self, request: knowledge_pb2.EvaluateTripletRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.EvaluateTripletResponse:
        (judgment,) = self._judgments(request.collection, {"triplet": request.triplet})
        return knowledge_pb2.EvaluateTripletResponse(judgment=judgment)

    def EvaluateBatch(
        self, request: knowledge_pb2.EvaluateBatchRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.EvaluateBatchResponse:
        validation.within("triplets length", len(request.triplets), self.settings, "max_page_size")
        triplets = {f"triplets[{index}]": triplet for index, triplet in enumerate(request.triplets)}
        return knowledge_pb2.EvaluateBatchResponse(judgments=list(self._judgments(request.collection, triplets)))

    def _judgments(
        self, collection: str, triplets: Mapping[str, common_pb2.Triplet]
    ) -> Iterator[knowledge_pb2.Judgment]:
        """`triplets` are keyed by their field in the request, which an error names."""
        statements = {field: statement_of(field, triplet, self.settings) for field, triplet in triplets.items()}
        with self.store.read(collection) as scope:
            rules = scope.rules
        for fields in chunked(statements, _BETWEEN_CHECKPOINTS):
            outcomes = self.judge.judge([statements[f] for f in fields], rules.axioms, rules.vocabulary, rules.aliases)
            calls.checkpoint()
            for field, scores in zip(fields, outcomes, strict=True):
                if isinstance(scores, JudgeError):
                    raise Unavailable(f"{field}: could not be judged: {scores}")
                passes, reasoning = summarize(scores, rules.axioms, self.settings.judge_pass_score)
                yield judgment_message(Judgment(passes, scores, reasoning, time.time()), self.judge.name)
