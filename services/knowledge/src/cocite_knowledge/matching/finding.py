"""What matching asks of the store, and the records that it gets back."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from cocite_knowledge.matching.times import ANY_TIME, Span
from cocite_knowledge.model.ids import NOBODY
from cocite_knowledge.model.records import Claim, Fact
from cocite_knowledge.model.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Pattern:
    """Facts of `relations`, or of any if there are none, in which one of `start` is the agent or the patient."""

    relations: Sequence[str]
    start: "Collection[int] | Pattern"
    """Entities, or the step of a path whose ends they are."""
    from_agent: bool
    other: int | None = None
    """Who must stand opposite a lone `start`."""
    avoided: Sequence[int] = ()
    """Up to two who must not."""
    excluded_types: frozenset[str] = frozenset()
    """What must not."""
    span: Span = ANY_TIME
    with_past: bool = False
    """Superseded facts count, whatever their time."""


class Link(NamedTuple):
    """A fact, with its participants in their roles. Either may be NOBODY."""

    fact: Fact
    agent: int
    patient: int


class Found(NamedTuple):
    links: list[Link]
    truncated: bool


class Event(NamedTuple):
    """One mention of a fact."""

    claim: Claim
    link: Link


class Finder(Protocol):
    """One request's view of one collection."""

    @property
    def vocabulary(self) -> Vocabulary: ...

    @property
    def max_facts(self) -> int: ...

    def beside(self, mention: Claim, *, later: bool) -> "Finder":
        """The same view, narrowed to what the document of `mention` tells after it, or before it."""

    def facts(self, pattern: Pattern, *, one_for_each_answer: bool = False) -> Found:
        """The best-supported facts that fit."""

    def dated(self, pattern: Pattern, count: int, *, latest_first: bool) -> list[Link]:
        """The first `count` facts in time, or the last."""

    def leading_to(self, pattern: Pattern, ends: Collection[int]) -> list[Link]:
        """The facts of one step of a path that arrive at `ends`: the best few for each."""

    def mentions(self, matched: Collection[Fact]) -> list[Claim]:
        """The clearest mentions of each fact, from the sources that pass the filter."""

    def narrated(
        self, source_id: int, positions: range, count: int, *, backwards: bool, relations: Collection[str] | None
    ) -> list[Event]:
        """The first `count` events that a document narrates at these positions, or the last."""

    def section(self, mention: Claim) -> range:
        """The positions under the same heading, or else in the same passage."""

    def leading_up_to(self, mention: Claim, reach: int, entity_id: int) -> list[Claim]:
        """The claims up to `reach` characters before a mention, and all earlier ones about the entity."""


def linked(vocabulary: Vocabulary, fact: Fact) -> Link:
    if vocabulary.relation(fact.relation).subject_is_patient:
        return Link(fact, NOBODY, fact.subject_id)
    return Link(fact, fact.subject_id, fact.object_id)


def mentions_of(finder: Finder, links: Iterable[Link]) -> list[Event]:
    by_fact = {link.fact.id: link for link in links}
    return [Event(claim, by_fact[claim.fact_id]) for claim in finder.mentions([link.fact for link in by_fact.values()])]


def best_narrated(events: Iterable[Event]) -> Event:
    """The mention that narrates the event, rather than summarising or recalling it."""
    return min(events, key=by_narration)


def by_narration(event: Event) -> tuple[float, float, int, int, Event]:
    return -event.claim.narration, -event.claim.confidence, event.claim.source_id, event.claim.position, event
