"""Listing, counting and explaining facts."""

from collections.abc import Iterator, Sequence

import grpc
import sqlalchemy as sa

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api import fact_messages
from cocite_knowledge.api.base import Calls
from cocite_knowledge.api.fields import id_of, stored_fact, text_of
from cocite_knowledge.model.ids import entity_id, public_id
from cocite_knowledge.model.name_words import MAX_NAME_WORDS, standard_words
from cocite_knowledge.model.records import Claim, ConflictState, Fact, Tier
from cocite_knowledge.store import Scope, tables, verdicts
from cocite_knowledge.store.evidence import load_evidence
from cocite_knowledge.store.rows import backing_of, fact_of, sources_by_id
from cocite_knowledge.store.tables import facts
from cocite_knowledge.weighing import tiers
from cocite_knowledge.weighing.support import witnesses
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.paging import Page
from cocite_text.english.names import name_key

_MOST_QUOTES = 1000


class FactCalls(Calls):
    def ListFacts(
        self, request: knowledge_pb2.ListFactsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ListFactsResponse:
        page = Page.of(request, self.settings)
        subject = text_of("subject", request.subject, self.settings, required=False)
        words = text_of("query", request.query, self.settings, required=False)
        with self.store.read(request.collection) as scope:
            conditions = [facts.c.id > id_of("page_token", page.after)] if page.after else []
            conditions += [facts.c.tier == request.tier] if request.tier else []
            conditions += [facts.c.status == request.status] if request.status else []
            conditions += [_is_about(scope, subject)] if subject else []
            conditions += _names_with(scope, words) if words else []
            query = scope.select(facts).where(*conditions).order_by(facts.c.id).limit(page.size + 1)
            found, token = page.cut(list(map(fact_of, scope.rows(query))), lambda fact: public_id(fact.id))
        return knowledge_pb2.ListFactsResponse(facts=map(fact_messages.fact_message, found), next_page_token=token)

    def ExplainFact(
        self, request: knowledge_pb2.ExplainFactRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ExplainFactResponse:
        conflicts, rivals = tables.conflicts, tables.rivals
        with self.store.read(request.collection) as scope:
            fact = stored_fact(scope, "fact_id", request.fact_id)
            backing = backing_of(scope, fact)
            own = scope.connection.scalars(scope.select(rivals, "conflict_id").where(rivals.c.fact_id == fact.id))
            contested = list(scope.rows_in(scope.select(conflicts).order_by(conflicts.c.id), conflicts.c.id, own))
            return knowledge_pb2.ExplainFactResponse(
                fact=fact_messages.fact_message(fact),
                reasons=[tiers.tier_reason(fact), tiers.status_reason(fact), *_how_counted(fact, backing)],
                missing=tiers.missing(fact, scope.regime.policy, has_axioms=bool(scope.rules.enabled_axioms)),
                origins=_origins(scope, backing),
                conflicts=fact_messages.stored_conflicts(scope, contested),
                judgment=_judgment(scope, fact),
                history=_history(scope, fact),
            )

    def GetVerificationStats(
        self, request: knowledge_pb2.GetVerificationStatsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.GetVerificationStatsResponse:
        sources, conflicts = tables.sources, tables.conflicts
        with self.store.read(request.collection) as scope:
            counts = (
                sa.func.count(),
                sa.func.count(sources.c.origin_id.distinct()),
                sa.func.sum(sources.c.claim_count),
            )
            ((source_count, origins, claims),) = scope.rows(sa.select(*counts).where(scope.has(sources)))
            tallies = (sa.func.count(), sa.func.count(sa.case((facts.c.origin_count > 1, 1))))
            rows = scope.rows(sa.select(facts.c.tier, *tallies).where(scope.has(facts)).group_by(facts.c.tier))
            open_conflicts = scope.count(conflicts, conflicts.c.state != ConflictState.RESOLVED)
        by_tier = {tier: count for tier, count, _ in rows}
        return knowledge_pb2.GetVerificationStatsResponse(
            sources=source_count,
            origins=origins,
            claims=int(claims or 0),
            facts=sum(by_tier.values()),
            verified=sum(verified for _, _, verified in rows),
            bronze=by_tier.get(Tier.BRONZE, 0),
            silver=by_tier.get(Tier.SILVER, 0),
            gold=by_tier.get(Tier.GOLD, 0),
            open_conflicts=open_conflicts,
        )


def _among(scope: Scope, *ways: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """A union, so that each way uses its own index."""
    return facts.c.id.in_(sa.union(*(scope.select(facts, "id").where(way).correlate(None) for way in ways)))


def _is_about(scope: Scope, name: str) -> sa.ColumnElement[bool]:
    """The name is the fact's subject, in the relation's own direction or as the fact is worded."""
    ids = list(map(entity_id, scope.rules.aliases.candidates(name_key(name))))
    symmetric = [name for name, relation in scope.rules.vocabulary.relations.items() if relation.symmetric]
    as_object = facts.c.object_id.in_(ids) & (facts.c.inverted | facts.c.relation.in_(symmetric))
    return _among(scope, facts.c.subject_id.in_(ids), as_object)


def _names_with(scope: Scope, text: str) -> list[sa.ColumnElement[bool]]:
    """Each word begins a word of the subject's or the object's name."""
    words = standard_words(text)
    if len(words) > MAX_NAME_WORDS:
        raise InvalidArgument(f"query: has more than {MAX_NAME_WORDS} words")
    table, conditions = tables.entity_words, []
    for word in sorted(words):
        named = scope.select(table, "entity_id").where(table.c.word >= word, table.c.word < word + chr(0x10FFFF))
        conditions.append(_among(scope, facts.c.subject_id.in_(named), facts.c.object_id.in_(named)))
    return conditions or [sa.false()]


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
    evidence = load_evidence(scope, (claim for group in quoted for claim in group))
    origins = []
    for group in quoted:
        quotes = sorted((evidence[claim.id] for claim in group), key=lambda e: (e.document_id, e.start, e.anchor.row))
        origins.append(knowledge_pb2.Origin(id=min(quote.origin for quote in quotes), evidence=quotes))
    return sorted(origins, key=lambda origin: origin.id)


def _judgment(scope: Scope, fact: Fact) -> knowledge_pb2.Judgment | None:
    judgment = verdicts.judgments_of(scope, {fact.id: fact}).get(fact.id)
    return fact_messages.judgment_message(judgment, scope.regime.judge) if judgment else None


def _history(scope: Scope, fact: Fact) -> list[knowledge_pb2.FactChange]:
    changes = tables.changes
    return [
        knowledge_pb2.FactChange(
            time=fact_messages.timestamp(row.changed_at), tier=row.tier, status=row.status, reason=row.reason
        )
        for row in scope.rows(scope.select(changes).where(changes.c.fact_id == fact.id).order_by(changes.c.revision))
    ]
