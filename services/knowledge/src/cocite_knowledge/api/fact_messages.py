"""Facts, conflicts and judgments as messages."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from google.protobuf.timestamp_pb2 import Timestamp

from cocite.v1 import common_pb2, knowledge_pb2
from cocite_knowledge.model.ids import content_id, public_id, source_id
from cocite_knowledge.model.records import (
    Claim,
    Conflict,
    ConflictState,
    ConflictType,
    Decision,
    Fact,
    Rival,
    Source,
    Statement,
    Status,
    Strategy,
)
from cocite_knowledge.store import Scope
from cocite_knowledge.store.conflicts import Dispute
from cocite_knowledge.store.decisions import decisions_on
from cocite_knowledge.store.evidence import load_evidence
from cocite_knowledge.store.rows import claims_of, facts_by_id, sources_by_id
from cocite_knowledge.store.verdicts import Judgment
from cocite_knowledge.weighing.support import PRIOR_TRUST, witnesses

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


def evidence_messages(scope: Scope, claims: Iterable[Claim]) -> dict[int, common_pb2.Evidence]:
    """By claim id."""
    return {
        claim.id: common_pb2.Evidence(
            document_id=source.name,
            version=source.version,
            title=source.title,
            origin=origin,
            date=source.date,
            url=source.url,
            publisher=source.publisher,
            anchor=common_pb2.Anchor(**anchor),
            start=claim.quote_start,
            end=claim.quote_start + len(claim.quote),
            quote=_as_sentence(claim.statement) if claim.imported else claim.quote,
        )
        for claim, source, origin, anchor in load_evidence(scope, claims)
    }


def _as_sentence(statement: Statement) -> str:
    predicate = f"{statement.predicate} (denied)" if statement.denied else statement.predicate
    parts = (statement.subject, predicate, statement.object, statement.time and f"({statement.time})")
    return " ".join(filter(None, parts))


def known_fact(fact: Fact, conflict_id: int | None, evidence: Iterable[common_pb2.Evidence]) -> common_pb2.KnownFact:
    return common_pb2.KnownFact(
        fact_id=public_id(fact.id),
        triplet=common_pb2.Triplet(
            subject=fact.subject, predicate=fact.predicate, object=fact.object, time=fact.time, negated=fact.denied
        ),
        tier=tier_of(fact.tier),
        status=status_of(fact.status),
        confidence=fact.confidence,
        origin_count=fact.origin_count,
        source_count=fact.source_count,
        evidence=evidence,
        conflict_id="" if conflict_id is None else public_id(conflict_id),
    )


def _quoted_facts(scope: Scope, ids: Iterable[int]) -> dict[int, common_pb2.KnownFact]:
    """By id, each with a quote from a few of its witnesses."""
    facts = facts_by_id(scope, ids)
    claims: dict[int, list[Claim]] = defaultdict(list)
    for claim in claims_of(scope, facts):
        claims[claim.fact_id].append(claim)
    sources = sources_by_id(scope, {claim.source_id for own in claims.values() for claim in own})
    quoted = {fact_id: _one_from_each_witness(own, sources)[:_QUOTES_FOR_A_RIVAL] for fact_id, own in claims.items()}
    evidence = evidence_messages(scope, (claim for own in quoted.values() for claim in own))
    return {f.id: known_fact(f, f.conflict_id, (evidence[claim.id] for claim in quoted[f.id])) for f in facts.values()}


def _one_from_each_witness(claims: Iterable[Claim], sources: Mapping[int, Source]) -> list[Claim]:
    return clearest_first(clearest_first(said)[0] for said in witnesses(claims, sources).values())


def conflict_messages(scope: Scope, disputes: Sequence[Dispute]) -> list[knowledge_pb2.Conflict]:
    facts = _quoted_facts(scope, (rival.fact_id for dispute in disputes for rival in dispute.rivals[:_MOST_RIVALS]))
    decisions = decisions_on(scope, disputes)
    sources = sources_by_id(scope, {source_id(each.document_id) for fact in facts.values() for each in fact.evidence})
    messages = []
    for conflict, rivals, detected_at, changed_at in disputes:
        shown = {rival.fact_id: facts[rival.fact_id] for rival in rivals[:_MOST_RIVALS] if rival.fact_id in facts}
        quoted = {each.document_id for fact in shown.values() for each in fact.evidence}
        message = knowledge_pb2.Conflict(
            id=public_id(conflict.id),
            type=knowledge_pb2.ConflictType.ValueType(conflict.type),
            severity=ConflictType(conflict.type).severity,
            state=knowledge_pb2.ConflictState.ValueType(conflict.state),
            facts=shown.values(),
            resolution=_resolution(conflict, rivals, changed_at),
            detect_time=None if detected_at is None else timestamp(detected_at),
            trust={name: trust for name in quoted if (trust := sources[source_id(name)].trust) != PRIOR_TRUST},
        )
        if decision := decisions.get(conflict.id):
            message.decision.CopyFrom(
                decision_message(_choice(decision, shown), decision.reasoning, decision.decided_at)
            )
        messages.append(message)
    return messages


def decision_message(choice: str, reasoning: str, decided_at: float) -> knowledge_pb2.Decision:
    """Its id is a digest of what a person is shown, so whoever gives the id has seen that."""
    own = public_id(content_id("decision", choice, reasoning))
    return knowledge_pb2.Decision(id=own, choice=choice, reasoning=reasoning, time=timestamp(decided_at))


def keeping(kept: Sequence[str], *, is_all: bool) -> str:
    return "kept them all" if is_all else "kept " + (" and ".join(f'"{each}"' for each in kept) or "another value")


def _choice(decision: Decision, facts: Mapping[int, common_pb2.KnownFact]) -> str:
    if not decision.kept:
        is_flag = decision.strategy is Strategy.MANUAL
        return "flagged it for review" if is_flag else f"had it decided by {decision.strategy.name.lower()}"
    kept = [fact.triplet for own, fact in facts.items() if own in decision.kept]
    said = [
        _as_sentence(Statement(each.subject, each.predicate, each.object, each.time, each.negated)) for each in kept
    ]
    return keeping(said, is_all=len(kept) == len(facts))


def _resolution(conflict: Conflict, rivals: Sequence[Rival], time: float | None) -> knowledge_pb2.Resolution:
    standing = [public_id(rival.fact_id) for rival in rivals if rival.status != Status.OVERRULED]
    return knowledge_pb2.Resolution(
        strategy=knowledge_pb2.Strategy.ValueType(conflict.strategy),
        reasoning=conflict.reasoning,
        by_person=conflict.by_person,
        kept_fact_ids=standing if conflict.state == ConflictState.RESOLVED else (),
        overruled_fact_ids=[public_id(rival.fact_id) for rival in rivals if rival.status == Status.OVERRULED],
        time=None if time is None else timestamp(time),
    )
