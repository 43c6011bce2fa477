"""What the passages have to say to a question, by the way of reading that suits its kind."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from statistics import mode
from typing import NamedTuple

from cocite_models import LocalModels
from cocite_runtime import calls
from cocite_runtime.cores import default_workers
from cocite_runtime.turns import Turns
from cocite_synthesis.answering.short_answers import NO_TABLES, ByWords, ShortAnswers, asked_in, in_tables, refusal
from cocite_synthesis.answering.stances import Stances
from cocite_synthesis.checking.premises import Premises
from cocite_synthesis.model.inquiry import Inquiry, Seed
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import speaker_at
from cocite_synthesis.model.witnesses import Found, Side
from cocite_synthesis.sentences.excerpts import around
from cocite_synthesis.sentences.passages import Passages
from cocite_synthesis.sentences.picking import pick_sentences
from cocite_text.english import questions
from cocite_text.english.cues import gives_a_reason
from cocite_text.english.kinds import Kind, description_in, event_in, kind_of_question
from cocite_text.english.restating import statement_in
from cocite_text.values.dates import find_dates
from cocite_text.values.sameness import same_value

_FEWEST_AT_ONCE = 2  # So that one slow question does not stop all others.
_LANGUAGE_SAMPLE = 3
_STEP_DEPTH = 4
_NEAREST = 3
_SENTENCE_SOURCES = 10
_WORDS_AROUND_A_REASON = 45
_WORDS_AROUND_A_TELLING = 90
# In logits of the reader.
_PLAIN_LIST = 8.0
_FIRMLY_NO = -10.0


class Search(NamedTuple):
    """Ways to find more passages, within the request's filter."""

    for_a_question: Callable[[str], Sequence[Source]]
    by_words: ByWords


class Finder:
    def __init__(self, models: LocalModels, least_margin: float) -> None:
        self._models = models
        self.short = ShortAnswers(models, least_margin)
        # More readings than cores answer no faster. They crowd the thread that takes calls in out of the interpreter,
        # and an overloaded server then takes seconds to refuse a call.
        self._readings = Turns(max(default_workers(), _FEWEST_AT_ONCE))

    def find(self, inquiry: Inquiry, sources: Sequence[Source], search: Search) -> Found:
        with self._turn():
            return self._read(inquiry, sources, search)

    def beside(self, inquiry: Inquiry, seeds: Sequence[Seed], known: Sequence[Side], chunks: Sequence[Chunk]) -> Found:
        with self._turn():
            return self.short.beside(inquiry, seeds, known, chunks)

    def stances(self, statement: str, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        with self._turn():
            return self._stances(statement, inquiry, sources)

    def nearest(self, inquiry: Inquiry, found: Found, sources: Sequence[Source]) -> Sequence[Quote]:
        """What to show in place of an answer."""
        known = found.nearest or found.sentences
        if known or not sources:
            return known[:_NEAREST]
        with self._turn():
            language = likely_language(inquiry.question, sources[0].language)
            return pick_sentences(inquiry.question, language, sources[:_SENTENCE_SOURCES], self._models)

    def _turn(self) -> AbstractContextManager[None]:
        call = calls.current()
        return self._readings.turn(call.collection if call else "")

    def _read(self, inquiry: Inquiry, sources: Sequence[Source], search: Search) -> Found:
        question, models = inquiry.question, self._models
        usual = mode(source.language for source in sources[:_LANGUAGE_SAMPLE])
        language = likely_language(question, usual)
        if inquiry.premise and models.reader.covers(usual):
            premises = Premises(inquiry.premise, models.entailment)
            if not (told := premises.tellings_in(sources)):
                return Found(reason=refusal("it does not say that this happened"))
            if inquiry.premise.asks_why:
                return self._reason_for(told, premises, question)
            sources = list(dict.fromkeys(sentence.source for sentence in told))
        if not (models.reader.covers(language) and models.reader.covers(usual)):
            return Found(sentences=pick_sentences(question, language, sources[:_SENTENCE_SOURCES], models))
        return self._in_english(inquiry, [each for each in sources if models.reader.covers(each.language)], search)

    def _stances(self, statement: str, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        return replace(Stances(statement, sources, self._models).find(inquiry.k), asked=asked_in(statement))

    def _in_english(self, inquiry: Inquiry, sources: Sequence[Source], search: Search) -> Found:
        kind = kind_of_question(inquiry.question)
        tables = NO_TABLES if kind is Kind.YES_OR_NO else in_tables(inquiry, sources)
        may_be_a_cell = tables.is_sure or (tables.outcomes and kind in (Kind.FACT, Kind.LIST))
        if may_be_a_cell and (found := self.short.value(inquiry, sources, tables).found).candidates:
            return found
        match kind:
            case Kind.YES_OR_NO:
                return self._yes_or_no(inquiry, sources)
            case Kind.LIST:
                return self._list(inquiry, sources)
            case Kind.WHY:
                return self._why(inquiry, sources)
            case Kind.FACT:
                return self._in_two_steps(inquiry, search) or self._fact(inquiry, sources, search)
        # A few words and no question may be after a value: "harbour opening date".
        if questions.is_a_topic(inquiry.question) and (found := self.short.value(inquiry, sources).found).candidates:
            return found
        return Passages(inquiry, kind, sources, self._models).find()

    def _fact(self, inquiry: Inquiry, sources: Sequence[Source], search: Search) -> Found:
        found, best_odds = self.short.value(inquiry, sources, by_words=search.by_words)
        is_spread = not found.candidates and best_odds > _FIRMLY_NO and questions.asks_for_explanation(inquiry.question)
        return self._with_sentences(found, inquiry, Kind.FACT, sources) if is_spread else found

    def _why(self, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        """A thing may have many reasons, so another is no rival; and a span seldom says all of one."""
        found = self.short.value(inquiry, sources).found
        first = [each for each in found.candidates if same_value(each.value, found.candidates[0].value)]
        return self._with_sentences(replace(found, candidates=first), inquiry, Kind.WHY, sources)

    def _list(self, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        found, best_odds = self.short.items(inquiry, sources)
        if best_odds <= _FIRMLY_NO or (found.candidates and best_odds > _PLAIN_LIST):
            return found
        # The items may be in a sentence that the reading model could not take apart.
        return self._with_sentences(found, inquiry, Kind.LIST, sources)

    def _yes_or_no(self, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        found = self._stances(statement_in(inquiry.question), inquiry, sources)
        if found.candidates or not questions.is_yes_or_no(inquiry.question):
            return found
        near = Passages(inquiry, Kind.YES_OR_NO, sources, self._models).find()
        note = "No source plainly says yes or no. These sentences are on the matter."
        return replace(near, notes=(note,)) if near.sentences else found

    def _with_sentences(self, found: Found, inquiry: Inquiry, kind: Kind, sources: Sequence[Source]) -> Found:
        return replace(found, sentences=Passages(inquiry, kind, sources, self._models).find().sentences)

    def _in_two_steps(self, inquiry: Inquiry, search: Search) -> Found | None:
        """Who or when is meant, and then what is asked."""
        question = inquiry.question
        description, event = description_in(question), event_in(question)
        if not (description or event):
            return None
        first = f"Who is {description}?" if description else f"When was {event.partition(' ')[2]}?"
        meant = self._step(first, _STEP_DEPTH, search).candidates
        if not meant or any(not each.distinction and not same_value(each.value, meant[0].value) for each in meant):
            return None
        if description:
            second = question.replace(description, meant[0].value, 1)
        elif dates := find_dates(meant[0].value):
            second = question.replace(
                event, f"in {dates[0].period.year + (-1 if event.startswith('before') else 1)}", 1
            )
        else:
            return None
        found = self._step(second, inquiry.k, search)
        return replace(found, steps=[meant[0].quote], notes=(f"Read as: {second}",)) if found.candidates else None

    def _step(self, question: str, k: int, search: Search) -> Found:
        sources = search.for_a_question(question)
        return self.short.value(Inquiry(question, k=k), sources).found if sources else Found()

    def _reason_for(self, told: Sequence[Quote], premises: Premises, question: str) -> Found:
        """Each telling of the event is read with the sentences around it, and asked about in its own verb."""
        for sentence in told:
            near = around(sentence, _WORDS_AROUND_A_TELLING).as_evidence()
            speaker = speaker_at(sentence, len(sentence.text) // 2)
            source = Source("", replace(near, metadata=replace(near.metadata, speaker=speaker)))
            asked = Inquiry(premises.why_as_in(sentence) or question)
            if (found := self.short.value(asked, [source]).found).candidates:
                return found
        explained = [around(each, _WORDS_AROUND_A_REASON) for each in told if gives_a_reason(each.text)]
        return Found(sentences=explained[:1], reason=refusal("it gives no reason"))
