"""Finding, listing and settling conflicts."""

from dataclasses import dataclass

import grpc

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.fact_messages import conflict_messages
from cocite_knowledge.api.fields import id_after, id_of, statement_of, text_of
from cocite_knowledge.api.replacing import check_seen
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.model.ids import NOBODY, public_id
from cocite_knowledge.model.records import DEFAULT_CONFIDENCE, Decision, Strategy
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Scope, Store, effects, trusts
from cocite_knowledge.store.claims import imported_claim
from cocite_knowledge.store.conflicts import Dispute, disputes_after, disputes_by_id, disputes_if_added
from cocite_knowledge.store.decisions import decide, decisions_on
from cocite_runtime import validation
from cocite_runtime.errors import InvalidArgument, NotFound
from cocite_runtime.paging import Page

_MOST_TRUST_CHANGES = 20
_MOST_OTHERS = 100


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
        validation.within("ids", len(request.ids), self.settings, "max_page_size")
        ids = {id_of("ids", each) for each in request.ids}
        with self.store.read(request.collection) as scope:
            found = disputes_after(scope, id_after(page), page.size + 1, set(request.states), ids)
            shown, token = page.cut(found, lambda dispute: public_id(dispute.conflict.id))
            return knowledge_pb2.ListConflictsResponse(conflicts=conflict_messages(scope, shown), next_page_token=token)

    def ResolveConflict(
        self, request: knowledge_pb2.ResolveConflictRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ResolveConflictResponse:
        conflict_id = id_of("conflict_id", request.conflict_id)
        reasoning = text_of("reasoning", request.reasoning, self.settings, required=False)
        with self.store.write(request.collection) as scope:
            dispute = _stored(scope, conflict_id)
            decision = _decision(request, dispute, reasoning, scope.now)
            (conflict,) = conflict_messages(scope, [dispute])
            if decision == decisions_on(scope, [dispute]).get(conflict_id):
                return knowledge_pb2.ResolveConflictResponse(conflict=conflict)
            replaced = conflict.decision if conflict.HasField("decision") else None
            check_seen(replaced, request, is_undo=request.undo)
            (conflict,) = conflict_messages(scope, [_stored(scope, decide(scope, conflict_id, decision))])
            lesson = None if request.no_wait else effects.lesson_of(scope)
        if lesson:
            conflict = self._with_effects(request.collection, conflict, lesson)
        if replaced:
            conflict.effects.replaced.CopyFrom(replaced)
        self.background.wake()
        return knowledge_pb2.ResolveConflictResponse(conflict=conflict)

    def _with_effects(
        self, collection: str, decided: knowledge_pb2.Conflict, lesson: effects.Lesson
    ) -> knowledge_pb2.Conflict:
        """Does now what the background would do unseen."""
        learned = trusts.learned_from(lesson.sample)  # It can take seconds, so no writer waits for it.
        own = id_of("conflict_id", decided.id)
        with self.store.write(collection) as scope:
            more_to_come = effects.apply(scope, lesson, learned)
            now = effects.standing_of(scope)
            if not (trust := lesson.before.trust_changes(now)):
                return decided
            others = [each for each in lesson.before.changed_conflicts(now) if each != own]
            (conflict,) = conflict_messages(scope, disputes_by_id(scope, [own])) or [decided]
            listed = conflict_messages(scope, disputes_by_id(scope, others[:_MOST_OTHERS]))
        for each in listed:
            leader = each.facts[0].triplet
            conflict.effects.conflicts.add(id=each.id, state=each.state, resolution=each.resolution, leader=leader)
        for change in trust[:_MOST_TRUST_CHANGES]:
            conflict.effects.trust.add(**change._asdict())
        conflict.effects.conflict_count, conflict.effects.more_to_come = len(others), more_to_come
        return conflict


def _stored(scope: Scope, conflict_id: int) -> Dispute:
    if not (found := disputes_by_id(scope, [conflict_id])):
        raise NotFound(f"conflict_id: there is no conflict {public_id(conflict_id)}")
    return found[0]


def _decision(
    request: knowledge_pb2.ResolveConflictRequest, dispute: Dispute, reasoning: str, now: float
) -> Decision | None:
    rivals = frozenset(rival.fact_id for rival in dispute.rivals)
    if request.undo:
        return None
    if request.keep_all:
        return Decision(Strategy.MANUAL, rivals, reasoning, now)
    if request.keep_fact_id:
        if (kept := id_of("keep_fact_id", request.keep_fact_id)) not in rivals:
            raise InvalidArgument(f"keep_fact_id: the fact {request.keep_fact_id} is not in this conflict")
        return Decision(Strategy.MANUAL, frozenset({kept}), reasoning, now)
    if request.strategy not in map(int, Strategy):
        raise InvalidArgument("decision: give a strategy, keep_fact_id, keep_all or undo")
    return Decision(Strategy(request.strategy), reasoning=reasoning, decided_at=now)
