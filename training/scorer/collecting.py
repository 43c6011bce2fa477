"""Asking each example of its collection, so that the wrong proposals are those that a search really gives."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from cocite_gateway.readers.dispatch import read_document
from cocite_gateway.readers.model import ReadingOptions
from cocite_models import LocalModels
from cocite_runtime.database import Database
from cocite_synthesis.answering.confidence import UNSCORED
from cocite_synthesis.answering.examination import Reading
from cocite_synthesis.app import MIGRATIONS
from cocite_synthesis.model.records import Document, Passage
from cocite_synthesis.model.sources import Source, Sources
from cocite_synthesis.proposing.cells.proposing import answers_in_tables
from cocite_synthesis.question import Question, parse_question
from cocite_synthesis.scoring.features import Scored
from cocite_synthesis.scoring.scorer import Scorer
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.sentences.ranker import Ranked
from cocite_synthesis.settings import SynthesisSettings
from training.scorer.examples import Collection, Example, Text

_K = 10
_SEARCHED = 30  # As the servicer does for the default `k`.


@dataclass(frozen=True)
class Trial:
    """What the product made of one example."""

    genre: str
    example: Example
    question: Question
    sentences: list[Ranked]
    readings: list[Scored]


class Library:
    def __init__(self, retrieval: Retrieval, models: LocalModels) -> None:
        self._retrieval = retrieval
        self._models = models

    def load(self, collection: Collection) -> None:
        documents = map(_document, collection.texts)
        self._retrieval.put(_name_of(collection), documents)
        while self._retrieval.settle(_name_of(collection), 60):
            pass

    def has(self, collection: Collection) -> bool:
        name = _name_of(collection)
        return bool(self._retrieval.search_words(name, [collection.texts[-1].text])) and not self._retrieval.pending(
            name
        )

    def ask(self, collection: Collection, example: Example, scorer: Scorer) -> Trial:
        name, question = _name_of(collection), parse_question(example.question)
        found = Sources(self._retrieval.search(name, example.question, _SEARCHED)).retrieved
        sources = list(_as_seen(example, found))
        tables = answers_in_tables(question.text, sources)
        reading = Reading(question, sources, self._models, scorer, tables.leaves_open)

        def by_words(query: str) -> list[Source]:
            chunks = self._retrieval.search_words(name, [query])
            return list(_as_seen(example, (Source("", chunk) for chunk in chunks)))

        if question.wants_a_value or question.wants_an_account:
            reading.score_cells(tables, UNSCORED)
            reading.read()
            reading.look_again(_K, by_words)
        return Trial(collection.name.split()[0], example, question, reading.ranker.ranked, reading.scored)


@contextmanager
def library(folder: Path, models: LocalModels) -> Iterator[Library]:
    settings = SynthesisSettings(data=folder, search_summaries=0)
    database = Database.open("synthesis", settings, MIGRATIONS)
    retrieval = Retrieval(settings, database, models)
    try:
        yield Library(retrieval, models)
    finally:
        for loop in retrieval.loops:
            loop.stop(10)
        retrieval.close()
        database.close()


def _as_seen(example: Example, sources: Iterable[Source]) -> Iterator[Source]:
    for source in sources:
        if not (example.is_hidden and example.is_in(source.lead_in + source.chunk.text)):
            yield source
        elif text := " ".join(each.text for each in source.sentences if not example.is_in(each.text)):
            yield Source(source.label, replace(source.chunk, text=text, relevance=None))


def _name_of(collection: Collection) -> str:
    """It changes with the texts, so that a folder of collections can be kept between runs."""
    return hashlib.sha256(repr(collection.texts).encode()).hexdigest()[:16]


def _document(text: Text) -> Document:
    extension = "md" if text.text.startswith("#") else "txt"
    read = read_document(f"{text.name}.{extension}", text.text.encode(), ReadingOptions())
    passages = [Passage(each.text, each.offset, each.anchor, each.table) for each in read.passages]
    return Document(text.name, "1", 1, text.metadata.over(read.metadata), passages)
