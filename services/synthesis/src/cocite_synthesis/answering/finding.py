"""What the passages have to say to a question, by the way of reading that suits it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from statistics import mode
from typing import NamedTuple

from cocite_models import LocalModels
from cocite_synthesis.answering.choosing import Chooser
from cocite_synthesis.answering.descriptions import described_in_full
from cocite_synthesis.answering.excerpts import around
from cocite_synthesis.answering.lists import gathered_list
from cocite_synthesis.answering.passages import Passages
from cocite_synthesis.answering.picking import pick_sentences
from cocite_synthesis.answering.second_look import SecondLook
from cocite_synthesis.answering.spans import SpanReader
from cocite_synthesis.answering.stances import Stances
from cocite_synthesis.answering.tabular.proposing import TableAnswers, answers_in_tables
from cocite_synthesis.model.inquiry import Inquiry, Premise, Seed
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import speaker_at
from cocite_synthesis.model.witnesses import Asked, Candidate, Found, Proposal, Side
from cocite_synthesis.verifying.mentions import Mentions
from cocite_synthesis.verifying.premises import Premises
from cocite_synthesis.verifying.verifier import Verifier
from cocite_text.english import questions
from cocite_text.english.cues import gives_a_reason
from cocite_text.english.kinds import Kind, as_a_question, description_in, kind_of_question
from cocite_text.english.restating import statement_in
from cocite_text.values.dates import find_dates
from cocite_text.values.sameness import same_value


class Search(NamedTuple):
    """Ways to find more passages, within the request's filter."""

    for_a_question: Callable[[str], Sequence[Source]]
    by_words: Callable[[str], Sequence[Source]]


_LANGUAGE_SAMPLE = 3
_LIST_DEPTH = 2
_STEP_DEPTH = 4
_SENTENCE_SOURCES = 10
_STATED = 0.8
_MOST_TELLINGS_TRIED = 12
_MOST_TELLINGS = 3
_WORDS_AROUND_A_REASON = 45
_WORDS_AROUND_A_TELLING = 90
# In logits of the reader.
_PLAIN_LIST = 8.0
_FIRMLY_NO = -10.0
_NO_TABLES = TableAnswers()


class Finder:
    def __init__(self, models: LocalModels, least_margin: float) -> None:
        self._models = models
        self._least_margin = least_margin

    def find(self, inquiry: Inquiry, sources: Sequence[Source], search: Search) -> Found:
        question, models = inquiry.question, self._models
        usual = mode(source.language for source in sources[:_LANGUAGE_SAMPLE])
        language = likely_language(question, usual)
        if inquiry.premise and models.reader.covers(usual):
            told = self._telling(inquiry.premise, sources)
            if not told:
                return Found(reason=_refusal("it does not say that this happened"))
            if inquiry.premise.asks_why:
                return self._reason(inquiry, inquiry.premise, told)
            sources = list(dict.fromkeys(sentence.source for sentence in told))
        if not (models.reader.covers(language) and models.reader.covers(usual)):
            return Found(sentences=pick_sentences(question, language, sources[:_SENTENCE_SOURCES], models))
        readable = [source for source in sources if models.reader.covers(source.language)]
        kind = kind_of_question(question)
        tables = _NO_TABLES if kind is Kind.YES_OR_NO else _in_tables(inquiry, readable)
        if tables.is_sure or (tables.outcomes and kind in (Kind.FACT, Kind.LIST)):
            found = self._listed(inquiry, readable, tables) or self._short_answer(inquiry, readable, tables)[0]
            if found.candidates:
                return found
        match kind:
            case Kind.YES_OR_NO:
                return self._yes_or_no(inquiry, readable)
            case Kind.LIST:
                return self._list(inquiry, readable)
            case Kind.FACT | Kind.WHY:
                return self._in_two_steps(inquiry, search) or self._value_or_reason(inquiry, kind, readable, search)
        # A few words and no question may be after a value: "harbour opening date".
        if questions.is_a_topic(question) and (found := self._short_answer(inquiry, readable)[0]).candidates:
            return found
        return Passages(inquiry, kind, readable, models).find()

    def _telling(self, premise: Premise, sources: Sequence[Source]) -> list[Quote]:
        """Sentences that tell the event. For a why, those that explain anything are tried first."""
        premises = Premises(premise, self._models.entailment)
        likely = [each for source in sources for each in source.sentences if premises.may_be_told_in(each.text)]
        likely.sort(key=lambda sentence: not (premise.asks_why and gives_a_reason(sentence.text)))
        return list(islice(filter(premises.is_told_in, likely[:_MOST_TELLINGS_TRIED]), _MOST_TELLINGS))

    def _reason(self, inquiry: Inquiry, premise: Premise, told: Sequence[Quote]) -> Found:
        """Each telling is read with the sentences around it, and asked about in its own verb."""
        for sentence in told:
            wording = Premises(premise, self._models.entailment).wording_in(sentence.text)
            asked = Inquiry(f"Why did {premise.worded(wording)}?" if premise.agent else inquiry.question)
            near = around(sentence, _WORDS_AROUND_A_TELLING).as_evidence()
            speaker = speaker_at(sentence, len(sentence.text) // 2)
            source = Source("", replace(near, metadata=replace(near.metadata, speaker=speaker)))
            if (found := self._short_answer(asked, [source])[0]).candidates:
                return found
        explained = [around(each, _WORDS_AROUND_A_REASON) for each in told if gives_a_reason(each.text)]
        return Found(sentences=explained[:1], reason=_refusal("it gives no reason"))

    def _yes_or_no(self, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        found = self.stances(statement_in(inquiry.question), inquiry, sources)
        if found.candidates or not questions.is_yes_or_no(inquiry.question):
            return found
        near = Passages(inquiry, Kind.YES_OR_NO, sources, self._models).find()
        note = "No source plainly says yes or no. These sentences are on the matter."
        return replace(near, notes=(note,)) if near.sentences else found

    def _list(self, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        inquiry = replace(inquiry, question=as_a_question(inquiry.question), k=_LIST_DEPTH * inquiry.k)
        verifier = Verifier(inquiry, sources, self._models.entailment)
        reader = SpanReader(inquiry, list(filter(_NO_TABLES.leaves_open, sources)), verifier, self._models)
        proposals = list(reader.proposals(reader.excerpts()))
        found = gathered_list(proposals, verifier, self._least_margin)
        if found.candidates and max(each.odds for each in proposals) > _PLAIN_LIST:
            return found
        # The items may be in a sentence that the reading model could not take apart.
        is_close = any(each.odds > _FIRMLY_NO for each in proposals)
        return (
            replace(found, sentences=Passages(inquiry, Kind.LIST, sources, self._models).find().sentences)
            if is_close
            else found
        )

    def _in_two_steps(self, inquiry: Inquiry, search: Search) -> Found | None:
        """Who is meant, and then what is asked of them."""
        if not (description := description_in(inquiry.question)):
            return None
        first = Inquiry(f"Who is {description}?", k=_STEP_DEPTH)
        found = self._short_answer(first, search.for_a_question(first.question))[0].candidates
        if not found or any(not each.distinction and not same_value(each.value, found[0].value) for each in found):
            return None
        second = Inquiry(inquiry.question.replace(description, found[0].value, 1), k=inquiry.k)
        answer = self._short_answer(second, search.for_a_question(second.question))[0]
        return (
            replace(answer, steps=[found[0].quote], notes=(f"Read as: {second.question}",))
            if answer.candidates
            else None
        )

    def _value_or_reason(self, inquiry: Inquiry, kind: Kind, sources: Sequence[Source], search: Search) -> Found:
        found, is_close = self._short_answer(inquiry, sources, search=search)
        question = inquiry.question
        if kind is Kind.WHY:  # A thing may have many reasons, so another is no rival.
            found = replace(
                found, candidates=[c for c in found.candidates if same_value(c.value, found.candidates[0].value)]
            )
        if inquiry.premise or not (kind is Kind.WHY or (questions.asks_for_explanation(question) and is_close)):
            return found
        if found.candidates and kind is not Kind.WHY:
            return found
        # A reason is often spread over sentences, where no span says all of it.
        return replace(found, sentences=Passages(inquiry, kind, sources, self._models).find().sentences)

    def stances(self, statement: str, inquiry: Inquiry, sources: Sequence[Source]) -> Found:
        return replace(Stances(statement, sources, self._models).find(inquiry.k), asked=_asked(statement))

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
            tables = _in_tables(inquiry, sources)
            reader = SpanReader(inquiry, list(filter(tables.leaves_open, sources)), verifier, self._models)
            chooser = Chooser(inquiry.question, verifier, SecondLook(reader, verifier, None), self._least_margin)
            values = [Proposal(side.value, Source("", side.witnesses[0].evidence).whole, 0.0) for side in known]
            found = chooser.beside_known(values, [*tables.proposals, *reader.proposals(reader.excerpts())])
        return replace(found, asked=_asked(inquiry.question))

    def check(self, inquiry: Inquiry, sources: Sequence[Source], proposals: Sequence[Proposal]) -> Found:
        """For proposals from a reader that has seen every passage, and so needs no second look."""
        tables = _in_tables(inquiry, sources)
        if listed := self._listed(inquiry, sources, tables):
            return listed
        if tables.is_sure:
            proposals = [*tables.proposals, *(each for each in proposals if tables.leaves_open(each.sentence.source))]
        verifier = Verifier(inquiry, sources, self._models.entailment)
        found = Chooser(inquiry.question, verifier, None, self._least_margin).choose(proposals)
        return _timed(tables.explaining(found), inquiry)

    def _listed(self, inquiry: Inquiry, sources: Sequence[Source], tables: TableAnswers) -> Found | None:
        """Several cells that answer together."""
        if not tables.is_list:
            return None
        verifier = Verifier(inquiry, sources, self._models.entailment)
        checks = ((each, verifier.check(each)) for each in tables.proposals)
        items = [each for each, check in checks if not check.objection and each.odds - check.doubt > self._least_margin]
        candidates = [Candidate(each.value, each.sentence, _STATED) for each in items]
        return tables.explaining(Found(candidates, asked=Asked(many=True))) if items else None

    def _short_answer(
        self,
        inquiry: Inquiry,
        sources: Sequence[Source],
        tables: TableAnswers = _NO_TABLES,
        *,
        search: Search | None = None,
    ) -> tuple[Found, bool]:
        """With whether the reader saw anything close to an answer."""
        if not sources:
            return Found(), False
        verifier = Verifier(inquiry, sources, self._models.entailment)
        reader = SpanReader(inquiry, list(filter(tables.leaves_open, sources)), verifier, self._models)
        proposals = [*tables.proposals * (not tables.is_list), *reader.proposals(reader.excerpts())]
        again = SecondLook(reader, verifier, search.by_words if search else None)
        found = Chooser(inquiry.question, verifier, again, self._least_margin).choose(proposals)
        found = described_in_full(inquiry.question, found)
        return _timed(tables.explaining(found), inquiry), any(proposal.odds > _FIRMLY_NO for proposal in proposals)


def _in_tables(inquiry: Inquiry, sources: Sequence[Source]) -> TableAnswers:
    return _NO_TABLES if inquiry.premise else answers_in_tables(inquiry.question, sources)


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
