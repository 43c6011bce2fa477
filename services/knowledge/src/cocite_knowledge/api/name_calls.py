"""Joining and parting entities by hand."""

from dataclasses import dataclass

import grpc

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.fact_messages import decision_message
from cocite_knowledge.api.fields import text_of
from cocite_knowledge.api.replacing import check_seen
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.model.aliases import NameDecision
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.name_decisions import decide_names, decision_on_names, undo_names
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.paging import Page


@dataclass(frozen=True)
class NameCalls:
    settings: KnowledgeSettings
    store: Store
    background: Background

    def DecideNames(
        self, request: knowledge_pb2.DecideNamesRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.DecideNamesResponse:
        name, other = text_of("name", request.name, self.settings), text_of("other", request.other, self.settings)
        reasoning = text_of("reasoning", request.reasoning, self.settings, required=False)
        if not (request.join or request.part or request.undo):
            raise InvalidArgument("decision: give one of join, part and undo")
        with self.store.write(request.collection) as scope:
            earlier = decision_on_names(scope, name, other)
            if request.undo:
                decision = undo_names(scope, name, other)
            else:
                decision = decide_names(scope, NameDecision(name, other, request.join, reasoning, scope.now))
            # Last, so that one that could never hold is told why. A refusal rolls the write back.
            if earlier and (request.undo or decision != earlier):
                check_seen(_as_decision(earlier), request, is_undo=request.undo)
        self.background.wake()
        return knowledge_pb2.DecideNamesResponse(decision=_message(decision))

    def ListNameDecisions(
        self, request: knowledge_pb2.ListNameDecisionsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ListNameDecisionsResponse:
        page = Page.of(request, self.settings)
        with self.store.read(request.collection) as scope:
            rest = sorted((each for each in scope.rules.name_decisions if _place(each) > page.after), key=_place)
        listed, token = page.cut(rest[: page.size + 1], _place)
        return knowledge_pb2.ListNameDecisionsResponse(decisions=map(_message, listed), next_page_token=token)


def _place(decision: NameDecision) -> str:
    return f"{decision.name}\n{decision.other}"


def _as_decision(decision: NameDecision) -> knowledge_pb2.Decision:
    choice = f'{"joined" if decision.joined else "parted"} "{decision.name}" and "{decision.other}"'
    return decision_message(choice, decision.reasoning, decision.decided_at)


def _message(decision: NameDecision) -> knowledge_pb2.NameDecision:
    common = _as_decision(decision)
    return knowledge_pb2.NameDecision(
        id=common.id,
        name=decision.name,
        other=decision.other,
        joined=decision.joined,
        reasoning=decision.reasoning,
        time=common.time,
    )
