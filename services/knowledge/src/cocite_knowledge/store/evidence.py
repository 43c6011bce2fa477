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
        anchor = {"row": claim.position} if claim.passage_start is None else anchors[source.id, claim.passage_start]
        found.append(Evidence(claim, source, origins[source.origin_id], anchor))
    return found


def _anchors(scope: Scope, claims: Iterable[Claim]) -> dict[tuple[int, int], dict[str, Any]]:
    starts = defaultdict(set)
    for claim in claims:
        if not claim.imported:
            starts[claim.source_id].add(claim.passage_start)
    return {
        (source, start): json.loads(anchor)
        for source, own in starts.items()
        for start, anchor in scope.lookup(passages.c.start, own, "start", "anchor", source_id=source)
    }
