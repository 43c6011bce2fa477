"""Proposing short answers with the reading model."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from cocite_models.reader import Reader, Reading, Scan
from cocite_runtime.calls import checkpoint
from cocite_synthesis.checking.places import places_of_amounts, whole_name_spans, with_relative
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.model.speech import as_reported, speaker_at
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.scoring.context import Context
from cocite_synthesis.sentences.excerpts import around
from cocite_text.english.questions import Wanted
from cocite_text.values.dates import MONTHS, find_dates
from cocite_text.values.quantities import find_quantities

_OF_THE_SAME_PERSON = re.compile(r"(?:[^,.]{1,30}, )?(?:he|she|his|her)\b", re.IGNORECASE)
_MONTH = rf"(?:{'|'.join(MONTHS)}|(?:{'|'.join(month[:3] for month in MONTHS)}|Sept)\b\.?)"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_INDIVISIBLE = re.compile(
    rf"\b(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY}\b|\d+(?:[.,]\d+)*(?: (?:thousand|[mb]illion|trillion)\b)?)"
)
_PASSAGE_WORDS = 150  # The reader was trained on whole paragraphs, and judges a part of one less well.
_PLAIN_LEAD = 10.0  # In logits. A greater one says no more.
_EDGES = ' \t\n,;:"“”'


class Read(NamedTuple):
    excerpt: Quote
    scan: Scan
    shift: int
    """From an offset in the passage to one in what the model read."""

    def best(self, start: int, end: int) -> Reading:
        found = self.scan.best(start + self.shift, end + self.shift)
        return replace(found, start=found.start - self.shift, end=found.end - self.shift)


class SpanReader:
    """Reads for one question. No sentence is read twice."""

    def __init__(self, context: Context, reader: Reader) -> None:
        self._context = context
        self._question = context.question
        self._reader = reader
        self._reads: list[Read] = []

    def spans(self, sentences: Iterable[Quote], most_words: int) -> Iterator[Proposal]:
        """Reads around each sentence in turn, and gives the best span of it and of its excerpt."""
        for sentence in sentences:
            if sum(len(each.excerpt.text.split()) for each in self._reads) < most_words or self._holder_of(sentence):
                excerpt = self.read(sentence, around(sentence, _PASSAGE_WORDS)).excerpt
                for quote in dict.fromkeys((excerpt, sentence)):
                    yield from self.proposal(sentence, self.best_place(sentence, quote))
                if place := self._best_of_the_wanted_kind(sentence, excerpt):
                    yield from self.proposal(sentence, place)
                yield from self._speaker(sentence)

    def read(self, sentence: Quote, excerpt: Quote) -> Read:
        """The excerpt is read only if no earlier one holds the sentence."""
        if read := self._holder_of(sentence):
            return read
        checkpoint()
        # A document says "we", or nothing, for its own subject.
        understood = "".join(f"{name}: " for name in self._context.names_understood_in(excerpt))
        lead_in = excerpt.source.lead_in + understood
        [scan] = self._reader.scan([(self._context.as_asked_of(excerpt), lead_in + excerpt.text)])
        self._reads.append(Read(excerpt, scan, len(lead_in) - excerpt.start))
        return self._reads[-1]

    def best_place(self, sentence: Quote, within: Quote) -> tuple[int, int]:
        """Where a number is wanted, the best span that has one."""
        read = self.read(sentence, within)
        best = read.best(within.start, within.end)
        if self._question.wanted is Wanted.NUMBER and not find_quantities(best.text):
            figures = (read.best(within.start + a, within.start + b) for a, b in places_of_amounts(within.text))
            best = max(figures, key=lambda reading: reading.margin, default=best)
        if self._question.has_roles and best.text:
            return with_relative(within.source.chunk.text, best.start, best.end, self._question.text)
        return best.start, best.end

    def proposal(self, near: Quote, place: tuple[int, int]) -> Iterator[Proposal]:
        """The words at a place in the excerpt that was read for `near`; nothing if they are no value."""
        read, source = self.read(near, near), near.source
        place = whole_span(source.chunk.text, *place)
        sentence, value = source.sentences_over(*place), tidied(source.chunk.text[max(place[0], 0) : place[1]])
        own = read.best(*place)
        if sentence and value and own.text:
            rivals = read.best(read.excerpt.start, place[0]), read.best(place[1], read.excerpt.end)
            lead = _lead(own, rivals)
            yield Proposal(source.dated(value), self._as_far_as_told(value, sentence), own.margin, lead=lead)

    def _best_of_the_wanted_kind(self, sentence: Quote, within: Quote) -> tuple[int, int] | None:
        """The reader may take "her doctor" for who, or "after the vote" for when, where a name or a date is given."""
        read, text = self.read(sentence, within), within.text
        if self._question.wanted is Wanted.PERSON:
            places = [(a, b) for a, b in whole_name_spans(text) if not content_terms(text[a:b]) & self._question.terms]
        elif self._question.wanted is Wanted.TIME:
            places = [(each.start, each.end) for each in find_dates(text)]
        else:
            return None
        best = read.best(within.start, within.end)
        places = [(within.start + start, within.start + end) for start, end in places]
        if any(start < best.end and best.start < end for start, end in places):
            return None
        return max(places, key=lambda place: read.best(*place).margin, default=None)

    def _speaker(self, sentence: Quote) -> Iterator[Proposal]:
        """Whoever says "I", if the reader takes them for the answer once the sentence names them."""
        if self._question.wanted is not Wanted.PERSON or (reported := as_reported(sentence)) == sentence.text:
            return
        [scan] = self._reader.scan([(self._question.text, reported)])
        best, *others = islice(scan.ranked(), 2)
        if (name := tidied(best.text)) and name in speaker_at(sentence, len(sentence.text) - 1):
            yield Proposal(name, sentence, best.margin, lead=_lead(best, others))

    def _holder_of(self, sentence: Quote) -> Read | None:
        own = (read for read in self._reads if read.excerpt.source is sentence.source)
        return next((read for read in own if read.excerpt.joined(sentence) == read.excerpt), None)

    def _as_far_as_told(self, value: str, sentence: Quote) -> Quote:
        """In "Ida is a potter. She made the font." the reader points at the name, but the answer follows it."""
        if not sentence.text.startswith(value):
            return sentence
        later = (each for each in sentence.source.sentences if each.start >= sentence.end)
        about_them = takewhile(lambda each: _OF_THE_SAME_PERSON.match(each.text), islice(later, 3))
        return sentence.joined(max([sentence, *about_them], key=lambda each: self._context.overlap.share_in(each.text)))


def _lead(reading: Reading, rivals: Iterable[Reading]) -> float:
    lead = reading.margin - max((each.margin for each in rivals), default=-math.inf)
    return max(min(lead, _PLAIN_LEAD), 0)


def whole_span(text: str, start: int, end: int) -> tuple[int, int]:
    """A span with all of any figure or day that it cuts. "March" would agree with both 4 March and 18 March."""
    for found in _INDIVISIBLE.finditer(text):
        if found.start() < end and start < found.end():
            start, end = min(start, found.start()), max(end, found.end())
    return start, end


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
