"""What a vocabulary says about one relation."""

from dataclasses import dataclass
from enum import StrEnum

COPULA = "be"
"""What "is" and "was" fold to."""


class EntityType(StrEnum):
    UNKNOWN = "UNKNOWN"
    PERSON = "PERSON"
    ORGANIZATION = "ORGANIZATION"
    GROUP = "GROUP"
    PLACE = "PLACE"
    TIME = "TIME"
    LITERAL = "LITERAL"


class ValueType(StrEnum):
    """What the object of a relation is."""

    ENTITY = "entity"
    DATE = "date"
    NUMBER = "number"
    MONEY = "money"
    TEXT = "text"
    TIME = "time"
    """A time of day."""
    NAMES = "names"
    """A list of people, compared as a whole."""
    NONE = "none"
    """The subject is the only participant, as in a death."""


class Part(StrEnum):
    """A relation's part in benefit and cause questions."""

    TRIGGER = "trigger"
    """Others may gain from it."""
    BENEFIT = "benefit"
    """Its patient gains."""
    ACT = "act"
    """A "why" question asks about it by default."""
    MOTIVE = "motive"
    """It may explain a later act of its agent."""


@dataclass(frozen=True, slots=True)
class Relation:
    """The comments show each kind of wording between a subject S and an object O. None means "not stated"."""

    name: str
    wordings: tuple[str, ...] = ()  # S bought O
    inverse: tuple[str, ...] = ()  # O was sold to S
    nouns: tuple[str, ...] = ()  # the purchase of O by S
    roles: tuple[str, ...] = ()  # S is the buyer of O
    attributes: tuple[str, ...] = ()  # the price of S is O
    asked_as: tuple[str, ...] = ()  # looser wordings, which link questions and never merge facts
    subject_kinds: tuple[str, ...] = ()  # what a question may call S: "which company ..."
    object_kinds: tuple[str, ...] = ()
    opposite: str | None = None
    single_object: bool | None = None  # a subject has one object at a time
    single_subject: bool | None = None  # an object has one subject at a time
    once: bool = False
    changes: bool = False
    symmetric: bool = False
    declared: bool = False  # to say "I will" is already to do it, as with taking a side
    fatal: bool = False  # its patient does not outlive it
    value: ValueType | None = None
    subject_type: EntityType = EntityType.UNKNOWN
    object_type: EntityType = EntityType.UNKNOWN
    subject_is_patient: bool = False
    entails: str | None = None  # what its patient thereby undergoes, as a killing entails a death
    when: str | None = None  # the relation from the one who undergoes this event to its date
    where: str | None = None  # the same, to its place
    parts: tuple[Part, ...] = ()

    @property
    def is_copula(self) -> bool:
        return self.name == COPULA

    @property
    def value_type(self) -> str:
        """The most that is known of the object, in one lower-case word, or "" if nothing is."""
        if self.value not in (None, ValueType.ENTITY) or self.object_type is EntityType.UNKNOWN:
            return self.value or ""
        return self.object_type.lower()
