"""Which of a question's answers a later one has replaced, and which came only after the time that was asked about."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from cocite_knowledge.model.records import Claim, Fact, Source
from cocite_knowledge.weighing.answers import Answer, Asked
from cocite_text.values.dates import Period


class Succession(NamedTuple):
    superseded: list[Answer]
    later: dict[Answer, str]
    """With the time from which each holds."""


def by_tenure(answers: Sequence[Answer], time: str) -> Succession:
    """By when the store says that each fact held. If none held at that time, the last one to end stands."""
    # A value that is wanted although it has ended was asked about at some time before its end.
    ends = [fact.valid_until for answer in answers if answer.is_held for fact in answer.facts]
    horizon = max(ends) if ends and all(ends) else ""
    starts = {answer: min((fact.valid_from for fact in answer.facts), default="") for answer in answers}
    later = {
        answer: start
        for answer, start in starts.items()
        if start and not answer.is_held and (_is_before(time, start) or (horizon and start >= horizon))
    }
    begun = [answer for answer in answers if answer not in later]
    ended = [answer for answer in begun if _has_ended(answer, time)]
    if ended and ended == begun:
        ended.remove(max(ended, key=lambda answer: max(fact.valid_until for fact in answer.facts)))
    return Succession(ended, later if begun else {})


def _has_ended(answer: Answer, time: str) -> bool:
    def is_over(fact: Fact) -> bool:
        return bool(fact.valid_until) and (not time or fact.valid_until <= time)

    return bool(answer.facts) and not answer.is_held and all(map(is_over, answer.facts))


class Editions:
    """By the dates of the sources. Sources are editions of one another if they share an origin or a title."""

    def __init__(self, sources: Mapping[int, Source], titles: Mapping[int, str], same_time_days: int) -> None:
        self._sources = sources
        self._titles = titles
        self._same_time = timedelta(same_time_days)

    def succession(self, pairs: Sequence[tuple[Answer, Answer]], asked: Asked) -> Succession:
        """`pairs` holds every two rivals, both ways round."""
        succession = Succession([], {})
        for old, new in pairs:
            if old.is_held and not old.is_resolved:
                continue
            if not (self._revises(new, old) or (asked.present and self._is_news(new, old))):
                continue
            since, was = (min(filter(None, map(self._date, answer.claims))) for answer in (new, old))
            if not asked.time or not _is_before(asked.time, since):
                succession.superseded.append(old)
            elif not _is_before(asked.time, was):
                succession.later[new] = since
        return succession

    def _revises(self, new: Answer, old: Answer) -> bool:
        return all(any(self._is_later_edition(ours, theirs) for ours in new.claims) for theirs in old.claims)

    def _is_later_edition(self, new: Claim, old: Claim) -> bool:
        is_one_origin = self._sources[new.source_id].origin_id == self._sources[old.source_id].origin_id
        title = self._titles.get(new.source_id)
        is_edition = is_one_origin or (bool(title) and title == self._titles.get(old.source_id))
        return is_edition and _is_before(self._date(old), self._date(new))

    def _is_news(self, new: Answer, old: Answer) -> bool:
        """Whether every source of one is clearly later than every source of the other."""
        ours, theirs = ([self._date(claim) for claim in answer.claims] for answer in (new, old))
        if not all([*ours, *theirs]):
            return False
        return Period.from_iso(min(ours)).first - max(Period.from_iso(each).last for each in theirs) > self._same_time

    def _date(self, claim: Claim) -> str:
        return self._sources[claim.source_id].date


def _is_before(time: str, other: str) -> bool:
    return bool(time and other) and Period.from_iso(time).precedes(Period.from_iso(other))
