"""Reading the other documents again, once there is a value to look for: who else gives it, and who gives another."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from difflib import SequenceMatcher
from typing import NamedTuple

from more_itertools import unique_everseen

from cocite_synthesis.checking.places import places_like, places_of
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.proposing.spans import SpanReader, tidied
from cocite_synthesis.scoring.verifier import Verifier
from cocite_text.values.sameness import kind_of, same_value
from cocite_text.values.value import ValueKind

# In logits of the reader.
_COST_OF_SECOND_PLACE = 2.0
_BENEFIT_OF_LIKENESS = 10.0
_BENEFIT_FOR_A_FIGURE = 10.0  # On top: there are fewer figures of one kind to choose among than names.
_BENEFIT_OF_AN_EDITION = 14.0
_BENEFIT_OF_A_SPELLING = 14.0

_LEAST_OVERLAP = 0.12
_SHARE_OF_THE_LEADERS = 0.3
_OVERLAP_SLACK = 0.2
_SHORTEST_FRAME = 2
_LEAST_LIKENESS = 0.5
_LEAST_IN_AN_EDITION = 0.2
_SPELLED_ALIKE = 0.85
_MOST_PARALLELS = 3
_MOST_NEW_PASSAGES = 12


class _Place(NamedTuple):
    merit: float
    sentence: Quote
    spans: Sequence[tuple[int, int]]


class SecondLook:
    def __init__(
        self, reader: SpanReader, verifier: Verifier, search_words: Callable[[str], Sequence[Source]] | None
    ) -> None:
        self._reader = reader
        self._verifier = verifier
        self._search_words = search_words
        self._question = reader.inquiry.question
        self._sources = list(reader.sources)

    def widen(self, leader: Proposal) -> None:
        """Adds the passages of the documents already found that are most like the leader's sentence."""
        if self._search_words is None:
            return
        known = {(source.chunk.document_id, source.chunk.start) for source in self._sources}
        documents = {document for document, _ in known} - {leader.sentence.source.chunk.document_id}
        found = self._search_words(f"{self._question} {leader.sentence.text}")[:_MOST_NEW_PASSAGES] if documents else ()
        for source in found:
            if source.chunk.document_id in documents and (source.chunk.document_id, source.chunk.start) not in known:
                self._sources.append(source)
                self._verifier.learn(source)

    def witnesses(self, leader: Proposal, known: Set[str]) -> Iterator[Proposal]:
        """For each other document that has the value near the question's words, how well it answers there."""
        value, found = leader.value, []
        least = _SHARE_OF_THE_LEADERS * self._share_near(leader.sentence)
        for source in self._others(known):
            for place in places_of(value, source.chunk.text, self._question):
                if (sentence := source.sentences_over(*place)) and (share := self._share_near(sentence)) >= max(
                    least, _LEAST_OVERLAP
                ):
                    found.append(_Place(share + _likeness(leader, sentence), sentence, [place]))
        for _, sentence, [place] in _best_of_each_document(found)[: self._reader.inquiry.k]:
            read = self._reader.scan_around(sentence)
            ours, best = read.best(*place), read.best(sentence.start, sentence.end)
            # "Ana beat Bo" has Bo near the right words too. A sentence that answers better with another is no witness.
            lead = 0.0 if same_value(best.text, value) else max(best.margin - max(ours.margin, 0), 0)
            odds = ours.margin - _COST_OF_SECOND_PLACE * lead
            yield Proposal(tidied(sentence.source.chunk.text[slice(*place)]), sentence, odds)

    def parallels(self, leader: Proposal, known: Set[str]) -> Iterator[Proposal]:
        """What other documents have in the place of a value, where they say much the same as its sentence.

        The likeness vouches for the reading, as does being another edition of the leader's document.
        """
        for benefit, sentence, spans in _best_of_each_document(self._alike(leader, known))[:_MOST_PARALLELS]:
            read = self._reader.scan_around(sentence)
            margin, span = max((read.best(*span).margin, span) for span in spans)
            if span == (sentence.start, sentence.end):
                span = read.best(*span).start, read.best(*span).end
            value = tidied(sentence.source.chunk.text[slice(*span)])
            if (best := read.best(sentence.start, sentence.end)).start < span[1] and span[0] < best.end:
                margin = best.margin
            elif best.margin > max(margin, 0):
                continue
            yield Proposal(value, sentence, min(margin + benefit, leader.odds))

    def _alike(self, leader: Proposal, known: Set[str]) -> Iterator[_Place]:
        """The sentences that have a value of the leader's sort, each with the benefit that a reading of it gets."""
        source = leader.sentence.source
        least_overlap = self._reader.overlap.share_among(source.terms) - _OVERLAP_SLACK
        is_figure = kind_of(leader.value).kind is not ValueKind.TEXT
        for other in self._others(known):
            is_edition = other.is_edition_of(source)
            if not is_edition and self._share_in_document(other.chunk.document_id) < least_overlap:
                continue
            for sentence in other.sentences:
                likeness = _likeness(leader, sentence)
                if likeness < (_LEAST_IN_AN_EDITION if is_edition else _LEAST_LIKENESS):
                    continue
                spans = places_like(leader.value, sentence.text, self._question)
                if (
                    is_edition
                    and leader.value.islower()
                    and " " in leader.value
                    and not is_figure
                    and likeness >= _LEAST_LIKENESS
                ):
                    spans = [(0, len(sentence.text))]  # A phrase has no sort, so the reader must find it.
                misspelled = [
                    span
                    for span in spans
                    if not is_figure and _are_spelled_alike(sentence.text[slice(*span)], leader.value)
                ]
                benefit = likeness * (_BENEFIT_OF_LIKENESS + _BENEFIT_FOR_A_FIGURE * is_figure)
                benefit += _BENEFIT_OF_AN_EDITION * is_edition + _BENEFIT_OF_A_SPELLING * bool(misspelled)
                if spans:
                    yield _Place(
                        benefit, sentence, [(sentence.start + a, sentence.start + b) for a, b in misspelled or spans]
                    )

    def _share_near(self, sentence: Quote) -> float:
        return self._reader.overlap.share_in(sentence.source.lead_in + sentence.tied_to(self._question).text)

    def _share_in_document(self, document_id: str) -> float:
        return self._reader.overlap.share_among(self._verifier.terms_of(document_id))

    def _others(self, known: Set[str]) -> Iterator[Source]:
        return (source for source in self._sources if source.chunk.document_id not in known)


def _likeness(leader: Proposal, sentence: Quote) -> float:
    """The share of the shorter sentence's words that both have, values aside."""
    frame, terms = content_terms(leader.sentence.text) - content_terms(leader.value), content_terms(sentence.text)
    return min(len(frame & terms) / max(min(len(frame), len(terms) - 1), _SHORTEST_FRAME), 1.0)


def _are_spelled_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= _SPELLED_ALIKE


def _best_of_each_document(found: Iterable[_Place]) -> list[_Place]:
    ranked = sorted(found, key=lambda place: -place.merit)
    return list(unique_everseen(ranked, key=lambda place: place.sentence.source.chunk.document_id))
