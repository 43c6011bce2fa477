"""Retrieval as the rest of Synthesis sees it."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Protocol

import sqlalchemy as sa
from more_itertools import constrained_batches, unique_everseen

from cocite_models import LocalModels
from cocite_models.llm import LanguageModel, Usage
from cocite_runtime.background import Loop
from cocite_runtime.database import Database
from cocite_runtime.debounce import Debounce
from cocite_runtime.errors import FailedPrecondition, InvalidArgument, NotFound
from cocite_runtime.precedence import giving_way
from cocite_synthesis.model.records import Chunk, Document, Results, Search
from cocite_synthesis.search.acronyms import definitions_for, glossed, in_the_other_form
from cocite_synthesis.search.holdings import Holdings
from cocite_synthesis.search.indexing.backlog import Chore
from cocite_synthesis.search.indexing.embedding import Embedding
from cocite_synthesis.search.indexing.hnsw import HnswUpkeep
from cocite_synthesis.search.indexing.reindexing import Reindexing
from cocite_synthesis.search.rows import CHUNKS, chunk_of, id_digest
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_synthesis.search.tables import collections, documents, passages
from cocite_synthesis.search.whole_tables import StoredTables, TableCache
from cocite_text.filters import Filter, FilterError, parse_filter

if TYPE_CHECKING:
    from cocite_synthesis.search.local.backend import LocalSearch
    from cocite_synthesis.search.vertex.client import VertexClient
    from cocite_synthesis.search.vertex.exporting import Exporting

_PASSAGES_IN_A_TRANSACTION = 2000
_CHUNKS_PER_QUERY = 50
_CHUNKS_PER_ACRONYM = 10
# Every field that a store of cocite's own must be able to filter by.
_TRIAL_FILTER = "id:a author:a speaker:a organization:a tag:a type:a language:a origin:a date:2000 any_other:a"


class Backend(Protocol):
    def search(self, search: Search) -> Results: ...


class Retrieval:
    """Its parts are imported on first need: an answer from the graph waits for neither NumPy nor Google's client."""

    def __init__(
        self,
        settings: RetrievalSettings,
        database: Database,
        models: LocalModels,
        language_model: LanguageModel | None = None,
    ) -> None:
        self._settings = settings
        self.database = database
        self._models = models
        self._external = settings.external_collection if settings.uses_vertex else ""
        self._fills_store = settings.uses_vertex and not self._external
        self._debounce = Debounce()
        self._tables = TableCache(database)
        needed = self._needed_chores(language_model)
        self._chores = {
            Loop(name, partial(self._step, chore), threads=threads): chore for name, chore, threads in needed
        }
        self.loops = list(self._chores)
        if database.is_postgres and settings.search_vectors and settings.vector_index_passages:
            upkeep = HnswUpkeep(database, models.embedder.name, settings.vector_index_passages)
            self.loops.append(Loop("vector index", upkeep.step))

    def search(self, collection: str, question: str, k: int = 10, filter: str = "") -> Results:
        """A collection that was never written to has no results."""
        backend = self._remote if self.is_remote(collection) else self._local
        tree = self._parsed(filter, for_google=collection == self._external)
        search = Search(collection, question, tree, k, self._settings.search_summaries)
        results = backend.search(search)
        results = replace(results, chunks=self._with_tables(search, results.chunks))
        if self.is_remote(collection):
            return results
        # A glossary outside the filter still says what a word means.
        elsewhere = partial(self._local.by_words, Search(collection, "", None, _CHUNKS_PER_ACRONYM, 0))
        if definitions := definitions_for(question, results.chunks, elsewhere):
            others = backend.search(replace(search, question=in_the_other_form(question, definitions))).chunks
            both = sorted([*results.chunks, *self._with_tables(search, others)], key=lambda chunk: -chunk.score)
            chunks = unique_everseen(both, key=lambda chunk: (chunk.document_id, chunk.start))
            return replace(results, chunks=glossed(islice(chunks, k), definitions))
        return results

    def search_words(self, collection: str, queries: Sequence[str], filter: str = "") -> list[Chunk]:
        """A wide, cheap search for a caller that sifts the results. A remote store has none, as each query costs."""
        if self.is_remote(collection):
            return []
        search = Search(collection, "", self._parsed(filter), _CHUNKS_PER_QUERY, 0)
        return self._with_tables(search, self._local.by_words(search, queries))

    def holdings(self, collection: str, filter: str = "") -> Holdings:
        """The documents as they are stored here, also where a remote store searches them."""
        search = Search(collection, "", self._parsed(filter), 0, 0)
        return Holdings(self.database, search, lambda phrases: self._local.holding(search, phrases))

    def chunk_at(self, collection: str, document_id: str, offset: int) -> Chunk:
        query = CHUNKS.where(documents.c.id_digest == id_digest(collection, document_id), passages.c.start <= offset)
        with self.database.read() as connection:
            row = connection.execute(query.order_by(passages.c.position.desc()).limit(1)).first()
        if row is None or offset > row.start + len(row.text):
            raise NotFound(f"collection {collection} has no document {document_id!r} with text at offset {offset}")
        return chunk_of(row)

    def chunks_of(self, collection: str, document_id: str, start: int, end: int, limit: int) -> tuple[list[Chunk], int]:
        """The first chunks with text between the offsets, and the length of all the text. An `end` of 0 is none."""
        own = CHUNKS.where(documents.c.id_digest == id_digest(collection, document_id))
        with self.database.read() as connection:
            last = connection.execute(own.order_by(passages.c.position.desc()).limit(1)).first()
            if last is None:
                raise NotFound(f"collection {collection} has no document {document_id!r} that has been read")
            length = last.start + len(last.text)
            within = (passages.c.start + sa.func.length(passages.c.text) > start, passages.c.start < (end or length))
            rows = connection.execute(own.where(*within).order_by(passages.c.position).limit(limit))
            return list(map(chunk_of, rows)), length

    def put(self, collection: str, stream: Iterable[Document]) -> None:
        """Each document is stored whole or not at all. A local search finds it by its words on return."""
        from cocite_synthesis.search.indexing.preparing import prepare
        from cocite_synthesis.search.indexing.storing import put_documents

        if collection == self._external:
            raise FailedPrecondition(
                f"collection {collection} is a Vertex AI Search store that others fill; add to another collection"
            )
        with self._debounce.writing():
            for batch in _batches(stream):
                put_documents(self.database, collection, list(map(giving_way(collection)(prepare), batch)))
        self._wake()

    def remove(self, collection: str, sequences: Mapping[str, int]) -> None:
        """`sequences` gives each document's id and the number of this write to it."""
        from cocite_synthesis.search.indexing.storing import remove_documents

        remove_documents(self.database, collection, sequences)
        self._tables.clear()
        self._wake()

    def settle(self, collection: str, seconds: float) -> int:
        """Waits at most so long for the collection's background work, and returns how much is left."""
        until = time.monotonic() + seconds
        if seconds > 0:
            self._debounce.flush()
        for loop, chore in self._chores.items():
            loop.settle(partial(chore.backlog.pending, collection), until - time.monotonic())
        return self.pending(collection)

    def pending(self, collection: str | None = None) -> int:
        return sum(chore.backlog.pending(collection) for chore in self._chores.values())

    def problems(self, collection: str) -> list[str]:
        """Work that had to be put off."""
        return self._exporting.problems(collection) if self._fills_store else []

    def spent_on_summaries(self, collection: str) -> Usage | None:
        with self.database.read() as connection:
            row = connection.execute(collections.select().where(collections.c.name == collection)).first()
        return Usage(row.input_tokens, row.output_tokens) if row and row.input_tokens else None

    def check(self) -> str:
        """Tries the back end with real requests that change nothing, and says what it is. Raises a ServiceError."""
        self.database.ping()
        if not (self._fills_store or self._external):
            return "PostgreSQL with pgvector" if self.database.is_postgres else "SQLite"
        if self._fills_store:
            self._vertex.check_store()
        self.search(self._external or "default", "check", 1, "" if self._external else _TRIAL_FILTER)
        use = f", read-only as the collection {self._external}" if self._external else ""
        return f"Vertex AI Search at {self._settings.discovery_serving_config}{use}"

    def close(self) -> None:
        if "_vertex" in vars(self):
            self._vertex.close()

    def is_remote(self, collection: str) -> bool:
        return self._fills_store or collection == self._external

    def _with_tables(self, search: Search, chunks: Iterable[Chunk]) -> list[Chunk]:
        """Each with the way to its document's whole tables."""
        tables = None if search.collection == self._external else StoredTables(self._tables, search)
        return [replace(chunk, tables=tables) for chunk in chunks]

    def _parsed(self, filter: str, *, for_google: bool = False) -> Filter | None:
        try:
            return parse_filter(filter, self._settings.max_nesting, for_google=for_google)
        except FilterError as error:
            raise InvalidArgument(f"filter: {error}") from error

    def _step(self, chore: Chore) -> bool:
        return self._debounce.run(chore.step)

    def _wake(self) -> None:
        for loop in self.loops:
            loop.wake()

    def _needed_chores(self, language_model: LanguageModel | None) -> Iterator[tuple[str, Chore, int]]:
        settings, database = self._settings, self.database
        if settings.summaries == "model" and language_model:
            from cocite_synthesis.search.indexing.summarising import Summarising

            yield "summarising", Summarising(database, language_model, settings.llm_timeout_seconds), 1
        if self._fills_store:
            from cocite_synthesis.search.vertex.exporting import THREADS

            yield "exporting", self._exporting, THREADS
        elif settings.search_vectors:
            yield (
                "embedding",
                Embedding(database, self._models.embedder, settings.model_threads),
                settings.embedding_workers,
            )
        yield "reindexing", Reindexing(database), 1

    @cached_property
    def _local(self) -> "LocalSearch":
        from cocite_synthesis.search.local.backend import LocalSearch

        return LocalSearch(self._settings, self.database, self._models)

    @cached_property
    def _remote(self) -> Backend:
        from cocite_synthesis.search.vertex.searching import ExternalStoreSearch, OwnStoreSearch

        return ExternalStoreSearch(self._vertex) if self._external else OwnStoreSearch(self._vertex, self.database)

    @cached_property
    def _exporting(self) -> "Exporting":
        from cocite_synthesis.search.vertex.exporting import Exporting

        return Exporting(self._settings, self.database, lambda: self._vertex)

    @cached_property
    def _vertex(self) -> "VertexClient":
        from cocite_synthesis.search.vertex.client import VertexClient

        return VertexClient(self._settings)


def _batches(stream: Iterable[Document]) -> Iterator[Sequence[Document]]:
    return constrained_batches(
        stream, _PASSAGES_IN_A_TRANSACTION, get_len=lambda document: len(document.passages) + 1, strict=False
    )
