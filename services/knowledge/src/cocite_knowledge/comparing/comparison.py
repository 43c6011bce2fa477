"""Whether two statements say the same, conflict, or can both be true.

This module only lines up their wording. Whether what they then say is a conflict is for `weighing` to decide, as it
does for stored claims.
"""

from dataclasses import dataclass, replace
from enum import IntEnum

from cocite_knowledge.comparing.parsed import End, Parsed, parse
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
from cocite_knowledge.model.aliases import groups_among
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import ConflictType, Statement
from cocite_knowledge.weighing.pairs import Said, conflict_between
from cocite_knowledge.weighing.policy import Shape
from cocite_knowledge.weighing.timeline import overlap
from cocite_text.english.tokens import in_words

_LIKELY = 0.5
# A lone word has senses that its synonym lacks, so the model is seldom sure both ways. A merely broader word
# ("animal" for "dog") still falls far below this.
_NOT_RULED_OUT = 0.1

_ENTAILED = "each entails the other"
_REASONS = {
    ConflictType.NEGATION: "one denies what the other states",
    ConflictType.SEMANTIC_OPPOSITE: "they state opposites",
    ConflictType.CONTRADICTION: "they give different values where there is only one",
    ConflictType.POSSIBLE_CONTRADICTION: "they give different values where there may be only one",
}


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


def compare(a: Statement, b: Statement, rules: Rules, entailer: Entailer) -> Comparison:
    """The order of the two does not matter. The model is asked only about wording that code cannot settle."""
    if groups := groups_among((a.subject, a.object, b.subject, b.object)):
        rules = rules.having(rules.learned._replace(groups=(*rules.learned.groups, *groups)), rules.name_decisions)
    one, other = (parse(statement, rules) for statement in sorted((a, b)))
    if one is None or other is None:
        return _compatible("a placeholder asserts nothing")
    if one.relation.name == other.relation.name:
        return _within_one_relation(one, other, entailer)
    return _across_relations(one, other, entailer)


def _within_one_relation(one: Parsed, other: Parsed, entailer: Entailer) -> Comparison:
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
        return _two_values(one, other, _shape(one), entailer)
    if same_object and one.object.text:
        return _two_values(one.turned(), other.turned(), _shape_of_subjects(one, other), entailer)
    if _line_up(one, other) and _are_paraphrases(one, other, entailer):
        return _agreeing(one, other, _ENTAILED)
    return _compatible("they are about different things")


def _two_values(one: Parsed, other: Parsed, shape: Shape, entailer: Entailer) -> Comparison:
    """Two statements of one relation and one subject."""
    ours, theirs = one.object, other.object
    found = conflict_between(_said(one), _said(other)._replace(relation=one.relation.name), shape)
    qualities = None
    if not (ours.value.may_be(theirs.value) or cannot_agree(ours.text, theirs.text)):
        if ours.resembles(theirs) and _are_paraphrases(one, other, entailer):
            return _agreeing(one, other, _ENTAILED)
        if (qualities := _compare_qualities(ours, theirs, entailer)) and _are_synonyms(qualities):
            return _agreeing(one, other, "the two values are synonyms")
    if found is ConflictType.POSSIBLE_CONTRADICTION:
        if ours.is_within(theirs) or theirs.is_within(ours):
            return _compatible("one value is a more exact form of the other")
        if one.relation.is_copula and qualities and not _exclude_each_other(ours, theirs, qualities):
            return _compatible("a thing can be both")
    return _conflict(found) if found else _compatible("both values can hold")


def _across_relations(one: Parsed, other: Parsed, entailer: Entailer) -> Comparison:
    if one.is_opposite_of(other) and one.subject.is_same(other.subject) and one.object.is_same(other.object):
        return _opposed(one, other)
    stated = {p.relation.single_subject if p.inverted else p.relation.single_object for p in (one, other)} - {None}
    shape = replace(_shape(one), single_object=stated.pop() if len(stated) == 1 else None)
    # From here on the wording decides, so the ends are taken as written.
    one, other = one.as_written(), other.as_written()
    same_subject = one.subject.is_same(other.subject)
    if same_subject and one.object.is_same(other.object):
        return _two_predicates(one, other, entailer)
    if (_line_up(one, other) or _line_up(one, other.turned())) and _are_paraphrases(one, other, entailer):
        return _agreeing(one, other, _ENTAILED)
    are_rival_values = one.object.value.kind is other.object.value.kind and not one.object.resembles(other.object)
    if same_subject and are_rival_values and _have_alike_predicates(one.statement, other.statement, entailer):
        return _two_values(one, other, shape, entailer)
    return _compatible("they state different relations")


def _two_predicates(one: Parsed, other: Parsed, entailer: Entailer) -> Comparison:
    """The same subject and object, in the same places."""
    ours, theirs = in_words(one.statement.predicate), in_words(other.statement.predicate)
    if differ_in_figures(ours, theirs):
        return _compatible("the predicates have different figures")
    if have_opposite_words(ours, theirs):
        return _opposed(one, other)
    if one.relation.name.isalpha() and other.relation.name.isalpha() and " " not in ours + theirs:
        if one.relation.wordings and other.relation.wordings:
            return _compatible("the vocabulary lists them as different relations")
        verbs = mutual(entailer, f"They {ours} it.", f"They {theirs} it.")
        if _are_synonyms(verbs):
            return _agreeing(one, other, "the predicates are synonyms")
        if verbs.contradiction >= _LIKELY and _opposed(one, other).conflict_type:
            return _conflict(ConflictType.POSSIBLE_CONTRADICTION, "the predicates seem to exclude each other")
    elif one.negated != other.negated:
        denial, claim = (one, other) if one.negated else (other, one)
        if entailer.judge([(sentence(claim.statement), sentence(denial.statement))])[0].contradiction >= ALIKE:
            return _agreeing(one, other, _ENTAILED)
    elif _are_paraphrases(one, other, entailer):
        return _agreeing(one, other, _ENTAILED)
    return _compatible("they state different relations between the same things")


def _agreeing(one: Parsed, other: Parsed, reason: str) -> Comparison:
    """Two statements that differ at most in their time, and in being denied."""
    said = _said(one)
    if found := conflict_between(said, said._replace(time=other.statement.time, negated=other.negated), _shape(one)):
        is_of_time = found is ConflictType.CONTRADICTION
        return _conflict(found, "it happened once, and they give different times" if is_of_time else "")
    if one.negated != other.negated or not overlap(one.statement.time, other.statement.time):
        return _compatible("they speak of different times")
    return Comparison(Relationship.SAME, reason)


def _opposed(one: Parsed, other: Parsed) -> Comparison:
    """Two statements with the same ends and opposite relations."""
    said = _said(one)
    contrary = _said(other)._replace(value=said.value, key=said.key)
    found = conflict_between(said, contrary, replace(_shape(one), opposite=contrary.relation))
    return _conflict(found) if found else _compatible("they do not affirm opposites of one time")


def _said(parsed: Parsed) -> Said:
    value = parsed.object
    return Said(parsed.relation.name, value.text, value.value.key, parsed.statement.time, parsed.negated)


def _shape(parsed: Parsed) -> Shape:
    """The ends of a symmetric relation have been lined up already."""
    return replace(Shape.of(parsed.relation, None), symmetric=False)


def _shape_of_subjects(one: Parsed, other: Parsed) -> Shape:
    """The relation as seen from its object.

    Two things with one price are no rivals. Two answers to "who founded it?" may be, unless they acted together.
    """
    relation = one.relation
    has_one_doer = relation.once and bool(relation.roles)
    is_open = has_one_doer or (relation.single_subject is None and (one.inverted or other.inverted))
    single = relation.single_subject or (None if is_open else False)
    return Shape(single, once=relation.once, changes=relation.changes, takes_qualities=single is not False)


def _exclude_each_other(ours: End, theirs: End, qualities: Mutual) -> bool:
    # Of two kinds of thing ("a chemist", "a mother") the model nearly always says that they do.
    are_kinds = all(end.text.startswith(("a ", "an ")) for end in (ours, theirs))
    return qualities.contradiction >= _LIKELY and not are_kinds


def _line_up(one: Parsed, other: Parsed) -> bool:
    return one.subject.resembles(other.subject) and one.object.resembles(other.object)


def _are_paraphrases(one: Parsed, other: Parsed, entailer: Entailer) -> bool:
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


def _compatible(reason: str) -> Comparison:
    return Comparison(Relationship.COMPATIBLE, reason)


def _conflict(conflict_type: ConflictType, reason: str = "") -> Comparison:
    return Comparison(Relationship.CONFLICT, reason or _REASONS[conflict_type], conflict_type)
