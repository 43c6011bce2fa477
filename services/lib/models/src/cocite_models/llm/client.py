"""One interface to every provider, with the deadline, the back-off and the checks on a reply."""

import logging
import random
import re
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from queue import Empty, SimpleQueue
from typing import TypeVar

from pydantic import ValidationError

from cocite_models.llm.failures import CutShort, TimedOut, TooLong, Unreachable, Unreadable
from cocite_models.llm.forms import Form, schema_of
from cocite_models.llm.messages import Backend, Delta, Finish, Reply, Request, Usage
from cocite_models.llm.metering import record
from cocite_models.llm.settings import DEFAULT_GEMINI_MODEL, LanguageModelSettings
from cocite_models.llm.sizes import estimate_tokens, may_have_been_cut, was_cut

_F = TypeVar("_F", bound=Form)

_log = logging.getLogger(__name__)
_CODE_FENCE = re.compile(r"```(?:json)?(.*)```", re.DOTALL)
_LONGEST_PAUSE = 20.0
# No token is this long, so a server that sends more has ignored the limit and may never stop.
_MOST_CHARACTERS_A_TOKEN = 100
_PROBE_TOKENS = 16  # Some servers refuse to write fewer.
_FILLER = "The ferry [C1] left the outer quay at 9:40, and reached the islands before noon.\n"


def language_model(settings: LanguageModelSettings) -> "LanguageModel | None":
    """The model that the settings name, if any. Nothing is loaded or contacted until it is used."""
    return None if settings.llm == "none" else LanguageModel(settings)


class LanguageModel:
    """Safe to share between threads. Every method fails only with a `LanguageModelError`.

    `timeout` is in seconds, covers all attempts, and can only shorten the one in the settings.
    """

    def __init__(self, settings: LanguageModelSettings) -> None:
        self.name = settings.generation_model or DEFAULT_GEMINI_MODEL
        self._settings = settings

    def generate(
        self, prompt: str, *, system: str = "", max_tokens: int | None = None, timeout: float | None = None
    ) -> Reply:
        return self._whole(self._request(prompt, system, max_tokens), timeout)

    def stream(
        self, prompt: str, *, system: str = "", max_tokens: int | None = None, timeout: float | None = None
    ) -> Generator[str, None, Reply]:
        """The text as it arrives; the generator returns the whole reply. Closing it drops the connection."""
        return self._pieces(replace(self._request(prompt, system, max_tokens), streamed=True), timeout)

    def generate_json(
        self,
        prompt: str,
        form: type[_F],
        *,
        system: str = "",
        max_tokens: int | None = None,
        timeout: float | None = None,
    ) -> _F:
        """The form, filled in at temperature 0. A reply of another shape is `Unreadable`."""
        request = replace(self._request(prompt, system, max_tokens), schema=schema_of(form), temperature=0)
        reply = self._whole(request, timeout)
        reply.require_whole()
        fenced = _CODE_FENCE.fullmatch(reply.text.strip())
        try:
            return form.model_validate_json(fenced[1] if fenced else reply.text)
        except ValidationError as error:
            # The error's own text would quote the reply, and so the user's documents.
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "the whole"
            raise Unreadable(
                f"the language model's reply is not in the form that was asked for ({place}: {fault['type']})"
            ) from None

    def check(self, prompt_tokens: int) -> Usage:
        """Asks for one word, to show that the address, the credentials, the model's name and its context are right.

        The prompt is padded to `prompt_tokens`, except for Gemini, whose context is far larger than any prompt.
        """
        lines = 0 if self._settings.llm == "gemini" else prompt_tokens // estimate_tokens(_FILLER)
        return self.generate(f"{_FILLER * lines}Reply with the word OK.").usage

    @cached_property
    def _backend(self) -> Backend:
        if self._settings.llm == "gemini":
            from cocite_models.llm.gemini import Gemini

            return Gemini(self._settings, self.name)
        from cocite_models.llm.openai import OpenAICompatible

        return OpenAICompatible(self._settings, self.name)

    def _request(self, prompt: str, system: str, max_tokens: int | None) -> Request:
        settings = self._settings
        sampling = settings.llm_temperature, settings.llm_top_p, settings.llm_top_k
        return Request(prompt, system, max_tokens or settings.llm_max_tokens, *sampling)

    def _whole(self, request: Request, timeout: float | None) -> Reply:
        pieces = self._pieces(request, timeout)
        try:
            while True:
                next(pieces)
        except StopIteration as end:
            reply: Reply = end.value
            return reply

    def _pieces(self, request: Request, timeout: float | None) -> Generator[str, None, Reply]:
        prompt = f"{request.system}\n{request.prompt}"
        text, finish, counted = "", None, None
        try:
            with closing(self._with_retries(request, timeout)) as deltas:
                for delta in deltas:
                    text, finish, counted = text + delta.text, delta.finish or finish, delta.usage or counted
                    if len(text) > request.max_tokens * _MOST_CHARACTERS_A_TOKEN:
                        raise Unreadable("the language model wrote on far past its token limit")
                    if delta.text:
                        yield delta.text
        finally:
            # A reply that came without a count was still paid for.
            usage = counted or (Usage(estimate_tokens(prompt), estimate_tokens(text)) if text or finish else Usage())
            record(self.name, usage)
        if finish is None:
            raise CutShort("the language model's reply broke off before it had finished")
        if counted and self._settings.llm == "openai" and self._was_cut(request, counted.input_tokens, timeout):
            raise TooLong(f"the server read only {counted.input_tokens:,} tokens of it")
        reply = Reply(text, usage, truncated=finish is Finish.TOKEN_LIMIT)
        if not text.strip():
            reply.require_whole()
            raise Unreadable("the language model's reply is empty")
        return reply

    def _was_cut(self, request: Request, tokens_read: int, timeout: float | None) -> bool:
        prompt = f"{request.system}\n{request.prompt}"
        if was_cut(prompt, tokens_read):
            return True
        if not may_have_been_cut(prompt, tokens_read):
            return False
        # It may just be of that size. If so, the server will count more for a longer one.
        longer = replace(request, prompt=_FILLER + request.prompt, max_tokens=_PROBE_TOKENS, streamed=False)
        counts = [delta.usage for delta in self._with_retries(longer, timeout) if delta.usage]
        for usage in counts:
            record(self.name, usage)
        return any(usage.input_tokens <= tokens_read for usage in counts)

    def _with_retries(self, request: Request, timeout: float | None) -> Generator[Delta, None, None]:
        backend, settings = self._backend, self._settings
        allowed = settings.llm_timeout_seconds if timeout is None else min(timeout, settings.llm_timeout_seconds)
        deadline = time.monotonic() + allowed
        for attempt in range(1, settings.llm_attempts + 1):
            has_begun = False
            try:
                with closing(_until(deadline, backend, request)) as deltas:
                    for delta in deltas:
                        has_begun = has_begun or bool(delta.text)
                        yield delta
                return
            except TimedOut as error:
                raise TimedOut(f"the language model did not finish within {allowed:.3g} s") from error
            except Unreachable as error:
                # The caller has seen the first words, and another attempt would not continue them.
                if has_begun:
                    raise CutShort(f"the reply broke off: {error}") from error
                backoff = min(settings.llm_backoff_seconds * 2 ** (attempt - 1), _LONGEST_PAUSE)
                pause = max(error.retry_after, backoff * random.uniform(0.5, 1))
                if attempt == settings.llm_attempts or time.monotonic() + pause >= deadline:
                    raise
                _log.info("%s; trying again in %.1f s", error, pause)
                time.sleep(pause)


def _until(deadline: float, backend: Backend, request: Request) -> Generator[Delta, None, None]:
    """One attempt, on a thread of its own: a socket's timeout alone would let a trickle outlast the deadline."""
    arrivals: SimpleQueue[Delta | Exception | None] = SimpleQueue()
    abandoned = threading.Event()

    def receive(timeout: float) -> None:
        try:
            with closing(backend.send(request, timeout)) as deltas:
                for delta in deltas:
                    if abandoned.is_set():
                        return
                    arrivals.put(delta)
            arrivals.put(None)
        except Exception as error:
            arrivals.put(error)

    threading.Thread(target=receive, args=(_seconds_to(deadline),), name="language-model", daemon=True).start()
    try:
        yield from _drain(arrivals, deadline)
    finally:
        abandoned.set()


def _drain(arrivals: SimpleQueue[Delta | Exception | None], deadline: float) -> Iterator[Delta]:
    while True:
        try:
            arrival = arrivals.get(timeout=_seconds_to(deadline))
        except Empty:
            raise TimedOut from None
        if arrival is None:
            return
        if isinstance(arrival, Exception):
            raise arrival
        yield arrival


def _seconds_to(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise TimedOut
    return seconds
