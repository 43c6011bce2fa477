"""Facts, conflicts and judgments as messages."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from google.protobuf.timestamp_pb2 import Timestamp

from cocite.v1 import common_pb2, knowledge_pb2
from cocite_knowledge.model.ids import public_id
from cocite_knowledge.model.records import Claim, Conflict, ConflictState, ConflictType, Fact, Rival, Source, Status
from cocite_knowledge.store import Scope, tables
from cocite_knowledge.store.evidence import load_evidence
from cocite_knowledge.store.rows import claims_of, facts_by_id, sources_by_id
from cocite_knowledge.store.scope import Row
from cocite_knowledge.store.verdicts import Judgment
from cocite_knowledge.weighing.support import witnesses

_MOST_RIVALS = 100
_QUOTES_FOR_A_RIVAL = 5


def timestamp(seconds: float) -> Timestamp:
    message = Timestamp()
    message.FromMicroseconds(round(seconds * 1e6))
    return message


def tier_of(number: int) -> "common_pb2.Tier.ValueType":
    return cast("common_pb2.Tier.ValueType", int(number))


def status_of(number: int) -> "common_pb2.FactStatus.ValueType":
    return cast("common_pb2.FactStatus.ValueType", int(number))


def fact_message(fact: Fact) -> knowledge_pb2.Fact:
    return knowledge_pb2.Fact(
        id=public_id(fact.id),
        subject=fact.subject,
        predicate=fact.predicate,
        object=fact.object,
        time=fact.time,
        negated=fact.denied,
        tier=tier_of(fact.tier),
        status=status_of(fact.status),
        confidence=fact.confidence,
        origin_count=fact.origin_count,
        source_count=fact.source_count,
        valid_from=fact.valid_from,
        valid_until=fact.valid_until,
    )


def judgment_message(judgment: Judgment, judge: str) -> knowledge_pb2.Judgment:
    return knowledge_pb2.Judgment(
        passes=judgment.passes,
        axiom_scores={axiom_id: score.value for axiom_id, score in judgment.scores.items()},
        reasoning=judgment.reasoning,
        judge=judge,
        time=timestamp(judgment.judged_at),
    )


def clearest_first(claims: Iterable[Claim]) -> list[Claim]:
    return sorted(
        claims, key=lambda claim: (-claim.confidence, -claim.narration, claim.source_id, claim.position, claim.id)
    )


def known_facts(scope: Scope, facts: Iterable[Fact]) -> dict[int, common_pb2.KnownFact]:
    """By id, each with a quote from a few of its witnesses."""
    by_id = {fact.id: fact for fact in facts}
    claims: dict[int, list[Claim]] = defaultdict(list)
    for claim in claims_of(scope, by_id):
        claims[claim.fact_id].append(claim)
    sources = sources_by_id(scope, {claim.source_id for own in claims.values() for claim in own})
    quoted = {fact_id: _one_from_each_witness(own, sources)[:_QUOTES_FOR_A_RIVAL] for fact_id, own in claims.items()}
    evidence = load_evidence(scope, (claim for own in quoted.values() for claim in own))
    return {
        fact.id: common_pb2.KnownFact(
            fact_id=public_id(fact.id),
            triplet=common_pb2.Triplet(
                subject=fact.subject, predicate=fact.predicate, object=fact.object, time=fact.time, negated=fact.denied
            ),
            tier=tier_of(fact.tier),
            status=status_of(fact.status),
            confidence=fact.confidence,
            origin_count=fact.origin_count,
            evidence=[evidence[claim.id] for claim in quoted[fact.id]],
            conflict_id="" if fact.conflict_id is None else public_id(fact.conflict_id),
        )
        for fact in by_id.values()
    }


def _one_from_each_witness(claims: Iterable[Claim], sources: Mapping[int, Source]) -> list[Claim]:
    return clearest_first(clearest_first(said)[0] for said in witnesses(claims, sources).values())


def stored_conflicts(scope: Scope, rows: Sequence[Row]) -> list[knowledge_pb2.Conflict]:
    """From rows of the conflicts table."""
    table = tables.rivals
    rivals = map(Rival._make, scope.lookup(table.c.conflict_id, (row.id for row in rows)))
    messages = conflict_messages(scope, [Conflict._make(row[: len(Conflict._fields)]) for row in rows], rivals)
    for message, row in zip(messages, rows, strict=True):
        message.detect_time.CopyFrom(timestamp(row.detected_at))
        message.resolution.time.CopyFrom(timestamp(row.changed_at))
    return messages


def conflict_messages(
    scope: Scope, conflicts: Sequence[Conflict], rivals: Iterable[Rival]
) -> list[knowledge_pb2.Conflict]:
    by_conflict: dict[int, list[Rival]] = defaultdict(list)
    for rival in sorted(rivals, key=lambda rival: (rival.side, rival.fact_id)):
        by_conflict[rival.conflict_id].append(rival)
    shown = (rival.fact_id for conflict in conflicts for rival in by_conflict[conflict.id][:_MOST_RIVALS])
    facts = known_facts(scope, facts_by_id(scope, shown).values())
    messages = []
    for conflict in conflicts:
        own = by_conflict[conflict.id]
        message = knowledge_pb2.Conflict(
            id=public_id(conflict.id),
            type=knowledge_pb2.ConflictType.ValueType(conflict.type),
            severity=ConflictType(conflict.type).severity,
            state=knowledge_pb2.ConflictState.ValueType(conflict.state),
            facts=[facts[rival.fact_id] for rival in own[:_MOST_RIVALS] if rival.fact_id in facts],
            resolution=knowledge_pb2.Resolution(
                strategy=knowledge_pb2.Strategy.ValueType(conflict.strategy),
                reasoning=conflict.reasoning,
                by_person=conflict.by_person,
            ),
        )
        for rival in own:
            if rival.status == Status.OVERRULED:
                message.resolution.overruled_fact_ids.append(public_id(rival.fact_id))
            elif conflict.state == ConflictState.RESOLVED:
                message.resolution.kept_fact_ids.append(public_id(rival.fact_id))
        messages.append(message)
    return messages
