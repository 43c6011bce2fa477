"""A GRAPH answer through the gateway, beside a bare gRPC echo and beside the same on a tenth of the claims.

python -m benchmarks.graph [--claims 332000] [--keep FOLDER]
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path
from random import Random

import grpc

import cocite
import cocite_local
from cocite.v1 import gateway_pb2

ECHO_TARGET, TAIL_TARGET, GROWTH_TARGET = 25.0, 8.0, 1.5
QUESTIONS = 400
CLAIMS_PER_ENTITY = 35
HUB_SHARE = 0.15
VERBS = ("visited", "praised", "accused", "sued", "threatened", "investigated", "supported", "criticized")
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]

Claim = dict[str, str]


def generated(count: int) -> list[Claim]:
    """Dated events among entities of very unequal fame. The first takes part in 15% of them."""
    random = Random(count)
    names = [
        " ".join("".join(random.choices(SYLLABLES, k=3)).title() for _ in range(2))
        for _ in range(count // CLAIMS_PER_ENTITY)
    ]
    fame = list(accumulate(1 / (rank + 20) for rank in range(len(names))))
    claims = []
    for _ in range(count):
        ends = random.choices(names, cum_weights=fame, k=2)
        if random.random() < HUB_SHARE:
            ends[random.randrange(2)] = names[0]
        day = date(2005, 1, 1) + timedelta(days=random.randrange(4000))
        fields = ("feed", ends[0], random.choice(VERBS), ends[1], day.isoformat())
        claims.append(dict(zip(("source", "subject", "predicate", "object", "time"), fields, strict=True)))
    return [claim for claim in claims if claim["subject"] != claim["object"]]


def questions(claims: list[Claim]) -> Iterator[str]:
    """Each is about a claim picked at random, so famous entities are asked about most."""
    random = Random(0)
    for claim in random.choices(claims, k=QUESTIONS):
        subject, verb, target, day = claim["subject"], claim["predicate"], claim["object"], claim["time"]
        yield random.choice(
            (
                f"Who {verb} {target} on {day}?",
                f"Who was {verb} by {subject} in {day[:7]}?",
                f"When was {target} first {verb} by {subject}?",
                f"Who last {verb} {target} before {int(day[:4]) + 1}?",
            )
        )


def timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def warm(call: Callable[[], object]) -> float:
    """The first echo after other work is slow, which would flatter what it is compared with."""
    return statistics.median(timed(call) for _ in range(9))


@contextmanager
def echo() -> Iterator[Callable[[], object]]:
    methods: dict[str, grpc.RpcMethodHandler[bytes, bytes]] = {
        "Echo": grpc.unary_unary_rpc_method_handler(lambda message, _: message)
    }
    server = grpc.server(ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler("bare", methods)])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
        call: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary("/bare/Echo")
        yield lambda: call(b"echo")
    server.stop(None).wait()


def asker(client: cocite.Client, count: int) -> Callable[[], None]:
    """Loads a collection, unless it was kept, and gives a function that asks it the next question."""
    claims = generated(count)
    if client.collection not in set(client.collections()):
        client.add_triplets(claims)
        client.wait()
    asked = questions(claims)

    def ask() -> None:
        question = next(asked)
        if client.ask(question).route != gateway_pb2.ROUTE_GRAPH:
            raise SystemExit(f"the graph did not answer {question!r}")

    return ask


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=332_000)
    parser.add_argument("--keep", type=Path, help="a folder in which the loaded claims stay for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, echo() as bare:
        folder = options.keep or Path(scratch)
        with (
            cocite_local.open(folder / "full", collection=f"claims-{options.claims}") as full,
            cocite_local.open(folder / "tenth", collection=f"claims-{options.claims}") as tenth,
        ):
            askers = (asker(full, options.claims), asker(tenth, options.claims // 10))
            # By turns, so that all three meet the same load. The first rounds fill the caches.
            rounds = [(*map(timed, askers), warm(bare)) for _ in range(QUESTIONS)][QUESTIONS // 10 :]
    ours, smaller, baseline = (statistics.median(column) for column in zip(*rounds, strict=True))
    tail = statistics.quantiles((row[0] for row in rounds), n=100)[98]
    print(f"{options.claims:,} claims: median {ours * 1000:.1f} ms; a bare echo {baseline * 1000:.2f} ms")
    print(f"{ours / baseline:.0f} times the echo (target {ECHO_TARGET:g})")
    print(f"99th percentile {tail * 1000:.1f} ms: {tail / ours:.1f} times the median (target {TAIL_TARGET:g})")
    print(f"a tenth of the claims {smaller * 1000:.1f} ms: {ours / smaller:.2f} times (target {GROWTH_TARGET:g})")


if __name__ == "__main__":
    main()
