"""The steps that make a timeline: a topic's dated sentences, and which of them report one event."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from more_itertools import chunked, constrained_batches

from cocite_models import LocalModels
from cocite_models.llm import LanguageModel, estimate_tokens
from cocite_synthesis.model.matters import DisputeKind, Matter, Statement
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.search.holdings import Holdings
from cocite_synthesis.surveying.comparing import is_a_dispute, is_worth_reading
from cocite_synthesis.surveying.model_comparing import TOKENS_BESIDE_THE_TEXT, events_by_model
from cocite_synthesis.surveying.pairing import LEAST_OVERLAP, Pair, paired, sameness
from cocite_synthesis.surveying.rivalry import are_of_different_occasions
from cocite_synthesis.surveying.slots import Slot, Sort, slots_in
from cocite_synthesis.surveying.steps import Step
from cocite_synthesis.surveying.topic import Topic
from cocite_text.folding import words
from cocite_text.values.dates import Grain, Period

_SENTENCES_IN_A_STEP = 40
_SAME_WORDS = 0.3  # The overlap from which two sentences with different dates may tell of one event.
_ALIKE, _NOT_UNLIKE = 0.7, 0.5  # Cosines of two clauses.
_LEAST_WORDS_BESIDE_A_DATE = 2
_TOKENS_ABOUT_A_SOURCE = 40
_RANGE = re.compile(r" ?(?:[-–]|to|through|until) ?")


@dataclass(frozen=True)
class _Sorting:
    topic: str
    dated: Sequence[Slot]
    models: LocalModels

    def locally(self) -> list[Matter]:
        events = {slot: [slot] for slot in self.dated}
        tried: set[frozenset[Slot]] = set()
        for pair in _pairs(self.dated):
            ours, theirs = events[pair.one], events[pair.other]
            if ours is theirs or (leaders := frozenset((ours[0], theirs[0]))) in tried:
                continue
            tried.add(leaders)
            if self._are_one_event(pair, ours, theirs):
                ours += theirs
                events |= dict.fromkeys(theirs, ours)
        own = (event for slot, event in events.items() if slot is event[0])
        return [_event("", sorted(event, key=lambda slot: slot.vagueness)) for event in own]

    def by_model(self, model: LanguageModel) -> list[Matter]:
        return [_event(question, slots) for question, slots in events_by_model(self.topic, self.dated, model)]

    def _are_one_event(self, pair: Pair, ours: Sequence[Slot], theirs: Sequence[Slot]) -> bool:
        if all(_period(one).overlaps(_period(other)) for one in ours for other in theirs):
            return self._tell_the_same(pair)
        # A document that gives both dates tells of two events.
        if {slot.document_id for slot in ours} & {slot.document_id for slot in theirs}:
            return False
        if _period(pair.one).overlaps(_period(pair.other)) or pair.overlap < _SAME_WORDS:
            return False
        if are_of_different_occasions(pair.one, _slots(pair.one.sentence), pair.other, _slots(pair.other.sentence)):
            return False
        return self._can_read(pair) and is_worth_reading(pair) and is_a_dispute(pair, self.models)

    def _tell_the_same(self, pair: Pair) -> bool:
        """Two reports of one day's event may differ in its details, which would make the checker part them."""
        if words(pair.one.sentence.text) == words(pair.other.sentence.text):
            return True
        if not self._can_read(pair):
            return False
        one, other = self.models.embedder.embed([pair.one.filled(""), pair.other.filled("")])
        is_one_day = min(_period(pair.one).grain, _period(pair.other).grain) is Grain.DAY
        likeness = float(one @ other)
        return (is_one_day and likeness >= _ALIKE) or (likeness >= _NOT_UNLIKE and sameness(pair, self.models) > 0)

    def _can_read(self, pair: Pair) -> bool:
        return all(self.models.reader.covers(slot.sentence.source.language) for slot in (pair.one, pair.other))


def event_steps(holdings: Holdings, topic: Topic, models: LocalModels) -> list[Step]:
    """By date, but a sentence stays with the one that is most like it, as their dates may be in dispute."""
    dated = list(_dated(topic))
    days = {slot: _period(slot) for slot in dated}
    placed: set[Slot] = set()
    for pair in _pairs(dated):
        if pair.overlap >= _SAME_WORDS and pair.other not in placed:
            days[pair.other] = days[pair.one]
            placed |= {pair.one, pair.other}
    by_day = (list(own) for _, own in groupby(sorted(dated, key=days.__getitem__), days.__getitem__))
    runs = (run for own in by_day for run in chunked(own, _SENTENCES_IN_A_STEP))
    steps = []
    for batch in constrained_batches(runs, _SENTENCES_IN_A_STEP):
        slots = [slot for run in batch for slot in run]
        names, sorting = sorted({slot.document_id for slot in slots}), _Sorting(topic.words, slots, models)
        identity = json.dumps(
            [holdings.digest(names), topic.words, [(*each.statement.key, each.start) for each in slots]]
        )
        tokens = sum(estimate_tokens(slot.sentence.text) + _TOKENS_ABOUT_A_SOURCE for slot in slots)
        steps.append(Step(names, identity, TOKENS_BESIDE_THE_TEXT + tokens, sorting.locally, sorting.by_model))
    return steps


def _dated(topic: Topic) -> Iterator[Slot]:
    for sentence in topic.sentences():
        dates = [slot for slot in _slots(sentence) if slot.sort is Sort.DATE]
        for previous, slot in zip((None, *dates), dates, strict=False):
            if len(slot.context) >= _LEAST_WORDS_BESIDE_A_DATE and not (previous and _continues(slot, previous)):
                yield slot


def _continues(slot: Slot, previous: Slot) -> bool:
    """Whether it ends a range, or repeats the date before it."""
    is_joined = _RANGE.fullmatch(slot.sentence.text, previous.end, slot.start) is not None
    return is_joined or previous.word_before == "between" or previous.period == slot.period


def _slots(sentence: Quote) -> list[Slot]:
    return slots_in(sentence, is_common=lambda _: True)


def _pairs(dated: Sequence[Slot]) -> Iterator[Pair]:
    """Of different sentences, each pair once."""
    order = {slot: number for number, slot in enumerate(dated)}
    for pair in paired(dated, dated, list(dict.fromkeys(slot.sentence for slot in dated))):
        if pair.overlap < LEAST_OVERLAP:
            return
        if order[pair.one] < order[pair.other] and pair.one.sentence != pair.other.sentence:
            yield pair


def _event(question: str, slots: Sequence[Slot]) -> Matter:
    """A side is named by its first candidate, so the most exact date comes first."""
    by_grain = sorted(slots, key=lambda slot: -_period(slot).grain)
    statements = [Statement(_period(slot).iso, slot.sentence.as_evidence()) for slot in by_grain]
    return Matter(
        statements,
        DisputeKind.DATE,
        by_grain[0].sentence.text,
        question or by_grain[0].question,
        cue=by_grain[0].written,
    )


def _period(slot: Slot) -> Period:
    assert slot.period is not None  # Only dates come here.
    return slot.period
