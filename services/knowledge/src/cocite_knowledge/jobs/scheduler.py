"""The three loops, and the order in which a collection settles."""

import time

from cocite_knowledge.jobs.extracting import Extracting
from cocite_knowledge.jobs.judging import Judging
from cocite_knowledge.jobs.relation_learning import learn_relations
from cocite_knowledge.jobs.trust_learning import learn_origins
from cocite_knowledge.judging import Judge
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store, rulebooks, unjudged, upkeep, usage
from cocite_knowledge.store.replies import tokens_spent
from cocite_models import LocalModels
from cocite_runtime.background import Loop
from cocite_runtime.debounce import Debounce

# Unless a caller waits for it, learning rests this many times as long as it worked, so that many writes share its cost.
_REST = 10
_TURN_SECONDS = 0.25


class Background:
    def __init__(self, settings: KnowledgeSettings, store: Store, models: LocalModels, judge: Judge) -> None:
        self._store = store
        self._models = models
        self._resting_until: dict[str, float] = {}
        self.debounce = Debounce()
        self.judging = Judging(store, judge)
        # One thread more than a collection may use, so that another's document need not wait for a book to be read.
        self._extraction = Loop("extraction", self.extract, threads=settings.extraction_workers + 1)
        self.extracting = Extracting(settings, store, self._extraction.stopping)
        self._upkeep = Loop("learning", self.keep_up)
        self._judgment = Loop("judging", self.judging.step)
        self.loops = (self._extraction, self._upkeep, self._judgment)

    def wake(self) -> None:
        for loop in self.loops:
            loop.wake()

    def close(self) -> None:
        self.extracting.close()

    def settle(self, name: str, seconds: float) -> int:
        def pending() -> int:
            if self._resting_until.pop(name, None):
                self._upkeep.wake()
            return self.pending(name)

        if seconds > 0:
            self.debounce.flush()
        if left := self.pending(name):
            self.wake()
            left = self._upkeep.settle(pending, seconds)
        for loop in (self._extraction, self._judgment) if left else ():
            loop.settle(lambda: left, 0)  # It raises if that loop keeps failing.
        return left

    def pending(self, name: str) -> int:
        with self._store.read(name) as scope:
            return self.extracting.queue.pending(scope) + upkeep.pending(scope) + unjudged.pending(scope)

    def problems(self, name: str) -> list[str]:
        with self._store.read(name) as scope:
            learning = [scope.state.learning_error] if scope.state.learning_error else []
            return self.extracting.problems(scope) + learning + self.judging.problems(scope)

    def tokens_spent(self, name: str) -> dict[str, tuple[int, int]]:
        with self._store.read(name) as scope:
            return tokens_spent(scope)

    def backlog(self) -> int:
        """Over all collections."""
        return sum(map(self.pending, self._store.names()))

    def extract(self) -> bool:
        if worked := self.debounce.run(self.extracting.step):
            self._upkeep.wake()
            self._judgment.wake()
        return worked

    def keep_up(self) -> bool:
        """One turn for each collection that needs one."""
        if worked := any([self._turn(name) for name in upkeep.behind(self._store)]):  # noqa: C419 (each must have its turn)
            self._judgment.wake()
        return worked

    def _turn(self, name: str) -> bool:
        """A small change settles in one turn, and a large one gives way after each step."""
        until, worked = time.monotonic() + _TURN_SECONDS, False
        while not self._store.database.is_locked(name) and self._step(name):
            worked = True
            if time.monotonic() > until or self._upkeep.stopping.is_set():
                break
        return worked

    def _step(self, name: str) -> bool:
        with self._store.read(name) as scope:
            state = scope.state
            must_catch_up = upkeep.must_catch_up(scope)
            has_uncounted = usage.has_uncounted(scope)
            is_being_read = self.extracting.queue.has_pending(scope)
        if must_catch_up:
            with self._store.write(name) as scope:
                upkeep.catch_up(scope)
            return True
        # What would be learned while documents are being read would soon be learned again.
        is_resting = time.monotonic() < self._resting_until.get(name, 0)
        if is_being_read or is_resting or state.trust_revision >= state.inputs_revision:
            return False
        if has_uncounted:
            with self._store.write(name) as scope:
                usage.count_some(scope)
        else:
            self._learn(name, relations=state.relations_revision < state.inputs_revision)
        return True

    def _learn(self, name: str, *, relations: bool) -> None:
        started = time.monotonic()
        if relations and self._learn_names(name):
            return
        if relations:
            learn_relations(self._store, name, self._models, self._upkeep.stopping)
        if learn_origins(self._store, name):
            self._resting_until[name] = time.monotonic() + _REST * (time.monotonic() - started)

    def _learn_names(self, name: str) -> bool:
        with self._store.read(name) as scope:
            if (learned := rulebooks.learn_names(scope)) == scope.rules.learned:
                return False
        with self._store.write(name) as scope:
            rulebooks.put_learned(scope, learned)
        return True
