"""Ask the judge about the facts that lack only its word for Gold."""

import logging
from collections import defaultdict
from collections.abc import Iterable

from cocite_knowledge.jobs.turns import Turns
from cocite_knowledge.judging import Judge, JudgeError, Scores
from cocite_knowledge.model.records import Fact, Verdict
from cocite_knowledge.store import Scope, Store, unjudged, verdicts
from cocite_knowledge.store.refresh import refresh
from cocite_knowledge.store.replies import add_spending
from cocite_knowledge.store.rows import facts_by_id
from cocite_models.llm import metered

_log = logging.getLogger(__name__)

FACTS_FOR_A_MODEL = 32
_FACTS_FOR_RULES = 2000


class Judging:
    def __init__(self, store: Store, judge: Judge) -> None:
        self._store = store
        self._judge = judge
        self._turns = Turns(store.database.is_locked)

    def problems(self, scope: Scope) -> list[str]:
        return [
            f"{n} of the facts stay Silver until the judge answers: {why}" for why, n in unjudged.errors(scope).items()
        ]

    def step(self) -> bool:
        with self._turns.take(unjudged.waiting(self._store)) as name:
            if name is None:
                return False
            with self._store.read(name) as scope:
                needs_model = any(axiom.rule is None for axiom in scope.rules.enabled_axioms.values())
                fact_ids = unjudged.some_due(scope, FACTS_FOR_A_MODEL if needs_model else _FACTS_FOR_RULES)
            self.judge(name, fact_ids)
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
        with metered() as meter:
            for unmet, group in by_unmet.items():
                axioms = [rules.enabled_axioms[digest] for digest in unmet]
                answers = self._judge.judge([fact.statement for fact in group], axioms, rules.vocabulary, rules.aliases)
                outcomes += [(fact, unmet, answer) for fact, answer in zip(group, answers, strict=True)]
        if not outcomes:
            return

        with self._store.write(name) as scope:
            add_spending(scope, "judging", meter.usage.input_tokens, meter.usage.output_tokens)
            if scope.rules.digest != rules.digest:
                return
            current = facts_by_id(scope, facts)
            for fact, unmet, answer in outcomes:
                if fact.id not in current or current[fact.id].statement != fact.statement:
                    continue
                if isinstance(answer, JudgeError):
                    unjudged.put_off(scope, fact.id, str(answer))
                else:
                    verdicts.record(scope, fact, unmet, answer)
            refresh(scope, touched=current.values())
        for error in {str(answer) for _, _, answer in outcomes if isinstance(answer, JudgeError)}:
            _log.warning("the judge gave no answer: %s", error)
