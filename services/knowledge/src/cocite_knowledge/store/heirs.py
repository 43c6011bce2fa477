"""What a document that is renamed takes along. Decisions name facts and not sources, so they need no moving."""

from collections.abc import Mapping

from cocite_knowledge.model.ids import source_id
from cocite_knowledge.model.records import Statement
from cocite_knowledge.store import tables
from cocite_knowledge.store.imports import ImportedRow, add_claims
from cocite_knowledge.store.rows import claims_in
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.sources import SourceSettings, put_settings, stored_settings, stored_sources


def inherit(scope: Scope, heirs: Mapping[str, str]) -> None:
    """`heirs` gives each new name by the old one."""
    names = {source_id(old): new for old, new in heirs.items()}
    settings = stored_settings(scope, names)
    labels = {row.label_id for row in scope.lookup(tables.sources.c.label_id, names)}
    for own, row in stored_sources(scope, names).items():
        if own in labels and not row.label:  # Others name it as their origin, and stay one witness with it.
            settings[own] = settings.get(own, SourceSettings(own, row.name))._replace(origin=row.name)
    put_settings(scope, (each._replace(source_id=source_id(names[i]), name=names[i]) for i, each in settings.items()))
    added_by_people = [
        ImportedRow(
            names[claim.source_id],
            Statement(claim.subject, claim.predicate, claim.object, claim.time, claim.denied),
            claim.confidence,
            claim.position,
        )
        for claim in claims_in(scope, tables.claims.c.source_id, names)
        if claim.passage_start is None
    ]
    add_claims(scope, [added_by_people], {})
