"""Verifying and promoting on request. Every write does both by itself, but leaves the judge to the background."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import grpc
from more_itertools import chunked

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.fact_messages import tier_of, timestamp
from cocite_knowledge.api.fields import name_of, stored_fact
from cocite_knowledge.jobs.judging import FACTS_FOR_A_MODEL
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.model.ids import public_id, source_id
from cocite_knowledge.model.records import DEFAULT_CONFIDENCE, Fact, Tier, Verdict
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Scope, Store
from cocite_knowledge.store.claims import imported_claim
from cocite_knowledge.store.listings import facts_after
from cocite_knowledge.store.quota import keeping_within
from cocite_knowledge.store.refresh import refresh, refresh_stale
from cocite_knowledge.store.rows import backing_of, claims_of, facts_by_id
from cocite_knowledge.store.similar import DEFAULT_LIMIT, DEFAULT_THRESHOLD, similar_facts
from cocite_knowledge.store.sources import ensure_sources, stored_sources
from cocite_knowledge.weighing import tiers
from cocite_models import LocalModels, ModelUnavailable
from cocite_runtime import calls, validation
from cocite_runtime.errors import FailedPrecondition, NotFound

_log = logging.getLogger(__name__)

_FACTS_IN_A_TRANSACTION = 2000


@dataclass(frozen=True)
class PromotionCalls:
    settings: KnowledgeSettings
    store: Store
    models: LocalModels
    background: Background

    def VerifyTriplet(
        self, request: knowledge_pb2.VerifyTripletRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.VerifyTripletResponse:
        source = name_of("source", request.source, self.settings)
        with self.store.read(request.collection) as scope:
            similar = self._similarity_scores(scope, stored_fact(scope, "triplet_id", request.triplet_id))
        with self.store.write(request.collection) as scope:
            before = stored_fact(scope, "triplet_id", request.triplet_id)
            with keeping_within(scope, request.quota.max_bytes, request.quota.document_bytes):
                _add_witness(scope, before, source)
            fact = facts_by_id(scope, [before.id])[before.id]
            witnesses = _verification_sources(scope, fact)
        self.background.wake()
        return knowledge_pb2.VerifyTripletResponse(
            verified=fact.origin_count > 1,
            source_count=fact.source_count,
            origin_count=fact.origin_count,
            verification_sources=witnesses,
            should_promote=fact.tier > Tier.BRONZE,
            similarity_scores=similar,
            confidence_change=fact.confidence - before.confidence,
        )

    def PromoteIfEligible(
        self, request: knowledge_pb2.PromoteIfEligibleRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.PromoteIfEligibleResponse:
        with self.store.read(request.collection) as scope:
            before = stored_fact(scope, "fact_id", request.fact_id)
            has_axioms = bool(scope.rules.enabled_axioms)
        if (fact := self._promote(request.collection, [before]).get(before.id)) is None:
            raise NotFound(f"fact_id: the fact {request.fact_id} has just been removed")
        return knowledge_pb2.PromoteIfEligibleResponse(
            previous_tier=tier_of(before.tier),
            tier=tier_of(fact.tier),
            reason=tiers.tier_reason(fact),
            missing=tiers.missing(fact, self.store.regime.policy, has_axioms=has_axioms),
        )

    def PromoteBatch(
        self, request: knowledge_pb2.PromoteBatchRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.PromoteBatchResponse:
        validation.within("fact_ids", len(request.fact_ids), self.settings, "max_page_size")
        moves: Counter[int] = Counter()
        for batch in self._chosen(request):
            after = self._promote(request.collection, batch)
            moves.update(after[fact.id].tier - fact.tier for fact in batch if fact.id in after)
        return knowledge_pb2.PromoteBatchResponse(
            promoted=sum(count for move, count in moves.items() if move > 0),
            demoted=sum(count for move, count in moves.items() if move < 0),
            unchanged=moves[0],
        )

    def _chosen(self, request: knowledge_pb2.PromoteBatchRequest) -> Iterator[list[Fact]]:
        if request.fact_ids:
            with self.store.read(request.collection) as scope:
                named = [stored_fact(scope, "fact_ids", text) for text in dict.fromkeys(request.fact_ids)]
            yield named
            return
        after = -1
        while True:
            with self.store.read(request.collection) as scope:
                batch = facts_after(scope, after, _FACTS_IN_A_TRANSACTION)
            if not batch:
                return
            yield batch
            after = batch[-1].id

    def _promote(self, collection: str, chosen: Sequence[Fact]) -> dict[int, Fact]:
        ids = [fact.id for fact in chosen]
        with self.store.write(collection) as scope:
            derived = refresh(scope, touched=chosen).after
        awaited = (own for own in ids if own in derived and derived[own].verdict is Verdict.AWAITED)
        for batch in chunked(awaited, FACTS_FOR_A_MODEL):
            calls.checkpoint()
            self.background.judging.judge(collection, batch)
        with self.store.read(collection) as scope:
            return facts_by_id(scope, ids)

    def _similarity_scores(self, scope: Scope, fact: Fact) -> dict[str, float]:
        try:
            similar = similar_facts(scope, self.models, fact.statement, DEFAULT_THRESHOLD, DEFAULT_LIMIT + 1)
        except ModelUnavailable as error:
            _log.warning("a verification has no similarity scores: %s", error)
            return {}
        return {public_id(other.id): score for other, score in similar if other.id != fact.id}


def _add_witness(scope: Scope, fact: Fact, source: str) -> None:
    if any(claim.source_id == source_id(source) for claim in claims_of(scope, [fact.id])):
        return
    claim = imported_claim(source_id(source), fact.statement, DEFAULT_CONFIDENCE, 0, scope.rules, scope.now)
    if claim is None or claim.key != fact.key:
        raise FailedPrecondition(
            "triplet_id: on its own, this fact's wording reads as another fact; if the aliases or the vocabulary have"
            " just changed, wait for the collection to settle"
        )
    ensure_sources(scope, [source])
    refresh(scope, added=[claim])
    refresh_stale(scope)


def _verification_sources(scope: Scope, fact: Fact) -> list[knowledge_pb2.VerificationSource]:
    since: dict[int, float] = {}
    for claim in sorted(backing_of(scope, fact), key=lambda claim: claim.added_at):
        since.setdefault(claim.source_id, claim.added_at)
    sources = stored_sources(scope, since)
    named = sorted((time, sources[own].name) for own, time in since.items())
    return [knowledge_pb2.VerificationSource(source=name, time=timestamp(time)) for time, name in named]
