"""The mentions of an event, and which of them tells it best."""

from collections.abc import Iterable
from typing import NamedTuple

from cocite_knowledge.model.records import Claim
from cocite_knowledge.store.finder import Finder, Link


class Event(NamedTuple):
    """One mention of a fact."""

    claim: Claim
    link: Link


def mentions_of(finder: Finder, links: Iterable[Link]) -> list[Event]:
    by_fact = {link.fact.id: link for link in links}
    return [Event(claim, by_fact[claim.fact_id]) for claim in finder.mentions([link.fact for link in by_fact.values()])]


def best_telling(events: Iterable[Event]) -> Event:
    """The mention that narrates the event, rather than summarising or recalling it."""
    return min(events, key=by_telling)


def by_telling(event: Event) -> tuple[float, float, int, int, Event]:
    return -event.claim.narration, -event.claim.confidence, event.claim.source_id, event.claim.position, event
