"""Matched events and contested facts as messages, with their evidence."""

from collections.abc import Collection, Iterable, Mapping

from cocite.v1 import common_pb2, resolver_pb2
from cocite_knowledge.api.fact_messages import evidence_messages, known_fact
from cocite_knowledge.api.link_messages import entity_message
from cocite_knowledge.matching.finding import Event
from cocite_knowledge.model.ids import public_id
from cocite_knowledge.model.records import Claim, Fact, Status
from cocite_knowledge.model.vocabulary.labels import as_noun, as_verb
from cocite_knowledge.store import rivals
from cocite_knowledge.store.catalogue import entities_by_id
from cocite_knowledge.store.finder import StoredFinder
from cocite_knowledge.store.scope import Scope

_QUOTES_PER_RIVAL = 3


def event_messages(scope: Scope, finder: StoredFinder, events: Iterable[Event]) -> list[resolver_pb2.Event]:
    distinct = list({event.claim.id: event for event in events}.values())
    evidence = evidence_messages(scope, [event.claim for event in distinct])
    sides = contest_messages(scope, finder, [event.link.fact for event in distinct])
    messages = []
    for claim, (fact, agent, patient) in distinct:
        contest = rivals.contest_of(finder, fact)
        known = worded_fact(scope, fact, contest if contest in sides else None, [evidence[claim.id]])
        messages.append(
            resolver_pb2.Event(
                id=public_id(claim.id),
                type=fact.relation,
                sentence=known.evidence[0].quote,
                participants=[public_id(entity) for entity in (agent, patient) if entity],
                agent=public_id(agent) if agent else "",
                patient=public_id(patient) if patient else "",
                time=fact.time,
                position=resolver_pb2.Position(document_id=known.evidence[0].document_id, offset=claim.position),
                fact=known,
                rivals=[rival for rival in sides.get(contest or 0, ()) if rival.fact_id != known.fact_id],
                valid_from=fact.valid_from,
                valid_until=fact.valid_until,
                in_force=fact.status == Status.SUPERSEDED,  # It was matched only because it held then.
                narration=claim.narration,
                stated_cause=claim.cause,
                confidence=claim.confidence,
            )
        )
    return messages


def entity_messages(scope: Scope, ids: Collection[int]) -> list[resolver_pb2.Entity]:
    return [entity_message(entity) for entity in sorted(entities_by_id(scope.connection, scope.id, ids))]


def contest_messages(
    scope: Scope, finder: StoredFinder, members: Iterable[Fact]
) -> Mapping[int, list[common_pb2.KnownFact]]:
    """The sides of each contest in which one of `members` stands."""
    sides = rivals.sides(finder, members)
    quoted: dict[int, list[Claim]] = {}
    for claim in sorted(finder.mentions([f for side in sides.values() for f in side]), key=lambda c: -c.confidence):
        if len(own := quoted.setdefault(claim.fact_id, [])) < _QUOTES_PER_RIVAL:
            own.append(claim)
    evidence = evidence_messages(scope, [claim for own in quoted.values() for claim in own]) if quoted else {}
    return {
        contest: [
            worded_fact(scope, fact, contest, [evidence[claim.id] for claim in quoted.get(fact.id, ())])
            for fact in side
        ]
        for contest, side in sides.items()
    }


def worded_fact(
    scope: Scope, fact: Fact, contest: int | None, evidence: list[common_pb2.Evidence]
) -> common_pb2.KnownFact:
    known = known_fact(fact, contest, evidence)
    is_imported = not any(each.end for each in evidence)  # A document's verbs are inflected already.
    if noun := as_noun(fact.predicate, scope.rules.vocabulary):
        known.noun = noun
    elif is_imported and (verb := as_verb(fact.predicate, scope.rules.vocabulary, is_dated=bool(fact.time))):
        known.verb = verb
    return known
