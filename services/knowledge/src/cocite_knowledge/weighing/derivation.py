"""Everything that follows from a set of claims."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from cocite_knowledge.model.ids import pair_id
from cocite_knowledge.model.records import (
    Claim,
    Conflict,
    ConflictState,
    ConflictType,
    Decision,
    Fact,
    Rival,
    Source,
    Status,
    Tier,
    Verdict,
)
from cocite_knowledge.model.vocabulary.phrases import has_ended
from cocite_knowledge.weighing import tiers
from cocite_knowledge.weighing.ballots import Ballot, ballot_of
from cocite_knowledge.weighing.contests import Contest, contest_on, occasions_of
from cocite_knowledge.weighing.endings import as_rival, end_of
from cocite_knowledge.weighing.inheritance import FormerKeys, decision_on
from cocite_knowledge.weighing.items import Item, Timing, contestable_items
from cocite_knowledge.weighing.policy import Policy, Shape
from cocite_knowledge.weighing.strategies import rule
from cocite_knowledge.weighing.support import Draft, gather, weigh
from cocite_knowledge.weighing.timeline import Tenure, overlap, tenures

_GRAVITY = (Status.ACCEPTED, Status.DISPUTED, Status.SUPERSEDED, Status.OVERRULED)
_DIGITS = 12  # of a confidence, so that one origin of 0.8 gives exactly 0.8


@dataclass(frozen=True, slots=True)
class Context:
    policy: Policy
    sources: Mapping[int, Source]
    shapes: Mapping[str, Shape]
    alike: Mapping[str, Set[str]] = field(default_factory=dict)
    decisions: Mapping[int, Decision] = field(default_factory=dict)
    has_axioms: bool = False
    former_keys: FormerKeys = lambda _claim: ()

    def decision(self, contest: Contest) -> Decision | None:
        found = decision_on(contest, self.decisions, self.former_keys)
        return found[1] if found else None


@dataclass(slots=True)
class Derived:
    facts: dict[int, Fact] = field(default_factory=dict)
    """No higher than Silver, since Gold takes the judge."""
    claims: dict[int, list[Claim]] = field(default_factory=dict)
    """By fact."""
    conflicts: list[Conflict] = field(default_factory=list)
    rivals: list[Rival] = field(default_factory=list)
    ballots: list[Ballot] = field(default_factory=list)


class _Standing(NamedTuple):
    """How a fact fared on one item."""

    status: Status = Status.ACCEPTED
    share: float = 1.0
    conflict: Conflict | None = None
    tenure: Tenure = Tenure()


def derive(claims: Iterable[Claim], context: Context) -> Derived:
    """`claims` must include, with any fact's claims, those of all its possible rivals and confirmers."""
    drafts = _confirmed(gather(claims), context.alike)
    derived = Derived()
    standings: dict[int, list[_Standing]] = defaultdict(list)
    for item in _items(drafts, context):
        for draft, standing in _settle(item, context, derived).items():
            standings[draft.id].append(standing)
    open_conflicts = {conflict.id for conflict in derived.conflicts if conflict.state is not ConflictState.RESOLVED}
    in_open_conflict = {rival.fact_id for rival in derived.rivals if rival.conflict_id in open_conflicts}
    for draft in drafts:
        fact = _fact(draft, standings.get(draft.id, ()), draft.id in in_open_conflict, context)
        derived.facts[draft.id] = tiers.placed(fact, context.policy, has_axioms=context.has_axioms)
        derived.claims[draft.id] = draft.claims
    return derived


def contests_among(claims: Iterable[Claim], context: Context) -> Iterator[Contest]:
    for item in _items(_confirmed(gather(claims), context.alike), context):
        for occasion in occasions_of(item, context.sources, context.policy.same_time_days, context.decisions):
            if contest := contest_on(item, occasion, context.sources, context.decisions):
                yield contest


def _items(drafts: Iterable[Draft], context: Context) -> Iterator[Item]:
    rivals = (as_rival(each, context.sources) if context.shapes[each.key.relation].changes else each for each in drafts)
    return contestable_items(list(filter(None, rivals)), context.shapes)


def confirms(fact: Fact | Draft, other: Fact | Draft, alike: Mapping[str, Set[str]]) -> bool:
    """Whether two facts with one subject and object say the same in other words."""
    is_alike = other.key.relation in alike.get(fact.key.relation, ())
    return is_alike and fact.key.negated == other.key.negated and overlap(fact.time, other.time)


def _confirmed(drafts: list[Draft], alike: Mapping[str, Set[str]]) -> list[Draft]:
    by_ends: dict[tuple[int, int], list[Draft]] = defaultdict(list)
    for draft in drafts if alike else ():
        if draft.key.relation in alike:
            by_ends[draft.key.subject_id, draft.key.object_id].append(draft)
    for group in by_ends.values():
        for draft in group:
            draft.backing = draft.claims + [c for other in group if confirms(draft, other, alike) for c in other.claims]
    return drafts


def _settle(item: Item, context: Context, derived: Derived) -> dict[Draft, _Standing]:
    """Rules on each occasion of an item, and adds its conflicts to `derived`."""
    standings: dict[Draft, _Standing] = {}
    holders = []
    for occasion in occasions_of(item, context.sources, context.policy.same_time_days, context.decisions):
        fared = dict.fromkeys(occasion.claims, _Standing()) if item.timing is Timing.SEQUENCE else {}
        if contest := contest_on(item, occasion, context.sources, context.decisions):
            ruling = rule(contest, context.policy, decision := context.decision(contest))
            if ballot := ballot_of(contest, context.sources, decision):
                derived.ballots.append(ballot)
            derived.conflicts.append(ruling.conflict)
            for rank, (side, status) in enumerate(ruling.statuses.items()):
                derived.rivals += [Rival(contest.id, draft.id, rank, side.weight, status) for draft in side.drafts]
                fared |= dict.fromkeys(side.drafts, _Standing(status, ruling.shares[side], ruling.conflict))
        holders.append((occasion.start, [draft for draft in fared if fared[draft].status is not Status.OVERRULED]))
        for draft, standing in fared.items():
            # To be wrong about today does not undo having been right before.
            has_stood = draft in standings and standings[draft].status is not Status.OVERRULED
            if not (has_stood and standing.status is Status.OVERRULED):
                standings[draft] = standing
    if item.timing is Timing.SEQUENCE and item.type is not ConflictType.POSSIBLE_CONTRADICTION:
        for draft, tenure in tenures(holders, item.agree).items():
            status = Status.SUPERSEDED if tenure.valid_until else standings[draft].status
            standings[draft] = standings[draft]._replace(status=status, tenure=tenure)
    return standings


def _fact(draft: Draft, standings: Sequence[_Standing], in_open_conflict: bool, context: Context) -> Fact:
    support, wording, key = weigh(draft.backing, context.sources), draft.wording, draft.key
    status, share, conflict, tenure = _combined(standings) if standings else _UNCONTESTED
    if context.shapes[key.relation].changes:
        held = (claim for claim in draft.backing if not has_ended(claim.predicate))
        dates = (claim.time or context.sources[claim.source_id].date or draft.time for claim in held)
        tenure = tenure._replace(valid_from=tenure.valid_from or min(filter(None, dates), default=""))
        if status is Status.ACCEPTED and (end := end_of(draft, context.sources)) is not None:
            status, tenure = Status.SUPERSEDED, tenure._replace(valid_until=end if tenure.valid_from else "")
    return Fact(
        draft.id,
        wording.subject,
        wording.predicate,
        wording.object,
        draft.time,
        wording.denied,
        *key,
        wording.object_key,
        wording.inverted,
        pair_id(key.subject_id, key.object_id),
        len(draft.claims),
        len({claim.source_id for claim in draft.backing}),
        support.origins,
        round(support.confidence * share, _DIGITS),
        Tier.BRONZE,
        status,
        Verdict.NOT_ASKED,
        conflict.id if conflict else None,
        in_open_conflict,
        *tenure,
    )


_UNCONTESTED = _Standing()


def _combined(standings: Sequence[_Standing]) -> _Standing:
    """A fact stands only as well as it does on its worst item."""

    def gravity(standing: _Standing) -> tuple[int, float, int]:
        conflict = standing.conflict
        return (
            _GRAVITY.index(standing.status),
            conflict.type.severity if conflict else 0,
            conflict.id if conflict else 0,
        )

    ranked = sorted(standings, key=gravity, reverse=True)
    spans = [standing.tenure for standing in standings]
    tenure = Tenure(
        max(span.valid_from for span in spans),
        min((span.valid_until for span in spans if span.valid_until), default=""),
        " ".join(sorted({lapse for span in spans for lapse in span.lapses.split()})),
    )
    conflict = next((standing.conflict for standing in ranked if standing.conflict), None)
    return _Standing(ranked[0].status, min(standing.share for standing in standings), conflict, tenure)
