"""Turn passages into tidy sentences whose names are marked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cocite_knowledge.extraction.extracted import Passage
from cocite_knowledge.extraction.rules.faults import Faults
from cocite_knowledge.extraction.rules.literary import without_address, without_praise
from cocite_knowledge.extraction.rules.prepare.alias_index import AliasIndex
from cocite_knowledge.extraction.rules.prepare.capitalisation import Usage
from cocite_knowledge.extraction.rules.prepare.descriptions import EpithetSpotter
from cocite_knowledge.extraction.rules.prepare.figures import spot_values
from cocite_knowledge.extraction.rules.prepare.spotting import NameSpotter
from cocite_knowledge.extraction.rules.prepare.tidying import (
    QuotationMark,
    without_brackets,
    without_manner,
    without_quotes,
)
from cocite_knowledge.extraction.rules.words import Kind, Word, split_words
from cocite_knowledge.model.vocabulary import Vocabulary
from cocite_text.sentences import sentence_spans

_MOST_WORDS = 200
"""A longer run is a table or a list, not a sentence."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """Its offsets, and those of its words, count from the start of the passage."""

    passage: Passage
    passage_index: int
    start: int
    end: int
    words: list[Word]
    previous: tuple[int, int] | None
    """The start and end of the sentence before, if that is in the same passage."""
    marks: list[QuotationMark]

    @property
    def opens_paragraph(self) -> bool:
        return self.previous is None or "\n" in self.passage.text[self.previous[1] : self.start]


class SentenceReader:
    def __init__(self, usage: Usage, aliases: AliasIndex, vocabulary: Vocabulary, title: str, faults: Faults) -> None:
        self._faults = faults
        self._names = NameSpotter(usage, aliases, vocabulary, title)
        self._epithets = EpithetSpotter(aliases, vocabulary)

    def read(self, passages: Iterable[Passage]) -> Iterator[Sentence]:
        for index, passage in enumerate(passages):
            text, quoted, previous = passage.text, False, None
            for start, end in sentence_spans(text):
                quoted = quoted and text[start - 1] != "\n"
                words, marks = without_quotes(split_words(text, start, end), text, quoted=quoted)
                quoted = marks[-1].opens if marks else quoted
                tidied = []
                with self._faults.contained(passage.offset + start):
                    tidied = self._tidied(words, text) if len(words) <= _MOST_WORDS else []
                yield Sentence(passage, index, start, end, tidied, previous, marks)
                previous = start, end

    def _tidied(self, words: list[Word], text: str) -> list[Word]:
        words = without_brackets(self._names.spot(spot_values(without_address(words), text), text))
        if any(word.kind is not Kind.PLAIN for word in words):
            words = without_praise(self._epithets.spot(words, text))
        return without_manner(words)
