"""Searching a store that cocite fills, or one that others do."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from cocite_runtime.database import Database
from cocite_runtime.errors import FailedPrecondition
from cocite_synthesis.model.records import Results, Search
from cocite_synthesis.search.outside import SUMMARY_TYPE, Hit, categorise
from cocite_synthesis.search.rows import CHUNKS, SUMMARIES, chunk_of, passes_filter, summary_of
from cocite_synthesis.search.tables import documents, passages
from cocite_synthesis.search.vertex.client import VertexClient
from cocite_synthesis.search.vertex.entries import CHUNK_TYPE, filter_text, own_filter, parse_id

_SPARE_RESULTS = 5
_TEXT_ADVICE = (
    "make the field `text` retrievable in the store's schema, "
    "or for a store of files set COCITE_DISCOVERY_RESULTS to segments or chunks"
)


class OwnStoreSearch:
    """The store ranks; the text comes from the database. The store lags by minutes, and removed text must not show."""

    def __init__(self, client: VertexClient, database: Database) -> None:
        self._client = client
        self._database = database

    def search(self, search: Search) -> Results:
        summaries = self._tier(search, SUMMARY_TYPE, search.summaries)
        chunks = self._tier(search, CHUNK_TYPE, search.chunks)
        return Results(
            [summary_of(row, 1 / rank) for rank, row in enumerate(summaries, start=1)],
            [chunk_of(row, 1 / rank) for rank, row in enumerate(chunks, start=1)],
        )

    def _tier(self, search: Search, entry_type: str, quota: int) -> list[sa.Row[Any]]:
        rows: list[sa.Row[Any]] = []
        scope = own_filter(search.collection, entry_type, search.filter)
        pages = self._client.search(search.question, scope, quota + _SPARE_RESULTS)
        while len(rows) < quota and (page := next(pages, None)) is not None:
            rows += self._current(search, entry_type, page)
        return rows[:quota]

    def _current(self, search: Search, entry_type: str, page: list[dict[str, Any]]) -> list[sa.Row[Any]]:
        versions = {
            place: result.get("document", {}).get("struct_data", {}).get("version")
            for result in page
            if (place := parse_id(result.get("id", "")))
        }
        if entry_type == CHUNK_TYPE:
            query = CHUNKS.where(passages.c.position.in_({position for _, position in versions}))
        else:
            query = SUMMARIES.add_columns(sa.null().label("position"))
        query = query.add_columns(documents.c.id_digest).where(
            documents.c.id_digest.in_({digest for digest, _ in versions}),
            documents.c.collection == search.collection,
            documents.c.document_id.is_not(None),
            passes_filter(search, documents.c.key),
        )
        with self._database.read() as connection:
            stored = {(row.id_digest, row.position): row for row in connection.execute(query)}
        found = [(stored[place], version) for place, version in versions.items() if place in stored]
        return [row for row, version in found if version in (None, row.version)]


class ExternalStoreSearch:
    """Nothing says that such a store can filter by tier, so one search serves both."""

    def __init__(self, client: VertexClient) -> None:
        self._client = client

    def search(self, search: Search) -> Results:
        scope = filter_text(search.filter, is_own_store=False) if search.filter else ""
        hits: list[Hit] = []
        results = Results()
        for page in self._client.search(search.question, scope, 2 * (search.chunks + search.summaries)):
            hits += (hit for result in page for hit in _hits(result))
            results = categorise(hits)
            if len(results.chunks) >= search.chunks:
                break
        if hits and not results.total:
            raise FailedPrecondition(f"Vertex AI Search found results without text; {_TEXT_ADVICE}")
        lost = len(hits) - results.total
        degraded = {"search results": f"{lost} of them have no text; {_TEXT_ADVICE}"} if lost else {}
        return Results(results.summaries[: search.summaries], results.chunks[: search.chunks], degraded)


def _hits(result: dict[str, Any]) -> Iterator[Hit]:
    if chunk := result.get("chunk"):
        about = chunk.get("document_metadata", {})
        document_id = chunk.get("name", "").partition("/documents/")[2].partition("/")[0]
        known = {"title": about.get("title"), "uri": about.get("uri")}
        page = {"page": chunk.get("page_span", {}).get("page_start")}
        yield document_id or chunk.get("id", ""), chunk.get("content", ""), known | page | about.get("struct_data", {})
        return
    document = result.get("document", {})
    derived = document.get("derived_struct_data", {})
    fields = {"title": derived.get("title"), "uri": derived.get("link")} | document.get("struct_data", {})
    for segment in derived.get("extractive_segments") or [{}]:
        page = {"page": segment["pageNumber"]} if "pageNumber" in segment else {}
        yield result.get("id") or document.get("id", ""), segment.get("content", ""), fields | page
