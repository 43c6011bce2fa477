"""What a document tells next to an event."""

import json
from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import ColumnElement, or_, select

from cocite_knowledge.matching.finder import Finder, Link, Pattern
from cocite_knowledge.matching.statements import CLAIM_COLUMNS, FACT_COLUMNS, STANDING, Condition
from cocite_knowledge.matching.times import AFTER_ALL
from cocite_knowledge.records import Claim, Fact
from cocite_knowledge.tables import claims, facts, passages
from cocite_knowledge.vocabulary import Part, Relation, ValueType

_LEAST_CONFIDENCE = 0.5
_SCANNED_PER_EVENT = 10
_MAX_SECTION_PASSAGES = 200
_DEATHS = frozenset({"DEATH", "KILL"})
_MAX_TELLINGS = 100
_NEARLY = 0.85
# In characters: what is told further than this from an event no longer follows on it, and who is in its scene.
_REACH = 6_000
_SCENE = 100_000


class Event(NamedTuple):
    """One mention of a fact."""

    claim: Claim
    link: Link


def mentions_of(finder: Finder, links: Iterable[Link]) -> list[Event]:
    by_fact = {link.fact.id: link for link in links}
    return [Event(claim, by_fact[claim.fact_id]) for claim in finder.mentions([link.fact for link in by_fact.values()])]


def best_telling(events: Iterable[Event]) -> Event:
    """The mention that narrates the event, rather than summarising or recalling it."""
    return min(events, key=_by_telling)


def _by_telling(event: Event) -> tuple[float, float, int, int, Event]:
    return -event.claim.narration, -event.claim.confidence, event.claim.source_id, event.claim.position, event


def nearest_told(finder: Finder, anchor: Event, count: int, *, later: bool) -> list[Event]:
    """The nearest events on one side, each told once. Far from the anchor, a digression about others is passed over."""
    position, here = claims.c.position, anchor.claim.position
    side = position > here if later else position < here
    scanned = min(count * _SCANNED_PER_EVENT, finder.max_facts)
    events = _told(finder, anchor, [side], position.asc() if later else position.desc(), scanned)
    dead = anchor.link.patient if later and anchor.link.fact.relation in _DEATHS else None
    events = [event for event in events if not _needs_alive(finder, event, dead)]
    if any(abs(event.claim.position - here) > _REACH for event in events):
        scene = _scene(finder, anchor)
        events = [e for e in events if abs(e.claim.position - here) <= _REACH or _carries_on(e, scene, dead)]
    return _most_telling(finder, _one_for_each_deed(_without_recalled_deaths(finder, events)), count)


def soon_after(finder: Finder, anchor: Event, count: int) -> list[Event]:
    """The events that are told straight after this one."""
    events = _told(finder, anchor, _within_reach(anchor), claims.c.position.asc(), finder.max_facts)
    return _most_telling(finder, events, count)


def telling_before_a_gain(finder: Finder, tellings: Iterable[Event], gains: Collection[str]) -> Event | None:
    """The mention that someone else's gain follows most closely. A text often recalls a death as it names the heir."""
    followed = []
    for telling in sorted(tellings, key=_by_telling)[:_MAX_TELLINGS]:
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
    return [claims.c.position > anchor.claim.position, claims.c.position <= anchor.claim.position + _REACH]


def _scene(finder: Finder, anchor: Event) -> set[int]:
    """Those whom the text speaks of as it leads up to the anchor, or has linked with the one who undergoes it."""
    here, patient = anchor.claim.position, anchor.link.patient or anchor.link.agent
    is_linked = or_(claims.c.subject_id == patient, claims.c.object_id == patient)
    statement = (
        select(claims.c.subject_id, claims.c.object_id)
        .where(claims.c.collection_id == finder.collection_id, claims.c.source_id == anchor.claim.source_id)
        .where(claims.c.position <= here, or_(claims.c.position >= here - _SCENE, is_linked))
    )
    return {entity for row in finder.run(statement) for entity in row if entity}


def _without_recalled_deaths(finder: Finder, events: list[Event]) -> list[Event]:
    """A death happens once, where it is narrated. Elsewhere it is only recalled, feared or foretold."""
    victims = {event.link.patient for event in events if event.link.fact.relation in _DEATHS}
    if not victims:
        return events
    deaths = mentions_of(finder, finder.facts(Pattern(tuple(sorted(_DEATHS)), victims, from_agent=False)).links)
    narrations = {death.link.patient: death.claim for death in sorted(deaths, key=_by_telling, reverse=True)}
    kept = []
    for event in events:
        if event.link.fact.relation not in _DEATHS:
            kept.append(event)
        elif (narration := narrations.get(event.link.patient)) and _is_as_telling(event.claim, narration):
            kept.append(event)
            del narrations[event.link.patient]
    return kept


def _one_for_each_deed(events: list[Event]) -> list[Event]:
    """A sentence in which many do one thing to many would otherwise fill the list."""
    first: dict[tuple[int, str], Event] = {}
    for event in events:
        first.setdefault((event.claim.quote_start, event.link.fact.relation), event)
    return list(first.values())


def _is_as_telling(claim: Claim, best: Claim) -> bool:
    is_beside = claim.source_id == best.source_id and abs(claim.position - best.position) <= _REACH
    return is_beside or claim.narration >= _NEARLY * best.narration


def _needs_alive(finder: Finder, event: Event, person: int | None) -> bool:
    """The dead may be mourned or buried, but where they act or gain the text is looking back."""
    gains = Part.BENEFIT in finder.vocabulary.relation(event.link.fact.relation).parts
    return bool(person) and (event.link.agent == person or (gains and event.link.patient == person))


def _carries_on(event: Event, scene: set[int], dead: int | None) -> bool:
    """Whether an event continues the story of a scene. One in which the dead take part is a recollection."""
    participants = {entity for entity in (event.link.agent, event.link.patient) if entity}
    return dead not in participants and not scene.isdisjoint(participants)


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
    deaths = {fact.relation, anchor.link.fact.relation} <= _DEATHS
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
