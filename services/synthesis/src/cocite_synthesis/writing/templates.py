"""A template for each shape of answer from the graph."""

import re
from collections.abc import Iterator, Sequence

from more_itertools import unique_everseen

from cocite_synthesis.model.answers import Answer, Outcome
from cocite_synthesis.model.inquiry import KnownFact, Status
from cocite_synthesis.model.labels import defused
from cocite_synthesis.model.records import Chunk, Results
from cocite_synthesis.model.resolved import Event, Item, Resolved, Shape
from cocite_synthesis.model.sources import Sources
from cocite_synthesis.model.witnesses import Side
from cocite_synthesis.writing.citing import Citer
from cocite_synthesis.writing.quoting import quoted
from cocite_synthesis.writing.sides import Attribution, accounts, outcome_of, standing_values
from cocite_synthesis.writing.statements import statement

MODEL = "templates"

_MOST_ITEMS = 12
_MOST_RIVALS = 3
_FEW_ITEMS = 3
_MOST_CITATIONS = 3

_OPENS_A_REASON = re.compile(r"(?:because|since|as|for|to|in|so|out|from|due|owing|on|after|over|having|citing|lest)\b")
_ORDERS = {"before": "Before", "after": "After", "during": "While"}
_TIERS = ("", "Bronze", "Silver", "Gold")


def word_result(result: Resolved, sides: Sequence[Side], *, is_weighed: bool) -> Answer:
    """Sides that KnowledgeTier has weighed for this answer are worded with the names of their sources."""
    if result.shape is Shape.NOTHING:
        reason = defused(result.reason).rstrip(".") or "nothing in the facts answers it"
        return Answer(Outcome.NO_ANSWER, f"No answer: {reason}.", model=MODEL)
    return _Wording(result, sides, is_weighed).answer()


class _Wording:
    def __init__(self, result: Resolved, sides: Sequence[Side], is_weighed: bool) -> None:
        self._result = result
        self._sides = sides
        self._is_weighed = is_weighed
        self._citer = Citer(Sources(Results()))
        self._confidence = f"{result.confidence} confidence" if result.confidence else ""

    def answer(self) -> Answer:
        result = self._result
        values, outcome = list(result.names), Outcome.ANSWERED
        match result.shape:
            case Shape.SEQUENCE:
                text, values = "\n".join(self._sequence()), list(map(_told, result.events))
            case Shape.EXPLANATION:
                text = self._explanation(result.events)
                values = [result.stated_cause] if result.stated_cause else list(map(_told, result.events[:-1]))
            case Shape.GAINS:
                text = " ".join(self._gains())
            case Shape.COUNT | Shape.OCCURRENCES:
                text = self._count(result.items[0])
            case _:
                text, outcome = self._accounts(), outcome_of(self._sides)
                values = [*standing_values(self._sides), *result.names[len(result.items) :]]
        if any(item.status is Status.DISPUTED for item in result.items) and result.shape is not Shape.ITEMS:
            outcome = Outcome.DISPUTED
        left_out = len(values) - _MOST_ITEMS if result.items else 0
        notes = (f"{left_out} more answers are among the values.",) if left_out > 0 else ()
        sides = tuple(map(self._citer.labelled, self._sides))
        return Answer(outcome, text, tuple(values), self._citer.citations(), MODEL, notes=notes, sides=sides)

    def _accounts(self) -> str:
        standing = [side for side in self._sides if side.status.stands]
        shown = [*standing[:_MOST_ITEMS], *[side for side in self._sides if not side.status.stands][:_MOST_RIVALS]]
        is_short = len(standing) <= _FEW_ITEMS
        if is_short and self._is_weighed:
            attribution = Attribution(shown, self._citer)
            told = accounts(shown, lambda side: self._clause(side, 1))
            return "\n".join(f"{_sentence(text)} {attribution.of(side, self._once())}" for side, text in told)
        told = accounts(shown, lambda side: self._clause(side, _MOST_CITATIONS if is_short else 1))
        return " ".join(_sentence(text + self._standing(side.tier, side.origin_count)) for side, text in told)

    def _clause(self, side: Side, citations: int) -> str:
        if side.fact is None:
            return quoted(side, self._citer) if side.witnesses else defused(side.value)
        via = next((item.via for item in self._result.items if item.name == side.value), ())
        steps = [self._cited(fact, 1) for fact in via]
        # A caller's own events need no wording.
        told = statement(side.fact) if side.fact.subject else side.value
        labels = self._labels([witness.evidence for witness in side.witnesses], citations) if side.fact.subject else ""
        return ", and ".join([*steps, f"{defused(told)} {labels}".rstrip()])

    def _count(self, item: Item) -> str:
        unit = "" if self._result.shape is Shape.COUNT else " time" if item.name == "1" else " times"
        lead = f"{item.name}{unit}{self._standing(item.tier, 0)}"
        shown = [self._cited(fact, 1) for fact in item.facts[:_MOST_ITEMS]]
        joint = ", among them" if str(len(shown)) != item.name else ""
        return _sentence(f"{lead}{joint}: {'; '.join(shown)}" if shown else lead)

    def _gains(self) -> Iterator[str]:
        if self._result.anchor:
            yield _sentence(self._event(self._result.anchor))
        for item in self._result.items:
            name = defused(item.name)
            gain = self._cited(item.facts[0], 1) if item.facts and item.facts[0].subject else name
            if item.merely_follows:
                clause = f"{name} gained soon after, though nothing ties the two: {gain}"
            else:
                clause = f"{name} gained after it: {gain}"
            yield _sentence(clause + self._standing(item.tier, item.origin_count))

    def _sequence(self) -> Iterator[str]:
        result = self._result
        standing = self._standing(min((event.fact.tier for event in result.events), key=_TIERS.index, default=""), 0)
        if result.anchor:
            yield f"{_ORDERS.get(result.order, 'Around when')} {self._event(result.anchor)}{standing}:"
        for number, event in enumerate(result.events, 1):
            yield f"{number}. {_sentence(self._event(event))}"

    def _explanation(self, events: Sequence[Event]) -> str:
        if not events:
            return _sentence(defused(self._result.stated_cause))
        *earlier, asked = events
        standing = self._standing(asked.fact.tier, asked.fact.origin_count)
        if cause := self._result.stated_cause:
            labels = self._labels(asked.fact.evidence, 1)
            joint = " " if _OPENS_A_REASON.match(cause) else ". The reason given is: "
            return _sentence(f"{defused(_told(asked))}{joint}“{defused(cause)}” {labels}{standing}")
        effect = _sentence(self._event(asked) + standing)
        before = ", and ".join(map(self._event, earlier))
        return f"{effect} {_sentence(f'The sources state no cause, but earlier {before}')}" if before else effect

    def _event(self, event: Event) -> str:
        return f"{defused(_told(event))} {self._labels(event.fact.evidence, 1)}".rstrip()

    def _cited(self, fact: KnownFact, citations: int) -> str:
        return f"{defused(statement(fact))} {self._labels(fact.evidence, citations)}".rstrip()

    def _labels(self, evidence: Sequence[Chunk], most: int) -> str:
        """Other origins are cited before a second word from the same one."""
        firsts = list(unique_everseen(evidence, key=lambda each: each.metadata.origin or each.document_id))
        return self._citer.cite([*firsts, *(each for each in evidence if each not in firsts)][:most])

    def _standing(self, tier: str, origins: int) -> str:
        """Such as " (Silver, 2 independent origins, high confidence)"."""
        count = "" if not origins else "1 origin" if origins == 1 else f"{origins} independent origins"
        parts = ", ".join(filter(None, [tier, count, self._once()]))
        return f" ({parts})" if parts else ""

    def _once(self) -> str:
        """The confidence is that of the whole answer, so it is said only the first time."""
        said, self._confidence = self._confidence, ""
        return said


def _told(event: Event) -> str:
    return statement(event.fact) if event.fact.subject else event.sentence


def _sentence(clause: str) -> str:
    first_word = clause.partition(" ")[0]
    # A name such as "eBay" keeps its case.
    return f"{clause[:1].upper()}{clause[1:]}." if first_word.islower() else f"{clause}."
