"""A server at ten times the load that it can serve: how soon it refuses, its memory, and how it recovers.

python -m benchmarks.overload
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc

from benchmarks.serving import EXAMPLES, PASSAGE_QUESTIONS, peak_megabytes, server
from cocite.v1 import gateway_pb2, gateway_pb2_grpc

FACTOR = 10
SECONDS = 10


def ask(stub: gateway_pb2_grpc.GatewayServiceStub, number: int) -> tuple[grpc.StatusCode, float]:
    """On the bare stub, as the client would retry a refusal."""
    request = gateway_pb2.AskRequest(question=PASSAGE_QUESTIONS[number % len(PASSAGE_QUESTIONS)])
    started, code = time.perf_counter(), grpc.StatusCode.OK
    try:
        stub.Ask(request, timeout=120)
    except grpc.RpcError as error:
        code = error.code()
    return code, time.perf_counter() - started


def capacity(stub: gateway_pb2_grpc.GatewayServiceStub) -> float:
    """Answers a second, with as many callers as the server runs at once."""
    started = time.perf_counter()
    with ThreadPoolExecutor(16) as pool:
        codes = [code for code, _ in pool.map(lambda number: ask(stub, number), range(96))]
    return codes.count(grpc.StatusCode.OK) / (time.perf_counter() - started)


def flood(stub: gateway_pb2_grpc.GatewayServiceStub, rate: float) -> list[tuple[grpc.StatusCode, float]]:
    started, calls = time.perf_counter(), []
    with ThreadPoolExecutor(256) as pool:
        for number in range(int(rate * SECONDS)):
            time.sleep(max(0.0, started + number / rate - time.perf_counter()))
            calls.append(pool.submit(ask, stub, number))
    return [call.result() for call in calls]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        server(Path(data)) as (process, client),
        grpc.insecure_channel(client.target) as channel,
    ):
        client.add(EXAMPLES / "documents")
        stub = gateway_pb2_grpc.GatewayServiceStub(channel)
        capacity(stub)  # Loads the models.
        with peak_megabytes(process) as usual:
            before = capacity(stub)
        with peak_megabytes(process) as flooded:
            outcomes = flood(stub, FACTOR * before)
        after = capacity(stub)
    served = [seconds for code, seconds in outcomes if code is grpc.StatusCode.OK]
    refused = [seconds for code, seconds in outcomes if code is grpc.StatusCode.RESOURCE_EXHAUSTED]
    print(f"it serves {before:.1f} answers a second, and was sent {FACTOR} times that for {SECONDS} s")
    print(
        f"{len(served)} served, {len(refused)} refused, {len(outcomes) - len(served) - len(refused)} failed otherwise"
    )
    print(f"a refusal takes {statistics.median(refused) * 1000:.0f} ms, and {max(refused) * 1000:.0f} ms at worst")
    print(f"memory {flooded[0] / usual[0]:.2f} times that at capacity; afterwards {after / before:.2f} times the rate")


if __name__ == "__main__":
    main()
