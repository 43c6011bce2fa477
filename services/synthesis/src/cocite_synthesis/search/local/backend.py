"""Search of the service's own database."""

from collections.abc import Sequence
from functools import reduce
from itertools import zip_longest
from typing import Any

import numpy as np
import sqlalchemy as sa

from cocite_models import LocalModels, ModelUnavailable
from cocite_runtime import calls
from cocite_runtime.database import Database
from cocite_synthesis.model.analysis import tokens
from cocite_synthesis.model.records import Chunk, Results, Search, Summary
from cocite_synthesis.search.indexing.embedding import embed
from cocite_synthesis.search.indexing.hnsw import has_index, rows_of
from cocite_synthesis.search.local.fusion import Relevance, Similarity
from cocite_synthesis.search.local.index import Index
from cocite_synthesis.search.local.mirror import Mirror, Snapshot
from cocite_synthesis.search.local.postings import Mask, highest
from cocite_synthesis.search.local.queries import Query, read_query
from cocite_synthesis.search.local.ranking import Ranking, ranked
from cocite_synthesis.search.local.reranking import reranked
from cocite_synthesis.search.local.similarity import HnswSearch, MatrixScan, PgvectorScan
from cocite_synthesis.search.naming import naming_in
from cocite_synthesis.search.rows import CHUNKS, SUMMARIES, chunk_of, metadata_of, passes_filter, summary_of
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_synthesis.search.tables import documents, passages, vectors
from cocite_text.folding import words

_CANDIDATES = 100
_MOST_NAMED = 2000
# A summary ranks by its document's best passage, and by this much for its own words and metadata.
_SUMMARY_WORDS_SHARE = 0.4

_CHUNKS_BY_KEY = CHUNKS.where(passages.c.key.in_(sa.bindparam("keys", expanding=True)))
_SUMMARIES_BY_KEY = SUMMARIES.where(documents.c.key.in_(sa.bindparam("keys", expanding=True)))


class LocalSearch:
    def __init__(self, settings: RetrievalSettings, database: Database, models: LocalModels) -> None:
        self._settings = settings
        self._database = database
        self._models = models
        in_memory = settings.search_vectors and not database.is_postgres
        self._mirror = Mirror(database, models.embedder.name if in_memory else None, settings.search_cache_passages)

    def search(self, search: Search) -> Results:
        degraded = {}
        with self._mirror.reading(search.collection) as (connection, snapshot):
            index = snapshot.index
            allowed_documents = _allowed_documents(connection, index, search)
            if not allowed_documents.any():
                return Results(is_filtered_out=bool(index.documents.words.alive.any()))
            named = _named_among(connection, index, search.question, allowed_documents)
            allowed_documents = allowed_documents if named is None else named
            allowed = allowed_documents[index.owners]
            query = read_query(search.question, index.passages.languages)
            try:
                similarity = self._similarity(connection, snapshot, search, query, allowed)
            except ModelUnavailable as error:
                similarity, degraded["embedding model"] = None, str(error)

            def fetched(rows: list[int]) -> list[sa.Row[Any]]:
                return _in_order(connection, _CHUNKS_BY_KEY, index.passages.keys[rows].tolist())

            relevance = Relevance(index, query, allowed, similarity, max(_CANDIDATES, search.chunks))
            ranking = ranked(index, query, relevance, lambda rows: [row.text for row in fetched(rows)])
            best = dict(ranking[: max(search.chunks, self._settings.rerank_depth)])
            chunks = list(map(chunk_of, fetched(list(best)), best.values()))
            summaries = _summaries(connection, index, query, ranking, allowed_documents, search.summaries)
        calls.checkpoint()
        try:
            chunks = reranked(self._models.reranker, query, chunks, self._settings.rerank_depth)
        except ModelUnavailable as error:
            degraded["reranking model"] = str(error)
        return Results(summaries, chunks[: search.chunks], degraded, are_named=named is not None)

    def by_words(self, search: Search, queries: Sequence[str]) -> list[Chunk]:
        """The best chunks for each of several queries, by BM25 alone. A chunk has the place of its best rank."""
        with self._mirror.reading(search.collection) as (connection, snapshot):
            index = snapshot.index
            allowed_documents = _allowed_documents(connection, index, search)
            if not allowed_documents.any():
                return []
            allowed, rankings = allowed_documents[index.owners], []
            for text in queries:
                relevance = Relevance(index, read_query(text, index.passages.languages), allowed, None, search.chunks)
                rankings.append(index.best_first(relevance.of(relevance.candidates))[: search.chunks])
            rows = list(dict.fromkeys(found[0] for rank in zip_longest(*rankings) for found in rank if found))
            return list(map(chunk_of, _in_order(connection, _CHUNKS_BY_KEY, index.passages.keys[rows].tolist())))

    def holding(self, search: Search, phrases: Sequence[str]) -> list[tuple[str, int]]:
        """Every passage with all the words of some phrase, as its document's id and its key, in order."""
        with self._mirror.reading(search.collection) as (connection, snapshot):
            index, tier = snapshot.index, snapshot.index.passages
            allowed = _allowed_documents(connection, index, search)
        found = np.zeros(len(index.owners), np.bool_)
        for phrase in phrases:
            wanted = Query(phrase, "", tuple(tokens(" ".join(words(phrase))))).terms_in(tier.languages)
            holders = (tier.words.holding(terms)[0] for terms in wanted)
            found[reduce(np.intersect1d, holders) if wanted else []] = True
        rows = np.flatnonzero(found & allowed[index.owners])
        names = (index.document_ids[owner] for owner in index.owners[rows].tolist())
        placed = sorted(zip(names, index.positions[rows].tolist(), tier.keys[rows].tolist(), strict=True))
        return [(name, key) for name, _, key in placed]

    def _similarity(
        self, connection: sa.Connection, snapshot: Snapshot, search: Search, query: Query, allowed: Mask
    ) -> Similarity | None:
        embedder = self._models.embedder
        if not (self._settings.search_vectors and embedder.covers(query.language)):
            return None
        if not self._database.is_postgres:
            if not snapshot.matrix.filled.any():
                return None
            return MatrixScan(snapshot.matrix, embed(embedder, [query.text])[0], allowed)
        is_made = sa.and_(vectors.c.model == embedder.name, vectors.c.embedding.is_not(None))
        eligible = sa.and_(
            vectors.c.collection == search.collection, is_made, passes_filter(search, vectors.c.document)
        )
        least = self._settings.vector_index_passages
        is_indexed = 0 < least <= 2 * len(allowed) and has_index(connection, embedder.name, search.collection)
        # For a large collection PostgreSQL would look for its first vector by scanning past all of the others'.
        if not is_indexed and connection.scalar(sa.select(vectors.c.passage).where(eligible).limit(1)) is None:
            return None
        scan = connection, snapshot.index.passages, embed(embedder, [query.text])[0], eligible
        if is_indexed:
            return HnswSearch(*scan, rows_of(embedder.name, search.collection), allowed)
        return PgvectorScan(*scan)


def _allowed_documents(connection: sa.Connection, index: Index, search: Search) -> Mask:
    if search.filter is None:
        return index.documents.words.alive
    keys = sa.select(documents.c.key).where(documents.c.collection == search.collection)
    return index.documents.having(connection.scalars(keys.where(passes_filter(search, documents.c.key))).all())


def _named_among(connection: sa.Connection, index: Index, question: str, allowed: Mask) -> Mask | None:
    """The documents that the question names, if it names any."""
    naming, tier = naming_in(question), index.documents
    if not naming.words:
        return None
    scores = (
        tier.words.summed(tier.words.bm25(read_query(naming.words, tier.languages).terms_in(tier.languages))) * allowed
    )
    likely = _in_order(connection, _SUMMARIES_BY_KEY, tier.keys[highest(scores, _MOST_NAMED)].tolist())
    fits = {row.key: naming.fit(row.document_id, metadata_of(row.metadata)) for row in likely}
    best = max(fits.values(), default=0)
    return tier.having([key for key, fit in fits.items() if fit == best]) if best else None


def _summaries(
    connection: sa.Connection, index: Index, query: Query, ranking: Ranking, allowed: Mask, count: int
) -> list[Summary]:
    if not count:
        return []
    tier = index.documents
    words = tier.words.summed(tier.words.bm25(query.terms_in(tier.languages))) * allowed
    scores = np.zeros(len(words))
    np.maximum.at(scores, index.owners[[row for row, _ in ranking]], [score for _, score in ranking])
    scores = (1 - _SUMMARY_WORDS_SHARE) * scores + _SUMMARY_WORDS_SHARE * words / (words.max() or 1.0)
    rows = sorted(highest(scores, count).tolist(), key=lambda row: (-scores[row], index.document_ids[row]))[:count]
    return list(
        map(summary_of, _in_order(connection, _SUMMARIES_BY_KEY, tier.keys[rows].tolist()), scores[rows].tolist())
    )


def _in_order(connection: sa.Connection, query: sa.Select[Any], keys: list[int]) -> list[sa.Row[Any]]:
    found = {row.key: row for row in connection.execute(query, {"keys": keys})}
    return [found[key] for key in keys]
