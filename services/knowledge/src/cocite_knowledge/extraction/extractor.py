"""Read one document's claims."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from cocite_knowledge.extraction.records import ExtractedClaim, Passage
from cocite_knowledge.vocabulary import Vocabulary

if TYPE_CHECKING:
    from spacy.language import Language


class Extractor(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the same input may give other claims."""

    def extract(
        self, passages: Sequence[Passage], aliases: Mapping[str, str], vocabulary: Vocabulary
    ) -> Iterator[ExtractedClaim]:
        """The claims of one whole document, in order. `aliases` maps each alias to its name, both as written."""


class ParserExtractor:
    version = "parser-1"

    def __init__(self, load_pipeline: "Callable[[], Language]") -> None:
        self._load_pipeline = load_pipeline

    def extract(
        self, passages: Sequence[Passage], aliases: Mapping[str, str], vocabulary: Vocabulary
    ) -> Iterator[ExtractedClaim]:
        raise NotImplementedError
