"""Selects facts and their mentions. Every condition is applied in SQL, before any cap."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from sqlalchemy import Connection, Executable, Row

from cocite_knowledge.matching.finding import Event, Found, Link, Pattern, linked
from cocite_knowledge.matching.times import AFTER_ALL, Span
from cocite_knowledge.model.ids import pair_id
from cocite_knowledge.model.records import Claim, Fact, Status
from cocite_knowledge.model.vocabulary import Relation, Vocabulary
from cocite_knowledge.store import match_sql
from cocite_knowledge.store.match_sql import Arm, View
from cocite_text.filters import Filter

# Values that no row has.
_NO_ENTITY, _NO_STATUS, _NO_TIME = -1, 0, "-"


@dataclass(frozen=True, slots=True)
class StoredFinder:
    connection: Connection
    collection_id: int
    vocabulary: Vocabulary
    max_facts: int
    max_mentions: int
    least_tier: int = 0
    as_of: str = ""
    source_filter: Filter | None = None
    side: tuple[Claim, bool] | None = None

    @property
    def view(self) -> View:
        return View(self.source_filter, self.side[1] if self.side else None, bool(self.as_of))

    def beside(self, mention: Claim, *, later: bool) -> "StoredFinder":
        return replace(self, side=(mention, later))

    def facts(self, pattern: Pattern, *, one_for_each_answer: bool = False) -> Found:
        found: list[Link] = []
        for arm in self._arms(pattern):
            statement = match_sql.best_facts(arm, one_for_each_answer=one_for_each_answer)
            found += self._links(statement, arm, pattern, count=self.max_facts + 1)
        span = pattern.span or Span(self.as_of, self.as_of)
        held = [link for link in found if not span.falls_in_lapse(link.fact.lapses)]
        held.sort(key=lambda link: (-link.fact.tier, -link.fact.origin_count, -link.fact.claim_count, link.fact.id))
        return Found(held[: self.max_facts], len(found) > self.max_facts)

    def dated(self, pattern: Pattern, count: int, *, latest_first: bool) -> list[Link]:
        found: list[Link] = []
        for arm in self._arms(pattern):
            found += self._links(match_sql.dated_facts(arm, latest_first=latest_first), arm, pattern, count=count)
        return sorted(found, key=lambda link: (link.fact.time, link.fact.id), reverse=latest_first)[:count]

    def leading_to(self, pattern: Pattern, ends: Collection[int]) -> list[Link]:
        found: list[Link] = []
        for arm in self._arms(pattern) if ends else ():
            found += self._links(match_sql.facts_to_ends(arm), arm, pattern, ends=sorted(ends))
        return found

    def mentions(self, matched: Collection[Fact]) -> list[Claim]:
        if not matched:
            return []
        statement = match_sql.mentions(self.view, capped=any(f.claim_count > self.max_mentions for f in matched))
        rows = self.run(statement, fact_ids=sorted({fact.id for fact in matched}), count=self.max_mentions)
        return sorted(map(Claim._make, rows))

    def narrated(
        self, source_id: int, positions: range, count: int, *, backwards: bool, relations: Collection[str] | None
    ) -> list[Event]:
        statement = match_sql.narrated(None if relations is None else frozenset(relations), backwards=backwards)
        place = {"source": source_id, "start": positions.start, "stop": positions.stop}
        rows = self.run(statement, **place, end=self.as_of + AFTER_ALL, count=count)
        split = len(Claim._fields)
        return [Event(Claim._make(row[:split]), linked(self.vocabulary, Fact._make(row[split:]))) for row in rows]

    def section(self, mention: Claim) -> range:
        place = {"source": mention.source_id, "start": mention.passage_start or 0}
        first, *later = self.run(match_sql.PASSAGES_FROM, **place)
        section = [first]
        if heading := _heading(first):
            for side in (self.run(match_sql.PASSAGES_BEFORE, **place), later):
                section += takewhile(lambda passage: _heading(passage) == heading, side)
        return range(min(p.start for p in section), max(p.start + len(p.text) for p in section))

    def leading_up_to(self, mention: Claim, reach: int, entity_id: int) -> list[Claim]:
        place = {"source": mention.source_id, "start": mention.position - reach, "stop": mention.position + 1}
        return list(map(Claim._make, self.run(match_sql.LEADING_UP, **place, entity=entity_id)))

    def run(self, statement: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        values |= {"collection": self.collection_id, "least_tier": self.least_tier}
        if self.as_of:
            values |= {"as_of": self.as_of + AFTER_ALL, "unbounded": ["", *Span("", self.as_of).too_coarse]}
        if self.side:
            values |= {"told_in": self.side[0].source_id, "told_at": self.side[0].position}
        return self.connection.execute(statement, values).all()

    def _links(self, statement: Executable, arm: Arm, pattern: Pattern, **values: object) -> Iterator[Link]:
        for fact in map(Fact._make, self.run(statement, **values, **self._values(pattern, arm.depth))):
            ends = (fact.subject_id, fact.object_id)
            yield Link(fact, *(ends if arm.from_subject == pattern.from_agent else ends[::-1]))

    def _arms(self, pattern: Pattern) -> tuple[Arm, ...]:
        groups: dict[tuple[bool, bool], list[str]] = {} if pattern.relations else {(pattern.from_agent, False): []}
        for relation in map(self.vocabulary.relation, pattern.relations):
            for from_subject in _sides(relation, from_agent=pattern.from_agent):
                groups.setdefault((from_subject, relation.changes), []).append(relation.name)
        previous = self._arms(pattern.start) if isinstance(pattern.start, Pattern) else ()
        is_pair = pattern.other is not None
        return tuple(
            Arm(self.view, tuple(names), from_subject, changes, pattern.excluded_types, is_pair, previous)
            for (from_subject, changes), names in groups.items()
        )

    def _values(self, pattern: Pattern, depth: int) -> Mapping[str, object]:
        """For the conditions of `pattern`, and of the steps before it."""
        span, start = pattern.span, pattern.start
        bounded = span.within(Span("", self.as_of))
        # A fact dated only by its year may or may not be in a span that ends within that year, so it is left out.
        coarse_year, coarse_month, *_ = [*span.too_coarse, _NO_TIME, _NO_TIME]
        seed, stand_in, *_ = [*pattern.avoided, _NO_ENTITY, _NO_ENTITY]
        own = {
            "earliest": span.not_before or ("0" if span else ""),
            "end": bounded.not_after + AFTER_ALL,
            "coarse_year": coarse_year,
            "coarse_month": coarse_month,
            "held_from": span.not_before if span or pattern.with_past else self.as_of,
            "hidden_status": _NO_STATUS if bounded or pattern.with_past else Status.SUPERSEDED.value,
            "seed": seed,
            "stand_in": stand_in,
        }
        values: dict[str, object] = {f"{name}_{depth}": value for name, value in own.items()}
        if isinstance(start, Pattern):
            return {**self._values(start, depth - 1), **values}
        if pattern.other is None:
            return values | {"start": sorted(start)}
        return values | {"pair": pair_id(min(start), pattern.other), "turned_pair": pair_id(pattern.other, min(start))}


def _sides(relation: Relation, *, from_agent: bool) -> tuple[bool, ...]:
    """Whether a participant with this role is stored as the subject. A symmetric relation has it either way."""
    return (True, False) if relation.symmetric else (from_agent != relation.subject_is_patient,)


def _heading(passage: Row[*tuple[Any, ...]]) -> object:
    return json.loads(passage.anchor or "{}").get("heading")
