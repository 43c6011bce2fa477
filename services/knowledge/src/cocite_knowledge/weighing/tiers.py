"""Which tier a fact has earned, and why."""

from typing import NamedTuple

from cocite_knowledge.model.records import Fact, Status, Tier, Verdict
from cocite_knowledge.weighing.policy import Policy

_STATUS_REASONS = {
    Status.ACCEPTED: "no rival prevails",
    Status.DISPUTED: "a conflict is open",
    Status.OVERRULED: "a conflict was decided against it",
    Status.SUPERSEDED: "a later value replaced it",
}


class Merit(NamedTuple):
    """What a tier depends on, for an answer that is not one stored fact."""

    origin_count: int
    confidence: float
    status: Status
    in_open_conflict: bool


def earned(merit: Merit, policy: Policy, *, is_passed: bool) -> Tier:
    """`is_passed`: the judge has passed a stored fact that says it."""
    if _lacks_for_silver(merit, policy):
        return Tier.BRONZE
    return Tier.GOLD if is_passed and not _lacks_for_gold(merit, policy) else Tier.SILVER


def placed(fact: Fact, policy: Policy, *, has_axioms: bool) -> Fact:
    """The fact as high as it may climb without the judge, marked if only the judge's word is missing."""
    if fact.origin_count < policy.silver_origins or _lacks_for_silver(fact, policy):
        return fact
    is_awaited = has_axioms and not _lacks_for_gold(fact, policy)
    return fact._replace(tier=Tier.SILVER, verdict=Verdict.AWAITED if is_awaited else Verdict.NOT_ASKED)


def judged(fact: Fact, *, passes: bool) -> Fact:
    return fact._replace(tier=Tier.GOLD, verdict=Verdict.PASSED) if passes else fact._replace(verdict=Verdict.FAILED)


def missing(fact: Fact, policy: Policy, *, has_axioms: bool) -> list[str]:
    """What the next tier needs."""
    if fact.tier is Tier.BRONZE:
        return _lacks_for_silver(fact, policy)
    if fact.tier is Tier.GOLD:
        return []
    if not has_axioms:
        return [*_lacks_for_gold(fact, policy), "axioms to be judged against; the collection has none"]
    judge = {Verdict.AWAITED: ", which has not answered yet", Verdict.FAILED: ", which found that it breaks an axiom"}
    return [*_lacks_for_gold(fact, policy), f"a pass from the judge{judge.get(fact.verdict, '')}"]


def tier_reason(fact: Fact) -> str:
    origins = f"{_count(fact.origin_count, 'independent origin')} and confidence {fact.confidence:.2f}"
    judge = {Verdict.PASSED: ", and the judge passed it", Verdict.FAILED: ", but it breaks an axiom"}
    return f"{fact.tier.name.title()}: it has {origins}{judge.get(fact.verdict, '')}."


def status_reason(fact: Fact) -> str:
    since = f" in {fact.valid_until}" if fact.status is Status.SUPERSEDED and fact.valid_until else ""
    return f"{fact.status.name.title()}: {_STATUS_REASONS[fact.status]}{since}."


def _lacks_for_silver(fact: Fact | Merit, policy: Policy) -> list[str]:
    lacks = _lacks_support(fact, policy.silver_origins, policy.silver_confidence)
    return [*lacks, "to win the conflict that it lost"] if fact.status is Status.OVERRULED else lacks


def _lacks_for_gold(fact: Fact | Merit, policy: Policy) -> list[str]:
    lacks = _lacks_support(fact, policy.gold_origins, policy.gold_confidence)
    return [*lacks, "its open conflict to be settled"] if fact.in_open_conflict else lacks


def _lacks_support(fact: Fact | Merit, origins: int, confidence: float) -> list[str]:
    lacks = []
    if fact.origin_count < origins:
        lacks.append(_count(origins - fact.origin_count, "more independent origin"))
    if fact.confidence < confidence:
        lacks.append(f"confidence {confidence:g}; it has {fact.confidence:.2f}")
    return lacks


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
