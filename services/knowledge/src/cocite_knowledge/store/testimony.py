"""What the store has to add to a question's candidates: their facts, those facts' rivals, and their sources."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cocite_knowledge.extraction.extracted import CLEAR, LIKELY
from cocite_knowledge.matching.times import AFTER_ALL, Span
from cocite_knowledge.model.records import Claim, Fact, Status
from cocite_knowledge.store import rivals, tables
from cocite_knowledge.store.finder import StoredFinder
from cocite_knowledge.store.rows import backing_of, decisions_of, facts_by_id
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.weighing.answers import Testimony
from cocite_knowledge.weighing.slots import Slot, answering, rival_value
from cocite_runtime.field_filter import filter_condition
from cocite_text.filters import Filter
from cocite_text.values.dates import find_dates
from cocite_text.values.sameness import same_value


class Given(NamedTuple):
    """A fact that the resolver gave as an answer."""

    value: str
    fact: Fact
    entity_id: int


class Hearing:
    """One request's view of the collection."""

    def __init__(
        self,
        scope: Scope,
        question: str,
        source_filter: Filter | None,
        as_of: str,
        read_by_model: Sequence[tuple[int, range]] = (),
    ) -> None:
        self._read_by_model = read_by_model
        self._scope = scope
        self._question = question
        self._filter = source_filter
        self._as_of = as_of
        self._unfiltered = StoredFinder(scope.connection, scope.id, scope.rules.vocabulary, 0, 0)
        self.left_out: set[int] = set()
        """The sources of the facts that were heard, which the filter or the date do not allow."""

    def testimonies(self, candidates: Sequence[Given | Testimony]) -> list[Testimony]:
        """In the candidates' order, each followed by the stored facts that it brings. Then the rivals of those."""
        heard: list[Testimony] = []
        slots: dict[Fact, tuple[Slot, str]] = {}
        for candidate in candidates:
            if isinstance(candidate, Given):
                slot = Slot.of(candidate.fact, candidate.entity_id, candidate.value)
                slots[candidate.fact] = slot, candidate.value
                heard.append(Testimony(candidate.value, (), candidate.fact, is_resolved=True, held=True))
                continue
            heard.append(candidate)
            for fact, slot in self._facts_in(candidate):
                if fact not in slots:
                    slots[fact] = slot, candidate.value
                    heard.append(replace(candidate, claims=(), fact=fact))
        contests = rivals.sides(self._unfiltered, slots)
        conflicts = {
            fact.id: contest
            for contest, members in contests.items()
            if any(member.status in (Status.DISPUTED, Status.OVERRULED) for member in members)
            for fact in members
        }
        known = {fact.id for fact in slots}
        asked_times = {mention.period.iso for mention in find_dates(self._question)}
        for fact, (slot, value) in slots.items():
            for rival in contests.get(rivals.contest_of(self._unfiltered, fact) or 0, ()):
                is_successive = slot is not Slot.TIME and Status.SUPERSEDED in (fact.status, rival.status)
                is_of_another_time = fact.time in asked_times and rival.time not in ("", fact.time)
                if rival.id not in known and (rival.id in conflicts or (is_successive and not is_of_another_time)):
                    known.add(rival.id)
                    heard.append(Testimony(rival_value(rival, fact, slot, value), (), rival))
        return list(self._with_claims(heard, conflicts))

    def _facts_in(self, reading: Testimony) -> list[tuple[Fact, Slot]]:
        """The facts that were extracted from a candidate's quote, and that answer the question with its value."""
        if reading.distinction:
            return []
        [read], claims = reading.claims, tables.claims
        within = claims.c.position.between(read.quote_start, read.quote_start + len(read.quote) - 1)
        query = self._scope.select(claims, "fact_id").where(claims.c.source_id == read.source_id, within)
        found = facts_by_id(self._scope, self._scope.connection.scalars(query.where(claims.c.passage_start >= 0)))
        return answering((fact for _, fact in sorted(found.items())), reading.value, self._question)

    def _with_claims(self, heard: Sequence[Testimony], conflicts: Mapping[int, int]) -> Iterator[Testimony]:
        backing = {each.fact.id: backing_of(self._scope, each.fact) for each in heard if each.fact}
        allowed = self._allowed([claim for claims in backing.values() for claim in claims])
        decided = decisions_of(self._scope) if self._read_by_model else {}
        for each in heard:
            if each.fact is None:
                yield each
                continue
            stated = sorted(
                backing[each.fact.id], key=lambda claim: (-claim.narration, claim.source_id, claim.position)
            )
            claims = [claim for claim in stated if claim.id in allowed]
            self.left_out |= {claim.source_id for claim in stated} - {claim.source_id for claim in claims}
            if self._read_by_model and each.fact.conflict_id not in decided:
                claims = [claim for claim in claims if not self._was_read_otherwise(claim, each.value, heard)]
            if each.is_resolved and each.fact.id not in conflicts:
                claims = list(map(_as_clear, claims))
            if claims:
                yield replace(
                    each, claims=claims, is_whole=len(claims) == len(stated), conflict_id=conflicts.get(each.fact.id)
                )

    def _was_read_otherwise(self, claim: Claim, value: str, heard: Sequence[Testimony]) -> bool:
        """A language model is the better reader of a passage, so what rules made of it must not contest that."""
        was_read = any(source == claim.source_id and claim.position in span for source, span in self._read_by_model)
        readings = (each for each in heard if not each.fact and each.claims[0].source_id == claim.source_id)
        return was_read and not claim.imported and not any(same_value(each.value, value) for each in readings)

    def _allowed(self, claims: Sequence[Claim]) -> set[int]:
        scope, sources, fields = self._scope, tables.sources, tables.source_fields
        if self._filter:
            passes = filter_condition(
                self._filter, key=sources.c.id, owner=fields.c.source_id, scope=[scope.has(fields)]
            )
            rows = scope.rows_in(scope.select(sources, "id").where(passes), sources.c.id, (c.source_id for c in claims))
            passing = {row.id for row in rows}
            claims = [claim for claim in claims if claim.source_id in passing]
        if self._as_of:
            dates = dict(map(tuple, scope.lookup(sources.c.id, (claim.source_id for claim in claims), "id", "date")))
            unbounded, end = ["", *Span("", self._as_of).too_coarse], self._as_of + AFTER_ALL
            timed = {claim.id for claim in claims if claim.time not in unbounded}
            claims = [claim for claim in claims if claim.id not in timed or claim.time < end]
            claims = [c for c in claims if (c.imported and c.id in timed) or dates[c.source_id] < end]
        return {claim.id for claim in claims}


def _as_clear(claim: Claim) -> Claim:
    """A rival that was read has a clear claim's confidence, and must not win for being the easier to parse."""
    return claim._replace(confidence=CLEAR) if not claim.imported and LIKELY <= claim.confidence < CLEAR else claim
