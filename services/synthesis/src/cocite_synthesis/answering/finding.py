"""What the passages have to say to a question, by the way of reading that suits it."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from cocite_models import LocalModels
from cocite_synthesis.answering.choosing import Chooser
from cocite_synthesis.answering.picking import pick_sentences
from cocite_synthesis.answering.reasons import explains, stated_reason
from cocite_synthesis.answering.spans import SpanReader
from cocite_synthesis.answering.stances import stances_on
from cocite_synthesis.model.inquiry import Inquiry, Seed
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Source
from cocite_synthesis.model.witnesses import Asked, Candidate, Found, Proposal, Side
from cocite_synthesis.verifying.mentions import Mentions
from cocite_synthesis.verifying.tellings import Tellings
from cocite_synthesis.verifying.verifier import Verifier
from cocite_text.english import questions
from cocite_text.english.restating import statement_in
from cocite_text.values.dates import find_dates

_LANGUAGE_SAMPLE = 3
_SENTENCE_SOURCES = 10
_STATED = 0.8
_FIRMLY_NO = -10.0  # In logits of the reader.


class Finder:
    def __init__(self, models: LocalModels, least_margin: float) -> None:
        self._models = models
        self._least_margin = least_margin

    def find(self, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        question, models = inquiry.question, self._models
        usual = mode(source.language for source in sources[:_LANGUAGE_SAMPLE])
        language = likely_language(question, usual)
        if (premise := inquiry.premise) and models.reader.covers(usual):
            tellings = Tellings(premise)
            if premise.asks_why and (reason := stated_reason(tellings, sources)):
                return Found([Candidate(reason.words, reason.quote, _STATED)])
            if not premise.asks_why and not (sources := [each for each in sources if any(tellings.within(each))]):
                return Found(reason=_refusal("it does not say that this happened"))
        is_readable = models.reader.covers(language) and models.reader.covers(usual)
        readable = [source for source in sources if models.reader.covers(source.language)]
        if is_readable and (statement := statement_in(question)):
            return self.stances(statement, inquiry, readable)
        if questions.is_open(question) or not is_readable:
            return Found(sentences=pick_sentences(question, language, sources[:_SENTENCE_SOURCES], models))
        found, is_close = self._short_answer(inquiry, readable)
        # A reason is often spread over sentences where no span says it.
        if not found.candidates and is_close and questions.asks_for_explanation(question) and not inquiry.premise:
            picked = pick_sentences(question, language, readable[:_SENTENCE_SOURCES], models)
            return replace(
                found, sentences=[q for q in picked if not questions.asks_why(question) or explains(q, question)]
            )
        return found

    def stances(self, statement: str, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        return replace(stances_on(statement, sources, inquiry.k, self._models), asked=_asked(statement))

    def corroborate(
        self, inquiry: Inquiry, seeds: Sequence[Seed], known: Sequence[Side], chunks: Sequence[Chunk]
    ) -> Found:
        """More witnesses for the values that the graph gave, and rivals that no rule extracted."""
        heard = {witness.evidence.document_id for side in known for witness in side.witnesses}
        names = [Mentions(seed.names) for seed in seeds]
        fresh = (Source("", chunk) for chunk in chunks if chunk.document_id not in heard)
        sources = [
            source
            for source in fresh
            if all(name.first_in(source.chunk.in_context) for name in names)
            and self._models.reader.covers(source.language)
        ]
        found = Found()
        if sources and known:
            verifier = Verifier(inquiry, sources, self._models.entailment)
            reader = SpanReader(inquiry, sources, verifier, self._models)
            chooser = Chooser(inquiry.question, verifier, reader, self._least_margin)
            values = [Proposal(side.value, Source("", side.witnesses[0].evidence).whole, 0.0) for side in known]
            found = chooser.beside_known(values, reader.proposals(reader.excerpts()))
        return replace(found, asked=_asked(inquiry.question))

    def check(self, inquiry: Inquiry, sources: Sequence[Source], proposals: Sequence[Proposal]) -> Found:
        """For proposals from a reader that has seen every passage, and so needs no second look."""
        verifier = Verifier(inquiry, sources, self._models.entailment)
        return _timed(Chooser(inquiry.question, verifier, None, self._least_margin).choose(proposals), inquiry)

    def _short_answer(self, inquiry: Inquiry, sources: Sequence[Source]) -> tuple[Found, bool]:
        """With whether the reader saw anything close to an answer."""
        verifier = Verifier(inquiry, sources, self._models.entailment)
        reader = SpanReader(inquiry, sources, verifier, self._models)
        proposals = list(reader.proposals(reader.excerpts()))
        found = Chooser(inquiry.question, verifier, reader, self._least_margin).choose(proposals)
        return _timed(found, inquiry), any(proposal.odds > _FIRMLY_NO for proposal in proposals)


def _timed(found: Found, inquiry: Inquiry) -> Found:
    asked = _asked(inquiry.question)
    # "Who was the former mayor?" wants a value although it has been superseded.
    held = not asked.time and questions.asks_about_the_past(inquiry.question)
    candidates = [replace(candidate, held=held) for candidate in found.candidates]
    return replace(found, candidates=candidates, asked=asked, reason=found.reason and _refusal(found.reason))


def _asked(question: str) -> Asked:
    dates = find_dates(question)
    return Asked(dates[-1].period.iso if dates else "", questions.asks_about_the_present(question))


def _refusal(objection: str) -> str:
    return f"the closest passage does not answer the question, as {objection}"
