"""The thresholds by which facts are weighed, and the shapes of relations."""

from dataclasses import dataclass

from cocite_knowledge.model.records import Strategy
from cocite_knowledge.model.vocabulary import EntityType, Relation, ValueType


@dataclass(frozen=True, slots=True)
class Policy:
    silver_origins: int = 2
    silver_confidence: float = 0.7
    gold_origins: int = 3
    gold_confidence: float = 0.85
    strategy: Strategy = Strategy.CONFIDENCE
    near_tie: float = 0.9
    same_time_days: int = 30


@dataclass(frozen=True, slots=True)
class Shape:
    """Which facts of a relation can be rivals: what the vocabulary states, filled in with what was learned."""

    single_object: bool | None = None
    single_subject: bool = False
    once: bool = False
    changes: bool = False
    symmetric: bool = False
    opposite: str | None = None
    value_type: str = ""
    takes_qualities: bool = True
    """Its objects may be words with opposites, such as "safe". Not if it is stated to have many: a shop may sell
    both hot and cold drinks."""

    @classmethod
    def of(cls, relation: Relation, learned_single_object: bool | None) -> "Shape":
        is_untyped = relation.object_type in (EntityType.UNKNOWN, EntityType.LITERAL)
        is_text = is_untyped and relation.value in (None, ValueType.TEXT)
        return cls(
            single_object=learned_single_object if relation.single_object is None else relation.single_object,
            single_subject=bool(relation.single_subject) and not relation.symmetric,
            once=relation.once,
            changes=relation.changes,
            symmetric=relation.symmetric,
            opposite=relation.opposite,
            value_type=relation.value_type,
            takes_qualities=is_text and not relation.symmetric and relation.single_object is not False,
        )
