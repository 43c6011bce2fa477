"""Finding, listing and settling conflicts."""

from dataclasses import replace

import grpc

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.base import Calls
from cocite_knowledge.api.fact_messages import conflict_messages, stored_conflicts
from cocite_knowledge.api.fields import id_of, statement_of, text_of
from cocite_knowledge.model.ids import NOBODY, public_id
from cocite_knowledge.model.records import DEFAULT_CONFIDENCE, Claim, Decision, Source, Strategy
from cocite_knowledge.store import Scope
from cocite_knowledge.store.affected import neighbourhood
from cocite_knowledge.store.claims import imported_claim
from cocite_knowledge.store.decisions import decide, rivals_of
from cocite_knowledge.store.rows import claims_of, context_of
from cocite_knowledge.store.tables import conflicts
from cocite_knowledge.weighing.derivation import derive
from cocite_knowledge.weighing.support import PRIOR_TRUST
from cocite_runtime.errors import InvalidArgument, NotFound
from cocite_runtime.paging import Page


class ConflictCalls(Calls):
    def DetectConflicts(
        self, request: knowledge_pb2.DetectConflictsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.DetectConflictsResponse:
        statement = statement_of("triplet", request.triplet, self.settings)
        with self.store.read(request.collection) as scope:
            claim = imported_claim(NOBODY, statement, DEFAULT_CONFIDENCE, 0, scope.rules, scope.now)
            return knowledge_pb2.DetectConflictsResponse(conflicts=_conflicts_if_added(scope, claim) if claim else [])

    def ListConflicts(
        self, request: knowledge_pb2.ListConflictsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ListConflictsResponse:
        page = Page.of(request, self.settings)
        conditions = [conflicts.c.id > id_of("page_token", page.after)] if page.after else []
        conditions += [conflicts.c.state.in_(set(request.states))] if request.states else []
        with self.store.read(request.collection) as scope:
            query = scope.select(conflicts).where(*conditions).order_by(conflicts.c.id).limit(page.size + 1)
            rows, token = page.cut(scope.rows(query), lambda row: public_id(row.id))
            return knowledge_pb2.ListConflictsResponse(conflicts=stored_conflicts(scope, rows), next_page_token=token)

    def ResolveConflict(
        self, request: knowledge_pb2.ResolveConflictRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ResolveConflictResponse:
        conflict_id = id_of("conflict_id", request.conflict_id)
        reasoning = text_of("reasoning", request.reasoning, self.settings, required=False)
        with self.store.write(request.collection) as scope:
            if rivals := rivals_of(scope, conflict_id):
                conflict_id = decide(scope, conflict_id, _decision(request, rivals, reasoning))
            if not (rows := scope.rows(scope.select(conflicts).where(conflicts.c.id == conflict_id))):
                raise NotFound(f"conflict_id: there is no conflict {request.conflict_id}")
            (conflict,) = stored_conflicts(scope, rows)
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


def _conflicts_if_added(scope: Scope, claim: Claim) -> list[knowledge_pb2.Conflict]:
    """What would happen if a new, undated source made the claim."""
    claims = [*claims_of(scope, neighbourhood(scope, [claim])), claim]
    known = context_of(scope, claims)
    derived = derive(claims, replace(known, sources={**known.sources, NOBODY: Source(NOBODY, PRIOR_TRUST)}))
    own = next(fact_id for fact_id, said in derived.claims.items() if claim in said)
    contested = {rival.conflict_id for rival in derived.rivals if rival.fact_id == own}
    found = [conflict for conflict in derived.conflicts if conflict.id in contested]
    found.sort(key=lambda conflict: (-conflict.type.severity, conflict.id))
    return conflict_messages(scope, found, (rival for rival in derived.rivals if rival.fact_id != own))
