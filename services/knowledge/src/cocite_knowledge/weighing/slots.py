"""Which part of a fact answers a question, and what a rival fact has in that place."""

from collections.abc import Iterable
from enum import Enum, auto

from cocite_knowledge.model.ids import NOBODY
from cocite_knowledge.model.records import Fact
from cocite_text.english.names import names_in
from cocite_text.english.tokens import content_stems, in_words
from cocite_text.values.dates import Period
from cocite_text.values.sameness import same_value


class Slot(Enum):
    """In the direction of the fact's key, which may not be that of its wording."""

    SUBJECT = auto()
    OBJECT = auto()
    TIME = auto()

    @classmethod
    def of(cls, fact: Fact, entity_id: int, value: str) -> "Slot":
        if entity_id == fact.subject_id:
            return cls.SUBJECT
        is_object = entity_id == fact.object_id != NOBODY or same_value(cls.OBJECT.text_in(fact), value)
        return cls.OBJECT if is_object else cls.TIME

    def text_in(self, fact: Fact) -> str:
        if self is Slot.TIME:
            return Period.from_iso(fact.time).spelled if fact.time else ""
        return fact.subject if (self is Slot.SUBJECT) != fact.inverted else fact.object


def answering(facts: Iterable[Fact], value: str, question: str) -> list[tuple[Fact, Slot]]:
    """Of the facts of one sentence, those that have the value and are about what the question asks.

    The question has a word of the predicate or, if the sentence says only one thing of the value, of the other end.
    """
    asked = content_stems(question)
    slots = ((fact, slot, slot.text_in(fact)) for fact in facts if not fact.negated for slot in Slot)
    holding = [(fact, slot) for fact, slot, text in slots if text and same_value(text, value)]
    if names := names_in(question):  # "The population was 61" is a fact of no place.
        holding = [(fact, slot) for fact, slot in holding if any(_is_about(fact, name) for name in names)]
    by_predicate = [(fact, slot) for fact, slot in holding if asked & content_stems(in_words(fact.predicate))]
    if by_predicate or len(holding) != 1:
        return by_predicate
    [(fact, _)] = holding
    return holding if (asked - content_stems(value)) & content_stems(f"{fact.subject} {fact.object}") else []


def _is_about(fact: Fact, name: str) -> bool:
    """One may be short for the other. A word in common is not enough: Tarn Works is not Orla Works."""
    named = content_stems(name)
    ends = (content_stems(end) for end in (fact.subject, fact.object))
    return any(named and end and (named <= end or end <= named) for end in ends)


def rival_value(rival: Fact, fact: Fact, slot: Slot, value: str) -> str:
    """What `rival` answers to the question that `fact` answers with `value`. One that only contests it says "not"."""
    if rival.relation == fact.relation and not rival.negated:
        if rival.key == fact.key:  # They differ in time alone.
            return slot.text_in(rival) or value if slot is Slot.TIME else value
        topic = fact.object_id if slot is Slot.SUBJECT else fact.subject_id
        if slot is not Slot.TIME and topic in (rival.subject_id, rival.object_id):
            return (Slot.OBJECT if rival.subject_id == topic else Slot.SUBJECT).text_in(rival)
    return f"not {value}"
