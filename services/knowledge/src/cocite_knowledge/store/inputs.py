"""Everything that was put into a collection, documents aside."""

from collections.abc import Iterator, Mapping, Sequence

from cocite_knowledge.model.records import Verdict
from cocite_knowledge.store import tables
from cocite_knowledge.store.refresh import mark_stale
from cocite_knowledge.store.scope import Scope


def inputs_of(scope: Scope) -> Iterator[dict[str, object]]:
    claims, sources = tables.claims, tables.sources
    imported = (
        scope.select(claims, "subject", "predicate", "object", "time", "denied", "confidence")
        .add_columns(sources.c.name.label("source"), claims.c.position.label("row"))
        .join(sources, scope.has(sources) & (sources.c.id == claims.c.source_id))
        .where(claims.c.passage_start.is_(None))
    )
    queries = {
        # These rows have a `kind` of their own.
        "rules": scope.select(tables.rulebooks).where(tables.rulebooks.c.kind.in_(("vocabulary", "axioms"))),
        "alias": scope.select(tables.aliases, "name", "alias"),
        "source": scope.select(tables.source_settings, "name", "origin", "date", "trust"),
        "decision": scope.select(tables.decisions),
        "judgment": scope.select(tables.judgments),
        "claim": imported,
    }
    yield from ({"kind": "names", **each._asdict()} for each in scope.rules.name_decisions)
    for kind, query in queries.items():
        for row in scope.connection.execute(query.execution_options(yield_per=2000)):
            yield {"kind": kind, **row._asdict()}


def imported_sources(scope: Scope) -> Sequence[str]:
    query = scope.select(tables.sources, "name").where(~tables.sources.c.is_document).order_by(tables.sources.c.name)
    return scope.connection.scalars(query).all()


def restore_judgments(scope: Scope, judgments: Sequence[Mapping[str, object]]) -> None:
    if judgments:
        columns = tables.judgments.c.keys()[1:]
        scope.put(tables.judgments, ([judgment[name] for name in columns] for judgment in judgments))
        mark_stale(scope, tables.facts.c.verdict != Verdict.NOT_ASKED)
