"""The calls that compare statements."""

from dataclasses import dataclass

import grpc

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.fact_messages import fact_message
from cocite_knowledge.api.fields import fraction_of, statement_of
from cocite_knowledge.comparing.comparison import compare
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.similar import DEFAULT_LIMIT, DEFAULT_THRESHOLD, similar_facts
from cocite_models import LocalModels
from cocite_runtime import validation
from cocite_runtime.errors import InvalidArgument


@dataclass(frozen=True)
class ComparingCalls:
    settings: KnowledgeSettings
    store: Store
    models: LocalModels

    def CompareTriplets(
        self, request: knowledge_pb2.CompareTripletsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.CompareTripletsResponse:
        a, b = statement_of("a", request.a, self.settings), statement_of("b", request.b, self.settings)
        comparison = compare(a, b, self.store.rules(request.collection), self.models.entailment)
        return knowledge_pb2.CompareTripletsResponse(
            relation=knowledge_pb2.Relation.ValueType(comparison.relationship),
            conflict_type=knowledge_pb2.ConflictType.ValueType(comparison.conflict_type or 0),
            reason=comparison.reason,
        )

    def FindSimilarTriplets(
        self, request: knowledge_pb2.FindSimilarTripletsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.FindSimilarTripletsResponse:
        statement = statement_of("triplet", request.triplet, self.settings)
        threshold = fraction_of("threshold", request.threshold) if request.HasField("threshold") else DEFAULT_THRESHOLD
        if request.limit < 0:
            raise InvalidArgument("limit: is negative")
        validation.within("limit", request.limit, self.settings, "max_page_size")
        with self.store.read(request.collection) as scope:
            found = similar_facts(scope, self.models, statement, threshold, request.limit or DEFAULT_LIMIT)
        matches = (knowledge_pb2.SimilarFact(fact=fact_message(fact), similarity=score) for fact, score in found)
        return knowledge_pb2.FindSimilarTripletsResponse(matches=matches)
