"""Learn from their use whether a relation gives a subject one value, and which relations may say the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from cocite_knowledge.model.ids import NOBODY

_LEAST_LISTS = 2
_MANY_BELOW = 0.8
_SINGLE_FROM = 0.95
_LEAST_LISTINGS = 20
_LEAST_SHARED_SUBJECTS = 5
_LEAST_AGREEMENT = 0.5


class Use(NamedTuple):
    """A claim about some subject."""

    relation: str
    object_id: int
    negated: bool
    source_id: int
    origin_id: int


class Usage(NamedTuple):
    """Of one relation or, from `meetings` on, of two. It adds up over subjects."""

    listings: int = 0
    """How many times a source gives values for a subject."""
    lists: int = 0
    """How many of those hold more than one value."""
    shared_subjects: int = 0
    """Subjects that several origins give values for."""
    agreed_subjects: int = 0
    """Those among them on which two origins agree."""
    meetings: int = 0
    """Subjects to which different origins give one object by the two relations."""
    side_by_side: int = 0
    """Those among them for which one source uses both, and so means different things by them."""


def usage_of(uses: Sequence[Use]) -> dict[tuple[str, str], Usage]:
    """For all the claims about one subject, by relation and "", or by two relations in order."""
    by_relation: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        by_relation[use.relation].append(use)
    found = {(name, ""): usage for name, own in by_relation.items() if (usage := _of_one_relation(own)).listings}
    for one, other in set(_meetings(uses)):
        is_shared = not {use.source_id for use in by_relation[one]}.isdisjoint(u.source_id for u in by_relation[other])
        found[one, other] = Usage(meetings=1, side_by_side=int(is_shared))
    return found


def _of_one_relation(uses: Iterable[Use]) -> Usage:
    valued = {use for use in uses if use.object_id != NOBODY and not use.negated}
    values = Counter(use.source_id for use in valued)
    votes = {(use.origin_id, use.object_id) for use in valued}
    is_shared, is_agreed = len({origin for origin, _ in votes}) > 1, len({value for _, value in votes}) < len(votes)
    return Usage(len(values), sum(count > 1 for count in values.values()), int(is_shared), int(is_agreed))


def _meetings(uses: Sequence[Use]) -> Iterator[tuple[str, str]]:
    if len({use.origin_id for use in uses}) < 2:
        return
    by_object: dict[int, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for use in uses:
        if use.object_id != NOBODY:
            by_object[use.object_id][use.relation].add(use.origin_id)
    for origins in by_object.values():
        yield from (pair for pair in combinations(sorted(origins), 2) if len(origins[pair[0]] | origins[pair[1]]) > 1)


def is_single_valued(usage: Usage) -> bool | None:
    """None while the evidence is too thin or too mixed to say."""
    if not usage.listings:
        return None
    single = 1 - usage.lists / usage.listings
    if usage.lists >= _LEAST_LISTS and single < _MANY_BELOW:
        return False
    # A short report names one of a firm's many customers, too. Only if there is one value do origins tend to agree.
    tend_to_agree = usage.agreed_subjects >= max(_LEAST_SHARED_SUBJECTS, _LEAST_AGREEMENT * usage.shared_subjects)
    return True if usage.listings >= _LEAST_LISTINGS and single >= _SINGLE_FROM and tend_to_agree else None
