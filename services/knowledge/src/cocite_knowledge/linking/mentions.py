"""What linking finds. Spans are ranges of tokens; Mention in resolver.proto explains the rest."""

from enum import IntEnum
from typing import NamedTuple


class Form(IntEnum):
    """With the numbers of Form in resolver.proto."""

    VERB = 0
    STATE = 1
    ROLE_NOUN = 2
    EVENT_NOUN = 3
    BENEFIT = 4
    CAUSE = 5


class Entity(NamedTuple):
    id: int
    name: str
    type: str
    event_count: int


class NameMention(NamedTuple):
    span: range
    entity: Entity
    score: float


class Sense(NamedTuple):
    relation: str
    form: Form
    of_object: bool = False
    """The verb's subject, what the role noun names or the event noun's owner is the relation's object."""
    prepositions: frozenset[str] = frozenset({""})
    score: float = 1.0


class RelationMention(NamedTuple):
    span: range
    sense: Sense
    rest: range = range(0)


class KindMention(NamedTuple):
    span: range
    kind: str
