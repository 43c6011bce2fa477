"""Questions on a long sheet through the gateway, against one on a tenth of it. In CPU time.

python -m benchmarks.tables [--rows N] [--rounds N]
"""

import argparse
import csv
import io
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cocite
import cocite_local
from cocite_local import Stack

TARGET = 12
REGIONS = ("North", "South", "East", "West")


def sheet(length: int) -> tuple[str, dict[str, tuple[str, str]]]:
    """With each kind of question, and its answer."""
    rng = random.Random(0)
    rows = [
        (
            f"ORD-{n}",
            rng.choice(REGIONS),
            rng.choice(("open", "closed")),
            f"2024-03-{n % 28 + 1:02}",
            rng.randrange(999),
        )
        for n in range(10_000, 10_000 + length)
    ]
    file = io.StringIO()
    csv.writer(file).writerows([("Order", "Region", "Status", "Date", "Amount"), *rows])
    best = max(REGIONS, key=lambda region: sum(row[4] for row in rows if row[1] == region))
    return file.getvalue(), {
        "count": ("How many orders are open?", f"{sum(row[2] == 'open' for row in rows):,}"),
        "grouped total": ("Which region had the highest total amount?", best),
        "look-up": (f"What is the amount of {rows[-7][0]}?", str(rows[-7][4])),
    }


def seconds_of(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def measure(stack: Stack, length: int, rounds: int) -> dict[str, float]:
    text, questions = sheet(length)
    with cocite.Client(stack.target, collection=f"rows-{length}") as client:
        client.add_text("orders.csv", text)

        def ask(question: str, answer: str) -> None:
            if (given := list(client.ask(question).values)) != [answer]:
                raise SystemExit(f"{question} gave {given}, and not {answer}")

        client.search("orders")  # Loads the index and the models, which any question needs.
        first = {"first question": seconds_of(partial(ask, *questions["count"]))}
        return first | {
            kind: statistics.median(seconds_of(partial(ask, *pair)) for _ in range(rounds))
            for kind, pair in questions.items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, cocite_local.Stack(Path(folder)) as stack:
        _, short, long = (measure(stack, options.rows // each, options.rounds) for each in (1000, 10, 1))
    for kind, seconds in long.items():
        print(f"{kind}: {seconds * 1000:.0f} ms, {seconds / short[kind]:.1f} times that on a tenth (at most {TARGET})")


if __name__ == "__main__":
    main()
