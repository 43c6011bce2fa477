"""An extractive answer through the gateway, against the bare model calls that it makes. In CPU time.

python -m benchmarks.answering [--rounds N]
"""

import argparse
import math
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cocite
import cocite_local
from benchmarks.serving import EXAMPLES, PASSAGE_QUESTIONS
from cocite.v1 import gateway_pb2
from cocite_models import LocalModels, local_models
from cocite_runtime.calls import Call, serving

TARGET = 1.25
CALLS = {"embedder": "embed", "reranker": "score", "reader": "scan", "entailment": "judge", "checker": "judge"}

ModelCall = tuple[str, int, Callable[[], object]]
"""A model's role, how many inputs it was given, and the way to repeat the call."""


def record_calls(models: LocalModels) -> list[ModelCall]:
    """A list that every call of these models is added to from now on."""
    calls: list[ModelCall] = []

    def recorded(role: str, method: Callable[..., object], *arguments: Any, **options: Any) -> object:
        calls.append((role, len(arguments[-1]), partial(method, *arguments, **options)))
        return method(*arguments, **options)

    for role, name in CALLS.items():
        model = getattr(models, role)
        setattr(model, name, partial(recorded, role, partial(getattr(type(model), name), model)))
    return calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    rounds = parser.parse_args().rounds
    with (
        tempfile.TemporaryDirectory() as folder,
        cocite_local.Stack(Path(folder)) as stack,
        cocite.Client(stack.target) as client,
    ):
        client.add(EXAMPLES / "documents")
        questions = [each for each in PASSAGE_QUESTIONS if client.ask(each).route == gateway_pb2.ROUTE_PASSAGES]
        calls = record_calls(local_models())
        inputs: Counter[str] = Counter()
        whole = bare = 0.0
        # In turns, so that a busy machine slows both sides alike.
        for question in questions * rounds:
            calls.clear()
            started = time.process_time()
            client.ask(question)
            answered = time.process_time()
            # Outside a call they would count as background work, which rests after a question.
            with serving(Call("bare", math.inf, lambda: True, lambda _: None)):
                for role, size, repeat in calls:
                    repeat()
                    inputs[role] += size
            whole, bare = whole + answered - started, bare + time.process_time() - answered

    answers = len(questions) * rounds
    print(f"answer through the gateway: {whole / answers * 1000:.0f} ms, the mean of {answers}")
    print(f"its bare model calls: {bare / answers * 1000:.0f} ms")
    print("inputs for one answer:", ", ".join(f"{role} {inputs[role] / answers:.1f}" for role in CALLS))
    print(f"ratio: {whole / bare:.2f} (target: at most {TARGET})")


if __name__ == "__main__":
    main()
