"""Claims gathered into facts, and how much their witnesses weigh."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cocite_knowledge.model.ids import content_id
from cocite_knowledge.model.records import Claim, Key, Source

PRIOR_TRUST = 0.8
HIGHEST_TRUST = 0.99
_HIGHEST_CONFIDENCE = 0.999  # certainty would weigh infinitely


class Support(NamedTuple):
    origins: int
    weight: float

    @property
    def confidence(self) -> float:
        """Noisy-OR over the origins."""
        return -math.expm1(-self.weight)


@dataclass(slots=True, eq=False)
class Draft:
    """A fact before it has met its rivals."""

    id: int
    key: Key
    time: str
    claims: list[Claim]
    wording: Claim
    """A claim with the commonest spelling."""
    backing: Sequence[Claim]
    """Its claims, and those that confirm it in other words."""


def fact_id(key: Key, time: str) -> int:
    return content_id("fact", *key, time)


def gather(claims: Iterable[Claim]) -> list[Draft]:
    """A stated time is part of a fact's identity. An undated claim joins the dated fact if there is exactly one."""
    by_key: dict[Key, dict[str, list[Claim]]] = defaultdict(dict)
    for claim in claims:
        by_key[claim.key].setdefault(claim.time, []).append(claim)
    drafts = []
    for key, by_time in by_key.items():
        if len(by_time) == 2 and (undated := by_time.pop("", None)):
            next(iter(by_time.values())).extend(undated)
        drafts += [Draft(fact_id(key, time), key, time, own, _commonest(own), own) for time, own in by_time.items()]
    return drafts


def _commonest(claims: Sequence[Claim]) -> Claim:
    if len(claims) == 1:
        return claims[0]
    uses = Counter(map(_spelling, claims))
    # Among equals, capitals that mean something beat none at all, and beat shouting.
    return min(claims, key=lambda c: (-uses[_spelling(c)], c.subject.isupper(), c.subject.islower(), _spelling(c)))


def _spelling(claim: Claim) -> tuple[str, str, str, bool]:
    return claim.subject, claim.predicate, claim.object, claim.denied


def witnesses(claims: Iterable[Claim], sources: Mapping[int, Source]) -> dict[int, list[Claim]]:
    """The claims by independent witness: an origin, or origins that these claims tie together.

    A tie is a long sentence word for word, a text or a site. A text does not join origins that a user has set, nor a
    site those that declare their publishers.
    """
    by_origin: dict[int, list[Claim]] = defaultdict(list)
    ties: dict[int, set[int]] = defaultdict(set)
    apart: dict[int, set[int]] = defaultdict(set)
    for claim in claims:
        source = sources[claim.source_id]
        origin = source.origin_id
        by_origin[origin].append(claim)
        if claim.sentence_id:
            ties[claim.sentence_id].add(origin)
        if source.text_id and not claim.imported:
            (apart if source.is_placed else ties)[source.text_id].add(origin)
        if source.site_id:
            (ties if origin == -source.site_id else apart)[source.site_id].add(origin)
    joined_to: dict[int, int] = {}
    for tie, origins in ties.items():
        if tie in apart:
            origins.add(min(apart[tie]))
        first, *others = sorted({_root(origin, joined_to) for origin in origins})
        for other in others:
            joined_to[other] = first
            by_origin[first] += by_origin.pop(other)
    return by_origin


def _root(origin: int, joined_to: Mapping[int, int]) -> int:
    while origin in joined_to:
        origin = joined_to[origin]
    return origin


def weigh(claims: Sequence[Claim], sources: Mapping[int, Source]) -> Support:
    """Each witness counts once, with its weightiest claim."""
    if len(claims) == 1:
        return Support(1, claim_weight(claims[0].confidence, sources[claims[0].source_id].trust))
    weights = [
        max(claim_weight(claim.confidence, sources[claim.source_id].trust) for claim in own)
        for own in witnesses(claims, sources).values()
    ]
    return Support(len(weights), math.fsum(weights))


@lru_cache(maxsize=4096)
def claim_weight(confidence: float, trust: float) -> float:
    """-ln(1 - confidence), scaled so that the prior trust leaves it as it is."""
    return -math.log1p(-min(confidence, _HIGHEST_CONFIDENCE)) * _vote(trust) / _vote(PRIOR_TRUST)


def _vote(trust: float) -> float:
    # Like Accu's vote count, ln(A / (1 - A)), but a poor source counts for little and never against.
    return -math.log1p(-min(trust, HIGHEST_TRUST))
