"""KnowledgeTier alone, over a real channel, driven with plain values."""

import itertools
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, field

import grpc
import sqlalchemy as sa

from cocite.v1 import common_pb2, knowledge_pb2, knowledge_pb2_grpc
from cocite_knowledge.app import MIGRATIONS, build
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import tables
from cocite_runtime.database import Database
from cocite_runtime.serving import Server

_sequence = itertools.count(1)

# The log, the clock, and the inputs that are meant to outlive what they were about.
_HISTORY_TABLES = (tables.collections, tables.changes, tables.sequences, tables.decisions, tables.judgments)
_HISTORY_COLUMNS = ("collection_id", "added_at", "detected_at", "changed_at")


@contextmanager
def running(database_url, **settings):
    """Gives a Knowledge on a collection of its own."""
    server = Server(build(KnowledgeSettings(database_url=database_url, drain_seconds=5, **settings)))
    port = server.listen("127.0.0.1:0")
    server.start()
    database = Database("knowledge", database_url, MIGRATIONS)
    try:
        with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
            yield Knowledge(knowledge_pb2_grpc.KnowledgeTierServiceStub(channel), database)
    finally:
        server.stop()
        database.close()


def claim(source, subject, predicate, value, time="", negated=False, **fields):
    triplet = common_pb2.Triplet(subject=subject, predicate=predicate, object=value, time=time, negated=negated)
    return knowledge_pb2.ImportedClaim(source=source, triplet=triplet, **fields)


def part(name, text, sequence=None, **metadata):
    """A document with a passage for each line."""
    lines = text.split("\n")
    starts = itertools.accumulate((len(line) + 1 for line in lines), initial=0)
    passages = [
        common_pb2.Passage(text=line, start=start, anchor=common_pb2.Anchor(page=page))
        for page, (line, start) in enumerate(zip(lines, starts, strict=False), 1)
    ]
    header = common_pb2.DocumentHeader(
        document_id=name,
        version=str(len(text)),
        sequence=next(_sequence) if sequence is None else sequence,
        metadata=common_pb2.Metadata(**metadata),
        passage_count=len(passages),
    )
    return common_pb2.DocumentPart(header=header, passages=passages)


@dataclass
class Knowledge:
    stub: knowledge_pb2_grpc.KnowledgeTierServiceStub
    database: Database
    collection: str = field(default_factory=lambda: uuid.uuid4().hex)

    def another(self):
        return Knowledge(self.stub, self.database)

    def call(self, method, **fields):
        request = getattr(knowledge_pb2, f"{method}Request")(collection=self.collection, **fields)
        is_stream = method in ("PutDocuments", "AddTriplets", "LoadInputs")
        return getattr(self.stub, method)(iter([request]) if is_stream else request, timeout=120)

    def settle(self):
        """Returns the problems."""
        for _ in range(4):
            if not (reply := self.call("SettleKnowledge", wait_seconds=25)).pending:
                return list(reply.problems)
        raise AssertionError(f"{reply.pending} steps are still pending")

    def put(self, name, text, **fields):
        self.call("PutDocuments", parts=[part(name, text, **fields)])

    def add(self, *claims):
        return self.call("AddTriplets", claims=[claim(*c) if isinstance(c, tuple) else c for c in claims])

    def remove(self, *names, sequence=None):
        sequence = next(_sequence) if sequence is None else sequence
        removals = [common_pb2.DocumentRemoval(document_id=name, sequence=sequence) for name in names]
        return list(self.call("RemoveSources", removals=removals).removed_ids)

    def aliases(self, *pairs):
        self.call("PutAliases", aliases=[knowledge_pb2.Alias(name=name, alias=alias) for name, alias in pairs])

    def facts(self, **filters):
        self.settle()
        return list(self.call("ListFacts", page_size=1000, **filters).facts)

    def fact(self, *texts):
        """The one fact whose subject, predicate, object and time hold these texts."""
        (found,) = [
            f for f in self.facts() if all(t in f"{f.subject} {f.predicate} {f.object} {f.time}" for t in texts)
        ]
        return found

    def conflicts(self, **filters):
        self.settle()
        return list(self.call("ListConflicts", page_size=1000, **filters).conflicts)

    def sources(self):
        self.settle()
        return {source.id: source for source in self.call("ListSources", page_size=1000).sources}

    def dump(self):
        return [record for message in self.call("DumpInputs") for record in message.records]

    def rows(self, *, with_history=False):
        """Every row of the settled collection, by table."""
        self.settle()
        found = {}
        with self.database.read() as connection:
            own = connection.scalar(
                sa.select(tables.collections.c.id).where(tables.collections.c.name == self.collection)
            )
            for table in tables.metadata.sorted_tables:
                if table is not tables.collections and (with_history or table not in _HISTORY_TABLES):
                    columns = [column for column in table.c if column.name not in _HISTORY_COLUMNS]
                    query = sa.select(*columns).where(table.c.collection_id == own).order_by(*table.primary_key)
                    found[table.name] = [row._asdict() for row in connection.execute(query)]
        return found
