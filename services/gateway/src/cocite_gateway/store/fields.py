"""The fields of metadata that a collection's documents have, by the names that filters use."""

import json
from collections.abc import Iterator

import sqlalchemy as sa

from cocite_gateway.store.incoming import metadata_from_json
from cocite_gateway.store.tables import documents
from cocite_runtime.database import Database
from cocite_text.filters import field_name

_FILTERED_BY = ("title", "author", "speaker", "organization", "tags", "document_type", "url", "language")
# Sources of imported claims have these too, and people may set the last two on any source.
_OF_EVERY_SOURCE = frozenset({"document_id", "date", "origin"})
_KEYS_IN_STORED_ROWS = {"document_type": "type"}


def fields_unless_all_known(database: Database, collection: str, wanted: set[str]) -> set[str] | None:
    """All the collection's fields if one of `wanted` is not among them, else None."""
    found = set(_OF_EVERY_SOURCE)
    stored = sa.select(documents.c.metadata).where(documents.c.collection == collection)
    with database.read() as connection:
        # A field that is spelled as it is stored shows at once, and only a mistake costs a look at every document.
        for name in wanted - found:
            key = json.dumps(_KEYS_IN_STORED_ROWS.get(name, name)) + ": "
            if text := connection.scalar(stored.where(documents.c.metadata.contains(key, autoescape=True)).limit(1)):
                found.update(_fields_in(text))
        if not wanted <= found:
            for text in connection.scalars(stored.execution_options(yield_per=1000)):
                found.update(_fields_in(text))
    return None if wanted <= found else found


def _fields_in(text: str) -> Iterator[str]:
    metadata = metadata_from_json(text)
    yield from (name for name in _FILTERED_BY if getattr(metadata, name))
    yield from map(field_name, metadata.extra)
