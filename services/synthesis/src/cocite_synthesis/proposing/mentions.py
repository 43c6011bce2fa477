"""Reading the other documents again, once there is a value to look for: who else gives it, and who gives another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from more_itertools import unique_everseen

from cocite_synthesis.checking.places import places_like, places_of, whole_name_spans
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.proposing.spans import SpanReader
from cocite_synthesis.scoring.context import Context
from cocite_synthesis.scoring.features import likeness
from cocite_text.values.sameness import same_value

ByWords = Callable[[str], Sequence[Source]]

_LEAST_LIKENESS = 0.5  # Outside an edition, a sentence with fewer of the leader's words is on another matter.
_MOST_PARALLELS = 3  # Each costs a run of the reader.


class _Place(NamedTuple):
    merit: float
    sentence: Quote
    spans: Sequence[tuple[int, int]]


class SecondLook:
    def __init__(self, context: Context, reader: SpanReader) -> None:
        self._context = context
        self._question = context.question.text
        self._reader = reader

    def widen(self, leader: Proposal, by_words: ByWords, most: int) -> None:
        """Adds the passages of the documents already found that are most like the leader's sentence."""
        known = {(source.chunk.document_id, source.chunk.start) for source in self._context.sources}
        documents = {source.chunk.document_id for source in self._others(leader)}
        for source in by_words(f"{self._question} {leader.sentence.text}")[:most] if documents else ():
            if source.chunk.document_id in documents and (source.chunk.document_id, source.chunk.start) not in known:
                self._context.learn(source)

    def mentions(self, leader: Proposal, most: int) -> Iterator[Proposal]:
        """The value in each other document that has it near some of the question's words."""
        found = []
        for source in self._others(leader):
            for place in self._places_of(leader.value, source.chunk.text):
                if sentence := source.sentences_over(*place):
                    share = self._context.overlap.share_in(sentence.tied_to(self._question).text)
                    found += [_Place(share + likeness(leader, sentence), sentence, [place])] if share else []
        for _, sentence, [place] in _best_of_each_document(found)[:most]:
            self._reader.read(sentence, sentence.tied_to(self._question))
            yield from self._reader.proposal(sentence, place)
            # "Ana beat Bo" has Bo near the right words too, but answers with Ana.
            yield from self._reader.proposal(sentence, self._reader.best_place(sentence, sentence))

    def parallels(self, leader: Proposal) -> Iterator[Proposal]:
        """What other documents have in the place of a value, where they say much the same as its sentence."""
        for _, sentence, spans in _best_of_each_document(self._alike(leader))[:_MOST_PARALLELS]:
            read = self._reader.read(sentence, sentence.tied_to(self._question))
            if spans:
                yield from self._reader.proposal(sentence, max(spans, key=lambda span: read.best(*span).margin))
            yield from self._reader.proposal(sentence, self._reader.best_place(sentence, sentence))

    def _places_of(self, value: str, text: str) -> list[tuple[int, int]]:
        """With a name in its other forms: "Ida K. Moen Jr." for "Ida Moen"."""
        last = value.split()[-1]
        names = whole_name_spans(text) if last.istitle() and last in text else []
        fuller = [
            (start, end) for start, end in names if last in text[start:end] and same_value(text[start:end], value)
        ]
        return list(dict.fromkeys([*places_of(value, text, self._question), *fuller]))

    def _alike(self, leader: Proposal) -> Iterator[_Place]:
        for source in self._others(leader):
            is_edition = source.is_edition_of(leader.sentence.source)
            for sentence in source.sentences:
                alike = likeness(leader, sentence)
                if not alike or (alike < _LEAST_LIKENESS and not is_edition):
                    continue
                places = places_like(leader.value, sentence.text, self._question)
                # A phrase has no sort, so the reader must find it.
                if places or (leader.value.islower() and alike >= _LEAST_LIKENESS):
                    spans = [(sentence.start + start, sentence.start + end) for start, end in places]
                    yield _Place(alike + is_edition + self._context.overlap.share_in(sentence.text), sentence, spans)

    def _others(self, leader: Proposal) -> list[Source]:
        document = leader.sentence.source.chunk.document_id
        return [source for source in self._context.sources if source.chunk.document_id != document]


def _best_of_each_document(found: Iterable[_Place]) -> list[_Place]:
    ranked = sorted(found, key=lambda place: -place.merit)
    return list(unique_everseen(ranked, key=lambda place: place.sentence.source.chunk.document_id))
