"""A statement with its predicate folded and its ends read as names or values."""

from dataclasses import dataclass, replace

from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.opposites import without_denial
from cocite_knowledge.model.records import Statement
from cocite_knowledge.model.vocabulary import Relation
from cocite_text.english.inflection import noun_stem
from cocite_text.english.lexicon import ARTICLES
from cocite_text.english.names import name_words
from cocite_text.values.value import Value, ValueKind, read_value

_JOINERS = ARTICLES | {"and", "in", "of"}


@dataclass(frozen=True, slots=True)
class End:
    """A subject or an object."""

    text: str
    value: Value
    words: tuple[str, ...]
    """Without articles, plurals and possessives."""

    @property
    def is_text(self) -> bool:
        return self.value.kind is ValueKind.TEXT

    def is_same(self, other: "End") -> bool:
        if self.value.key == other.value.key:
            return True
        if not (self.is_text and other.is_text and self.words):
            return False
        are_lists = all(" and " in end.text or " & " in end.text for end in (self, other))
        return sorted(self.words) == sorted(other.words) if are_lists else self.words == other.words

    def is_within(self, other: "End") -> bool:
        """As "Kent" is within "Dover, Kent"."""
        return self.is_text and other.is_text and set(self.words) < set(other.words) and "," in other.text

    def resembles(self, other: "End") -> bool:
        """Whether it may be another way to write the same: at least half of the shorter one's words are shared."""
        if self.is_same(other) or self.value.may_be(other.value):
            return True
        shared = len(set(self.words) & set(other.words))
        return shared > 0 and 2 * shared >= min(len(set(self.words)), len(set(other.words)))


@dataclass(frozen=True, slots=True)
class Parsed:
    """The ends are in the direction of the relation, which is the statement's own unless `inverted`."""

    statement: Statement
    subject: End
    relation: Relation
    object: End
    negated: bool
    inverted: bool

    def is_opposite_of(self, other: "Parsed") -> bool:
        """Whether the vocabulary lists their relations as opposites."""
        return self.relation.opposite == other.relation.name or other.relation.opposite == self.relation.name

    def turned(self) -> "Parsed":
        return replace(self, subject=self.object, object=self.subject, inverted=not self.inverted)

    def as_written(self) -> "Parsed":
        return self.turned() if self.inverted else self


def parse(statement: Statement, rules: Rules) -> Parsed | None:
    """None if it asserts nothing."""
    if (keyed := rules.key(statement)) is None:
        return None
    relation = rules.vocabulary.relation(keyed.key.relation)
    subject, target = statement.subject, without_denial(statement.object) if relation.is_copula else statement.object
    subject, target = (target, subject) if keyed.inverted else (subject, target)
    ends = _end(subject, "", rules.aliases), _end(target, relation.value_type, rules.aliases)
    return Parsed(statement, ends[0], relation, ends[1], keyed.key.negated, keyed.inverted)


def _end(text: str, value_type: str, aliases: Aliases) -> End:
    value = read_value(aliases.spelled_out(text), value_type)
    if value.kind is ValueKind.TEXT:
        value = replace(value, key=aliases.value_key(value))
    words = name_words(text.strip().removesuffix("'s"))
    # A last "A" is a label, as in "vitamin A".
    kept = [word for word in words[:-1] if word not in _JOINERS] + words[-1:]
    return End(text, value, tuple(word if len(word) < 4 else noun_stem(word) for word in kept))
