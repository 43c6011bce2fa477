"""The gist of the documents that a question names as wholes, by their titles, files or speakers."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from more_itertools import map_reduce

from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import terms_said
from cocite_synthesis.sentences.excerpts import distinct, in_reading_order
from cocite_synthesis.sentences.passages import FEWEST_TERMS, MOST_SENTENCES, place_of
from cocite_synthesis.sentences.ranker import speaker_of
from cocite_text.english.names import names_in

WholeDocument = Callable[[Chunk, int], Sequence[Chunk]]
"""At most so many passages of a chunk's document, from all parts of it; none if they cannot be had."""

_MOST_PASSAGES = 120
_WORTH_OF_A_NAME = 4  # A gist says who and what.


def gist(topic: str, sources: Sequence[Source], whole: WholeDocument) -> list[Quote]:
    """Nothing, if the topic is no document."""
    wanted = content_terms(topic)

    def is_named(source: Source) -> bool:
        chunk, speakers = source.chunk, map(speaker_of, source.sentences)
        names = " ".join([chunk.document_id, chunk.metadata.title, chunk.metadata.organization, *speakers])
        return 2 * len(wanted & content_terms(names)) > len(wanted) or not wanted

    documents = map_reduce(sources, lambda source: source.chunk.document_id).values()
    named = [own for own in documents if any(map(is_named, own))]
    read: list[Source] = []
    for own in named:
        read += [Source("", chunk) for chunk in whole(own[0].chunk, _MOST_PASSAGES // len(named) or 1)] or own
    return in_reading_order(sorted(distinct(_covering(read), MOST_SENTENCES), key=place_of))


def _covering(sources: Sequence[Source]) -> Iterator[Quote]:
    """SumBasic (Nenkova and Vanderwende 2005): next comes the sentence with most of what is often said, and not yet."""
    counts = Counter(term for source in sources for term in content_terms(source.chunk.text))
    names = content_terms(" ".join(name for source in sources for name in names_in(source.chunk.text)))
    worth = {term: math.log(count) * (_WORTH_OF_A_NAME if term in names else 1) for term, count in counts.items()}
    said = {each: terms_said(each) for source in sources for each in source.sentences}
    left = {each: terms for each, terms in said.items() if len(terms) > FEWEST_TERMS and each.text[-1] != "?"} or said

    def density(sentence: Quote) -> float:
        return math.fsum(worth.get(term, 0) for term in left[sentence]) / math.sqrt(len(left[sentence]) + 8)

    for _ in range(min(len(left), 4 * MOST_SENTENCES)):  # Some will repeat another, or be too long.
        best = max(left, key=density)
        worth |= dict.fromkeys(left.pop(best), 0.0)
        yield best
