"""Where each claim was made, as a citation needs it."""

import json
from collections import defaultdict
from collections.abc import Iterable

from cocite.v1 import common_pb2
from cocite_knowledge.model.records import Claim, Statement
from cocite_knowledge.store.origins import origin_names
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.sources import stored_sources
from cocite_knowledge.store.tables import passages


def load_evidence(scope: Scope, claims: Iterable[Claim]) -> dict[int, common_pb2.Evidence]:
    """By claim id."""
    listed = list(claims)
    sources = stored_sources(scope, {claim.source_id for claim in listed})
    origins = origin_names(scope, {source.origin_id for source in sources.values()})
    anchors = _anchors(scope, {(c.source_id, c.passage_start) for c in listed if c.passage_start is not None})
    found = {}
    for claim in listed:
        source = sources[claim.source_id]
        found[claim.id] = evidence = common_pb2.Evidence(
            document_id=source.name,
            version=source.version,
            title=source.title,
            origin=origins[source.origin_id],
            date=source.date,
            url=source.url,
        )
        if claim.passage_start is None:
            evidence.anchor.row = claim.position
            evidence.quote = _as_sentence(claim.statement)
        else:
            evidence.anchor.CopyFrom(anchors[claim.source_id, claim.passage_start])
            evidence.start, evidence.end = claim.quote_start, claim.quote_start + len(claim.quote)
            evidence.quote = claim.quote
    return found


def _anchors(scope: Scope, places: set[tuple[int, int]]) -> dict[tuple[int, int], common_pb2.Anchor]:
    starts = defaultdict(list)
    for source, start in places:
        starts[source].append(start)
    return {
        (source, start): common_pb2.Anchor(**json.loads(anchor))
        for source, own in starts.items()
        for start, anchor in scope.lookup(passages.c.start, own, "start", "anchor", source_id=source)
    }


def _as_sentence(statement: Statement) -> str:
    predicate = f"{statement.predicate} (denied)" if statement.denied else statement.predicate
    parts = (statement.subject, predicate, statement.object, statement.time and f"({statement.time})")
    return " ".join(filter(None, parts))
