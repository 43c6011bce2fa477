"""How documents and filters are written for Vertex AI Search. Each summary and each passage is an entry there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from cocite_runtime.errors import FailedPrecondition
from cocite_synthesis.model.records import Chunk, Summary
from cocite_synthesis.search.outside import SUMMARY_PREFIX, SUMMARY_TYPE
from cocite_text.filters import And, DateRange, Equals, Filter, GoogleTerm, Not, Or, field_name, period

CHUNK_TYPE = "chunk"

Entry = tuple[str, dict[str, Any]]
"""An id and its structured data."""

_ID = re.compile(rf"{SUMMARY_PREFIX}([0-9a-f]{{32}})|chunk_([0-9a-f]{{32}})_(\d{{1,9}})")
_FILTERABLE = frozenset({"author", "speaker", "organization", "tags", "document_type", "language", "origin"})


class ImportFailed(FailedPrecondition):
    """An import was accepted, but did not store all of its entries."""


class Refused(ImportFailed):
    """The store turned down some of the entries."""


def summary_id(digest: str) -> str:
    return f"{SUMMARY_PREFIX}{digest}"


def chunk_id(digest: str, position: int) -> str:
    return f"chunk_{digest}_{position}"


def parse_id(entry_id: str) -> tuple[str, int | None] | None:
    """The digest of the document's id, and the position of a chunk. None for an entry that is not cocite's."""
    if (parts := _ID.fullmatch(entry_id)) is None:
        return None
    return (parts[1], None) if parts[1] else (parts[2], int(parts[3]))


def entries(collection: str, digest: str, language: str, summary: Summary, chunks: Iterable[Chunk]) -> Iterator[Entry]:
    metadata = summary.metadata
    days = period(metadata.date[:10])
    shared = {name: value for name, value in asdict(metadata).items() if name in _FILTERABLE} | {
        "collection": collection,
        "source_id": summary.document_id,
        "source_uri": metadata.url,
        "version": summary.version,
        "title": metadata.title,
        "language": metadata.language or language,
        "date": days and days[0].isoformat(),
        "tags": list(metadata.tags),
        # A store has few indexable fields, so the user's own share one.
        "extra": [f"{field_name(name)}={value}" for name, value in metadata.extra.items()],
    }
    yield summary_id(digest), _stated(shared | {"type": SUMMARY_TYPE, "text": summary.text})
    for position, chunk in enumerate(chunks):
        place = asdict(chunk.anchor)
        del place["speaker"]  # A filter on that field means the document's.
        own = {"type": CHUNK_TYPE, "text": chunk.text, "offset": chunk.start, **place}
        yield chunk_id(digest, position), _stated(shared | own)


def own_filter(collection: str, entry_type: str, tree: Filter | None) -> str:
    """The filter for one tier of one collection, in a store that cocite fills."""
    scope = f"{_any('collection', collection)} AND {_any('type', entry_type)}"
    return f"{scope} AND {filter_text(tree, is_own_store=True)}" if tree else scope


def filter_text(tree: Filter, *, is_own_store: bool) -> str:
    def written(node: Filter) -> str:
        match node:
            case Equals("document_id", value):
                return _any("source_id", value)
            case Equals(field, value) if is_own_store and field not in _FILTERABLE:
                return _any("extra", f"{field}={value}")
            case Equals(field, value):
                return _any(field, value)
            case DateRange(first, last):
                since = f'date >= "{first or "0001-01-01"}"'
                return f'({since} AND date <= "{last}")' if last else since
            case GoogleTerm(text):
                return text
            case Not(operand):
                return f"(NOT {written(operand)})"
            case And(operands):
                return f"({' AND '.join(map(written, operands))})"
            case Or(operands):
                return f"({' OR '.join(map(written, operands))})"

    return written(tree)


def _any(field: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'{field}: ANY("{escaped}")'


def _stated(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or (name.endswith("_sec") and value == 0)}
