"""Proposing short answers with the reading model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from more_itertools import unique_everseen

from cocite_models import LocalModels
from cocite_models.reader import Reading, Scan
from cocite_runtime.calls import checkpoint
from cocite_synthesis.checking.places import places_of_amounts, with_relative
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.scoring.roles import has_roles
from cocite_synthesis.scoring.verifier import Verifier
from cocite_synthesis.sentences.excerpts import Excerpt, Overlap, around, excerpts_of, scored
from cocite_text.english.names import names_in
from cocite_text.english.questions import Wanted, wanted_by
from cocite_text.values.quantities import find_quantities

# In logits of the reranker.
_FAR_BEHIND = 7.0
_FREE_LAG = 1.0
_SURELY_RELEVANT = 7.0
_WORTH_OF_A_YEAR = 2.0
# In logits of the reader.
_COST_OF_LAGGING = 1.5  # For each logit by which the reranker puts a passage behind the best.
_BENEFIT = 7.0
_BENEFIT_OF_PARAPHRASE = 8.0  # The reader underrates a sentence for lacking the question's words.

_SHORT_PASSAGE_WORDS = 40
_MOST_DATED = 4
_MOST_FIGURES = 6
_WITNESS_WORDS = 45
_MOST_SENTENCES_ON = 3
_OF_THE_SAME_PERSON = re.compile(r"(?:[^,.]{1,30}, )?(?:he|she|his|her)\b", re.IGNORECASE)
_EDGES = ' \t\n,;:"“”'


class Read(NamedTuple):
    scan: Scan
    shift: int
    """From an offset in the passage to one in what the model read."""

    def best(self, start: int, end: int) -> Reading:
        found = self.scan.best(start + self.shift, end + self.shift)
        return replace(found, start=found.start - self.shift, end=found.end - self.shift)


class SpanReader:
    """Reads for one question. No stretch is read twice."""

    def __init__(self, inquiry: Inquiry, sources: Sequence[Source], verifier: Verifier, models: LocalModels) -> None:
        self.inquiry = inquiry
        self._question = inquiry.question
        self.sources = sources
        self._verifier = verifier
        self._models = models
        self.overlap = Overlap(inquiry.question, sources)
        names = " ".join(names_in(inquiry.question)).split()
        self._unknown = " ".join(word for word in names if not any(content_terms(word) <= s.terms for s in sources))
        self._read: dict[Quote, Read] = {}

    def excerpts(self) -> list[Excerpt]:
        """Those that are worth reading, the most relevant first."""
        found = excerpts_of(self._question, self.overlap, self.sources, self.inquiry.k, self._models.reranker)
        found += self._dated([excerpt.quote for excerpt in found])
        raised = (
            replace(e, relevance=e.relevance + _WORTH_OF_A_YEAR * self._verifier.time.years_matched_in(e.quote.text))
            for e in found
        )
        found = sorted(raised, key=lambda excerpt: -excerpt.relevance)
        return [excerpt for excerpt in found if found[0].relevance - excerpt.relevance <= _FAR_BEHIND]

    def with_figures(self, read: Sequence[Excerpt]) -> list[Excerpt]:
        """Where a number is wanted, the likeliest sentences that have one, in the passages that were passed over."""
        seen = {excerpt.quote.source for excerpt in read}
        if not read or wanted_by(self._question) is not Wanted.NUMBER:
            return []

        def merit(quote: Quote) -> float:
            own, nearby = self.overlap.share_in(quote.text), self.overlap.share_in(around(quote).text)
            return 2 * own + nearby + quote.source.chunk.score

        unread = (sentence for source in self.sources if source not in seen for sentence in source.sentences)
        ranked = sorted((each for each in unread if places_of_amounts(each.text)), key=merit, reverse=True)
        likely = islice(unique_everseen(ranked, key=lambda each: each.source), _MOST_FIGURES)
        found = scored(self._question, list(map(around, likely)), self._models.reranker)
        near = (excerpt for excerpt in found if read[0].relevance - excerpt.relevance <= _FREE_LAG)
        return sorted(near, key=lambda excerpt: -excerpt.relevance)

    def _dated(self, chosen: Sequence[Quote]) -> list[Excerpt]:
        """Where the likeliest documents tell of the year that is asked about, in whatever words."""
        likely = {quote.source.chunk.document_id for quote in chosen[:2]}
        dated = [
            around(sentence, _WITNESS_WORDS)
            for source in self.sources
            for sentence in source.sentences
            if source.chunk.document_id in likely and self._verifier.time.years_matched_in(sentence.text)
        ]
        dated.sort(key=lambda quote: -self.overlap.share_in(quote.text))
        return scored(self._question, dated[:_MOST_DATED], self._models.reranker)

    def proposals(self, excerpts: Sequence[Excerpt]) -> Iterator[Proposal]:
        """The best span of each excerpt."""
        for excerpt in excerpts:
            lag = max(0.0, excerpts[0].relevance - excerpt.relevance - _FREE_LAG)
            quote = excerpt.quote
            reading = self._best_in(quote)
            if proposal := self._proposal(quote.source, reading, _benefit(excerpt) - _COST_OF_LAGGING * lag):
                # A name that the passages all lack has no paraphrase.
                lacking = 1 - self.overlap.share_in(f"{quote.source.lead_in}{proposal.sentence.text} {self._unknown}")
                yield replace(proposal, odds=proposal.odds + _BENEFIT_OF_PARAPHRASE * lacking * (lag == 0))

    def _best_in(self, quote: Quote) -> Reading:
        """Where a number is wanted, the best span that has one."""
        read = self._scan(quote)
        best = read.best(quote.start, quote.end)
        if wanted_by(self._question) is not Wanted.NUMBER or find_quantities(best.text):
            return best
        figures = (read.best(quote.start + start, quote.start + end) for start, end in places_of_amounts(quote.text))
        openings = {sentence.start for sentence in quote.source.sentences}  # There stands a clause's own number.
        counted = (reading for reading in figures if reading.start not in openings)
        return max(counted, key=lambda reading: reading.margin, default=best)

    def scan_around(self, sentence: Quote) -> Read:
        holders = (each for each in self._read if each.source is sentence.source and each.joined(sentence) == each)
        return self._scan(next(holders, None) or around(sentence, _WITNESS_WORDS))

    def _scan(self, quote: Quote) -> Read:
        if quote not in self._read:
            checkpoint()
            lead_in = quote.source.lead_in
            # A document says "we", or nothing, for its own subject.
            lead_in += "".join(f"{name}: " for name in self._verifier.names_understood_in(quote))
            text = lead_in + quote.text
            [scan] = self._models.reader.scan([(self._verifier.as_asked_of(quote), text)])
            self._read[quote] = Read(scan, len(lead_in) - quote.start)
        return self._read[quote]

    def _proposal(self, source: Source, reading: Reading, bonus: float) -> Proposal | None:
        text, start, end = source.chunk.text, reading.start, reading.end
        if has_roles(self.inquiry) and reading.text:
            start, end = with_relative(text, start, end, self._question)
        sentence, value = source.sentences_over(start, end), tidied(text[max(start, 0) : end])
        if not (reading.text and sentence and value):
            return None
        return Proposal(value, self._as_far_as_told(value, sentence), reading.margin + bonus)

    def _as_far_as_told(self, value: str, sentence: Quote) -> Quote:
        """In "Ida is a potter. She made the font." the reader points at the name, but the answer follows it."""
        if not sentence.text.startswith(value):
            return sentence
        later = (each for each in sentence.source.sentences if each.start >= sentence.end)
        about_them = takewhile(lambda each: _OF_THE_SAME_PERSON.match(each.text), islice(later, _MOST_SENTENCES_ON))
        return sentence.joined(max([sentence, *about_them], key=lambda each: self.overlap.share_in(each.text)))


def _benefit(excerpt: Excerpt) -> float:
    """The reader was trained on paragraphs and doubts a line or two, so there the reranker may vouch for it."""
    is_short = len(excerpt.quote.source.chunk.text.split()) <= _SHORT_PASSAGE_WORDS
    return _BENEFIT if is_short and excerpt.relevance >= _SURELY_RELEVANT else 0.0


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
