"""Listing, counting and explaining facts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import grpc

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api import fact_messages
from cocite_knowledge.api.fields import id_after, stored_fact, text_of
from cocite_knowledge.model.ids import public_id
from cocite_knowledge.model.name_words import MAX_NAME_WORDS, standard_words
from cocite_knowledge.model.records import Claim, Fact, Status
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Scope, Store, verdicts
from cocite_knowledge.store.conflicts import conflicts_of, disputes_by_id
from cocite_knowledge.store.listings import facts_after, history_of, totals
from cocite_knowledge.store.rows import backing_of, sources_by_id
from cocite_knowledge.weighing import tiers
from cocite_knowledge.weighing.support import witnesses
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.paging import Page

_MOST_QUOTES = 1000


@dataclass(frozen=True)
class FactCalls:
    settings: KnowledgeSettings
    store: Store

    def ListFacts(
        self, request: knowledge_pb2.ListFactsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ListFactsResponse:
        page = Page.of(request, self.settings)
        subject = text_of("subject", request.subject, self.settings, required=False)
        query = text_of("query", request.query, self.settings, required=False)
        words = standard_words(query) if query else None
        if words and len(words) > MAX_NAME_WORDS:
            raise InvalidArgument(f"query: has more than {MAX_NAME_WORDS} words")
        with self.store.read(request.collection) as scope:
            found = facts_after(
                scope,
                id_after(page),
                page.size + 1,
                tier=request.tier,
                status=request.status,
                subject=subject,
                words=words,
            )
        facts, token = page.cut(found, lambda fact: public_id(fact.id))
        return knowledge_pb2.ListFactsResponse(facts=map(fact_messages.fact_message, facts), next_page_token=token)

    def ExplainFact(
        self, request: knowledge_pb2.ExplainFactRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ExplainFactResponse:
        with self.store.read(request.collection) as scope:
            fact = stored_fact(scope, "fact_id", request.fact_id)
            backing = backing_of(scope, fact)
            conflicts = fact_messages.conflict_messages(scope, disputes_by_id(scope, conflicts_of(scope, [fact.id])))
            return knowledge_pb2.ExplainFactResponse(
                fact=fact_messages.fact_message(fact),
                reasons=[tiers.tier_reason(fact), *_why_it_stands_so(fact, conflicts), *_how_counted(fact, backing)],
                missing=tiers.missing(fact, scope.regime.policy, has_axioms=bool(scope.rules.enabled_axioms)),
                origins=_origins(scope, backing),
                conflicts=conflicts,
                judgment=_judgment(scope, fact),
                history=_history(scope, fact),
            )

    def GetVerificationStats(
        self, request: knowledge_pb2.GetVerificationStatsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.GetVerificationStatsResponse:
        with self.store.read(request.collection) as scope:
            return knowledge_pb2.GetVerificationStatsResponse(**totals(scope)._asdict())


def _why_it_stands_so(fact: Fact, conflicts: Sequence[knowledge_pb2.Conflict]) -> list[str]:
    """An overruled fact is told who overruled it, and why."""
    reasons = []
    for conflict in conflicts if fact.status is Status.OVERRULED else ():
        resolution, decision = conflict.resolution, conflict.decision
        if public_id(fact.id) in resolution.overruled_fact_ids:
            by = f"a person {decision.choice}" if resolution.by_person else "it lost a conflict"
            has_no_reason = resolution.strategy == knowledge_pb2.STRATEGY_MANUAL and not decision.reasoning
            reasons.append(f"Overruled: {by}." + ("" if has_no_reason else f" {resolution.reasoning}"))
    return reasons or [tiers.status_reason(fact)]


def _how_counted(fact: Fact, backing: Sequence[Claim]) -> Iterator[str]:
    if fact.source_count > fact.origin_count:
        yield (
            f"Its {fact.source_count} sources count as {fact.origin_count}: some are copies, share an origin"
            " or repeat a sentence word for word."
        )
    if others := sorted({claim.predicate for claim in backing if claim.fact_id != fact.id}):
        yield f"It is confirmed in other words: {', '.join(others)}."


def _origins(scope: Scope, backing: Sequence[Claim]) -> list[knowledge_pb2.Origin]:
    groups = witnesses(backing, sources_by_id(scope, {claim.source_id for claim in backing})).values()
    quoted = [fact_messages.clearest_first(group)[: max(1, _MOST_QUOTES // len(groups))] for group in groups]
    evidence = fact_messages.evidence_messages(scope, (claim for group in quoted for claim in group))
    origins = []
    for group in quoted:
        quotes = sorted((evidence[claim.id] for claim in group), key=lambda e: (e.document_id, e.start, e.anchor.row))
        origins.append(knowledge_pb2.Origin(id=min(quote.origin for quote in quotes), evidence=quotes))
    return sorted(origins, key=lambda origin: origin.id)


def _judgment(scope: Scope, fact: Fact) -> knowledge_pb2.Judgment | None:
    judgment = verdicts.judgments_of(scope, {fact.id: fact}).get(fact.id)
    return fact_messages.judgment_message(judgment, scope.regime.judge) if judgment else None


def _history(scope: Scope, fact: Fact) -> list[knowledge_pb2.FactChange]:
    return [
        knowledge_pb2.FactChange(
            time=fact_messages.timestamp(row.changed_at), tier=row.tier, status=row.status, reason=row.reason
        )
        for row in history_of(scope, fact)
    ]
