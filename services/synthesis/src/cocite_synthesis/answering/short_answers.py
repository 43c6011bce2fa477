"""Finding values, from prose and from tables: one, a list, or more witnesses of those that the graph gave."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cocite_models import LocalModels
from cocite_synthesis.answering.choosing import Chooser
from cocite_synthesis.answering.descriptions import described_in_full
from cocite_synthesis.answering.lists import gathered_list
from cocite_synthesis.checking.places import Mentions
from cocite_synthesis.model.inquiry import Inquiry, Seed
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Source
from cocite_synthesis.model.witnesses import Asked, Candidate, Found, Proposal, Side
from cocite_synthesis.proposing.cells.proposing import TableAnswers, answers_in_tables
from cocite_synthesis.proposing.mentions import SecondLook
from cocite_synthesis.proposing.spans import SpanReader
from cocite_synthesis.scoring.verifier import Verifier
from cocite_text.english.kinds import as_a_question
from cocite_text.english.questions import asks_about_the_past, asks_about_the_present
from cocite_text.values.dates import find_dates

NO_TABLES = TableAnswers()

_LIST_DEPTH = 2
_CONFIDENCE_OF_A_CELL = 0.8

ByWords = Callable[[str], Sequence[Source]]


class Attempt(NamedTuple):
    found: Found
    best_odds: float
    """Of any proposal, less the verifier's doubts, whether or not it passed. Infinite once a value is found."""


class ShortAnswers:
    def __init__(self, models: LocalModels, least_margin: float) -> None:
        self._models = models
        self._least_margin = least_margin

    def value(
        self,
        inquiry: Inquiry,
        sources: Sequence[Source],
        tables: TableAnswers = NO_TABLES,
        by_words: ByWords | None = None,
    ) -> Attempt:
        if cells := self._cells_together(inquiry, sources, tables):
            return Attempt(cells, math.inf)
        verifier, reader = self._reading(inquiry, sources, tables)
        excerpts = reader.excerpts()
        proposals = [*(() if tables.is_list else tables.proposals), *reader.proposals(excerpts)]
        chooser = Chooser(inquiry.question, verifier, SecondLook(reader, verifier, by_words), self._least_margin)
        found = chooser.choose(proposals)
        if not found.candidates and (further := list(reader.proposals(reader.with_figures(excerpts)))):
            found = chooser.choose([*proposals, *further])
        found = described_in_full(inquiry.question, found)
        best_odds = math.inf if found.candidates else _best_odds(proposals, verifier)
        return Attempt(_finished(tables.explaining(found), inquiry), best_odds)

    def items(self, inquiry: Inquiry, sources: Sequence[Source]) -> Attempt:
        inquiry = replace(inquiry, question=as_a_question(inquiry.question), k=_LIST_DEPTH * inquiry.k)
        verifier, reader = self._reading(inquiry, sources, NO_TABLES)
        proposals = list(reader.proposals(reader.excerpts()))
        return Attempt(gathered_list(proposals, verifier, self._least_margin), _best_odds(proposals, verifier))

    def checked(self, inquiry: Inquiry, sources: Sequence[Source], proposals: Sequence[Proposal]) -> Found:
        """For proposals from a reader that has seen every passage, and so needs no second look."""
        tables = in_tables(inquiry, sources)
        if cells := self._cells_together(inquiry, sources, tables):
            return cells
        if tables.is_sure:
            proposals = [*tables.proposals, *(each for each in proposals if tables.leaves_open(each.sentence.source))]
        verifier = Verifier(inquiry, sources, self._models.entailment)
        found = Chooser(inquiry.question, verifier, None, self._least_margin).choose(proposals)
        return _finished(tables.explaining(found), inquiry)

    def beside(self, inquiry: Inquiry, seeds: Sequence[Seed], known: Sequence[Side], chunks: Sequence[Chunk]) -> Found:
        """More witnesses for the values that the graph gave, and rivals that no rule extracted."""
        heard = {witness.evidence.document_id for side in known for witness in side.witnesses}
        names = [Mentions(seed.names) for seed in seeds]
        naming = (chunk for chunk in chunks if all(name.is_named_in(chunk.in_context) for name in names))
        fresh = (Source("", chunk) for chunk in naming if chunk.document_id not in heard)
        sources = [source for source in fresh if self._models.reader.covers(source.language)]
        found = Found()
        if sources and known:
            tables = in_tables(inquiry, sources)
            verifier, reader = self._reading(inquiry, sources, tables)
            chooser = Chooser(inquiry.question, verifier, SecondLook(reader, verifier, None), self._least_margin)
            values = [Proposal(side.value, Source("", side.witnesses[0].evidence).whole, 0.0) for side in known]
            found = chooser.beside_known(values, [*tables.proposals, *reader.proposals(reader.excerpts())])
        return replace(found, asked=asked_in(inquiry.question))

    def _reading(
        self, inquiry: Inquiry, sources: Sequence[Source], tables: TableAnswers
    ) -> tuple[Verifier, SpanReader]:
        verifier = Verifier(inquiry, sources, self._models.entailment)
        return verifier, SpanReader(inquiry, list(filter(tables.leaves_open, sources)), verifier, self._models)

    def _cells_together(self, inquiry: Inquiry, sources: Sequence[Source], tables: TableAnswers) -> Found | None:
        if not tables.is_list:
            return None
        verifier = Verifier(inquiry, sources, self._models.entailment)
        checks = ((each, verifier.check(each)) for each in tables.proposals)
        items = [each for each, check in checks if not check.objection and each.odds - check.doubt > self._least_margin]
        candidates = [Candidate(each.value, each.sentence, _CONFIDENCE_OF_A_CELL) for each in items]
        return tables.explaining(Found(candidates, asked=Asked(many=True))) if items else None


def in_tables(inquiry: Inquiry, sources: Sequence[Source]) -> TableAnswers:
    return NO_TABLES if inquiry.premise else answers_in_tables(inquiry.question, sources)


def asked_in(question: str) -> Asked:
    dates = find_dates(question)
    return Asked(dates[-1].period.iso if dates else "", asks_about_the_present(question))


def refusal(objection: str) -> str:
    return f"the closest passage does not answer the question, as {objection}"


def _best_odds(proposals: Sequence[Proposal], verifier: Verifier) -> float:
    return max((each.odds - verifier.check(each).doubt for each in proposals), default=-math.inf)


def _finished(found: Found, inquiry: Inquiry) -> Found:
    asked = asked_in(inquiry.question)
    # "Who was the former mayor?" wants a value although it has been superseded.
    held = not asked.time and asks_about_the_past(inquiry.question)
    candidates = [replace(candidate, held=held) for candidate in found.candidates]
    return replace(found, candidates=candidates, asked=asked, reason=found.reason and refusal(found.reason))
