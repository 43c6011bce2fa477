"""Taking a long survey a page at a time. Each step's findings are kept, so no step is taken twice."""

import hashlib
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cocite_models.llm import LanguageModel, LanguageModelError, OutOfQuota, TimedOut, Unreachable, metered
from cocite_runtime import calls
from cocite_synthesis.model.matters import Matter
from cocite_synthesis.search.holdings import Holdings

SURVEY_VERSION = "1"
"""Raise it when a step finds something else in the same text. What was kept is then found anew."""

LANGUAGE_MODEL = "language model"

_LEAST_TOKENS = 1000  # A step that may need no request still needs room for one.
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Step:
    document_ids: Sequence[str]
    identity: str
    """Stands for all that its findings depend on, but for the models."""
    tokens: int
    """About how many it takes of a language model."""
    locally: Callable[[], list[Matter]]
    by_model: Callable[[LanguageModel], list[Matter]]


@dataclass(frozen=True, slots=True)
class Effort:
    seconds: float
    max_tokens: int


@dataclass(frozen=True, slots=True)
class Bookmark:
    """See the message of this name."""

    edition: str = ""
    done: int = 0
    used_tokens: int = 0


@dataclass
class Progress:
    bookmark: Bookmark
    total: int
    estimated_tokens: int = 0
    degraded: dict[str, str] = field(default_factory=dict)
    matters: list[Matter] = field(default_factory=list)
    """Once every step is done."""


class Walk:
    """One page of one survey. What the language model cannot read, the local models do."""

    def __init__(self, holdings: Holdings, local_name: str, model: LanguageModel | None, effort: Effort) -> None:
        self._holdings = holdings
        self._local_name = local_name
        self._model = model
        self._effort = effort
        self._until = time.monotonic() + effort.seconds
        self._degraded: dict[str, str] = {}
        self._is_model_down = False

    def take(self, steps: Sequence[Step], since: Bookmark) -> Progress:
        edition = self._holdings.digest()
        start = done = since.done if since.edition == edition else 0
        found = self._holdings.found([digest for step in steps for digest in self._digests(step)])

        def estimate() -> int:
            return sum(step.tokens for step in steps[done:] if self._model and self._digests(step)[0] not in found)

        only_estimates = not since.edition and estimate() > 0
        with metered() as meter:
            used = since.used_tokens
            while done < len(steps) and not only_estimates and (done == start or time.monotonic() < self._until):
                calls.checkpoint()
                self._take(steps[done], found, self._effort.max_tokens - used)
                done, used = done + 1, since.used_tokens + meter.usage.input_tokens + meter.usage.output_tokens
        progress = Progress(Bookmark(edition, done, used), len(steps), estimate(), self._degraded)
        for step in steps if done >= len(steps) else ():
            progress.matters += next((found[digest] for digest in self._digests(step) if digest in found), [])
        return progress

    def _take(self, step: Step, found: dict[str, list[Matter]], tokens_left: int) -> None:
        digests = self._digests(step)
        if digests[0] in found:
            return
        if (matters := self._by_model(step, tokens_left)) is not None:
            digest = digests[0]
        elif (digest := digests[-1]) in found:
            return
        else:
            matters = step.locally()
        found[digest] = matters
        self._holdings.keep(digest, step.document_ids, matters)

    def _by_model(self, step: Step, tokens_left: int) -> list[Matter] | None:
        if self._model is None or self._is_model_down:
            return None
        if max(step.tokens, _LEAST_TOKENS) > tokens_left:
            self._degraded[LANGUAGE_MODEL] = (
                f"it would have passed the cap of {self._effort.max_tokens:,} tokens, so the local models read the rest"
            )
            return None
        try:
            return step.by_model(self._model)
        except LanguageModelError as error:
            _log.warning("the language model could not take a survey's step: %s", type(error).__name__)
            self._degraded[LANGUAGE_MODEL] = f"{error}; the local models read in its place"
            self._is_model_down = isinstance(error, Unreachable | TimedOut | OutOfQuota)
            return None

    def _digests(self, step: Step) -> list[str]:
        """Under which its findings may be kept, the best reader's first."""
        readers = [*([self._model.name] if self._model else []), self._local_name]
        described = ("\0".join((SURVEY_VERSION, self._holdings.collection, each, step.identity)) for each in readers)
        return [hashlib.blake2b(each.encode(), digest_size=16).hexdigest() for each in described]
