"""How each answer to a question stands, by the strategies and tiers that decide among stored facts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cocite_knowledge.model.records import Claim, ConflictType, Decision, Key, Sort, Status, Tier
from cocite_knowledge.weighing import tiers
from cocite_knowledge.weighing.answers import Answer, Asked
from cocite_knowledge.weighing.chosen_readings import chosen
from cocite_knowledge.weighing.contests import Contest, side_of
from cocite_knowledge.weighing.corrections import withdrawn
from cocite_knowledge.weighing.derivation import Context
from cocite_knowledge.weighing.items import Item, Timing, share_a_sentence
from cocite_knowledge.weighing.sorts import SortOf, sorted_by_signs
from cocite_knowledge.weighing.strategies import rule
from cocite_knowledge.weighing.succession import Chronology, Succession, by_tenure
from cocite_knowledge.weighing.support import Draft, weigh
from cocite_text.values.sameness import same_value, year_of

_NO_KEY = Key(0, "", 0, negated=False)
_SHOWN_FIRST = (Status.ACCEPTED, Status.DISPUTED, Status.SUPERSEDED, Status.OVERRULED, None)


@dataclass(frozen=True, slots=True)
class Weighed:
    answer: Answer
    status: Status | None
    """None for an answer that is no rival of the others."""
    tier: Tier
    origins: list[list[Claim]]
    distinction: str
    time: str


class _Fate(NamedTuple):
    status: Status | None
    share: float = 1.0
    distinction: str = ""


def weigh_answers(answers: Sequence[Answer], asked: Asked, context: Context, sort_of: SortOf) -> list[Weighed]:
    """What stands comes first. Among equals, the weightier, and then the likelier; a list keeps its order."""
    fates = {answer: _Fate(None, distinction=answer.distinction) for answer in answers if answer.distinction}
    times: dict[Answer, str] = {}

    def undecided() -> list[Answer]:
        return [answer for answer in answers if answer not in fates]

    fates |= {answer: _Fate(status) for answer, status in chosen(undecided(), context.decisions).items()}
    if asked.sort is not Sort.LASTING:
        fates |= _set_aside(by_tenure(undecided(), asked.time))
    if asked.present and not asked.time:
        fates |= {answer: _Fate(Status.SUPERSEDED) for answer in undecided() if answer.is_over(context.sources)}
    for rivals in _contests(undecided(), asked):
        chronology = Chronology(rivals, asked, context.sources)
        if asked.sort is Sort.SERIES and chronology.is_undated:
            fates |= dict.fromkeys(rivals[1:], _Fate(None, distinction="of another document"))
        elif chronology.has_an_order and _decision(rivals, context) is None:
            sort, is_certain = sorted_by_signs(rivals, asked, chronology.last_quotes, context.shapes, sort_of)
            days = 0 if is_certain else context.policy.same_time_days
            fates |= _set_aside(chronology.succession(sort, partial(_are_rivals, asked=asked), days))
            times |= {answer: chronology.latest(answer) for answer in rivals if sort is not Sort.LASTING}
    fates |= {answer: _Fate(None, distinction="its source gives no year") for answer in _yearless(undecided())}
    for rivals in _contests(undecided(), asked):
        fates |= _ruled(rivals, asked, context)

    def place(answer: Answer) -> tuple[int, float]:
        weight = 0.0 if asked.many else weigh(answer.claims, context.sources).weight
        return _SHOWN_FIRST.index(fates[answer].status), -round(weight, 9)

    return [_weighed(answer, fates[answer], times.get(answer, ""), context) for answer in sorted(answers, key=place)]


def _set_aside(succession: Succession) -> dict[Answer, _Fate]:
    apart = {answer: _Fate(None, distinction=words) for answer, words in succession.apart.items()}
    return dict.fromkeys(succession.superseded, _Fate(Status.SUPERSEDED)) | apart


def _yearless(answers: Sequence[Answer]) -> list[Answer]:
    """Those that give another's day without its year. They neither confirm it nor dispute it."""
    dated = [answer.value for answer in answers if year_of(answer.value)]
    return [each for each in answers if not year_of(each.value) and any(same_value(each.value, day) for day in dated)]


def _are_rivals(one: Answer, other: Answer, asked: Asked) -> bool:
    if one.conflict_ids & other.conflict_ids:
        return True
    are_compatible = asked.many or (one.is_resolved and other.is_resolved)
    return not (are_compatible or share_a_sentence(one.claims, other.claims))


def _contests(answers: Sequence[Answer], asked: Asked) -> Iterator[list[Answer]]:
    """The connected groups of rivals. An answer without any is a group of its own."""
    left = list(answers)
    while left:
        group = [left.pop(0)]
        for member in group:
            group += [answer for answer in left if _are_rivals(member, answer, asked)]
            left = [answer for answer in left if answer not in group]
        yield group


def _decision(answers: Sequence[Answer], context: Context) -> Decision | None:
    decided = (context.decisions.get(fact.conflict_id or 0) for answer in answers for fact in answer.facts)
    return next(filter(None, decided), None)


def _ruled(rivals: Sequence[Answer], asked: Asked, context: Context) -> dict[Answer, _Fate]:
    if len(rivals) == 1:
        return {rivals[0]: _Fate(Status.ACCEPTED)}
    decision, told = _decision(rivals, context), {answer: answer.claims for answer in rivals}
    void = (
        set() if decision else withdrawn(told, lambda one, other: not _are_rivals(one, other, asked), context.sources)
    )
    void -= {claim.id for answer in rivals if answer.is_wanted_though_past for claim in answer.claims}
    if replaced := [answer for answer in rivals if void.issuperset(claim.id for claim in answer.claims)]:
        rest = _contests([answer for answer in rivals if answer not in replaced], asked)
        fates = {answer: fate for group in rest for answer, fate in _ruled(group, asked, context).items()}
        return fates | dict.fromkeys(replaced, _Fate(Status.SUPERSEDED))
    if all(answer.is_as_stored and answer.conflict_ids for answer in rivals):
        # The store knew more when it ruled: which claims speak of one time, and which lists of people overlap.
        stored = {answer: min(fact.status for fact in answer.facts) for answer in rivals}
        if Status.SUPERSEDED not in stored.values():
            return {answer: _Fate(Status(status)) for answer, status in stored.items()}
    drafts = {answer: _drafts(answer) for answer in rivals}
    owners = {draft: answer for answer, own in drafts.items() for draft in own}

    def reconcilable(one: Draft, other: Draft) -> bool:
        return not _are_rivals(owners[one], owners[other], asked)

    item = Item(("asked",), ConflictType.CONTRADICTION, Timing.ANY_TIME, list(owners), owners.__getitem__, reconcilable)
    sides = [side_of(own, {own[0]: answer.claims}, context.sources, void) for answer, own in drafts.items()]
    contest = Contest(0, item, sorted(sides, key=lambda side: -round(side.weight, 9)))
    ruling = rule(contest, context.policy, decision)
    return {owners[side.drafts[0]]: _Fate(status, ruling.shares[side]) for side, status in ruling.statuses.items()}


def _drafts(answer: Answer) -> list[Draft]:
    """One for each of its facts, since a person's decision names facts."""
    claims = answer.claims
    identities = [(fact.id, fact.key, fact.time) for fact in answer.facts] or [(0, _NO_KEY, "")]
    return [Draft(*identity, claims, claims[0], claims) for identity in identities]


def _weighed(answer: Answer, fate: _Fate, time: str, context: Context) -> Weighed:
    stored = max((fact.tier for fact in answer.facts), default=Tier.BRONZE)
    origins = answer.by_origin(context.sources)
    if len(answer.facts) == 1 and answer.is_as_stored and answer.facts[0].status == fate.status:
        tier = stored
    else:
        confidence = weigh(answer.claims, context.sources).confidence * fate.share
        merit = tiers.Merit(len(origins), confidence, fate.status or Status.ACCEPTED, fate.status is Status.DISPUTED)
        tier = tiers.earned(merit, context.policy, is_passed=stored == Tier.GOLD)
    return Weighed(answer, fate.status, Tier(tier), origins, fate.distinction, time)
