"""Run the extractor over documents: a little text in this process, and much of it on every core."""

import logging
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cocite_knowledge.extraction import ExtractedClaim, Extractor, Passage
from cocite_knowledge.extraction.extracted import PartlyRead
from cocite_knowledge.extraction.settings import make_extractor
from cocite_knowledge.extraction.table_claims import WithTables
from cocite_knowledge.model.vocabulary import Vocabulary
from cocite_knowledge.settings import KnowledgeSettings
from cocite_models import ModelUnavailable, local_models
from cocite_runtime.subprocesses import Crashed, ProcessPool

_log = logging.getLogger(__name__)

_WORTH_A_PROCESS = 300_000  # characters: starting one costs about as much as reading these
_IDLE_SECONDS = 10
_CLAIMS_IN_A_MESSAGE = 500
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS"), "1")


@dataclass(frozen=True, slots=True)
class Assignment:
    documents: Mapping[int, Sequence[Passage]]
    aliases: Mapping[str, str]
    vocabulary: Vocabulary


class Progress(NamedTuple):
    """Some more of a document's claims, or the end of them."""

    source_id: int
    claims: Sequence[ExtractedClaim] = ()
    is_end: bool = False
    error: str = ""
    """Why it ended early."""
    warning: str = ""
    is_outage: bool = False
    """The error is no fault of the document's."""


@dataclass
class _Reader:
    settings: KnowledgeSettings

    @cached_property
    def extractor(self) -> Extractor:
        return WithTables(make_extractor(self.settings, local_models(self.settings)))

    def __call__(self, assignment: Assignment) -> Iterator[Progress]:
        for source, passages in assignment.documents.items():
            failure, warning, is_outage = "", "", False
            batch: list[ExtractedClaim] = []
            try:
                claims = self.extractor.extract(passages, assignment.aliases, assignment.vocabulary)
                for claim in claims:
                    batch.append(claim)
                    if len(batch) == _CLAIMS_IN_A_MESSAGE:
                        yield Progress(source, batch)
                        batch = []
            except PartlyRead as error:
                warning = str(error)
            except ModelUnavailable as error:
                failure, is_outage = str(error), True
            except Exception as error:  # One document's fault must not hold up the others.
                _log.exception("the extractor failed")
                failure = f"the extractor failed with {type(error).__name__}; the server's log has the details"
            yield Progress(source, batch, is_end=True, error=failure, warning=warning, is_outage=is_outage)


class ExtractorPool:
    def __init__(self, settings: KnowledgeSettings, stopping: threading.Event) -> None:
        self._here = _Reader(settings)
        self._reading_here = threading.Lock()  # A spaCy pipeline is not safe to share between threads.
        self.version = self._here.extractor.version
        self.processes = ProcessPool(_Reader(settings), os.environ | _ONE_THREAD, stopping, _IDLE_SECONDS)

    def read(self, assignment: Assignment, backlog: int) -> Iterator[Progress]:
        """`backlog` is the number of characters waiting, this assignment's included.

        A crash is blamed on the document that was being read. Those after it get no end, and wait for another turn.
        """
        if backlog < _WORTH_A_PROCESS and not self.processes.has_idle:
            with self._reading_here:
                yield from self._here(assignment)
            return
        unread = list(assignment.documents)
        try:
            for progress in self.processes.run(assignment):
                if progress.is_end:
                    unread.remove(progress.source_id)
                yield progress
        except (Crashed, MemoryError):
            for source in unread[:1]:
                yield Progress(source, is_end=True, error="the extracting process crashed; it may lack memory")
