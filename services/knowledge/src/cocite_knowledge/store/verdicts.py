"""Stored judgments, and the Gold that they give."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cocite_knowledge.judging import Score, Scores, summarize
from cocite_knowledge.model.ids import content_id
from cocite_knowledge.model.records import Fact, Verdict
from cocite_knowledge.store.scope import Row, Scope
from cocite_knowledge.store.tables import judgments, unjudged_facts
from cocite_knowledge.weighing import tiers


class Judgment(NamedTuple):
    passes: bool
    scores: Scores
    reasoning: str
    judged_at: float


def wording_id(scope: Scope, fact: Fact) -> int:
    """Rules read a statement through the vocabulary and aliases, so these are part of what was judged."""
    return content_id(scope.rules.keys_digest, *fact.statement)


def stored_rows(scope: Scope, facts: Mapping[int, Fact]) -> dict[int, dict[int, Row]]:
    """The judgments that still apply, by fact and axiom."""
    query = scope.select(judgments).where(judgments.c.judge == scope.regime.judge)
    found: dict[int, dict[int, Row]] = defaultdict(dict)
    for row in scope.rows_in(query, judgments.c.fact_id, facts):
        if row.axiom_digest in scope.rules.enabled_axioms and row.wording_id == wording_id(scope, facts[row.fact_id]):
            found[row.fact_id][row.axiom_digest] = row
    return found


def judgments_of(scope: Scope, facts: Mapping[int, Fact]) -> dict[int, Judgment]:
    """For the facts that every axiom has been held against."""
    whole = {}
    for fact_id, rows in stored_rows(scope, facts).items():
        if len(rows) == len(scope.rules.enabled_axioms):
            scores = {row.axiom_id: Score(row.score, row.reasoning) for row in rows.values() if row.score is not None}
            passes, reasoning = summarize(scores, scope.rules.axioms, scope.regime.pass_score)
            whole[fact_id] = Judgment(passes, scores, reasoning, max(row.judged_at for row in rows.values()))
    return whole


def record(scope: Scope, fact: Fact, axiom_digests: Iterable[int], scores: Scores) -> None:
    rows = []
    for digest in axiom_digests:
        axiom = scope.rules.enabled_axioms[digest]
        score, reasoning = scores.get(axiom.id) or (None, "")
        rows.append(
            (fact.id, digest, scope.regime.judge, wording_id(scope, fact), axiom.id, reasoning, score, scope.now)
        )
    scope.put(judgments, rows)


def apply(scope: Scope, before: Mapping[int, Fact], derived: Mapping[int, Fact]) -> dict[int, Fact]:
    """The derived facts with the judge's word, where it is known. The others that need it are queued."""
    # A judge's reasoning may quote a spelling that has just been removed.
    outdated = [f.id for f in before.values() if f.id not in derived or derived[f.id].statement != f.statement]
    scope.delete_in(judgments.c.fact_id, outdated)
    facts = dict(derived)
    candidates = {fact.id: fact for fact in facts.values() if fact.verdict is Verdict.AWAITED}
    for fact_id, judgment in judgments_of(scope, candidates).items():
        facts[fact_id] = tiers.judged(candidates.pop(fact_id), passes=judgment.passes)
    queued = {fact.id for fact in before.values() if fact.verdict is Verdict.AWAITED}
    scope.delete_in(unjudged_facts.c.fact_id, queued - candidates.keys())
    scope.put(unjudged_facts, [(fact_id, 0, 0.0, "") for fact_id in candidates.keys() - queued])
    return facts
