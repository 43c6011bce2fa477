"""Decide a contest. The reasoning gives figures and quotes nothing, so that it can outlive a removed source."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from cocite_knowledge.model.records import Conflict, ConflictState, ConflictType, Decision, Status, Strategy
from cocite_knowledge.weighing.contests import Contest, Side
from cocite_knowledge.weighing.policy import Policy
from cocite_knowledge.weighing.support import fact_id

_CROWD = 3  # origins that one origin alone may not overrule


@dataclass(frozen=True, slots=True)
class Ruling:
    conflict: Conflict
    statuses: Mapping[Side, Status]
    """Strongest side first."""
    shares: Mapping[Side, float]
    """What is left of each side's confidence, given its rivals' support."""


def rule(contest: Contest, policy: Policy, decision: Decision | None) -> Ruling:
    if decision and decision.kept:
        if kept := kept_sides(contest, decision):
            return _by_choice(contest, kept, decision)
        decision = None  # What the person kept is gone, and the choice waits for its return.
    strategy = decision.strategy if decision else policy.strategy
    is_possible = contest.item.type is ConflictType.POSSIBLE_CONTRADICTION

    def ruling(state: ConflictState, reasoning: str, statuses: Mapping[Side, Status]) -> Ruling:
        note = f"{reasoning} {decision.reasoning}".strip() if decision else reasoning
        conflict = Conflict(contest.id, contest.item.type, state, strategy, decision is not None, note)
        if is_possible and state is not ConflictState.RESOLVED:
            return Ruling(conflict, dict.fromkeys(statuses, Status.ACCEPTED), dict.fromkeys(statuses, 1.0))
        return Ruling(conflict, statuses, _shares(contest))

    everyone = dict.fromkeys(contest.sides, Status.DISPUTED)
    if strategy is Strategy.MANUAL:
        return ruling(ConflictState.FLAGGED, "It waits for a person's decision.", everyone)
    if is_possible and not decision:
        return ruling(ConflictState.UNRESOLVED, "It is not known whether this relation has one value.", everyone)

    leader, *others = ranked = _ranked(contest.sides, strategy)
    challengers = [side for side in others if not contest.agree(leader, side)]
    tied = [side for side in challengers if _holds_off(side, leader, strategy, policy)]
    statuses = dict.fromkeys(ranked, Status.DISPUTED if tied else Status.ACCEPTED)
    statuses |= {side: Status.OVERRULED for side in challengers if side not in tied}
    score = f"{_measure(leader, strategy)} against {_measure((tied or challengers)[0], strategy)}"
    if tied:
        return ruling(ConflictState.UNRESOLVED, f"Too close to call: {score}.", statuses)
    if not any(side.origins for side in challengers):
        return ruling(ConflictState.RESOLVED, "Kept a source's later word against its own earlier one.", statuses)
    return ruling(ConflictState.RESOLVED, f"Kept the side with {score}.", statuses)


def kept_sides(contest: Contest, decision: Decision) -> list[Side]:
    # A fact that was kept while undated is still kept once a source has dated it.
    return [
        side
        for side in contest.sides
        if any(draft.id in decision.kept or fact_id(draft.key, "") in decision.kept for draft in side.drafts)
    ]


def _by_choice(contest: Contest, kept: Sequence[Side], decision: Decision) -> Ruling:
    standing = [side for side in contest.sides if any(contest.agree(side, chosen) for chosen in kept)]
    statuses = dict.fromkeys(standing, Status.ACCEPTED)
    statuses |= {side: Status.OVERRULED for side in contest.sides if side not in statuses}
    reasoning = decision.reasoning or "A person decided."
    conflict = Conflict(contest.id, contest.item.type, ConflictState.RESOLVED, Strategy.MANUAL, True, reasoning)
    return Ruling(conflict, statuses, _shares(contest) | dict.fromkeys(standing, 1.0))


def _ranked(sides: Sequence[Side], strategy: Strategy) -> list[Side]:
    """The sort is stable, so weight breaks ties."""
    if strategy is Strategy.SOURCES:
        return sorted(sides, key=lambda side: -side.origins)
    if strategy is Strategy.RECENCY:
        return sorted(sides, key=lambda side: -(side.latest or date.min).toordinal())
    return list(sides)


def _holds_off(side: Side, leader: Side, strategy: Strategy, policy: Policy) -> bool:
    if strategy is Strategy.SOURCES:
        return side.origins == leader.origins
    if strategy is Strategy.RECENCY:
        return side.latest in (None, leader.latest)
    is_near = side.weight >= policy.near_tie * leader.weight * (1 - 1e-12)  # 9 against 10 is 90% despite rounding
    return is_near or (leader.origins == 1 and side.origins >= _CROWD)


def _measure(side: Side, strategy: Strategy) -> str:
    if strategy is Strategy.RECENCY:
        return f"the date {side.latest}" if side.latest else "no date"
    origins = f"{side.origins} origin{'' if side.origins == 1 else 's'}"
    return origins if strategy is Strategy.SOURCES else f"weight {side.weight:.2f} from {origins}"


def _shares(contest: Contest) -> dict[Side, float]:
    """Shares of squared weight: 2 against 1 keeps 0.8, and 30 against 28 keeps 0.53, where noisy-OR alone says 1."""
    leader = contest.sides[0]
    challengers = {side: side.weight**2 for side in contest.sides if not contest.agree(leader, side)}
    against = math.fsum(challengers.values())
    totals = {side: against + (leader if side in challengers else side).weight ** 2 for side in contest.sides}
    return {side: side.weight**2 / total if total else 0.0 for side, total in totals.items()}
