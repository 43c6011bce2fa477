"""When "Paul Vane" and "Paul R. Vane" are one person. The names alone do not show it, since they may be namesakes."""

from collections import defaultdict
from collections.abc import Iterable

from cocite_knowledge.model.records import Claim
from cocite_knowledge.model.vocabulary import EntityType, ValueType, Vocabulary
from cocite_text.english.names import name_key, without_middle_initials


def sole_initials(names: Iterable[str]) -> dict[str, str]:
    """By the key that it has without its initials, each name that shares that key with no other."""
    fuller = defaultdict(list)
    for name in names:
        if short := without_middle_initials(name):
            fuller[short].append(name)
    return {short: min(own) for short, own in fuller.items() if len(set(map(name_key, own))) == 1}


def same_people(full_names: dict[str, str], claims: Iterable[Claim], vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """Each short spelling with its full name, where the claims give both one office, relative, date or sole deed."""
    spellings, marks = defaultdict(set), defaultdict(set)
    for claim in claims:
        relation = vocabulary.relation(claim.relation)
        is_personal_tie = relation.roles and relation.subject_type is relation.object_type is EntityType.PERSON
        identifies = is_personal_tie or relation.single_subject or relation.value is ValueType.DATE
        for is_object, (end, other) in enumerate((claim.ends, claim.ends[::-1])):
            spellings[name_key(end.text)].add(end.text)
            if identifies and other.text and not claim.negated:
                marks[name_key(end.text)].add((claim.relation, is_object, other.id))
    return [
        (spelling, name)
        for short, name in full_names.items()
        if not marks[short].isdisjoint(marks[name_key(name)])
        for spelling in spellings[short]
    ]
