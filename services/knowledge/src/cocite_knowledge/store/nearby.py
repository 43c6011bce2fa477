"""What a document tells next to an event."""

import json
from collections.abc import Collection, Iterable
from itertools import takewhile

from sqlalchemy import ColumnElement, select

from cocite_knowledge.matching.event_mentions import Event, by_telling
from cocite_knowledge.matching.storyline import DEATHS, REACH, main_story
from cocite_knowledge.matching.times import AFTER_ALL
from cocite_knowledge.model.records import Claim, Fact
from cocite_knowledge.model.vocabulary import Relation, ValueType
from cocite_knowledge.store.finder import Finder
from cocite_knowledge.store.match_sql import CLAIM_COLUMNS, FACT_COLUMNS, STANDING, Condition
from cocite_knowledge.store.tables import claims, facts, passages

_LEAST_CONFIDENCE = 0.5
_SCANNED_PER_EVENT = 20
_MAX_SECTION_PASSAGES = 200
_MAX_TELLINGS = 100


def nearest_told(finder: Finder, anchor: Event, count: int, *, later: bool) -> list[Event]:
    """The nearest events on one side."""
    position, here = claims.c.position, anchor.claim.position
    side = position > here if later else position < here
    scanned = min(count * _SCANNED_PER_EVENT, finder.max_facts)
    events = _told(finder, anchor, [side], position.asc() if later else position.desc(), scanned)
    return _most_telling(finder, main_story(finder, anchor, events, later=later), count)


def soon_after(finder: Finder, anchor: Event, count: int) -> list[Event]:
    """The events that are told straight after this one."""
    events = _told(finder, anchor, _within_reach(anchor), claims.c.position.asc(), finder.max_facts)
    return _most_telling(finder, events, count)


def telling_before_a_gain(finder: Finder, tellings: Iterable[Event], gains: Collection[str]) -> Event | None:
    """The mention that someone else's gain follows most closely. A text often recalls a death as it names the heir."""
    followed = []
    for telling in sorted(tellings, key=by_telling)[:_MAX_TELLINGS]:
        place = [*_within_reach(telling), facts.c.relation.in_(sorted(gains))]
        events = _told(finder, telling, place, claims.c.position.asc(), _SCANNED_PER_EVENT)
        if gain := next((event for event in events if event.link.patient != telling.link.patient), None):
            followed.append((gain.claim.position - telling.claim.position, telling))
    return min(followed, key=lambda pair: pair[0])[1] if followed else None


def in_section(finder: Finder, anchor: Event) -> tuple[list[Event], bool]:
    """The events under the same heading, or else in the same passage; and whether there are more."""
    start, end = _section(finder, anchor.claim)
    within = [claims.c.position >= start, claims.c.position < end]
    told = _told(finder, anchor, within, claims.c.position.asc(), finder.max_facts + 1)
    events = _most_telling(finder, told, finder.max_facts + 1)
    return events[: finder.max_facts], len(events) > finder.max_facts


def _within_reach(anchor: Event) -> list[Condition]:
    return [claims.c.position > anchor.claim.position, claims.c.position <= anchor.claim.position + REACH]


def _told(
    finder: Finder, anchor: Event, place: list[Condition], order: ColumnElement[int], scanned: int
) -> list[Event]:
    statement = (
        select(*CLAIM_COLUMNS, *FACT_COLUMNS)
        .where(claims.c.collection_id == finder.collection_id, claims.c.source_id == anchor.claim.source_id, *place)
        .where(claims.c.confidence >= _LEAST_CONFIDENCE, facts.c.id == claims.c.fact_id + 0, *STANDING)
        .where(facts.c.time < finder.as_of + AFTER_ALL, claims.c.narration > 0)
        .order_by(order, claims.c.id)
        .limit(scanned)
    )
    split = len(CLAIM_COLUMNS)
    events: dict[int, Event] = {}
    for row in finder.run(statement):
        claim, fact = Claim._make(row[:split]), Fact._make(row[split:])
        if not _is_retelling(finder, fact, anchor) and _is_event(finder.vocabulary.relation(fact.relation)):
            events.setdefault(fact.id, Event(claim, finder.linked(fact)))
    return list(events.values())


def _most_telling(finder: Finder, events: list[Event], count: int) -> list[Event]:
    """What the vocabulary lists is what matters in a collection. The rest serves where there is too little of it."""
    listed = [event for event in events if event.link.fact.relation in finder.vocabulary.relations]
    return (listed if len(listed) >= count else events)[:count]


def _is_event(relation: Relation) -> bool:
    is_attribute = relation.value not in (None, ValueType.ENTITY, ValueType.NONE, ValueType.TEXT)
    is_named_only = bool(relation.roles or relation.attributes) and not relation.wordings
    return not (is_attribute or is_named_only or relation.changes or relation.name in ("be", "have"))


def _is_retelling(finder: Finder, fact: Fact, anchor: Event) -> bool:
    """A death is told as a killing too."""
    deaths = {fact.relation, anchor.link.fact.relation} <= DEATHS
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
