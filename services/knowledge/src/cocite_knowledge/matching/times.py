"""Spans of time as ISO text, which sorts correctly at any mix of grains."""

from datetime import date, timedelta
from typing import NamedTuple

from cocite_text.values.dates import Period

AFTER_ALL = "~"
"""Added to a time, it sorts after every finer time within it."""


class Span(NamedTuple):
    """Both ends are inclusive, and empty if open."""

    not_before: str = ""
    not_after: str = ""

    def __bool__(self) -> bool:
        return bool(self.not_before or self.not_after)

    def within(self, other: "Span") -> "Span":
        ends = [end for end in (self.not_after, other.not_after) if end]
        return Span(max(self.not_before, other.not_before), min(ends, key=lambda end: end + AFTER_ALL, default=""))

    @property
    def too_coarse(self) -> list[str]:
        """The year and month that sort before the end, but reach past it."""
        if not self.not_after:
            return []
        end = Period.from_iso(self.not_after)
        coarser = (self.not_after[:length] for length in (4, 7) if length < len(self.not_after))
        return [time for time in coarser if Period.from_iso(time).last > end.last]

    def falls_in_lapse(self, lapses: str) -> bool:
        """Whether all of it is within one of the "from/until" periods in which a state did not hold."""
        periods = (lapse.split("/") for lapse in lapses.split())
        return bool(self.not_after) and any(
            start <= self.not_before and self.not_after + AFTER_ALL < until for start, until in periods
        )


ANY_TIME = Span()
NEVER = Span("9999", "0001")


def before(time: str) -> Span:
    first = Period.from_iso(time).first
    return Span("", (first - timedelta(days=1)).isoformat()[: len(time)]) if first > date.min else NEVER


def after(time: str) -> Span:
    last = Period.from_iso(time).last
    return Span((last + timedelta(days=1)).isoformat()[: len(time)], "") if last < date.max else NEVER
