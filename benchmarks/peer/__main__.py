"""cocite beside Haystack's extractive pipeline, on the same models, folder and questions.

Haystack runs twice: as it comes, on PyTorch, and with its networks in 8 bits on ONNX Runtime.

make bench-peer FOLDER=my-files QUESTIONS=questions.jsonl

Each line of the file has a "question". It is scored if it has "patterns", regular expressions that the answer must all
match, or "short", one that the short answer must match. Haystack's answer is its span with the sentence around it.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.serving import EXAMPLES, GRAPH_QUESTION, PASSAGE_QUESTIONS, cpu_seconds, server
from cocite_models import local_models
from cocite_text.sentences import sentence_spans

RIGHT_TARGET = 2.0
PEERS = (("Haystack on PyTorch", 0.2, 0.6), ("Haystack in 8 bits on ONNX Runtime", 0.5, None))
"""Each with the targets for an answer and for loading."""


@dataclass(frozen=True)
class Question:
    text: str
    patterns: list[str]
    short: str

    @property
    def is_scored(self) -> bool:
        return bool(self.patterns or self.short)

    def accepts(self, short: str, answer: str) -> bool:
        tests = [(self.short, short), *((pattern, answer) for pattern in self.patterns)]
        return self.is_scored and all(re.search(pattern, said, re.IGNORECASE) for pattern, said in tests)


@dataclass(frozen=True)
class Runner:
    process: psutil.Process
    loading_seconds: float
    ask: Callable[[str], tuple[str, str]]
    """Gives the short answer and the whole one."""


@contextmanager
def cocite_runner(folder: Path) -> Iterator[Runner]:
    with tempfile.TemporaryDirectory() as scratch, server(Path(scratch)) as (process, client):

        def ask(question: str) -> tuple[str, str]:
            reply = client.ask(question)
            return next(iter(reply.values), ""), reply.answer

        # Neither side's figures include loading its models.
        warm = client.using(collection="warm-up")
        warm.add(EXAMPLES / "documents")
        for question in (GRAPH_QUESTION, *PASSAGE_QUESTIONS):
            warm.ask(question)
        before = cpu_seconds(process)
        client.add(folder)
        yield Runner(process, cpu_seconds(process) - before, ask)


@contextmanager
def haystack_runner(folder: Path, python: Path, *graphs: Path) -> Iterator[Runner]:
    command = [python, Path(__file__).with_name("haystack_pipeline.py"), folder, *graphs]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def reply() -> str:
            if peer.stdout and (line := peer.stdout.readline()):
                return line
            raise SystemExit("Haystack stopped; its error is above")

        def ask(question: str) -> tuple[str, str]:
            print(json.dumps(question), file=peer.stdin, flush=True)
            span, passage, start = json.loads(reply())
            around = (passage[a:b] for a, b in sentence_spans(passage) if a < start + len(span) and start < b)
            return span, " ".join(around)

        yield Runner(psutil.Process(peer.pid), float(reply()), ask)


def report(what: str, ours: float, theirs: float, target: str) -> None:
    print(f"{what}: {ours:.3g} / {theirs:.3g} = {ours / theirs if theirs else float('inf'):.2f} (target: {target})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python", type=Path, help="the Python of an environment that holds Haystack")
    parser.add_argument("folder", type=Path)
    parser.add_argument("questions", type=Path)
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.questions.read_text("utf-8-sig").splitlines() if line.strip()]
    questions = [Question(row["question"], row.get("patterns", []), row.get("short", "")) for row in rows]
    models = local_models()
    graphs = [each.source.files().graph for each in (models.embedder, models.reranker, models.reader)]
    with (
        cocite_runner(options.folder) as ours,
        haystack_runner(options.folder, options.python) as plain,
        haystack_runner(options.folder, options.python, *graphs) as fast,
    ):
        runners = (ours, plain, fast)
        before = [cpu_seconds(runner.process) for runner in runners]
        # By turns, so that a busy machine slows all alike.
        marks = [[question.accepts(*runner.ask(question.text)) for runner in runners] for question in questions]
        costs = [(cpu_seconds(each.process) - at) / len(questions) for each, at in zip(runners, before, strict=True)]
    right = list(map(sum, zip(*marks, strict=True)))
    for number, (name, most_for_an_answer, most_for_loading) in enumerate(PEERS, start=1):
        print(f"cocite / {name}")
        report("CPU seconds for an answer", costs[0], costs[number], f"at most {most_for_an_answer}")
        if scored := sum(question.is_scored for question in questions):
            report(f"right, of {scored}", right[0], right[number], f"at least {RIGHT_TARGET}")
        loading = f"at most {most_for_loading}" if most_for_loading else "none"
        report("CPU seconds to load", ours.loading_seconds, runners[number].loading_seconds, loading)


if __name__ == "__main__":
    main()
