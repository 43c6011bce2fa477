"""A source's later word replaces its own earlier word."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from cocite_knowledge.model.records import Claim, Source
from cocite_text.values.dates import Period

_Said = TypeVar("_Said")


def voices(source: Source) -> tuple[int, ...]:
    """Sources speak with one voice if they have one origin, or are editions of one text."""
    return (source.origin_id,) if source.is_placed or not source.text_id else (source.origin_id, -source.text_id)


def withdrawn(
    told: Mapping[_Said, Iterable[Claim]], agree: Callable[[_Said, _Said], bool], sources: Mapping[int, Source]
) -> set[int]:
    """The ids of the claims that their own voice has since contradicted."""
    dated = [(said, claim, sources[claim.source_id]) for said, own in told.items() for claim in own]
    dated = [each for each in dated if each[2].date]
    latest: dict[int, dict[_Said, str]] = defaultdict(dict)
    for said, _, source in dated:
        for voice in voices(source):
            latest[voice][said] = max(source.date, latest[voice].get(said, ""))
    return {
        claim.id
        for said, claim, source in dated
        for voice in voices(source)
        for other, date in latest[voice].items()
        if other is not said and is_before(source.date, date) and not agree(said, other)
    }


def is_before(time: str, other: str) -> bool:
    """False if either is unknown, or one holds the other."""
    return bool(time and other) and Period.from_iso(time).precedes(Period.from_iso(other))
