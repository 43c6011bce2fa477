"""One request's events, in order and with their roles, and the record of how they are narrowed down."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

from cocite_resolver.plan import EntityType, Intent, QueryPlan, Role
from cocite_resolver.resolving.events import Entity, Event, Status, in_order
from cocite_runtime import defaults

_ACTORS = (EntityType.ORGANIZATION, EntityType.GROUP)


def playing(event: Event, role: Role) -> str:
    return event.agent if role is Role.AGENT else event.patient


class Case:
    def __init__(self, plan: QueryPlan, events: Iterable[Event], entities: Iterable[Entity], *, debug: bool) -> None:
        self.plan = plan
        self.trace: list[str] = []
        self._debug = debug
        self._entities = {entity.id: entity for entity in entities}
        self._not_people = {known for known in self._entities if not self.is_of_type(known, (EntityType.PERSON,))}
        ordered, basis = in_order(events)
        self.note(lambda: f"{len(ordered)} events, ordered by {basis}")
        self.events = [self._with_roles(event) for event in ordered]
        self.seeds = [self.identify(seed) for seed in plan.seed_entities[:2]]
        usual = Role.AGENT if plan.intent is Intent.CAUSAL else Role.PATIENT
        self.seed_role = plan.seed_roles[0] if plan.seed_roles else usual

    @cached_property
    def place(self) -> dict[str, int]:
        """Each event's place in the order, by its id."""
        return {event.id: index for index, event in enumerate(self.events)}

    def note(self, line: Callable[[], str]) -> None:
        """Lines are only written when they are wanted."""
        if self._debug:
            self.trace.append(f"{self.plan.intent.name}: {line()}")

    def identify(self, given: str) -> frozenset[str]:
        """The ids that an id or a name stands for."""
        if given in self._entities:
            return frozenset({given})
        name = given.casefold()
        return frozenset({given, *(known.id for known in self._entities.values() if known.name.casefold() == name)})

    def entity(self, entity_id: str) -> Entity:
        known = self._entities.get(entity_id) or Entity(entity_id)
        return known if known.name else known._replace(name=entity_id)

    def name_of_seed(self, index: int = 0) -> str:
        return self.entity(self.plan.seed_entities[index]).name

    def is_of_type(self, entity_id: str, types: Collection[EntityType]) -> bool:
        known = self._entities.get(entity_id)
        return known is None or known.type is EntityType.UNKNOWN or known.type in types

    def may_answer(self, entity_id: str) -> bool:
        return self.plan.any_answer_type or self.is_of_type(entity_id, self.plan.answer_types or (EntityType.PERSON,))

    def keep(self, events: Sequence[Event], test: Callable[[Event], object], otherwise: str) -> list[Event]:
        """The events that pass `test`. The trace has each of the others, with `otherwise` as the reason."""
        kept = [event for event in events if test(event)]
        if self._debug and len(kept) < len(events):
            passed = {event.id for event in kept}
            self.reject((event for event in events if event.id not in passed), otherwise)
            self.note(lambda: f"{len(kept)} of {len(events)} events remain")
        return kept

    def reject(self, events: Iterable[Event], reason: str) -> None:
        if self._debug:
            self.trace += (f"{self.plan.intent.name}: rejected {e.id} ({e.type}): {reason}" for e in events)

    def of_types(self, events: Sequence[Event], types: Collection[str]) -> list[Event]:
        """Of any type, if none is given."""
        wanted = frozenset(map(defaults.event_type, types))
        return self.keep(events, lambda e: not wanted or e.type in wanted, f"not {' or '.join(sorted(wanted))}")

    def not_overruled(self, events: Sequence[Event]) -> list[Event]:
        return self.keep(events, lambda event: event.status is not Status.OVERRULED, "overruled")

    def asked_about(self, usual_types: Collection[str]) -> list[Event]:
        """The events of the plan's types in which each seed has its role."""
        events = self.not_overruled(self.of_types(self.events, self.plan.target_event_types or usual_types))
        for index, seed in enumerate(self.seeds):
            role = self.seed_role.opposite if index else self.seed_role
            events = self._with_role(events, seed, role, self.name_of_seed(index))
        return events

    def _with_role(self, events: Sequence[Event], seed: frozenset[str], role: Role, name: str) -> list[Event]:
        return self.keep(events, lambda event: playing(event, role) in seed, f"{name} is not the {role.name.lower()}")

    def _with_roles(self, event: Event) -> Event:
        """Stated roles win. Otherwise the first person is the agent and the second the patient."""
        agent, patient, kind = event.agent, event.patient, defaults.event_type(event.type)
        if agent and patient:
            return event if kind == event.type else event._replace(type=kind)
        others = [other for other in dict.fromkeys(event.participants) if other not in (agent, patient)]
        free = [other for other in others if other not in self._not_people]
        free = free or [other for other in others if self.is_of_type(other, _ACTORS)]
        if free and not agent and (patient or len(free) > 1 or kind in defaults.DONE_ALONE):
            agent = self._guessed(free.pop(0), "agent", event)
        if free and not patient:
            patient = self._guessed(free.pop(0), "patient", event)
        return Event(event.id, kind, event.participants, agent, patient, *event[5:])

    def _guessed(self, entity_id: str, role: str, event: Event) -> str:
        self.note(lambda: f"guessed that {entity_id} is the {role} of {event.id}")
        return entity_id
