"""Retrieval as the rest of Synthesis sees it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Protocol

from cocite_models import LocalModels
from cocite_runtime.background import Loop
from cocite_runtime.database import Database
from cocite_runtime.errors import InvalidArgument, NotFound
from cocite_synthesis.retrieval.backlog import Chore
from cocite_synthesis.retrieval.embedding import Embedding
from cocite_synthesis.retrieval.records import Chunk, Document, Results, Search
from cocite_synthesis.retrieval.rows import CHUNKS, chunk_of, id_digest
from cocite_synthesis.retrieval.settings import RetrievalSettings
from cocite_synthesis.tables import documents, passages
from cocite_text.filters import MAX_DEPTH, FilterError, parse_filter

_PASSAGES_IN_A_TRANSACTION = 2000


class Backend(Protocol):
    def search(self, search: Search) -> Results: ...


class Retrieval:
    """Making one loads no model, no NumPy and no Google client: an answer from the graph needs none of them."""

    def __init__(
        self, settings: RetrievalSettings, database: Database, models: LocalModels, language_model=None
    ) -> None:
        self._settings = settings
        self._database = database
        self._models = models
        self._chores: list[Chore] = [Embedding(database, models.embedder, 2)] if settings.search_vectors else []
        self.loop = Loop("indexing", self._step)

    def search(self, collection: str, question: str, k: int = 10, filter: str = "") -> Results:
        """A collection that was never written to has no results."""
        try:
            tree = parse_filter(filter, MAX_DEPTH)
        except FilterError as error:
            raise InvalidArgument(f"filter: {error}") from error
        return self._backend.search(Search(collection, question, tree, k, self._settings.search_summaries))

    def chunk_at(self, collection: str, document_id: str, offset: int) -> Chunk:
        query = CHUNKS.where(documents.c.id_digest == id_digest(collection, document_id), passages.c.start <= offset)
        with self._database.read() as connection:
            row = connection.execute(query.order_by(passages.c.position.desc()).limit(1)).first()
        if row is None or offset > row.start + len(row.text):
            raise NotFound(f"collection {collection} has no document {document_id!r} with text at offset {offset}")
        return chunk_of(row)

    def put(self, collection: str, stream: Iterable[Document]) -> None:
        """Each document is stored whole or not at all, and can be found by its words on return."""
        from cocite_synthesis.retrieval.preparing import prepare
        from cocite_synthesis.retrieval.writing import put_documents

        for batch in _batches(stream):
            put_documents(self._database, collection, [prepare(document) for document in batch])
        self.loop.wake()

    def remove(self, collection: str, sequences: Mapping[str, int]) -> None:
        """`sequences` gives each document's id and the number of this write to it."""
        from cocite_synthesis.retrieval.writing import remove_documents

        remove_documents(self._database, collection, sequences)
        self.loop.wake()

    def settle(self, collection: str, seconds: float) -> int:
        for chore in self._chores:
            chore.backlog.awaited = collection
        return self.loop.settle(lambda: self.pending(collection), seconds)

    def pending(self, collection: str | None = None) -> int:
        return sum(chore.backlog.pending(collection) for chore in self._chores)

    def _step(self) -> bool:
        return any([chore.step() for chore in self._chores])

    @cached_property
    def _backend(self) -> Backend:
        from cocite_synthesis.retrieval.local import LocalSearch

        return LocalSearch(self._settings, self._database, self._models)


def _batches(stream: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in stream:
        batch.append(document)
        size += len(document.passages) + 1
        if size >= _PASSAGES_IN_A_TRANSACTION:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
