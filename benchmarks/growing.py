"""Whether KnowledgeTier's work follows the change rather than the collection.

python -m benchmarks.growing [--claims N] [--documents N]
"""

import argparse
import random
import statistics
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import grpc
from more_itertools import chunked

from benchmarks.importing import Row, Stub, import_seconds, settle_seconds
from benchmarks.prose import Prose
from cocite.v1 import common_pb2, knowledge_pb2
from cocite_knowledge.app import build
from cocite_knowledge.settings import KnowledgeSettings
from cocite_runtime.serving import Server

MOST_FOR_A_SENTENCE = 1.5
MOST_FOR_TEN_TIMES = 12
_SENTENCES = 20
_DRAWS = 5
_DOCUMENTS_IN_A_CALL = 250


def reports(count: int) -> list[Row]:
    """Twenty feeds, five of which speak of each subject, and are wrong one time in ten."""
    chance = random.Random(7)
    return [
        (f"feed {feed}", f"Yard {n}", f"berth {n % 30}", f"Quay {n + (chance.random() < 0.1)}", "")
        for n in range(count // 5)
        for feed in chance.sample(range(20), 5)
    ]


def put(stub: Stub, collection: str, texts: Sequence[str], publisher: str = "") -> None:
    for batch in chunked(texts, _DOCUMENTS_IN_A_CALL):
        request = knowledge_pb2.PutDocumentsRequest(collection=collection)
        for text in batch:
            header = common_pb2.DocumentHeader(document_id=uuid.uuid4().hex, passage_count=1)
            header.metadata.organization = publisher
            request.parts.add(header=header, passages=[common_pb2.Passage(text=text)])
        stub.PutDocuments(iter([request]))


def sentences(stub: Stub, collection: str) -> Iterator[float]:
    """What each of a few sentences costs until it has settled."""
    prose = Prose(names=1000, words=100)
    for _ in range(_SENTENCES):
        started = time.process_time()
        put(stub, collection, [f"{prose.name()} acquired {prose.name()}."])
        settle_seconds(stub, collection)
        yield time.process_time() - started


def one_sentence(stub: Stub, claims: int) -> float:
    import_seconds(stub, collection := uuid.uuid4().hex, reports(claims))
    settle_seconds(stub, collection)
    return statistics.median(sentences(stub, collection))


def storing(stub: Stub, texts: Sequence[str], publisher: str) -> float:
    """Extraction is left out: it reads each document alone, and would hide the cost of comparing them."""
    started = time.process_time()
    put(stub, collection := uuid.uuid4().hex, texts, publisher)
    seconds = time.process_time() - started
    settle_seconds(stub, collection)
    return seconds


def measures(stub: Stub, options: argparse.Namespace) -> Iterator[tuple[str, float, float, float]]:
    prose, count = Prose(), options.documents
    report, footer = prose.paragraph(), prose.paragraph(3)
    sizes = (options.claims // 100, options.claims // 10, options.claims)
    for (_, small), (claims, large) in pairwise((size, one_sentence(stub, size)) for size in sizes):
        yield f"CPU for one sentence, at a tenth and at {claims:,} claims", small, large, MOST_FOR_A_SENTENCE
    kinds: list[tuple[str, Callable[[], str], str]] = [
        ("copies of one report", lambda: f"{report} {prose.paragraph(1)}", ""),
        ("documents with one footer", lambda: f"{prose.paragraph(2)} {footer}", ""),
        ("documents of one publisher", lambda: prose.paragraph(4), "The Courier"),
    ]
    for name, written, publisher in kinds:
        texts = [written() for _ in range(count)]
        # Which texts are compared depends on their ids, so one draw of them says little.
        draws = [
            (storing(stub, texts[: count // 10], publisher), storing(stub, texts, publisher)) for _ in range(_DRAWS)
        ]
        small, large = map(statistics.median, zip(*draws, strict=True))
        yield f"CPU to store a tenth of, and all, {count:,} {name}", small, large, MOST_FOR_TEN_TIMES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=int, default=600_000)
    parser.add_argument("--documents", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(build(KnowledgeSettings(data=Path(folder))))
        port = server.listen("127.0.0.1:0")
        server.start()
        with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
            for name, base, seconds, most in measures(Stub(channel), options):
                print(
                    f"{name}: {base:.3f} s and {seconds:.3f} s, {seconds / base:.2f} times (target {most})", flush=True
                )
        server.stop()


if __name__ == "__main__":
    main()
