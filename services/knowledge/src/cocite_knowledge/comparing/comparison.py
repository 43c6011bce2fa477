"""Whether two statements say the same, conflict, or can both be true."""

from dataclasses import dataclass
from enum import IntEnum

from cocite_knowledge.comparing.parsed import End, Reading, read
from cocite_knowledge.comparing.verbalising import (
    ALIKE,
    Entailer,
    Mutual,
    cannot_agree,
    differ_in_figures,
    have_opposite_words,
    mutual,
    sentence,
)
from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.opposites import are_opposite
from cocite_knowledge.model.records import ConflictType, Statement
from cocite_knowledge.model.vocabulary import Relation, Vocabulary
from cocite_text.english.tokens import in_words
from cocite_text.values.value import ValueKind

_LIKELY = 0.5
# A lone word has senses that its synonym lacks, so the model is seldom sure both ways. A merely broader word
# ("animal" for "dog") still falls far below this.
_NOT_RULED_OUT = 0.1


class Relationship(IntEnum):
    """Numbered as the protos' Relation."""

    SAME = 1
    CONFLICT = 2
    COMPATIBLE = 3


@dataclass(frozen=True, slots=True)
class Comparison:
    relationship: Relationship
    reason: str
    conflict_type: ConflictType | None = None


def compare(a: Statement, b: Statement, vocabulary: Vocabulary, aliases: Aliases, entailer: Entailer) -> Comparison:
    """The order of the two does not matter. The model is asked only about wording that code cannot settle."""
    one, other = (read(statement, vocabulary, aliases) for statement in sorted((a, b)))
    if any(end.value.kind is ValueKind.PLACEHOLDER and end.text.strip() for end in (*_ends(one), *_ends(other))):
        return _compatible("a placeholder asserts nothing")
    if one.relation.name == other.relation.name:
        timeless = _within_one_relation(one, other, entailer)
    else:
        timeless = _across_relations(one, other, entailer)
    return _in_time(timeless, one, other)


def _within_one_relation(one: Reading, other: Reading, entailer: Entailer) -> Comparison:
    relation = one.relation
    if relation.symmetric:
        one, other = max(
            ((first, second) for first in (one, one.turned()) for second in (other, other.turned())),
            key=lambda pair: pair[0].subject.is_same(pair[1].subject),
        )
    same_subject, same_object = one.subject.is_same(other.subject), one.object.is_same(other.object)
    if same_subject and same_object:
        return _agreeing(one, other, "they state the same relation between the same things")
    if same_subject:
        return _rivals(one, other, one.object, other.object, relation.single_object, entailer)
    if same_object and one.object.text:
        # Two things with one price are no rivals; two answers to "who founded it?" may be.
        is_asked = one.inverted or other.inverted or relation.single_subject is not None or _has_one_doer(relation)
        single = relation.single_subject if is_asked else False
        return _rivals(one, other, one.subject, other.subject, single, entailer)
    if _line_up(one, other) and _are_paraphrases(one, other, entailer):
        return _same("each entails the other")
    return _compatible("they are about different things")


def _rivals(
    one: Reading, other: Reading, ours: End, theirs: End, single: bool | None, entailer: Entailer
) -> Comparison:
    """Two statements of one relation that share one end, and have `ours` and `theirs` at the other."""
    if ours.value.may_be(theirs.value):
        return _compatible("one value may be the other, told less exactly")
    if single is not False and are_opposite(ours.value.key, theirs.value.key):
        return _opposed(one, other, "the two values are opposites")
    if ours.resembles(theirs) and _are_paraphrases(one, other, entailer):
        return _same("each entails the other")
    qualities = _compare_qualities(ours, theirs, entailer)
    if qualities and _are_synonyms(qualities) and not cannot_agree(ours.text, theirs.text):
        return _agreeing(one, other, "the two values are synonyms")
    if one.negated or other.negated:
        return _compatible("denying one value says nothing of another")
    if single:
        return _conflict(ConflictType.CONTRADICTION, "they give different values where there is only one")
    if ours.is_within(theirs) or theirs.is_within(ours):
        return _compatible("one value is a more exact form of the other")
    if one.relation.name == "be" and qualities:
        # A thing is many things at once, so here it is the words that must exclude each other. Of two kinds of thing
        # ("a chemist", "a mother") the model nearly always says that they do.
        are_kinds = all(end.text.startswith(("a ", "an ")) for end in (ours, theirs))
        if qualities.contradiction >= _LIKELY and not are_kinds:
            return _conflict(ConflictType.POSSIBLE_CONTRADICTION, "the two values seem to exclude each other")
        return _compatible("a thing can be both")
    if single is None:
        return _conflict(ConflictType.POSSIBLE_CONTRADICTION, "they give different values where there may be only one")
    if ours is one.subject and _has_one_doer(one.relation):
        return _conflict(
            ConflictType.POSSIBLE_CONTRADICTION, "it happened once, so both hold only if they acted together"
        )
    return _compatible("the relation can have several values")


def _across_relations(one: Reading, other: Reading, entailer: Entailer) -> Comparison:
    if one.is_opposite_of(other) and one.subject.is_same(other.subject) and one.object.is_same(other.object):
        return _opposed(one, other, "the vocabulary lists the two relations as opposites")
    stated = {r.relation.single_subject if r.inverted else r.relation.single_object for r in (one, other)} - {None}
    single = stated.pop() if len(stated) == 1 else None
    # From here on the wording decides, so the ends are taken as written.
    one, other = one.as_written(), other.as_written()
    same_subject = one.subject.is_same(other.subject)
    if same_subject and one.object.is_same(other.object):
        return _two_predicates(one, other, entailer)
    if (_line_up(one, other) or _line_up(one, other.turned())) and _are_paraphrases(one, other, entailer):
        return _same("each entails the other")
    are_rival_values = one.object.value.kind is other.object.value.kind and not one.object.resembles(other.object)
    if same_subject and are_rival_values and _have_alike_predicates(one.statement, other.statement, entailer):
        return _rivals(one, other, one.object, other.object, single, entailer)
    return _compatible("they state different relations")


def _two_predicates(one: Reading, other: Reading, entailer: Entailer) -> Comparison:
    """The same subject and object, in the same places."""
    ours, theirs = in_words(one.statement.predicate), in_words(other.statement.predicate)
    if differ_in_figures(ours, theirs):
        return _compatible("the predicates have different figures")
    if have_opposite_words(ours, theirs):
        return _opposed(one, other, "the predicates are opposites")
    if one.relation.name.isalpha() and other.relation.name.isalpha() and " " not in ours + theirs:
        if _are_both_listed(one, other):
            return _compatible("the vocabulary lists them as different relations")
        verbs = mutual(entailer, f"They {ours} it.", f"They {theirs} it.")
        if _are_synonyms(verbs):
            return _agreeing(one, other, "the predicates are synonyms")
        if verbs.contradiction >= _LIKELY and not (one.negated or other.negated):
            return _conflict(ConflictType.POSSIBLE_CONTRADICTION, "the predicates seem to exclude each other")
    elif one.negated != other.negated:
        denial, claim = (one, other) if one.negated else (other, one)
        if entailer.judge([(sentence(claim.statement), sentence(denial.statement))])[0].contradiction >= ALIKE:
            return _conflict(ConflictType.NEGATION, "one denies what follows from the other")
    elif _are_paraphrases(one, other, entailer):
        return _same("each entails the other")
    return _compatible("they state different relations between the same things")


def _in_time(timeless: Comparison, one: Reading, other: Reading) -> Comparison:
    if timeless.relationship is Relationship.COMPATIBLE or not one.period or not other.period:
        return timeless
    if one.period.overlaps(other.period):
        return timeless
    relation = one.relation
    if timeless.relationship is Relationship.SAME and relation.once and not one.negated:
        return _conflict(ConflictType.CONTRADICTION, "it happened once, and they give different times")
    if timeless.relationship is Relationship.CONFLICT and relation.once:
        return timeless
    return _compatible("they speak of different times")


def _ends(reading: Reading) -> tuple[End, End]:
    return reading.subject, reading.object


def _line_up(one: Reading, other: Reading) -> bool:
    return one.subject.resembles(other.subject) and one.object.resembles(other.object)


def _has_one_doer(relation: Relation) -> bool:
    """A founding happens to its object once. A birth happens once too, but to its subject, and it names no doer."""
    return relation.once and bool(relation.roles)


def _are_both_listed(one: Reading, other: Reading) -> bool:
    """The vocabulary keeps them apart on purpose."""
    return bool(one.relation.wordings and other.relation.wordings)


def _are_paraphrases(one: Reading, other: Reading, entailer: Entailer) -> bool:
    return _entail_each_other(one.statement, other.statement, entailer)


def _have_alike_predicates(one: Statement, other: Statement, entailer: Entailer) -> bool:
    """Whether each could take the other's predicate and say the same."""
    return all(
        _entail_each_other(statement, statement._replace(predicate=donor.predicate), entailer)
        for statement, donor in ((one, other), (other, one))
    )


def _entail_each_other(one: Statement, other: Statement, entailer: Entailer) -> bool:
    ours, theirs = sentence(one), sentence(other)
    return not cannot_agree(ours, theirs) and mutual(entailer, ours, theirs).lesser >= ALIKE


def _compare_qualities(ours: End, theirs: End, entailer: Entailer) -> Mutual | None:
    """What the model says of two common words or short phrases. Names and numbers are not its business."""
    if all(end.is_text and end.text.islower() and len(end.words) <= 2 for end in (ours, theirs)):
        return mutual(entailer, f"It is {ours.text}.", f"It is {theirs.text}.")
    return None


def _are_synonyms(words: Mutual) -> bool:
    return words.greater >= _LIKELY and words.lesser >= _NOT_RULED_OUT and words.contradiction < _LIKELY


def _agreeing(one: Reading, other: Reading, reason: str) -> Comparison:
    if one.negated != other.negated:
        return _conflict(ConflictType.NEGATION, "one denies what the other states")
    return _same(reason)


def _opposed(one: Reading, other: Reading, reason: str) -> Comparison:
    if one.negated or other.negated:
        return _compatible("denying one thing does not contradict its opposite")
    return _conflict(ConflictType.SEMANTIC_OPPOSITE, reason)


def _same(reason: str) -> Comparison:
    return Comparison(Relationship.SAME, reason)


def _compatible(reason: str) -> Comparison:
    return Comparison(Relationship.COMPATIBLE, reason)


def _conflict(conflict_type: ConflictType, reason: str) -> Comparison:
    return Comparison(Relationship.CONFLICT, reason, conflict_type)
