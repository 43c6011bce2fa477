"""Get a language model's reply for each passage of a lease, paying for none twice."""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cocite_knowledge.extraction import Passage
from cocite_knowledge.extraction.llm import LanguageModelExtractor
from cocite_knowledge.model.vocabulary import Vocabulary
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.extractions import Lease
from cocite_knowledge.store.replies import StoredReply, add_spending, passage_id, put_reply, replies_of, tokens_spent
from cocite_models.llm import LanguageModel, LanguageModelError, Rejected, Unreachable, metered
from cocite_runtime.subprocesses import Interrupted

_JOB = "extraction"
_ATTEMPTS = 3


@dataclass(slots=True)
class Asked:
    documents: dict[int, list[Passage]]
    """Each passage with its reply, if there is one."""
    unread: set[tuple[int, int]] = field(default_factory=set)
    """The source and offset of each passage that has none."""
    problems: dict[int, str] = field(default_factory=dict)
    """For each document with such a passage, why."""


class Asking:
    def __init__(self, settings: KnowledgeSettings, store: Store, stopping: threading.Event) -> None:
        self._store = store
        self._stopping = stopping
        self._extractor = LanguageModelExtractor(LanguageModel(settings))
        self._cap = settings.extraction_token_cap
        # A passage that was given up on gets its attempts again when a setting that could mend it has changed.
        self._limits = f"{settings.llm_max_tokens} {settings.llm_thinking} {settings.llm_timeout_seconds:g}"

    def ask(self, lease: Lease, documents: Mapping[int, Sequence[Passage]], vocabulary: Vocabulary) -> Asked:
        version = self._extractor.version
        with self._store.read(lease.collection) as scope:
            stored = replies_of(scope, documents, version)
        asked = Asked(defaultdict(list))
        obstacle = ""  # It would stop every other request too.
        for source, passages in documents.items():
            for index, passage in enumerate(passages):
                if passage.table:  # Its cells are claims as they stand.
                    asked.documents[source].append(passage)
                    continue
                key = source, passage_id(passage.text)
                row = stored.get(key) or StoredReply(*key, version)
                if self._is_worth_asking(row) and not (obstacle := obstacle or self._at_the_cap(lease)):
                    try:
                        row = stored[key] = self._attempt(lease, row, passages, index, vocabulary)
                    except (Rejected, Unreachable) as error:
                        obstacle = str(error)
                asked.documents[source].append(replace(passage, reply=row.reply))
                if not row.reply:
                    asked.unread.add((source, passage.offset))
                    asked.problems[source] = (self._is_worth_asking(row) and obstacle) or row.problem
        return asked

    def _is_worth_asking(self, row: StoredReply) -> bool:
        return not row.reply and (row.failures < _ATTEMPTS or row.limits != self._limits)

    def _at_the_cap(self, lease: Lease) -> str:
        if self._cap is None:
            return ""
        with self._store.read(lease.collection) as scope:
            spent = sum(tokens_spent(scope).get(_JOB, ()))
        message = f"extraction has spent its {self._cap:,} tokens; raise COCITE_EXTRACTION_TOKEN_CAP, and it goes on"
        return message if spent >= self._cap else ""

    def _attempt(
        self, lease: Lease, row: StoredReply, passages: Sequence[Passage], index: int, vocabulary: Vocabulary
    ) -> StoredReply:
        if self._stopping.is_set():
            raise Interrupted
        with metered() as meter:
            try:
                row = row._replace(reply=self._extractor.ask(passages, index, vocabulary), problem="")
            except (Rejected, Unreachable):  # No fault of the passage, and nothing was paid.
                raise
            except LanguageModelError as error:
                failures = 1 + (row.failures if row.limits == self._limits else 0)
                problem = str(error) if failures < _ATTEMPTS else f"given up after {_ATTEMPTS} attempts: {error}"
                row = row._replace(failures=failures, limits=self._limits, problem=problem)
        with self._store.write(lease.collection) as scope:
            add_spending(scope, _JOB, meter.usage.input_tokens, meter.usage.output_tokens)
            if is_held := row.source_id in lease.held(scope):
                put_reply(scope, row)
        if not is_held:  # The document was replaced or removed. The next lease takes up what is left.
            raise Interrupted
        return row
