"""Importing claims, against a bare executemany of the same rows, and the cost of one more claim as the store grows.

python -m benchmarks.importing [--claims N | --file CLAIMS.jsonl[.gz]]
"""

import argparse
import gzip
import itertools
import json
import random
import resource
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path

import grpc

from cocite.v1 import common_pb2, knowledge_pb2, knowledge_pb2_grpc
from cocite_knowledge.app import build
from cocite_knowledge.settings import KnowledgeSettings
from cocite_runtime.serving import Server

MOST_TIMES_BARE = 30
MOST_GROWTH = 2
MOST_MEGABYTES = 1024
_SINGLE_CLAIMS = 60
_FIELDS = ("source", "subject", "predicate", "object", "time")

Row = tuple[str, ...]
Stub = knowledge_pb2_grpc.KnowledgeTierServiceStub


def generated(count: int) -> list[Row]:
    """A feed of dated events in which a few parties and relations take most of the rows."""
    rng = random.Random(7)

    def skewed(names: Sequence[str]) -> list[str]:
        return rng.choices(names, [1 / rank for rank in range(1, len(names) + 1)], k=count)

    parties = [f"Guild {number} of Province {number % 97}" for number in range(10_000)]
    verbs = [f"Send an envoy on matter {number}" for number in range(250)]
    days = [(date(2005, 1, 1) + timedelta(rng.randrange(4000))).isoformat() for _ in range(count)]
    return list(zip(itertools.repeat("feed"), skewed(parties), skewed(verbs), skewed(parties), days))


def read(path: Path) -> list[Row]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [tuple(sys.intern(row.get(field, "")) for field in _FIELDS) for row in map(json.loads, lines)]


def bare_seconds(rows: Sequence[Row], folder: Path) -> float:
    connection = sqlite3.connect(folder / "bare.db")
    connection.execute(f"CREATE TABLE claims ({', '.join(_FIELDS)})")
    connection.execute("CREATE INDEX by_subject ON claims (subject, predicate, time)")
    connection.execute("CREATE INDEX by_object ON claims (object, predicate, time)")
    started = time.perf_counter()
    with connection:
        connection.executemany("INSERT INTO claims VALUES (?, ?, ?, ?, ?)", rows)
    seconds = time.perf_counter() - started
    connection.close()
    return seconds


def import_seconds(stub: Stub, collection: str, rows: Sequence[Row]) -> float:
    def requests() -> Iterator[knowledge_pb2.AddTripletsRequest]:
        for start in range(0, len(rows), 5000):
            request = knowledge_pb2.AddTripletsRequest(collection=collection)
            for source, subject, predicate, value, when in rows[start : start + 5000]:
                triplet = common_pb2.Triplet(subject=subject, predicate=predicate, object=value, time=when)
                request.claims.add(source=source, triplet=triplet)
            yield request

    started = time.perf_counter()
    stub.AddTriplets(requests())
    return time.perf_counter() - started


def settle_seconds(stub: Stub, collection: str) -> float:
    started = time.perf_counter()
    while stub.SettleKnowledge(knowledge_pb2.SettleKnowledgeRequest(collection=collection, wait_seconds=20)).pending:
        pass
    return time.perf_counter() - started


def one_more_seconds(stub: Stub, collection: str, like: Sequence[Row]) -> float:
    """The median, with the background work that each claim starts going on meanwhile."""
    seconds = statistics.median(import_seconds(stub, collection, [(*row[:-1], "2031-01-01")]) for row in like)
    settle_seconds(stub, collection)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=int, default=332_000)
    parser.add_argument("--file", type=Path)
    options = parser.parse_args()
    rows = read(options.file) if options.file else generated(options.claims)
    tenth = rows[: len(rows) // 10]
    like = random.Random(7).sample(tenth, _SINGLE_CLAIMS)

    with tempfile.TemporaryDirectory() as folder:
        server = Server(build(KnowledgeSettings(data=Path(folder))))
        port = server.listen("127.0.0.1:0")
        server.start()
        with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
            stub = Stub(channel)
            import_seconds(stub, "tenth", tenth)
            settle_seconds(stub, "tenth")
            small = one_more_seconds(stub, "tenth", like)
            bare = bare_seconds(rows, Path(folder))
            whole = import_seconds(stub, "whole", rows)
            settling = settle_seconds(stub, "whole")
            large = one_more_seconds(stub, "whole", like)
        server.stop()

    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"bare executemany of {len(rows):,} rows: {bare:.2f} s")
    print(f"import: {whole:.1f} s, {whole / bare:.1f} times bare (target {MOST_TIMES_BARE})")
    print(f"import until settled: {whole + settling:.1f} s, {(whole + settling) / bare:.1f} times bare")
    print(f"one more claim: {small * 1000:.1f} ms at a tenth, {large * 1000:.1f} ms in full,", end=" ")
    print(f"{large / small:.2f} times (target {MOST_GROWTH})")
    print(f"peak memory, with the sender's rows: {megabytes:.0f} MB (target {MOST_MEGABYTES})")


if __name__ == "__main__":
    main()
