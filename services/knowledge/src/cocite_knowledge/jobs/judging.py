"""Ask the judge about the facts that lack only its word for Gold."""

import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Iterable

import sqlalchemy as sa

from cocite_knowledge.judging import Judge, JudgeError, Scores
from cocite_knowledge.model.records import Fact, Verdict
from cocite_knowledge.store import Scope, Store, verdicts
from cocite_knowledge.store.refresh import refresh
from cocite_knowledge.store.rows import facts_by_id
from cocite_knowledge.store.tables import collections, unjudged_facts

_log = logging.getLogger(__name__)

FACTS_FOR_A_MODEL = 32
_FACTS_FOR_RULES = 2000
_FIRST_RETRY_SECONDS = 10.0
_LONGEST_RETRY_SECONDS = 3600.0


class Judging:
    def __init__(self, store: Store, judge: Judge) -> None:
        self._store = store
        self._judge = judge

    def pending(self, scope: Scope) -> int:
        return scope.count(unjudged_facts, unjudged_facts.c.not_before <= scope.now)

    def problems(self, scope: Scope) -> list[str]:
        error = unjudged_facts.c.error
        query = sa.select(error, sa.func.count()).where(scope.has(unjudged_facts), error != "").group_by(error)
        return [f"{count} of the facts stay Silver until the judge answers: {why}" for why, count in scope.rows(query)]

    def step(self) -> bool:
        is_due = unjudged_facts.c.not_before <= time.time()
        has_work = sa.exists().where(unjudged_facts.c.collection_id == collections.c.id, is_due)
        with self._store.database.read() as connection:
            name = connection.scalar(sa.select(collections.c.name).where(has_work).order_by(sa.func.random()).limit(1))
        if name is None:
            return False
        with self._store.read(name) as scope:
            needs_model = any(axiom.rule is None for axiom in scope.rules.enabled_axioms.values())
            due = scope.select(unjudged_facts, "fact_id").where(is_due)
            # From a random place on, so that replicas seldom pay for the same judgment.
            start = unjudged_facts.c.fact_id >= secrets.randbits(63)
            most = FACTS_FOR_A_MODEL if needs_model else _FACTS_FOR_RULES
            rows = scope.rows(due.where(start).limit(most))
            rows = [*rows, *scope.rows(due.where(~start).limit(most - len(rows)))]
        self.judge(name, [row.fact_id for row in rows])
        return True

    def judge(self, name: str, fact_ids: Iterable[int]) -> None:
        """Judges those that await it, outside any transaction, against the axioms that they have not met yet."""
        with self._store.read(name) as scope:
            rules = scope.rules
            facts = {i: fact for i, fact in facts_by_id(scope, fact_ids).items() if fact.verdict is Verdict.AWAITED}
            stored = verdicts.stored_rows(scope, facts)
        by_unmet: dict[tuple[int, ...], list[Fact]] = defaultdict(list)
        for fact in facts.values():
            by_unmet[tuple(digest for digest in rules.enabled_axioms if digest not in stored[fact.id])].append(fact)
        outcomes: list[tuple[Fact, tuple[int, ...], Scores | JudgeError]] = []
        for unmet, group in by_unmet.items():
            axioms = [rules.enabled_axioms[digest] for digest in unmet]
            answers = self._judge.judge([fact.statement for fact in group], axioms, rules.vocabulary, rules.aliases)
            outcomes += [(fact, unmet, answer) for fact, answer in zip(group, answers, strict=True)]
        if not outcomes:
            return

        with self._store.write(name) as scope:
            if scope.rules.digest != rules.digest:
                return
            current = facts_by_id(scope, facts)
            for fact, unmet, answer in outcomes:
                if fact.id not in current or current[fact.id].statement != fact.statement:
                    continue
                if isinstance(answer, JudgeError):
                    _put_off(scope, fact, str(answer))
                else:
                    verdicts.record(scope, fact, unmet, answer)
            refresh(scope, touched=current.values())
        for error in {str(answer) for _, _, answer in outcomes if isinstance(answer, JudgeError)}:
            _log.warning("the judge gave no answer: %s", error)


def _put_off(scope: Scope, fact: Fact, error: str) -> None:
    is_own = unjudged_facts.c.fact_id == fact.id
    attempts = scope.connection.scalar(scope.select(unjudged_facts, "attempts").where(is_own)) or 0
    pause = min(_FIRST_RETRY_SECONDS * 2 ** min(attempts, 20), _LONGEST_RETRY_SECONDS)
    scope.update(unjudged_facts, is_own, attempts=attempts + 1, not_before=scope.now + pause, error=error)
