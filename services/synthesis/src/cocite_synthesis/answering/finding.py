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
from cocite_synthesis.answering.choosing import WEIGHT
from cocite_synthesis.answering.confidence import UNSCORED
from cocite_synthesis.answering.examination import Reading
from cocite_synthesis.answering.later_word import with_the_later_word
from cocite_synthesis.answering.short_answers import LEAST_FOR_A_PART, NO_TABLES, ShortAnswers, refusal
from cocite_synthesis.answering.stances import stances
from cocite_synthesis.answering.tracing import NEAREST, nearest_in
from cocite_synthesis.checking.checker import Checker
from cocite_synthesis.checking.premises import Premises
from cocite_synthesis.model.inquiry import Inquiry, Seed
from cocite_synthesis.model.overlap import Terms, content_terms, likely_language
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import speaker_at
from cocite_synthesis.model.witnesses import Candidate, Found, Side, Sort
from cocite_synthesis.proposing.cells.proposing import answers_in_tables
from cocite_synthesis.proposing.fields import fields_asked_for
from cocite_synthesis.proposing.mentions import ByWords
from cocite_synthesis.proposing.replies import replies_to
from cocite_synthesis.question import Question, parse_question
from cocite_synthesis.scoring.scorer import load_scorer
from cocite_synthesis.sentences.excerpts import around
from cocite_synthesis.sentences.gist import WholeDocument, gist
from cocite_synthesis.sentences.passages import Passages
from cocite_synthesis.sentences.picking import pick_sentences
from cocite_text.english.cues import gives_a_reason
from cocite_text.english.kinds import Kind
from cocite_text.values.dates import Period, find_dates
from cocite_text.values.sameness import same_value

_FEWEST_AT_ONCE = 2  # So that one slow question does not stop all others.
# The probability that the best sentence must have. It is low, as several are given, and are shown as quotes.
_LEAST_FOR_A_VIEW = 0.05
_DENIED = 0.95  # A sentence that only touches on a reason gets up to about 0.85.


class Search(NamedTuple):
    """Ways to find more passages, within the request's filter."""

    for_a_question: Callable[[str], Sequence[Source]]
    by_words: ByWords
    whole: WholeDocument


class Finder:
    def __init__(self, models: LocalModels, margin: float) -> None:
        self._models = models
        self._checker = Checker(models.checker)
        self.short = ShortAnswers(models, load_scorer(models), margin)
        # More readings than cores answer no faster. They crowd the thread that takes calls in out of the interpreter,
        # and an overloaded server then takes seconds to refuse a call.
        self._readings = Turns(max(default_workers(), _FEWEST_AT_ONCE))

    def find(self, inquiry: Inquiry, sources: Sequence[Source], search: Search) -> Found:
        with self._turn():
            return self._read(parse_question(inquiry.question, inquiry.seeds), inquiry, sources, search)

    def beside(self, inquiry: Inquiry, seeds: Sequence[Seed], known: Sequence[Side], chunks: Sequence[Chunk]) -> Found:
        with self._turn():
            return self.short.beside(inquiry, seeds, known, chunks)

    def stances(self, statement: str, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        with self._turn():
            return self._stances(statement, inquiry.k, sources)

    def nearest(self, inquiry: Inquiry, found: Found, sources: Sequence[Source]) -> Sequence[Quote]:
        """What to show in place of an answer."""
        known = found.nearest or found.sentences
        if known or not sources:
            return known[:NEAREST]
        question = parse_question(inquiry.question)
        with self._turn():
            if not self._is_readable(question, sources):
                return self._picked(question, sources) or sources[0].sentences[:1]
            return nearest_in(self.short.reading(question, sources))

    def _turn(self) -> AbstractContextManager[None]:
        call = calls.current()
        return self._readings.turn(call.collection if call else "")

    def _is_readable(self, question: Question, sources: Sequence[Source]) -> bool:
        usual = _usual_language(sources)
        return self._models.reader.covers(usual) and self._models.reader.covers(likely_language(question.text, usual))

    def _picked(self, question: Question, sources: Sequence[Source]) -> list[Quote]:
        language = likely_language(question.text, _usual_language(sources))
        return pick_sentences(question.text, language, sources, self._models)

    def _read(self, question: Question, inquiry: Inquiry, sources: Sequence[Source], search: Search) -> Found:
        models, k = self._models, inquiry.k
        if inquiry.premise and models.reader.covers(_usual_language(sources)):
            premises = Premises(inquiry.premise, models.entailment)
            if not (told := premises.tellings_in(sources)):
                return Found(reason=refusal("it does not say that this happened"))
            if inquiry.premise.asks_why:
                return self._reason_for(told, premises, question)
            sources = list(dict.fromkeys(sentence.source for sentence in told))
        if not self._is_readable(question, sources):
            return Found(sentences=self._picked(question, sources))
        sources = [each for each in sources if models.reader.covers(each.language)]
        if question.kind is Kind.YES_OR_NO:
            return self._yes_or_no(question, k, sources)
        if fields := [
            Candidate(*each, WEIGHT, probability=UNSCORED) for each in fields_asked_for(question.text, sources)
        ]:
            return Found(fields[:k], asked=replace(question.asked, sort=Sort.SERIES))
        tables = NO_TABLES if inquiry.premise else answers_in_tables(question.text, sources)
        if tables.is_list:
            return tables.found()
        reading = self.short.reading(question, sources, tables)
        if tables.is_sure or (tables.outcomes and question.wants_a_value):
            found = self.short.value(reading, k, tables, search.by_words)
            if found.candidates:
                return found
        found = self._in_two_steps(question, k, search) or self._in_prose(reading, k, search)
        # Why a table gave no result is the reason only if the search took the question to be about one.
        return tables.explaining(found) if not found.candidates and sources[0].chunk.table else found

    def _in_prose(self, reading: Reading, k: int, search: Search) -> Found:
        question = reading.question
        if question.kind is Kind.LIST:
            # The items may be in a sentence that the reading model could not take apart.
            return self._with_sentences(self.short.items(reading), reading)
        if question.kind is Kind.SUMMARY and (sentences := gist(question.topic, reading.context.sources, search.whole)):
            return Found(sentences=sentences)
        if question.kind is Kind.WHY:
            return self._with_sentences(self._one_reason(self.short.value(reading, k), question.terms), reading)
        found = self.short.value(reading, k, more=search.by_words) if question.wants_a_value else Found()
        if found.candidates or (question.kind is Kind.FACT and not question.wants_an_account):
            return found
        return self._with_sentences(found, reading)

    def _with_sentences(self, found: Found, reading: Reading) -> Found:
        is_in_place = reading.question.kind in (Kind.FACT, Kind.LIST)
        if is_in_place and not reading.scored:  # The reader was sure that none of them answers.
            return found
        least = self.short.least(LEAST_FOR_A_PART if is_in_place else _LEAST_FOR_A_VIEW)
        told = Passages(reading.context, reading.ranker, self._checker).find(least)
        return replace(
            found,
            sentences=told.sentences,
            confidence=told.confidence,
            reason=found.reason or told.reason,
            nearest=found.nearest or (() if told.sentences else nearest_in(reading)),
        )

    def _one_reason(self, found: Found, asked: Terms) -> Found:
        """A thing may have many reasons, so another is a rival only if the passage of one denies the other."""

        def denies(one: Candidate, other: Candidate) -> bool:
            # The model finds contradictions between unrelated things, so it is shown only what names the reason.
            named = content_terms(other.value) - asked
            near = [each.text for each in one.quote.source.sentences if named & content_terms(each.text)]
            judged = self._models.entailment.judge([(text, f"{other.value}.") for text in near[:NEAREST]])
            return any(each.contradiction >= _DENIED for each in judged)

        first = found.candidates[:1]
        kept = [
            each
            for each in found.candidates
            if same_value(each.value, first[0].value)
            or (not each.distinction and (denies(each, first[0]) or denies(first[0], each)))
        ]
        return replace(found, candidates=kept)

    def _stances(self, statement: str, k: int, sources: Sequence[Source]) -> Found:
        found = replace(stances(statement, sources, self._models, k), asked=parse_question(statement).asked)
        return with_the_later_word(found, sources, self._models.entailment)

    def _yes_or_no(self, question: Question, k: int, sources: Sequence[Source]) -> Found:
        found = self._stances(question.statement, k, sources)
        if replies := [Candidate(*each, WEIGHT, probability=UNSCORED) for each in replies_to(question.text, sources)]:
            heard = {each.quote.source.chunk.document_id for each in replies}
            others = [each for each in found.candidates if each.quote.source.chunk.document_id not in heard]
            return replace(found, candidates=[*replies[:k], *others], sentences=(), reason="")
        if found.candidates or not question.is_yes_or_no:
            return found
        near = self._with_sentences(Found(), self.short.reading(question, sources))
        note = "No source plainly says yes or no. These sentences are on the matter."
        return replace(near, notes=(note,)) if near.sentences else found

    def _in_two_steps(self, question: Question, k: int, search: Search) -> Found | None:
        """Who or when is meant, and then what is asked."""
        description, event = question.description, question.event
        if question.kind is not Kind.FACT or not (description or event):
            return None
        first = f"Who is {description}?" if description else f"When was {event.partition(' ')[2]}?"
        meant = self._step(first, k, search).candidates
        if not meant or any(not each.distinction and not same_value(each.value, meant[0].value) for each in meant):
            return None
        if description:
            second = question.text.replace(description, meant[0].value, 1)
        elif dates := find_dates(meant[0].value):
            second = question.text.replace(event, f"in {_next_to(dates[0].period, event.startswith('after'))}", 1)
        else:
            return None
        found = self._step(second, k, search)
        return replace(found, steps=[meant[0].quote], notes=(f"Read as: {second}",)) if found.candidates else None

    def _step(self, question: str, k: int, search: Search) -> Found:
        sources = search.for_a_question(question)
        return self.short.value(self.short.reading(parse_question(question), sources), k) if sources else Found()

    def _reason_for(self, told: Sequence[Quote], premises: Premises, question: Question) -> Found:
        """Each telling of the event is read with the sentences around it, and asked about in its own verb."""
        for sentence in told:
            near = around(sentence).as_evidence()
            speaker = speaker_at(sentence, len(sentence.text) // 2)
            source = Source("", replace(near, metadata=replace(near.metadata, speaker=speaker)))
            asked = parse_question(premises.why_as_in(sentence) or question.text)
            if (found := self.short.value(self.short.reading(asked, [source]), 1)).candidates:
                return found
        explained = [around(each) for each in told if gives_a_reason(each.text)]
        return Found(sentences=explained[:1], reason=refusal("it gives no reason"))


def _usual_language(sources: Sequence[Source]) -> str:
    return mode(source.language for source in sources[:NEAREST])


def _next_to(period: Period, is_after: bool) -> str:
    """The month before or after an event, or the year if no more is known of it."""
    step = 1 if is_after else -1
    if not period.month:
        return str(period.year + step)
    year, month = divmod(period.year * 12 + period.month - 1 + step, 12)
    return Period(year, month + 1).spelled
