"""A template for each type of answer."""

import re
from collections.abc import Iterator, Sequence

from cocite.v1 import common_pb2 as common
from cocite.v1 import resolver_pb2 as pb
from cocite_synthesis.model.answers import Answer, Outcome
from cocite_synthesis.model.labels import defused
from cocite_synthesis.writing.citing import Citer
from cocite_synthesis.writing.statements import statement

MODEL = "templates"

_MOST_ITEMS = 12
_MOST_RIVALS = 3
_MOST_CITATIONS = 3

_OPENS_A_REASON = re.compile(r"(?:because|since|as|for|to|in|so|out|from|due|owing|on|after|over|having|citing|lest)\b")
_SIDES = {pb.TEMPORAL_ORDER_BEFORE: "Before", pb.TEMPORAL_ORDER_AFTER: "After", pb.TEMPORAL_ORDER_DURING: "While"}
_RIVALS = {
    common.FACT_STATUS_OVERRULED: "A rival claim, that {}, was overruled",
    common.FACT_STATUS_SUPERSEDED: "This replaced an earlier statement, that {}",
    common.FACT_STATUS_DISPUTED: "Against this stands the claim that {}",
    common.FACT_STATUS_ACCEPTED: "What holds now is that {}",
}


def word_result(result: pb.AnswerResult) -> Answer:
    if result.answer_type in (pb.ANSWER_TYPE_NO_ANSWER, pb.ANSWER_TYPE_UNSPECIFIED):
        reason = defused(result.reason).rstrip(".") or "nothing in the facts answers it"
        return Answer(Outcome.NO_ANSWER, f"No answer: {reason}.", model=MODEL)
    return _Wording(result).answer()


class _Wording:
    def __init__(self, result: pb.AnswerResult) -> None:
        self._result = result
        self._items = [*result.agents, *result.patients, *result.beneficiaries, *result.values]
        self._is_disputed = any(item.status == common.FACT_STATUS_DISPUTED for item in self._items)
        self._citer = Citer()
        self._confidence_is_said = False

    def answer(self) -> Answer:
        result = self._result
        values = [item.canonical_name for item in self._items]
        if result.answer_type == pb.ANSWER_TYPE_EVENT_LIST:
            text, values = "\n".join(self._sequence()), list(map(_told, result.events))
        elif result.answer_type == pb.ANSWER_TYPE_CHAIN:
            events = [link.event for link in result.chain if link.HasField("event")]
            text = self._explanation(events)
            values = [result.stated_cause] if result.stated_cause else list(map(_told, events[:-1]))
        elif result.beneficiaries:
            text = " ".join(self._gains())
        elif result.wanted in (pb.WANTED_COUNT, pb.WANTED_OCCURRENCES) and self._items:
            text = self._count(self._items[0])
        else:
            text = " ".join((*self._answers(), *self._rivals()))
        left_out = len(self._items) - _MOST_ITEMS
        notes = (f"{left_out} more answers are among the values.",) if left_out > 0 else ()
        outcome = Outcome.DISPUTED if self._is_disputed else Outcome.ANSWERED
        return Answer(outcome, text, tuple(values), self._citer.citations, MODEL, notes=notes)

    def _answers(self) -> Iterator[str]:
        citations = _MOST_CITATIONS if len(self._items) <= 3 else 1
        sides = 0
        for item in self._items[:_MOST_ITEMS]:
            steps = [self._cited(fact, 1) for fact in item.via]
            clause = ", and ".join([*steps, self._claim(item, citations)])
            if item.status == common.FACT_STATUS_DISPUTED:
                clause = f"By another account, {clause}" if sides else f"Sources disagree: by one account, {clause}"
                sides += 1
            yield _sentence(clause + self._standing(item.tier, item.origin_count))

    def _rivals(self) -> Iterator[str]:
        said = {fact.fact_id for item in self._items for fact in item.facts[:1]}
        rivals = {rival.fact_id: rival for item in self._items[:_MOST_ITEMS] for rival in item.rivals}
        for rival in [rival for fact_id, rival in rivals.items() if fact_id not in said][:_MOST_RIVALS]:
            template = _RIVALS.get(rival.status, _RIVALS[common.FACT_STATUS_DISPUTED])
            yield _sentence(template.format(self._cited(rival, 2)))

    def _count(self, item: pb.AnswerItem) -> str:
        unit = "" if self._result.wanted == pb.WANTED_COUNT else " time" if item.canonical_name == "1" else " times"
        lead = f"{item.canonical_name}{unit}{self._standing(item.tier, 0)}"
        shown = [self._cited(fact, 1) for fact in item.facts[:_MOST_ITEMS]]
        joint = ", among them" if str(len(shown)) != item.canonical_name else ""
        return _sentence(f"{lead}{joint}: {'; '.join(shown)}" if shown else lead)

    def _gains(self) -> Iterator[str]:
        if self._result.HasField("anchor"):
            yield _sentence(self._event(self._result.anchor))
        for item in self._items:
            name, gain = defused(item.canonical_name), self._claim(item, 1)
            if item.merely_follows:
                clause = f"{name} gained soon after, though nothing ties the two: {gain}"
            else:
                clause = f"{name} gained after it: {gain}"
            yield _sentence(clause + self._standing(item.tier, item.origin_count))

    def _sequence(self) -> Iterator[str]:
        result = self._result
        standing = self._standing(min((event.fact.tier for event in result.events), default=0), 0)
        if result.HasField("anchor"):
            yield f"{_SIDES.get(result.temporal_order, 'Around when')} {self._event(result.anchor)}{standing}:"
        for number, event in enumerate(result.events, 1):
            yield f"{number}. {_sentence(self._event(event))}"

    def _explanation(self, events: Sequence[pb.AnswerEvent]) -> str:
        if not events:
            return _sentence(defused(self._result.stated_cause))
        *earlier, asked = events
        standing = self._standing(asked.fact.tier, asked.fact.origin_count)
        if cause := self._result.stated_cause:
            labels = self._citer.cite(asked.fact.evidence, 1)
            joint = " " if _OPENS_A_REASON.match(cause) else ". The reason given is: "
            return _sentence(f"{defused(_told(asked))}{joint}“{defused(cause)}” {labels}{standing}")
        effect = _sentence(self._event(asked) + standing)
        before = ", and ".join(map(self._event, earlier))
        return f"{effect} {_sentence(f'The sources state no cause, but earlier {before}')}" if before else effect

    def _claim(self, item: pb.AnswerItem, citations: int) -> str:
        if not item.facts or not item.facts[0].triplet.subject:
            return defused(item.canonical_name)  # A caller's own events need no wording.
        return self._cited(item.facts[0], citations)

    def _event(self, event: pb.AnswerEvent) -> str:
        return f"{defused(_told(event))} {self._citer.cite(event.fact.evidence, 1)}".rstrip()

    def _cited(self, fact: common.KnownFact, citations: int) -> str:
        return f"{defused(statement(fact))} {self._citer.cite(fact.evidence, citations)}".rstrip()

    def _standing(self, tier: int, origins: int) -> str:
        """Such as " (Silver, 2 independent origins, high confidence)". The confidence is that of the whole answer."""
        parts = [common.Tier.Name(common.Tier.ValueType(tier)).removeprefix("TIER_").title()] if tier else []
        if origins:
            parts.append("1 origin" if origins == 1 else f"{origins} independent origins")
        if self._result.confidence and not self._confidence_is_said:
            parts.append(
                f"{pb.Confidence.Name(self._result.confidence).removeprefix('CONFIDENCE_').lower()} confidence"
            )
            self._confidence_is_said = True
        return f" ({', '.join(parts)})" if parts else ""


def _told(event: pb.AnswerEvent) -> str:
    if event.fact.triplet.subject:
        return statement(event.fact)
    return event.sentence.rstrip(".") or event.event_type


def _sentence(clause: str) -> str:
    first_word = clause.partition(" ")[0]
    # A name such as "eBay" keeps its case.
    return f"{clause[:1].upper()}{clause[1:]}." if first_word.islower() else f"{clause}."
