"""When "Dave Orrin" and "David A. Orrin" are one person. The names alone do not show it: they may be namesakes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product

from more_itertools import map_reduce

from cocite_knowledge.model.records import Claim
from cocite_knowledge.model.vocabulary import EntityType, ValueType, Vocabulary
from cocite_knowledge.model.vocabulary.phrases import has_ended
from cocite_text.english.personal_names import PersonalName, personal_name

_Matter = tuple[str, bool, int]
"""A relation, whether the person is its object, and the other end."""


class _Record:
    """What the claims say of the bearer of one name."""

    def __init__(self) -> None:
        self.spellings: set[str] = set()
        self.sentences: set[tuple[int, int]] = set()
        self.years: dict[_Matter, set[int]] = defaultdict(set)
        """For each matter that few people share, the years in which it is told."""
        self.sole: dict[str, set[int]] = defaultdict(set)
        """The values of what a person has only one of, such as a birthplace."""

    def is_of_the_same_matter(self, other: "_Record") -> bool:
        """A son may hold his father's office, but not at the same time."""
        return any(
            not (ours and theirs) or any(abs(one - two) <= 1 for one, two in product(ours, theirs))
            for ours, theirs in (
                (self.years[each], other.years[each]) for each in self.years.keys() & other.years.keys()
            )
        )

    def tells_apart(self, other: "_Record") -> bool:
        differ = (self.sole[each].isdisjoint(other.sole[each]) for each in self.sole.keys() & other.sole.keys())
        return any(differ) or not self.sentences.isdisjoint(other.sentences)


def same_people(claims: Iterable[Claim], dates: Mapping[int, str], vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """Each spelling with its fullest name, where the claims give both one office, date, or tie to another person.

    `dates` are those of the claims' sources. A name that may be short for two different ones joins neither.
    """
    records = _records(claims, dates, vocabulary)
    return [
        (spelling, min(records[fullest].spellings))
        for family in map_reduce(records, lambda name: name.surname).values()
        for name, fullest in _fullest_names(family, records)
        for spelling in records[name].spellings
    ]


def _fullest_names(
    family: Sequence[PersonalName], records: Mapping[PersonalName, _Record]
) -> Iterator[tuple[PersonalName, PersonalName]]:
    forms = {name: [other for other in family if other != name and name.may_be(other)] for name in family}
    clear = [name for name in family if all(one.may_be(other) for one, other in combinations(forms[name], 2))]
    groups = {name: {name} for name in clear}
    for name, other in product(clear, repeat=2):
        if other in forms[name] and records[name].is_of_the_same_matter(records[other]):
            joined = groups[name] | groups[other]
            groups |= dict.fromkeys(joined, joined)
    for name, group in groups.items():
        is_one = not any(records[one].tells_apart(records[other]) for one, other in combinations(group, 2))
        if is_one and (fullest := max(group, key=lambda each: each.fullness)) != name:
            yield name, fullest


def _records(claims: Iterable[Claim], dates: Mapping[int, str], vocabulary: Vocabulary) -> dict[PersonalName, _Record]:
    records: dict[PersonalName, _Record] = defaultdict(_Record)
    for claim in claims:
        relation = vocabulary.relation(claim.relation)
        is_personal_tie = relation.subject_type is relation.object_type is EntityType.PERSON
        for is_object, (end, other) in enumerate((claim.ends, claim.ends[::-1])):
            if end.type not in (EntityType.PERSON, EntityType.UNKNOWN) or not (name := personal_name(end.text)):
                continue
            record = records[name]
            record.spellings.add(end.text)
            if not claim.imported:
                record.sentences.add((claim.source_id, claim.quote_start))
            if not other.text or claim.negated or has_ended(claim.predicate):
                continue
            is_sole = relation.single_object if is_object else relation.single_subject
            with_a_person = is_personal_tie or (not relation.symmetric and _is_a_person(other.text, other.type))
            if is_sole or with_a_person or relation.single_subject or relation.value is ValueType.DATE:
                time = claim.time or (dates.get(claim.source_id, "") if relation.changes else "")
                record.years[claim.relation, bool(is_object), other.id].update([int(time[:4])] if time else [])
            if relation.single_object and not (is_object or relation.changes):
                record.sole[claim.relation].add(other.id)
    return records


def _is_a_person(text: str, kind: str) -> bool:
    name = personal_name(text) if kind == EntityType.UNKNOWN else None
    return kind == EntityType.PERSON or (name is not None and name.has_a_known_given_name)
