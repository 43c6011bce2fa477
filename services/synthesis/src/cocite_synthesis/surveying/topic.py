"""What in a collection is about a topic."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from cocite_models import LocalModels
from cocite_synthesis.model.matters import Matter
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.search.holdings import Holdings
from cocite_synthesis.surveying.sections import Section
from cocite_text.english.lexicon import CALENDAR
from cocite_text.english.names import name_words, names_in, without_titles
from cocite_text.english.tokens import NO_CONTENT
from cocite_text.folding import words
from cocite_text.topics import is_about, share_of

_RELEVANT = 0.0  # In the reranker's logits.
_NO_NAMES = {word.title() for word in NO_CONTENT | CALENDAR}
_HALF = 0.5
_REFERRING = re.compile(r"(?i)(?:[^,]{0,30}, )?(?:he|she|it|they|we|its|his|her|their|the (?:company|firm|group))\b")


class Topic:
    """By its words, and for a topic in other words than the documents', by what a search has found."""

    def __init__(self, words: str, holdings: Holdings, searched: Sequence[Chunk]) -> None:
        self.words = words
        self._holdings = holdings
        self._found = {(each.document_id, each.start) for each in searched if (each.relevance or 0) > _RELEVANT}

    def is_in(self, section: Section) -> bool:
        return any(
            self._was_found(source) or is_about(self.words, source.chunk.in_context) for source in section.sources
        )

    def sentences(self) -> Iterator[Quote]:
        """By document and place."""
        for sources in self._documents:
            for source in sources:
                chunk, is_on = source.chunk, False
                is_under = is_about(self.words, " ".join((chunk.metadata.title, *chunk.anchor.headings)))
                for sentence in source.sentences:
                    carries_on = is_on and _REFERRING.match(sentence.text) is not None
                    if is_on := carries_on or self._tells_of(sentence, is_under=is_under):
                        yield sentence

    def _tells_of(self, sentence: Quote, *, is_under: bool) -> bool:
        """`is_under`: its title or its headings are about the topic."""
        share = share_of(self.words, sentence.text)
        if not self._is_a_name:
            return is_under or share >= _HALF or self._was_found(sentence.source)
        # "Ms Holt" may be Mira Holt, and "Tom Holt" is not.
        names = _names(sentence.text)
        is_about_another = not self._named_words.isdisjoint(sentence.text.replace(".", "").split()[:2])
        is_named = any(set(name) <= set(name_words(self.words)) for name in names)
        return share == 1 or is_named or (is_under and not is_about_another)

    def _was_found(self, source: Source) -> bool:
        return (source.chunk.document_id, source.chunk.start) in self._found

    @cached_property
    def _documents(self) -> list[list[Source]]:
        """Those that have all of its words, or that the search found."""
        holders = [self._holdings.documents_with(word) for word in words(self.words) if word not in NO_CONTENT]
        names = {name for name, _ in self._found}.union(set.intersection(*holders) if holders else ())
        known = sorted(names & self._holdings.documents.keys())
        return [[Source("", chunk) for chunk in self._holdings.chunks(name)] for name in known]

    @cached_property
    def _named_words(self) -> set[str]:
        """Those that have a capital inside a sentence."""
        texts = (source.chunk.text for sources in self._documents for source in sources)
        return {word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text)} - _NO_NAMES

    @cached_property
    def _is_a_name(self) -> bool:
        """Whether the documents mostly write it with capitals, however it was typed."""
        texts = (source.chunk.text for sources in self._documents for source in sources)
        written = [each for text in texts for each in re.findall(re.escape(self.words.strip()), text, re.IGNORECASE)]
        named = sum(all(word[0].isupper() or word in NO_CONTENT for word in each.split()) for each in written)
        return 2 * named > len(written)


def is_on_topic(topic: str, matter: Matter, models: LocalModels) -> bool:
    texts = [f"{matter.about}\n{each.evidence.in_context}" for each in matter.statements]
    return any(is_about(topic, text) for text in texts) or max(models.reranker.score(topic, texts[:2])) > _RELEVANT


def _names(text: str) -> list[list[str]]:
    return [name_words(without_titles(name)) for name in names_in(text, lambda _: False)]
