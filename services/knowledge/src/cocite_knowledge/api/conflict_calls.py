"""Finding, listing and settling conflicts."""

from dataclasses import dataclass

import grpc

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.fact_messages import conflict_messages
from cocite_knowledge.api.fields import id_after, id_of, statement_of, text_of
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.model.ids import NOBODY, public_id
from cocite_knowledge.model.records import DEFAULT_CONFIDENCE, Decision, Strategy
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.claims import imported_claim
from cocite_knowledge.store.conflicts import disputes_after, disputes_by_id, disputes_if_added, rivals_of
from cocite_knowledge.store.decisions import decide
from cocite_runtime.errors import InvalidArgument, NotFound
from cocite_runtime.paging import Page


@dataclass(frozen=True)
class ConflictCalls:
    settings: KnowledgeSettings
    store: Store
    background: Background

    def DetectConflicts(
        self, request: knowledge_pb2.DetectConflictsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.DetectConflictsResponse:
        statement = statement_of("triplet", request.triplet, self.settings)
        with self.store.read(request.collection) as scope:
            claim = imported_claim(NOBODY, statement, DEFAULT_CONFIDENCE, 0, scope.rules, scope.now)
            found = disputes_if_added(scope, claim) if claim else []
            return knowledge_pb2.DetectConflictsResponse(conflicts=conflict_messages(scope, found))

    def ListConflicts(
        self, request: knowledge_pb2.ListConflictsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ListConflictsResponse:
        page = Page.of(request, self.settings)
        with self.store.read(request.collection) as scope:
            found = disputes_after(scope, id_after(page), set(request.states), page.size + 1)
            shown, token = page.cut(found, lambda dispute: public_id(dispute.conflict.id))
            return knowledge_pb2.ListConflictsResponse(conflicts=conflict_messages(scope, shown), next_page_token=token)

    def ResolveConflict(
        self, request: knowledge_pb2.ResolveConflictRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ResolveConflictResponse:
        conflict_id = id_of("conflict_id", request.conflict_id)
        reasoning = text_of("reasoning", request.reasoning, self.settings, required=False)
        with self.store.write(request.collection) as scope:
            if rivals := rivals_of(scope, conflict_id):
                conflict_id = decide(scope, conflict_id, _decision(request, rivals, reasoning))
            if not (found := disputes_by_id(scope, [conflict_id])):
                raise NotFound(f"conflict_id: there is no conflict {request.conflict_id}")
            (conflict,) = conflict_messages(scope, found)
        self.background.wake()
        return knowledge_pb2.ResolveConflictResponse(conflict=conflict)


def _decision(request: knowledge_pb2.ResolveConflictRequest, rivals: frozenset[int], reasoning: str) -> Decision | None:
    if request.undo:
        return None
    if request.keep_all:
        return Decision(Strategy.MANUAL, rivals, reasoning)
    if request.keep_fact_id:
        if (kept := id_of("keep_fact_id", request.keep_fact_id)) not in rivals:
            raise InvalidArgument(f"keep_fact_id: the fact {request.keep_fact_id} is not in this conflict")
        return Decision(Strategy.MANUAL, frozenset({kept}), reasoning)
    if request.strategy not in map(int, Strategy):
        raise InvalidArgument("decision: give a strategy, keep_fact_id, keep_all or undo")
    return Decision(Strategy(request.strategy), reasoning=reasoning)
