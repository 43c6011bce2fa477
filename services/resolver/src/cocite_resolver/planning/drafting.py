"""Turns one reading of a question into a plan: picks the entities, and puts each modifier in its place."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cocite_resolver.plan import (
    Constraints,
    EntityType,
    Hop,
    Intent,
    QueryPlan,
    Reference,
    Role,
    TemporalOrder,
    Wanted,
)
from cocite_resolver.planning.asking import Asking
from cocite_resolver.planning.lattice import DOUBT_PER_SCORE
from cocite_resolver.planning.meaning import Clause, Half, Limit, Ordinal, Predicate, Relative, Step, Thing
from cocite_resolver.planning.mentions import Candidate, Form, Mention
from cocite_runtime import defaults

# Enough to choose between equally good readings, and too little to prefer a worse name or a strained wording.
_NO_SUCH_FACT = 0.35
_EQUAL_DOUBT = 0.05
_MAX_NAMESAKES = 8
_EVENTS_DURING = 9


class Draft(NamedTuple):
    plan: QueryPlan
    doubt: float
    namesakes: tuple[str, ...]
    """The entities that one of the names fits equally, if any does."""


class _Choices:
    """Chooses an entity for each name, and keeps count of how doubtful the choices are."""

    def __init__(self) -> None:
        self.doubt = 0.0
        self.namesakes: tuple[str, ...] = ()

    def choose(self, thing: Thing, step: Step) -> str:
        """The entity for the name from which `step` starts."""
        candidates = thing.name.candidates if thing.name else ()
        ranked = sorted((_doubt(candidate, step), candidate.name, candidate.id) for candidate in candidates)
        least, _, chosen = ranked[0]
        equals = [name for doubt, name, _ in ranked if doubt < least + _EQUAL_DOUBT]
        if len(equals) > 1:
            self.namesakes = tuple(sorted(equals)[:_MAX_NAMESAKES])
        self.doubt += least + thing.doubt
        return chosen


def _doubt(candidate: Candidate, step: Step) -> float:
    is_known = candidate.is_known_as(step.from_role, step.sense.event_type)
    return DOUBT_PER_SCORE * (1 - candidate.score) + _NO_SUCH_FACT * (not is_known)


def drafted(asking: Asking, modifiers: Iterable[object], mentions: Sequence[Mention]) -> Draft | None:
    """None if a plan has no place for one of `modifiers`."""
    meant = [modifier for modifier in modifiers if modifier != ()]
    if any(count != 2 for count in Counter(half.mention for half in meant if isinstance(half, Half)).values()):
        return None
    limiting = [modifier for modifier in meant if not isinstance(modifier, Half)]

    choices, first = _Choices(), asking.thing.steps[0]
    seeds, roles = [choices.choose(asking.thing, first)], [first.from_role]
    if asking.other:
        seeds.append(choices.choose(asking.other, first.back))
        roles.append(first.from_role.opposite)
    plan = QueryPlan(asking.intent, tuple(seeds), tuple(roles), (first.sense.event_type,))
    if asking.intent is Intent.FACT:
        planned = _fact(plan, asking, limiting, choices)
    else:
        planned = None if limiting else _around_event(plan, asking, mentions)
    return None if planned is None else Draft(planned, choices.doubt, choices.namesakes)


def _fact(plan: QueryPlan, asking: Asking, modifiers: Sequence[object], choices: _Choices) -> QueryPlan | None:
    steps, types = asking.thing.steps, asking.thing.head.types
    last = steps[-1]
    hops = [Hop((step.sense.event_type,), step.from_role) for step in steps]
    constraints = Constraints(agent_required=asking.wanted in (Wanted.PARTICIPANT, Wanted.COUNT))
    grain = asking.grain
    for modifier in (_with_stand_in(each, last) for each in modifiers):
        match modifier:
            case Limit():
                index = _limited_step(steps, modifier.at)
                hops[index] = _within(hops[index], modifier)
            case Ordinal() if constraints.pick is None and _ranked_step(steps, modifier.at) is last:
                constraints = replace(constraints, pick=modifier.pick)
            case Relative(order, Thing() as other, period) if _is_first_relative(constraints, steps):
                # "Who visited X after Y?": Y stands where the answer would.
                if not constraints.agent_required:
                    return None
                relative_to = choices.choose(other, last.back)
                constraints, grain = replace(constraints, temporal_order=order, relative_to=relative_to), period
            case Relative(order, Clause() as event, period) if _is_first_relative(constraints, steps):
                constraints = replace(constraints, temporal_order=order, reference=_reference(event, choices))
                grain = period or grain
            case _:
                return None
    is_after = constraints.temporal_order is TemporalOrder.AFTER or bool(hops[-1].not_before)
    if not is_after and any(isinstance(modifier, Ordinal) and modifier.needs_after for modifier in modifiers):
        return None
    constraints = replace(constraints, not_before=hops[-1].not_before, not_after=hops[-1].not_after)
    plan = replace(
        plan,
        constraints=constraints,
        wanted=asking.wanted,
        grain=grain,
        answer_types=tuple(sorted(types or ())),
        any_answer_type=not types,
        all_answers=not all(step.sense.is_single(step.from_role.opposite) for step in steps),
    )
    if len(steps) == 1:
        return plan
    path = (*hops[:-1], replace(hops[-1], not_before="", not_after=""))
    return replace(plan, intent=Intent.MULTI_HOP, target_event_types=(), path=path)


def _with_stand_in(modifier: object, asked: Step) -> object:
    """In "After buying Beta, what did Acme buy?" the verb is said twice, and "after Beta" says as much."""
    match modifier:
        case Relative(other=Predicate(verb, Thing() as other)) if verb.step.arrives_as(asked):
            return modifier._replace(other=other)
    return modifier


def _is_first_relative(constraints: Constraints, steps: Sequence[Step]) -> bool:
    return constraints.temporal_order is None and len(steps) == 1


def _limited_step(steps: Sequence[Step], at: int) -> int:
    """A date belongs to the nearest verb before it. One that opens the question belongs to the relation asked about."""
    before = [index for index, step in enumerate(steps) if step.at < at]
    return max(before, key=lambda index: (steps[index].at, index), default=len(steps) - 1)


def _ranked_step(steps: Sequence[Step], at: int) -> Step:
    """ "First" belongs to the next verb, or else to the last."""
    after = [step for step in reversed(steps) if step.at > at]
    return min(after, key=lambda step: step.at) if after else steps[_limited_step(steps, at)]


def _within(hop: Hop, limit: Limit) -> Hop:
    # An end at a coarse grain includes every finer time that starts with it.
    ends = [end for end in (hop.not_after, limit.not_after) if end]
    not_after = min(ends, key=lambda end: end + "~", default="")
    return replace(hop, not_before=max(hop.not_before, limit.not_before), not_after=not_after)


def _reference(event: Clause, choices: _Choices) -> Reference:
    subject, step, complement = event
    parts = {step.from_role: choices.choose(subject, step)}
    if complement:
        parts[step.from_role.opposite] = choices.choose(complement, step.back)
    types = defaults.DEATHS if _is_death(step, complement) else (step.sense.event_type,)
    return Reference(types, parts.get(Role.AGENT, ""), parts.get(Role.PATIENT, ""))


def _around_event(plan: QueryPlan, asking: Asking, mentions: Sequence[Mention]) -> QueryPlan:
    def playing(form: Form) -> tuple[str, ...]:
        senses = [sense for mention in mentions for sense in mention.senses if sense.form is form]
        return tuple(dict.fromkeys(s.event_type for s in sorted(senses, key=lambda s: (-s.score, s.event_type))))

    return replace(
        plan,
        target_event_types=defaults.DEATHS
        if _is_death(asking.thing.steps[0], asking.other)
        else plan.target_event_types,
        constraints=Constraints(temporal_order=asking.order),
        answer_types=(EntityType.PERSON, EntityType.ORGANIZATION) if asking.intent is Intent.MULTI_HOP else (),
        limit=_EVENTS_DURING if asking.order is TemporalOrder.DURING else 0,
        benefit_event_types=playing(Form.BENEFIT) if asking.intent is Intent.MULTI_HOP else (),
        cause_event_types=playing(Form.CAUSE) if asking.intent is Intent.CAUSAL else (),
    )


def _is_death(step: Step, other: Thing | None) -> bool:
    """A death may be told with or without its killer."""
    return step.sense.event_type in defaults.DEATHS and step.from_role is Role.PATIENT and other is None
