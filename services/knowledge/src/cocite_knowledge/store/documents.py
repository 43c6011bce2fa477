"""Keep documents' passages, and queue them for extraction."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from cocite_knowledge.model.copying import Sketch
from cocite_knowledge.model.ids import source_id
from cocite_knowledge.store import sources, tables
from cocite_knowledge.store.copies import replace_texts
from cocite_knowledge.store.refresh import refresh, refresh_stale
from cocite_knowledge.store.replies import forget_other_replies
from cocite_knowledge.store.rows import claims_in
from cocite_knowledge.store.scope import Scope

_ANY_DOCUMENT = (
    sa.select(tables.passages.c.start).where(tables.passages.c.collection_id == sa.bindparam("collection")).limit(1)
)


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    version: str
    sequence: int
    title: str
    url: str
    date: str
    origin: str
    details: str
    passages: Sequence[tuple[int, str, str, str]]
    """The start, text, anchor and cells of each."""
    sketch: Sketch

    @property
    def size(self) -> int:
        return sum(len(text) for _, text, *_ in self.passages)


def put_documents(scope: Scope, documents: Sequence[Document]) -> None:
    newest = {source_id(d.name): d for d in sorted(documents, key=lambda document: document.sequence)}
    admitted = {own: newest[own] for own in sources.admit(scope, {i: d.sequence for i, d in newest.items()})}
    known = sources.stored_sources(scope, admitted)
    rewritten = _replace_passages(scope, admitted, {own for own, row in known.items() if row.is_document})
    retitled = {own for own, row in known.items() if row.title != admitted[own].title}
    relinked = replace_texts(scope, {own: admitted[own].sketch for own in rewritten | retitled})
    scope.put(tables.extractions, [(own, "", 0.0, "", "", admitted[own].size, 0) for own in rewritten])

    known = sources.stored_sources(scope, admitted)  # Their counts of claims have changed.
    rows = {
        own: (known.get(own) or sources.new_source(d.name))._replace(
            is_document=True,
            version=d.version,
            title=d.title,
            url=d.url,
            details=d.details,
            stated_date=d.date,
            stated_origin=d.origin,
        )
        for own, d in admitted.items()
    }
    if changed := [row for own, row in rows.items() if own in rewritten or row != known[own]]:
        sources.write_sources(scope, changed, relinked)
        scope.note_new_inputs()
        refresh_stale(scope)


def _replace_passages(scope: Scope, documents: dict[int, Document], known: set[int]) -> set[int]:
    """Returns the documents whose text is new. The claims of unchanged passages stay until it has been read again."""
    table = tables.passages
    old = set(map(tuple, scope.lookup(table.c.source_id, known)))
    new = {(own, *passage) for own, document in documents.items() for passage in document.passages}
    scope.delete_keys(table, [row[:2] for row in old - new])
    scope.put(table, sorted(new - old))
    forget_other_replies(scope, known, ((row[0], row[2]) for row in new))

    old_texts, new_texts = {row[:3] for row in old}, {row[:3] for row in new}
    lost = {row[:2] for row in old_texts - new_texts}
    claims = claims_in(scope, tables.claims.c.source_id, {own for own, _ in lost})
    refresh(scope, removed=[claim for claim in claims if (claim.source_id, claim.passage_start) in lost])
    return {row[0] for row in old_texts ^ new_texts} | (documents.keys() - known)


def has_documents(scope: Scope) -> bool:
    return scope.connection.scalar(_ANY_DOCUMENT, {"collection": scope.id}) is not None
