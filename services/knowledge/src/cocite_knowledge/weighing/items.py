"""Find the items on which facts may disagree: is it so, which value, who, and when."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from cocite_knowledge.model.ids import NOBODY
from cocite_knowledge.model.opposites import opposite_keys, without_denial
from cocite_knowledge.model.records import Claim, ConflictType
from cocite_knowledge.weighing.policy import Shape
from cocite_knowledge.weighing.support import Draft
from cocite_knowledge.weighing.timeline import overlap
from cocite_text.values.value import Value, read_value


class Timing(Enum):
    """How an item's facts are divided by time before they meet."""

    ANY_TIME = auto()
    STATED_TIME = auto()
    WIDEST_TIME = auto()
    SEQUENCE = auto()


@dataclass(frozen=True, slots=True)
class Item:
    """A question that facts answer, such as "who founded it?". Facts that answer it differently may be rivals."""

    name: tuple[object, ...]
    type: ConflictType
    timing: Timing
    drafts: Sequence[Draft]
    answer: Callable[[Draft], Hashable]
    """What a fact says of the item. Facts with one answer are on one side."""
    reconcilable: Callable[[Draft, Draft], bool] = lambda _a, _b: False
    """Whether two different answers may both be right."""
    value: Callable[[Draft], Value] | None = None

    def agree(self, one: Draft, other: Draft) -> bool:
        return self.answer(one) == self.answer(other) or self.reconcilable(one, other)


opposites_of = lru_cache(maxsize=16384)(opposite_keys)


def contestable_items(drafts: Sequence[Draft], shapes: Mapping[str, Shape]) -> Iterator[Item]:
    by_relation: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        by_relation[draft.key.relation].append(draft)
    for relation, own in by_relation.items():
        shape = shapes[relation]
        affirmed = [draft for draft in own if not draft.key.negated]
        if len(affirmed) < len(own):
            yield from _denials(own, shape)
        if shape.opposite in by_relation and shape.opposite and relation < shape.opposite:
            contrary = [draft for draft in by_relation[shape.opposite] if not draft.key.negated]
            yield from _opposite_relations(affirmed + contrary, relation, shape)
        if shape.once:
            yield from _times(affirmed)
        valued = [draft for draft in affirmed if draft.key.object_id != NOBODY]
        yield from _objects(valued, relation, shape)
        if shape.single_subject:
            yield from _subjects(valued, relation, shape)


def _split(
    drafts: Sequence[Draft], item: Callable[[Draft], Hashable], answer: Callable[[Draft], Hashable]
) -> Iterator[list[Draft]]:
    """The groups of facts about one item that give more than one answer."""
    groups: dict[Hashable, list[Draft]] = defaultdict(list)
    for draft in drafts:
        groups[item(draft)].append(draft)
    return (group for group in groups.values() if len(group) > 1 and len(set(map(answer, group))) > 1)


def _ends(draft: Draft) -> tuple[int, int]:
    return draft.key.subject_id, draft.key.object_id


def _subject(draft: Draft) -> int:
    return draft.key.subject_id


def _object(draft: Draft) -> int:
    return draft.key.object_id


def _timing(shape: Shape, otherwise: Timing) -> Timing:
    return Timing.SEQUENCE if shape.changes else Timing.ANY_TIME if shape.once else otherwise


def _denials(drafts: Sequence[Draft], shape: Shape) -> Iterator[Item]:
    def answer(draft: Draft) -> bool:
        return draft.key.negated

    timing = Timing.SEQUENCE if shape.changes else Timing.WIDEST_TIME
    for group in _split(drafts, _ends, answer):
        yield Item(("whether", *group[0].key[:3]), ConflictType.NEGATION, timing, group, answer)


def _opposite_relations(drafts: Sequence[Draft], relation: str, shape: Shape) -> Iterator[Item]:
    def answer(draft: Draft) -> str:
        return draft.key.relation

    timing = Timing.SEQUENCE if shape.changes else Timing.STATED_TIME
    for group in _split(drafts, _ends, answer):
        yield Item(("which way", relation, *_ends(group[0])), ConflictType.SEMANTIC_OPPOSITE, timing, group, answer)


def _times(drafts: Sequence[Draft]) -> Iterator[Item]:
    def answer(draft: Draft) -> str:
        return draft.time

    for group in _split([draft for draft in drafts if draft.time], _ends, answer):
        name = ("when", *group[0].key)
        yield Item(name, ConflictType.CONTRADICTION, Timing.ANY_TIME, group, answer, _times_overlap)


def _times_overlap(one: Draft, other: Draft) -> bool:
    return overlap(one.time, other.time)


def _subjects(drafts: Sequence[Draft], relation: str, shape: Shape) -> Iterator[Item]:
    timing = _timing(shape, Timing.STATED_TIME)
    for group in _split(drafts, _object, _subject):
        name = ("who", relation, _object(group[0]))
        yield Item(name, ConflictType.CONTRADICTION, timing, group, _subject, _named_together)


def _objects(drafts: Sequence[Draft], relation: str, shape: Shape) -> Iterator[Item]:
    if shape.single_object is False and not shape.takes_qualities:
        return
    by_subject: dict[int, list[Draft]] = defaultdict(list)
    for draft in drafts:
        for end in set(_ends(draft)) if shape.symmetric else (_subject(draft),):
            by_subject[end].append(draft)
    for subject, group in by_subject.items():
        if len(group) > 1:
            yield from _values(("which", relation, subject), group, shape)


def _values(name: tuple[object, ...], drafts: Sequence[Draft], shape: Shape) -> Iterator[Item]:
    def value(draft: Draft) -> Value:
        return read_value(draft.wording.ends[1].text, shape.value_type)

    def reconcilable(one: Draft, other: Draft) -> bool:
        return (not shape.symmetric and value(one).may_be(value(other))) or _named_together(one, other)

    if len(set(map(_ends, drafts))) < 2:
        return
    by_key: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        by_key[draft.wording.object_key].append(draft)
    opposed = [
        (key, other)
        for key in (by_key if shape.takes_qualities else ())
        for other in opposites_of(key)
        if other in by_key and key < other
    ]
    only_opposites = bool(opposed) and len(by_key) == 2
    timing = _timing(shape, Timing.STATED_TIME)
    if shape.single_object:
        kind = _opposition(opposed[0]) if only_opposites else ConflictType.CONTRADICTION
        yield Item(name, kind, timing, drafts, _ends, reconcilable, value)
        return
    for pair in opposed:
        both = by_key[pair[0]] + by_key[pair[1]]
        yield Item((*name, *pair), _opposition(pair), timing, both, _ends, _named_together)
    if shape.single_object is None and not only_opposites:
        yield Item(name, ConflictType.POSSIBLE_CONTRADICTION, timing, drafts, _ends, reconcilable, value)


def _opposition(keys: tuple[str, str]) -> ConflictType:
    is_denial = without_denial(keys[0]) == without_denial(keys[1])
    return ConflictType.NEGATION if is_denial else ConflictType.SEMANTIC_OPPOSITE


def _named_together(one: Draft, other: Draft) -> bool:
    """Two killers or two founders named in one sentence are partners, not rivals."""
    return share_a_sentence(one.claims, other.claims)


def share_a_sentence(ours: Sequence[Claim], theirs: Sequence[Claim]) -> bool:
    return not _sentences(ours).isdisjoint(_sentences(theirs))


def _sentences(claims: Sequence[Claim]) -> set[tuple[int, int, str]]:
    return {(claim.source_id, claim.quote_start, claim.time) for claim in claims if not claim.imported}
