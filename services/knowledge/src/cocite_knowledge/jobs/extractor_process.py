"""Run the extractor over documents, in this process or in one of its own.

`python -m` of this module is the child. It is started by hand rather than through multiprocessing, which would import
the main module of whatever program embeds the service.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import IO

from more_itertools import chunked

from cocite_knowledge.extraction import ExtractedClaim, Extractor, Passage
from cocite_knowledge.extraction.settings import make_extractor
from cocite_knowledge.model.vocabulary import Vocabulary
from cocite_knowledge.settings import KnowledgeSettings
from cocite_models import ModelUnavailable, local_models
from cocite_models.llm import LanguageModelError

_log = logging.getLogger(__name__)

_CLAIMS_IN_A_MESSAGE = 500


@dataclass(frozen=True, slots=True)
class Assignment:
    documents: Mapping[int, Sequence[Passage]]
    aliases: Mapping[str, str]
    vocabulary: Vocabulary


Progress = tuple[int, list[ExtractedClaim] | str]
"""A document with some more of its claims, or with the reason why it cannot be read."""


def read_here(extractor: Extractor, assignment: Assignment) -> Iterator[Progress]:
    for source, passages in assignment.documents.items():
        try:
            claims = extractor.extract(passages, assignment.aliases, assignment.vocabulary)
            for batch in chunked(claims, _CLAIMS_IN_A_MESSAGE):
                yield source, batch
        except (ModelUnavailable, LanguageModelError) as error:
            yield source, str(error)
        except Exception as error:  # One document's fault must not hold up the others.
            _log.exception("the extractor failed")
            yield source, f"the extractor failed with {type(error).__name__}; the server's log has the details"


class ReaderProcess:
    def __init__(self, settings: KnowledgeSettings) -> None:
        one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS"), "1")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | one_thread,
        )
        self._unsent: list[object] = [settings]

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def read(self, assignment: Assignment) -> Iterator[Progress]:
        assert self._process.stdin and self._process.stdout
        try:
            for message in (*self._unsent, assignment):
                _send(message, self._process.stdin)
            self._unsent = []
            while progress := pickle.load(self._process.stdout):
                yield progress
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            self.kill()
            reason = f"the extracting process ended with status {self._process.wait()}; it may lack memory"
            yield from ((source, reason) for source in assignment.documents)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.communicate()


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides when to stop.
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints stays out of the replies.
    try:
        settings = pickle.load(requests)
        extractor = make_extractor(settings, local_models(settings))
        while True:
            for progress in read_here(extractor, pickle.load(requests)):
                _send(progress, replies)
            _send(None, replies)
    except (EOFError, BrokenPipeError):
        os._exit(0)  # The parent has gone, and there is nobody to flush to.


if __name__ == "__main__":
    _serve()
