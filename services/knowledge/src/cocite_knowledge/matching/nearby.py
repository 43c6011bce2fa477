"""What a document tells next to an event."""

from collections.abc import Collection, Iterable

from cocite_knowledge.matching.finding import Event, Finder, by_narration
from cocite_knowledge.matching.storyline import REACH, main_story
from cocite_knowledge.model.vocabulary import Relation, ValueType

_END_OF_ANY_TEXT = 2**62
_SCANNED_PER_EVENT = 20
_MAX_MENTIONS = 100


def nearest_told(finder: Finder, anchor: Event, count: int, *, later: bool) -> list[Event]:
    """The nearest events on one side."""
    here = anchor.claim.position
    side = range(here + 1, _END_OF_ANY_TEXT) if later else range(here)
    scanned = min(count * _SCANNED_PER_EVENT, finder.max_facts)
    events = _told(finder, anchor, side, scanned, backwards=not later)
    return _preferring_listed(finder, main_story(finder, anchor, events, later=later), count)


def soon_after(finder: Finder, anchor: Event, count: int) -> list[Event]:
    """The events that are told straight after this one."""
    events = _told(finder, anchor, _within_reach(anchor), finder.max_facts)
    return _preferring_listed(finder, events, count)


def mention_before_a_gain(finder: Finder, mentions: Iterable[Event], gains: Collection[str]) -> Event | None:
    """The mention that someone else's gain follows most closely. A text often recalls a death as it names the heir."""
    followed = []
    for mention in sorted(mentions, key=by_narration)[:_MAX_MENTIONS]:
        events = _told(finder, mention, _within_reach(mention), _SCANNED_PER_EVENT, relations=gains)
        if gain := next((event for event in events if event.link.patient != mention.link.patient), None):
            followed.append((gain.claim.position - mention.claim.position, mention))
    return min(followed, key=lambda pair: pair[0])[1] if followed else None


def in_section(finder: Finder, anchor: Event) -> tuple[list[Event], bool]:
    """The events under the same heading, or else in the same passage; and whether there are more."""
    told = _told(finder, anchor, finder.section(anchor.claim), finder.max_facts + 1)
    events = _preferring_listed(finder, told, finder.max_facts + 1)
    return events[: finder.max_facts], len(events) > finder.max_facts


def _within_reach(anchor: Event) -> range:
    return range(anchor.claim.position + 1, anchor.claim.position + REACH + 1)


def _told(
    finder: Finder,
    anchor: Event,
    positions: range,
    scanned: int,
    *,
    backwards: bool = False,
    relations: Collection[str] | None = None,
) -> list[Event]:
    events: dict[int, Event] = {}
    for event in finder.narrated(anchor.claim.source_id, positions, scanned, backwards=backwards, relations=relations):
        if not _is_retelling(finder, event, anchor) and _is_event(finder.vocabulary.relation(event.link.fact.relation)):
            events.setdefault(event.link.fact.id, event)
    return list(events.values())


def _preferring_listed(finder: Finder, events: list[Event], count: int) -> list[Event]:
    """What the vocabulary lists is what matters in a collection. The rest serves where there is too little of it."""
    listed = [event for event in events if event.link.fact.relation in finder.vocabulary.relations]
    return (listed if len(listed) >= count else events)[:count]


def _is_event(relation: Relation) -> bool:
    is_attribute = relation.value not in (None, ValueType.ENTITY, ValueType.NONE, ValueType.TEXT)
    is_named_only = bool(relation.roles or relation.attributes) and not relation.wordings
    return not (is_attribute or is_named_only or relation.changes or relation.name in ("be", "have"))


def _is_retelling(finder: Finder, event: Event, anchor: Event) -> bool:
    """A death is told as a killing too."""
    deaths = {event.link.fact.relation, anchor.link.fact.relation} <= set(finder.vocabulary.deaths)
    return event.link.fact.id == anchor.link.fact.id or (deaths and event.link.patient == anchor.link.patient)
