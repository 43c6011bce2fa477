"""Proposing short answers with the reading model."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from typing import NamedTuple, TypeVar

from more_itertools import unique_everseen

from cocite_models import LocalModels
from cocite_models.reader import Reading, Scan
from cocite_runtime.calls import checkpoint
from cocite_synthesis.answering.excerpts import Excerpt, Overlap, around, excerpts_of, scored
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.verifying.mentions import places_of, with_relative
from cocite_synthesis.verifying.roles import has_roles
from cocite_synthesis.verifying.verifier import Verifier
from cocite_text.values.sameness import kind_of, same_value

_T = TypeVar("_T")

# In logits of the reranker.
_FAR_BEHIND = 7.0
_FREE_LAG = 1.0
_SURELY_RELEVANT = 7.0
_WORTH_OF_A_YEAR = 2.0
# In logits of the reader.
_COST_OF_LAGGING = 1.5  # For each logit by which the reranker puts a passage behind the best.
_BENEFIT = 7.0
_BENEFIT_OF_PARAPHRASE = 8.0  # The reader underrates a sentence for lacking the question's words.
_BENEFIT_OF_LIKENESS = 10.0
_COST_OF_SECOND_PLACE = 2.0

_SHORT_PASSAGE_WORDS = 40
_LEAST_OVERLAP = 0.3
_OVERLAP_SLACK = 0.2
_SHORTEST_FRAME = 2
_LEAST_LIKENESS = 0.5
_EDITION = 0.4
_MOST_PARALLELS = 3
_MOST_DATED = 4
_WITNESS_WORDS = 45
_EDGES = ' \t\n,;:"“”'


class _Read(NamedTuple):
    scan: Scan
    shift: int
    """From an offset in the passage to one in what the model read."""

    def best(self, start: int, end: int) -> Reading:
        found = self.scan.best(start + self.shift, end + self.shift)
        return replace(found, start=found.start - self.shift, end=found.end - self.shift)


class SpanReader:
    """Reads for one question. No stretch is read twice."""

    def __init__(self, inquiry: Inquiry, sources: Sequence[Source], verifier: Verifier, models: LocalModels) -> None:
        self._inquiry = inquiry
        self._question = inquiry.question
        self._sources = sources
        self._verifier = verifier
        self._models = models
        self._overlap = Overlap(inquiry.question, sources)
        self._read: dict[Quote, _Read] = {}

    def excerpts(self) -> list[Excerpt]:
        """Those that are worth reading, the most relevant first."""
        found = excerpts_of(self._question, self._overlap, self._sources, self._inquiry.k, self._models.reranker)
        found += self._dated([excerpt.quote for excerpt in found])
        raised = (
            replace(e, relevance=e.relevance + _WORTH_OF_A_YEAR * self._verifier.years_matched_in(e.quote.text))
            for e in found
        )
        found = sorted(raised, key=lambda excerpt: -excerpt.relevance)
        return [excerpt for excerpt in found if found[0].relevance - excerpt.relevance <= _FAR_BEHIND]

    def _dated(self, chosen: Sequence[Quote]) -> list[Excerpt]:
        """Where the likeliest documents tell of the year that is asked about, in whatever words."""
        likely = {quote.source.chunk.document_id for quote in chosen[:2]}
        dated = [
            around(sentence, _WITNESS_WORDS)
            for source in self._sources
            for sentence in source.sentences
            if source.chunk.document_id in likely and self._verifier.years_matched_in(sentence.text)
        ]
        dated.sort(key=lambda quote: -self._overlap.share_in(quote.text))
        return scored(self._question, dated[:_MOST_DATED], self._models.reranker)

    def proposals(self, excerpts: Sequence[Excerpt]) -> Iterator[Proposal]:
        """The best span of each excerpt."""
        for excerpt in excerpts:
            lag = max(0.0, excerpts[0].relevance - excerpt.relevance - _FREE_LAG)
            quote = excerpt.quote
            reading = self._scan(quote).best(quote.start, quote.end)
            if proposal := self._proposal(quote.source, reading, _benefit(excerpt) - _COST_OF_LAGGING * lag):
                lacking = 1 - self._overlap.share_in(quote.source.lead_in + proposal.sentence.text)
                yield replace(proposal, odds=proposal.odds + _BENEFIT_OF_PARAPHRASE * lacking * (lag == 0))

    def witnesses(self, value: str, known: Set[str]) -> Iterator[Proposal]:
        """For each other document that has the value near the question's words, how well it answers there."""
        found = [
            (self._overlap.share_in(source.lead_in + sentence.tied_to(self._question).text), sentence, place)
            for source in self._others(known)
            for place in places_of(value, source.chunk.text, self._question)
            if (sentence := source.sentences_over(*place))
        ]
        for _, sentence, place in _best_of_each_document(found, _LEAST_OVERLAP)[: self._inquiry.k]:
            read = self._scan_around(sentence)
            ours, best = read.best(*place), read.best(sentence.start, sentence.end)
            # "Ana beat Bo" has Bo near the right words too. A sentence that answers better with another is no witness.
            lead = (
                0.0
                if same_value(best.text, value)
                else _COST_OF_SECOND_PLACE * max(best.margin - max(ours.margin, 0), 0)
            )
            yield Proposal(tidied(sentence.source.chunk.text[slice(*place)]), sentence, ours.margin - lead)

    def parallels(self, leader: Proposal, known: Set[str]) -> Iterator[Proposal]:
        """What other documents have in the place of a value, where they say much the same as its sentence.

        The likeness vouches for the reading, as does being another edition of the leader's document.
        """
        source = leader.sentence.source
        frame = content_terms(leader.sentence.text) - content_terms(leader.value)
        wanted, kind = self._overlap.share_in(source.context) - _OVERLAP_SLACK, kind_of(leader.value)
        found = []
        for other in self._others(known):
            is_edition = bool(source.chunk.metadata.title) and other.chunk.metadata.title == source.chunk.metadata.title
            for sentence in other.sentences if is_edition or self._overlap.share_in(other.context) >= wanted else ():
                terms = content_terms(sentence.text)
                likeness = len(frame & terms) / max(min(len(frame), len(terms) - 1), _SHORTEST_FRAME)
                found.append((min(likeness, 1.0) + _EDITION * is_edition, sentence, None))
        for likeness, sentence, _ in _best_of_each_document(found, _LEAST_LIKENESS)[:_MOST_PARALLELS]:
            reading = self._scan_around(sentence).best(sentence.start, sentence.end)
            proposal = self._proposal(sentence.source, reading, _BENEFIT_OF_LIKENESS * likeness)
            if proposal and kind_of(proposal.value) == kind:
                yield replace(proposal, odds=min(proposal.odds, leader.odds))

    def _others(self, known: Set[str]) -> Iterator[Source]:
        return (source for source in self._sources if source.chunk.document_id not in known)

    def _scan_around(self, sentence: Quote) -> _Read:
        holders = (each for each in self._read if each.source is sentence.source and each.joined(sentence) == each)
        return self._scan(next(holders, None) or around(sentence, _WITNESS_WORDS))

    def _scan(self, quote: Quote) -> _Read:
        if quote not in self._read:
            checkpoint()
            lead_in = quote.source.lead_in
            # A document says "we", or nothing, for its own subject.
            lead_in += "".join(f"{name}: " for name in self._verifier.names_understood_in(quote))
            text = lead_in + quote.text
            [scan] = self._models.reader.scan([(self._verifier.as_asked_of(quote), text)])
            self._read[quote] = _Read(scan, len(lead_in) - quote.start)
        return self._read[quote]

    def _proposal(self, source: Source, reading: Reading, bonus: float) -> Proposal | None:
        text, start, end = source.chunk.text, reading.start, reading.end
        if has_roles(self._inquiry) and reading.text:
            start, end = with_relative(text, start, end)
        sentence, value = source.sentences_over(start, end), tidied(text[max(start, 0) : end])
        return Proposal(value, sentence, reading.margin + bonus) if reading.text and sentence and value else None


def _benefit(excerpt: Excerpt) -> float:
    """The reader was trained on paragraphs and doubts a line or two, so there the reranker may vouch for it."""
    is_short = len(excerpt.quote.source.chunk.text.split()) <= _SHORT_PASSAGE_WORDS
    return _BENEFIT if is_short and excerpt.relevance >= _SURELY_RELEVANT else 0.0


def _best_of_each_document(found: Iterable[tuple[float, Quote, _T]], least: float) -> list[tuple[float, Quote, _T]]:
    ranked = sorted((each for each in found if each[0] >= least), key=lambda each: -each[0])
    return list(unique_everseen(ranked, key=lambda each: each[1].source.chunk.document_id))


def tidied(span: str) -> str:
    """A span without the punctuation that the reader took in with it. Empty if that is all there is."""
    value = " ".join(span.strip(_EDGES).split())
    is_abbreviation = re.search(r"\b\w\.\w\.\Z", value) is not None
    value = value if is_abbreviation else value.rstrip(".")
    if value.count("(") > value.count(")"):
        value = value[1:] if value.startswith("(") else f"{value})"
    elif value.count("(") < value.count(")"):
        value = value.removesuffix(")")
    return value if any(character.isalnum() for character in value) else ""
