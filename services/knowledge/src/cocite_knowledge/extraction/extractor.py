"""What an extractor is, and the default one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from cocite_knowledge.extraction.extracted import ExtractedClaim, Passage
from cocite_knowledge.model.vocabulary import Vocabulary

if TYPE_CHECKING:
    from spacy.language import Language

    from cocite_knowledge.extraction.rules.pipeline import DocumentReader


class Extractor(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the same input may give other claims."""

    def extract(
        self, passages: Sequence[Passage], aliases: Mapping[str, str], vocabulary: Vocabulary
    ) -> Iterator[ExtractedClaim]:
        """The claims of one whole document, in order. `aliases` maps each alias to its name, both as written.

        It may end by raising `PartlyRead`, which leaves the claims good.
        """


class ParserExtractor:
    """Reads English by rules over a dependency parse. Safe to share between threads.

    The rules and the pipeline load on first need, since a process that only answers questions uses neither.
    """

    version = "parser-9"

    def __init__(self, load_pipeline: "Callable[[], Language]") -> None:
        self._load_pipeline = load_pipeline

    def extract(
        self, passages: Sequence[Passage], aliases: Mapping[str, str], vocabulary: Vocabulary
    ) -> Iterator[ExtractedClaim]:
        return self._reader.read(passages, aliases, vocabulary) if passages else iter(())

    @cached_property
    def _reader(self) -> "DocumentReader":
        from cocite_knowledge.extraction.rules.parsing import SpacyParser
        from cocite_knowledge.extraction.rules.pipeline import DocumentReader

        return DocumentReader(SpacyParser(self._load_pipeline()))
