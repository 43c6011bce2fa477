"""Import claims, all or none, in bounded memory."""

import pickle
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO, NamedTuple

from more_itertools import chunked

from cocite_knowledge.model.ids import source_id
from cocite_knowledge.model.records import Claim, Statement
from cocite_knowledge.store import sources
from cocite_knowledge.store.claims import imported_claim
from cocite_knowledge.store.refresh import refresh, refresh_stale
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import claims, conflicts, entities, facts, rivals, spellings
from cocite_runtime import calls

_BATCH = 20_000
_BUCKETS = 64


class ImportedRow(NamedTuple):
    source: str
    statement: Statement
    confidence: float
    row: int


@contextmanager
def spooled(rows: Iterable[ImportedRow]) -> Iterator[Iterator[list[ImportedRow]]]:
    """Reads all the rows, so that no transaction waits on a sender, and gives them back in batches.

    One subject's rows come together, so that its facts are derived once.
    """
    with ExitStack() as stack:
        files = [stack.enter_context(tempfile.SpooledTemporaryFile(max_size=1 << 18)) for _ in range(_BUCKETS)]
        for batch in chunked(rows, _BATCH):
            buckets: list[list[tuple[object, ...]]] = [[] for _ in files]
            for source, statement, confidence, row in batch:
                buckets[zlib.crc32(statement.subject.encode()) % _BUCKETS].append((source, confidence, row, *statement))
            for file, bucket in zip(files, buckets, strict=True):
                if bucket:
                    pickle.dump(bucket, file)
        yield chunked((row for file in files for row in _read_back(file)), _BATCH)


def _read_back(file: IO[bytes]) -> Iterator[ImportedRow]:
    end = file.tell()
    file.seek(0)
    while file.tell() < end:
        for source, confidence, row, *statement in pickle.load(file):
            yield ImportedRow(source, Statement(*statement), confidence, row)


def add_claims(scope: Scope, in_batches: Iterable[Sequence[ImportedRow]], origins: Mapping[str, str]) -> int:
    """Returns how many were new. `origins` holds the origin that the rows name for each source."""
    labelled = {source_id(name): name for name in origins}
    settings = sources.stored_settings(scope, labelled)
    sources.put_settings(
        scope,
        (
            settings.get(i, sources.SourceSettings(i, name))._replace(origin=origins[name])
            for i, name in labelled.items()
        ),
    )
    added = 0
    for done, batch in enumerate(in_batches):
        calls.checkpoint()
        if done.bit_count() == 1:  # each time the import has doubled
            scope.note_growth(claims, facts, entities, spellings, rivals, conflicts)
        added += _add_batch(scope, batch)
    refresh_stale(scope)
    return added


def _add_batch(scope: Scope, rows: Sequence[ImportedRow]) -> int:
    new: dict[int, Claim] = {}
    names = set()
    for source, statement, confidence, row in rows:
        if claim := imported_claim(source_id(source), statement, confidence, row, scope.rules, scope.now):
            new.setdefault(claim.id, claim)
            names.add(source)
    for (stored,) in scope.lookup(claims.c.id, new, "id"):
        del new[stored]
    sources.ensure_sources(scope, names)
    refresh(scope, added=list(new.values()))
    return len(new)
