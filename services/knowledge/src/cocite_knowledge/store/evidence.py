"""Where each claim was made, as a citation needs it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from cocite_knowledge.model.records import Claim
from cocite_knowledge.store.origins import origin_names
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.sources import SourceRow, stored_sources
from cocite_knowledge.store.tables import passages
from cocite_text.tables import Table, table_from_json


class Evidence(NamedTuple):
    claim: Claim
    source: SourceRow
    origin: str
    anchor: Mapping[str, Any]
    """The fields of an Anchor message."""


def load_evidence(scope: Scope, claims: Iterable[Claim]) -> list[Evidence]:
    listed = list(claims)
    sources = stored_sources(scope, {claim.source_id for claim in listed})
    origins = origin_names(scope, {source.origin_id for source in sources.values()})
    anchors = _anchors(scope, listed)
    found = []
    for claim in listed:
        source = sources[claim.source_id]
        anchor = (
            {"row": claim.position}
            if claim.passage_start is None
            else _anchor(claim, *anchors[source.id, claim.passage_start])
        )
        found.append(Evidence(claim, source, origins[source.origin_id], anchor))
    return found


def _anchor(claim: Claim, anchor: dict[str, Any], table: Table | None) -> dict[str, Any]:
    """A cell's is finer than its passage's. Its claim's position is its column, counted from its row's start."""
    start = claim.quote_start - (claim.passage_start or 0)
    row = next((row for row in table.rows if row.start == start), None) if table else None
    if table is None or row is None or not 0 <= claim.position - claim.quote_start < len(table.columns):
        return anchor
    return (
        anchor
        | row.place(is_in_a_sheet="sheet" in anchor)
        | {"column": table.columns[claim.position - claim.quote_start]}
    )


def _anchors(scope: Scope, claims: Iterable[Claim]) -> dict[tuple[int, int], tuple[dict[str, Any], Table | None]]:
    starts = defaultdict(set)
    for claim in claims:
        if not claim.imported:
            starts[claim.source_id].add(claim.passage_start)
    return {
        (source, start): (json.loads(anchor), table_from_json(cells or None))
        for source, own in starts.items()
        for start, anchor, cells in scope.lookup(passages.c.start, own, "start", "anchor", "cells", source_id=source)
    }
