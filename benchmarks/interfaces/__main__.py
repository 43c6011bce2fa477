"""Each feature through each interface, warm, beside the same calls on a bare gRPC channel.

python -m benchmarks.interfaces [--sizes N...] [--seconds S] [--only FEATURE...]

A cell is the ratio of CPU time, of the caller and the servers together, and in brackets that of the quickest wall time.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import psutil

from benchmarks.interfaces.features import Desk
from benchmarks.interfaces.ways import Work, interfaces
from benchmarks.serving import cpu_seconds, server, spare_port

TARGET = 1.3
NAMES = ("client", "command", "HTTP", "MCP")
_ROUNDS = 3


def costs(ways: Mapping[str, Work], seconds: float) -> dict[str, tuple[float, float]]:
    """The mean CPU time and the least wall time of each. They take turns, so that a busy machine slows all alike."""
    servers = psutil.Process().children()
    spent, walls = defaultdict[str, float](float), defaultdict[str, list[float]](list)
    for work in ways.values():
        work()
    for name, work in [*ways.items()] * _ROUNDS:
        theirs, ours, began = sum(map(cpu_seconds, servers)), time.process_time(), time.perf_counter()
        while (started := time.perf_counter()) < began + seconds / _ROUNDS:
            work()
            walls[name].append(time.perf_counter() - started)
        spent[name] += time.process_time() - ours + sum(map(cpu_seconds, servers)) - theirs
    return {name: (spent[name] / len(own), min(own)) for name, own in walls.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 20], help="stories, each of three documents")
    parser.add_argument("--seconds", type=float, default=1, help="for each cell")
    parser.add_argument("--only", nargs="+", default=[""], help="the features whose names begin so")
    options, http_port = parser.parse_args(), spare_port()
    with tempfile.TemporaryDirectory() as scratch, server(Path(scratch, "data"), http_port=http_port) as (_, connected):
        for size in options.sizes:
            client = connected.using(collection=f"desk-{size}")
            (desk := Desk(client, Path(scratch), size)).fill()
            print(f"\n{f'size {size}':20}{'gRPC, ms':>9}", *(f"{name:>13}" for name in NAMES))
            ratios = defaultdict(list)
            with interfaces(client, http_port) as ways:
                for feature in (each for each in desk.features() if each.name.startswith(tuple(options.only))):
                    found = costs(ways(feature), options.seconds)
                    cpu, wall = found.pop("gRPC")
                    cells = {name: f"{own[0] / cpu:.2f} ({own[1] / wall:.2f})" for name, own in found.items()}
                    print(
                        f"{feature.name:20}{cpu * 1000:9.1f}", *(f"{cells.get(n, ''):>13}" for n in NAMES), flush=True
                    )
                    for name, own in found.items():
                        ratios[name].append(own[0] / cpu)
            met = (f"{name} {sum(each <= TARGET for each in own)} of {len(own)}" for name, own in ratios.items())
            print(f"within the target of {TARGET}: {', '.join(met)}")


if __name__ == "__main__":
    main()
