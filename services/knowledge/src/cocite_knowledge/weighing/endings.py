"""A state that a source says is over, without saying since when: "the former mayor"."""

from collections.abc import Mapping
from dataclasses import replace

from cocite_knowledge.model.records import Claim, Source
from cocite_knowledge.model.vocabulary.phrases import has_ended
from cocite_knowledge.weighing.support import Draft


def end_of(draft: Draft, sources: Mapping[int, Source]) -> str | None:
    """The date by which it was over, "" if that is unknown, or None if it holds.

    To be "former" comes after holding the office, unless dates show that it was taken up again.
    """
    ends = [_date(claim, sources) for claim in draft.claims if has_ended(claim.predicate)]
    last_held = max((_date(claim, sources) for claim in _holding(draft)), default="") if ends else ""
    if not ends or (all(ends) and last_held > max(ends)):
        return None
    return min((end for end in ends if end >= last_held), default="")


def as_rival(draft: Draft, sources: Mapping[int, Source]) -> Draft | None:
    """What is left of it to contest with others. If it is over, that is only what is known of a certain time."""
    if not any(has_ended(claim.predicate) for claim in draft.claims):
        return draft
    claims = [claim for claim in _holding(draft) if _date(claim, sources) or end_of(draft, sources) is None]
    return replace(draft, claims=claims, backing=claims) if claims else None


def _holding(draft: Draft) -> list[Claim]:
    return [claim for claim in draft.claims if not has_ended(claim.predicate)]


def _date(claim: Claim, sources: Mapping[int, Source]) -> str:
    return claim.time or sources[claim.source_id].date
