"""What a document tells next to an event."""

import json
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from cocite_knowledge.matching.finder import Finder, Link
from cocite_knowledge.matching.statements import CLAIM_COLUMNS, FACT_COLUMNS, STANDING, Condition
from cocite_knowledge.matching.times import AFTER_ALL
from cocite_knowledge.records import Claim, Fact
from cocite_knowledge.tables import claims, facts, passages
from cocite_knowledge.vocabulary import Relation, ValueType

_LEAST_CONFIDENCE = 0.5
_SCANNED_PER_EVENT = 10
_MAX_SECTION_PASSAGES = 200


class Event(NamedTuple):
    """One mention of a fact."""

    claim: Claim
    link: Link


def best_telling(events: Iterable[Event]) -> Event:
    """The mention that narrates the event, rather than summarising or recalling it."""
    return min(events, key=lambda e: (-e.claim.narration, -e.claim.confidence, e.claim.source_id, e.claim.position, e))


def nearest_told(finder: Finder, anchor: Event, count: int, *, later: bool) -> list[Event]:
    """The nearest events on one side, each told once."""
    position = claims.c.position
    side = position > anchor.claim.position if later else position < anchor.claim.position
    scanned = min(count * _SCANNED_PER_EVENT, finder.max_facts)
    return _told(finder, anchor, [side], position.asc() if later else position.desc(), scanned, count)


def in_section(finder: Finder, anchor: Event) -> tuple[list[Event], bool]:
    """The events under the same heading, or else in the same passage; and whether there are more."""
    start, end = _section(finder, anchor.claim)
    within = [claims.c.position >= start, claims.c.position < end]
    events = _told(finder, anchor, within, claims.c.position.asc(), finder.max_facts + 1, finder.max_facts + 1)
    return events[: finder.max_facts], len(events) > finder.max_facts


def _told(
    finder: Finder, anchor: Event, place: list[Condition], order: ColumnElement[int], scanned: int, count: int
) -> list[Event]:
    statement = (
        select(*CLAIM_COLUMNS, *FACT_COLUMNS)
        .where(claims.c.collection_id == finder.collection_id, claims.c.source_id == anchor.claim.source_id, *place)
        .where(claims.c.confidence >= _LEAST_CONFIDENCE, facts.c.id == claims.c.fact_id + 0, *STANDING)
        .where(facts.c.time < finder.as_of + AFTER_ALL)
        .order_by(order, claims.c.id)
        .limit(scanned)
    )
    split = len(CLAIM_COLUMNS)
    events: dict[int, Event] = {}
    for row in finder.run(statement):
        claim, fact = Claim._make(row[:split]), Fact._make(row[split:])
        if not _is_retelling(finder, fact, anchor) and _is_event(finder.vocabulary.relation(fact.relation)):
            events.setdefault(fact.id, Event(claim, finder.linked(fact)))
    # What the vocabulary lists is what matters in a collection. The rest serves where there is too little of it.
    listed = [event for event in events.values() if event.link.fact.relation in finder.vocabulary.relations]
    return (listed if len(listed) >= count else list(events.values()))[:count]


def _is_event(relation: Relation) -> bool:
    is_attribute = relation.value not in (None, ValueType.ENTITY, ValueType.NONE, ValueType.TEXT)
    is_named_only = bool(relation.roles or relation.attributes) and not relation.wordings
    return not (is_attribute or is_named_only or relation.changes or relation.name in ("be", "have"))


def _is_retelling(finder: Finder, fact: Fact, anchor: Event) -> bool:
    """A death is told as a killing too."""
    deaths = {fact.relation, anchor.link.fact.relation} <= {"DEATH", "KILL"}
    return fact.id == anchor.link.fact.id or (deaths and finder.linked(fact).patient == anchor.link.patient)


def _section(finder: Finder, claim: Claim) -> tuple[int, int]:
    start = claim.passage_start or 0
    own = select(passages.c.start, passages.c.anchor, passages.c.text).limit(_MAX_SECTION_PASSAGES)
    own = own.where(passages.c.collection_id == finder.collection_id, passages.c.source_id == claim.source_id)
    first, *later = finder.connection.execute(own.where(passages.c.start >= start).order_by(passages.c.start))
    section = [first]
    if heading := json.loads(first.anchor or "{}").get("heading"):
        earlier = finder.connection.execute(own.where(passages.c.start < start).order_by(passages.c.start.desc())).all()
        for side in (earlier, later):
            section += takewhile(lambda passage: json.loads(passage.anchor or "{}").get("heading") == heading, side)
    return min(passage.start for passage in section), max(passage.start + len(passage.text) for passage in section)
