"""What phrases mean, and how their meanings combine.

A question is a chain of relations with a name at one end and a gap at the other. A noun phrase is a piece of such a
chain that starts at either end, and a clause joins two pieces.
"""

from typing import NamedTuple

from cocite_resolver.plan import MAX_HOPS, EntityType, Grain, Pick, Role, TemporalOrder
from cocite_resolver.planning.mentions import Mention, Sense

ODD_KIND = 0.5
"""The doubt about a reading that has a film where a person is expected."""


class Step(NamedTuple):
    """A relation, crossed from the participant with `from_role`. `at` is where the question words it."""

    sense: Sense
    from_role: Role
    at: int

    @property
    def back(self) -> "Step":
        return Step(self.sense, self.from_role.opposite, self.at)

    def arrives_as(self, other: "Step") -> bool:
        return (self.sense.event_type, self.from_role) == (other.sense.event_type, other.from_role)


class Head(NamedTuple):
    """What a question word or a common noun says of a thing: "who", "companies", "director"."""

    kind: str = ""
    types: frozenset[EntityType] | None = frozenset()
    """Empty for anything, and None for a kind that only the vocabulary knows."""
    nouns: tuple[Step, ...] = ()
    counted: bool = False
    is_unverified: bool = False
    """It is "warrior" or "rival", which no fact vouches for."""


class Thing(NamedTuple):
    """What is reached by `steps` from a name or, without one, from the gap."""

    name: Mention | None = None
    steps: tuple[Step, ...] = ()
    head: Head = Head()
    asked: Head | None = None
    """The question word, if it is the gap."""
    doubt: float = 0.0
    owns_unsaid: bool = False
    """It is "their films": reached from the gap by a relation that the sentence gives elsewhere."""

    @property
    def is_name(self) -> bool:
        return self.name is not None and not self.steps

    @property
    def kinds(self) -> frozenset[str]:
        if self.head.kind:
            return frozenset({self.head.kind})
        last = self.head.nouns[-1:] or self.steps[-1:]
        return last[0].sense.kinds(last[0].from_role.opposite) if last else frozenset()


class Verb(NamedTuple):
    """`step` leads from the verb's subject to what follows one of `prepositions`."""

    step: Step
    prepositions: frozenset[str]


class Predicate(NamedTuple):
    """A verb with what follows it. A `marked` verb has had its preposition."""

    verb: Verb
    complement: Thing | None = None
    marked: bool = False


class Clause(NamedTuple):
    """`step` leads from the subject to the complement, which may be unsaid."""

    subject: Thing
    step: Step
    complement: Thing | None

    @property
    def is_about_names(self) -> bool:
        return self.subject.is_name and (self.complement is None or self.complement.is_name)


class Limit(NamedTuple):
    """Inclusive ISO bounds, either of which may be empty."""

    not_before: str
    not_after: str
    at: int


class Ordinal(NamedTuple):
    pick: Pick
    at: int
    needs_after: bool = False
    """It is "next"."""


class Relative(NamedTuple):
    """A time set by another event: "After Beta", "after buying Beta", or "in the same year as Acme bought Beta"."""

    order: TemporalOrder
    other: Thing | Clause | Predicate
    grain: Grain | None = None


class Half(NamedTuple):
    """One of the two parts of a wording that its object splits."""

    mention: Mention


def crossed(thing: Thing, step: Step) -> Thing | None:
    """What `step` reaches from `thing`."""
    if len(thing.steps) >= MAX_HOPS:
        return None
    doubt = thing.doubt + _oddness(thing.kinds, step.sense.kinds(step.from_role))
    return thing._replace(steps=(*thing.steps, step), head=Head(), doubt=doubt)


def owned(noun: Step, owner: Thing) -> Thing | None:
    """ "The director of X". In "the actors of the director X" it is that director's films that have actors."""
    expected = noun.sense.kinds(noun.from_role)
    for role in owner.head.nouns:
        if expected & role.sense.kinds(role.from_role) and not expected & owner.kinds:
            if (works := crossed(owner, role.back)) is None:
                return None
            owner = works
    reached = crossed(owner, noun)
    return reached and reached._replace(head=Head(nouns=(noun,)))


def joined(known: Thing, gap: Thing) -> Thing | None:
    """What must fill the gap for `gap` to be `known`."""
    if known.name is None or gap.name is not None or len(known.steps) + len(gap.steps) > MAX_HOPS:
        return None
    steps = known.steps + tuple(step.back for step in reversed(gap.steps))
    doubt = known.doubt + gap.doubt + _oddness(known.kinds, gap.kinds)
    head = Head() if gap.steps else known.head
    return Thing(known.name, steps, head, gap.asked, doubt, gap.owns_unsaid)


def solved(clause: Clause) -> Thing | None:
    """What fills the one gap in `clause`."""
    subject, step, complement = clause
    if complement is None:
        return None
    if subject.name is None:
        subject, step, complement = complement, step.back, subject
    reached = crossed(subject, step)
    return reached and joined(reached, complement)


def narrowed(thing: Thing, head: Head) -> Thing | None:
    """`thing` as `head` describes it, or None if the relations cannot vouch for the description."""
    if not thing.steps:
        return None
    if thing.owns_unsaid:
        if not head.nouns or (owner := crossed(thing, head.nouns[0])) is None:
            return None
        thing = owner._replace(owns_unsaid=False)
    last = thing.steps[-1]
    if not all(noun.arrives_as(last) for noun in head.nouns):
        return None
    if head.types is None and head.kind not in last.sense.kinds(last.from_role.opposite):
        return None
    if head.is_unverified and not last.sense.is_single(last.from_role.opposite):
        return None  # Where there may be several, the noun would choose among them.
    return thing._replace(head=head if head.kind or head.nouns or head.types else thing.head)


def _oddness(found: frozenset[str], expected: frozenset[str]) -> float:
    return ODD_KIND if found and expected and not found & expected else 0.0
