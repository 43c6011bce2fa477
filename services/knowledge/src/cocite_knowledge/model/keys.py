"""A collection's vocabulary, aliases and axioms, and the key that they give to a statement."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from cocite_knowledge.model.aliases import Aliases, Learned, NameDecision
from cocite_knowledge.model.axioms import Axiom
from cocite_knowledge.model.axioms_file import parse_axioms
from cocite_knowledge.model.ids import content_id, entity_id, public_id
from cocite_knowledge.model.opposites import without_denial
from cocite_knowledge.model.records import Key, Statement
from cocite_knowledge.model.vocabulary import EntityType, Folded, Relation, ValueType, Vocabulary, parse_vocabulary
from cocite_text.values.value import ValueKind, read_value

KEYS_VERSION = 4
"""Raise it when code or the general vocabulary gives other keys or index words. Stored ones are then made again."""

_LONGEST_RELATION = 200  # an index holds it
_VALUE_TYPES = {
    ValueKind.NUMBER: EntityType.LITERAL,
    ValueKind.DATE: EntityType.TIME,
    ValueKind.CLOCK: EntityType.TIME,
    ValueKind.NAMES: EntityType.GROUP,
}


class Keyed(NamedTuple):
    key: Key
    object_key: str
    inverted: bool
    subject_type: str
    """What the vocabulary and the value imply. This and the next are of the written subject and object."""
    object_type: str


class Rules:
    """Never changes. Each part is parsed on first need, from text that was checked when it was put."""

    def __init__(
        self,
        vocabulary: str = "",
        aliases: Iterable[tuple[str, str]] = (),
        axioms: str = "",
        learned: Learned | None = None,
        name_decisions: Iterable[NameDecision] = (),
    ) -> None:
        self.vocabulary_text = vocabulary
        self.alias_pairs = sorted(set(aliases))
        self.axioms_text = axioms
        self.learned = learned or Learned()
        self.name_decisions = sorted(name_decisions)
        self._fold = lru_cache(maxsize=16384)(self._fold_afresh)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return parse_vocabulary(self.vocabulary_text)

    @cached_property
    def aliases(self) -> Aliases:
        return Aliases(self.alias_pairs, self.learned, self.name_decisions)

    @cached_property
    def axioms(self) -> Sequence[Axiom]:
        return parse_axioms(self.axioms_text) if self.axioms_text.strip() else ()

    @cached_property
    def enabled_axioms(self) -> dict[int, Axiom]:
        """By the digest under which their judgments are stored."""
        return {content_id(axiom.digest): axiom for axiom in self.axioms if axiom.enabled}

    @cached_property
    def listed_names(self) -> dict[int, str]:
        """The user's spelling of each entity that has aliases."""
        keys = {self.aliases.key(name) for name, _ in self.alias_pairs}
        keys |= {self.aliases.key(each.other) for each in self.name_decisions if each.joined}
        return {entity_id(key): name for key in keys if (name := self.aliases.name_of(key))}

    @cached_property
    def keys_digest(self) -> str:
        return public_id(content_id(self.vocabulary_text, *self.alias_pairs))

    @cached_property
    def digest(self) -> str:
        return public_id(
            content_id(self.keys_digest, self.axioms_text, *filter(any, [self.learned]), *self.name_decisions)
        )

    def having(self, learned: Learned, name_decisions: Iterable[NameDecision]) -> "Rules":
        return Rules(self.vocabulary_text, self.alias_pairs, self.axioms_text, learned, name_decisions)

    def key(self, statement: Statement, *, object_is_time: bool = False) -> Keyed | None:
        """None if the object is a placeholder such as "N/A", which asserts nothing."""
        subject, predicate, object_, _, denied = statement
        if object_:
            written = read_value(object_)
            if written.kind is ValueKind.PLACEHOLDER:
                return None
            object_is_time = object_is_time or written.period is not None
        folded, relation = self._fold(predicate, object_is_time)
        if relation.is_copula and (affirmed := without_denial(object_)) != object_:
            object_, denied = affirmed, not denied
        inverted = folded.inverted
        if relation.symmetric and object_:
            inverted = entity_id(self.aliases.key(subject)) > entity_id(self.aliases.key(object_))
        agent, patient = (object_, subject) if inverted else (subject, object_)
        object_key, object_type = self._read_object(patient, relation)
        subject_id = entity_id(self.aliases.key(agent))
        key = Key(subject_id, folded.relation, entity_id(object_key), denied != folded.negated)
        if inverted:
            return Keyed(key, object_key, True, object_type.value, relation.subject_type.value)
        return Keyed(key, object_key, False, relation.subject_type.value, object_type.value)

    def _read_object(self, text: str, relation: Relation) -> tuple[str, EntityType]:
        is_name = relation.value in (None, ValueType.ENTITY)
        value = read_value(self.aliases.spelled_out(text) if is_name else text, relation.value_type)
        if relation.symmetric or value.kind is ValueKind.PLACEHOLDER or self.aliases.is_set_apart(text):
            return self.aliases.key(text), relation.object_type
        return self.aliases.value_key(value), _VALUE_TYPES.get(value.kind, relation.object_type)

    def _fold_afresh(self, predicate: str, object_is_date: bool) -> tuple[Folded, Relation]:
        folded = self.vocabulary.fold(predicate, object_is_date=object_is_date)
        relation = self.vocabulary.relation(folded.relation)
        if len(folded.relation) > _LONGEST_RELATION and folded.relation not in self.vocabulary.relations:
            short = f"{folded.relation[:_LONGEST_RELATION]} {public_id(content_id(folded.relation))}"
            folded = Folded(short, folded.inverted, folded.negated)
        return folded, relation
