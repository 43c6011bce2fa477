"""Which of a question's answers a later one has replaced, and which are of another time than the one asked about."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cocite_knowledge.model.records import Claim, Fact, Key, Sort, Source
from cocite_knowledge.weighing import timeline
from cocite_knowledge.weighing.answers import Answer, Asked
from cocite_knowledge.weighing.corrections import is_before, withdrawn
from cocite_knowledge.weighing.support import Draft
from cocite_knowledge.weighing.told_times import still_holds
from cocite_text.values.dates import Period

AreRivals = Callable[[Answer, Answer], bool]


class Succession(NamedTuple):
    superseded: list[Answer]
    apart: dict[Answer, str]
    """Those of another time, each with the words that say so."""


def by_tenure(answers: Sequence[Answer], time: str) -> Succession:
    """By when the store says that each fact held. If none held at that time, the last one to end stands."""
    # A value that is wanted although it has ended was asked about at some time before its end.
    ends = [fact.valid_until for answer in answers if answer.is_held for fact in answer.facts]
    horizon = max(ends) if ends and all(ends) else ""
    starts = {answer: min((fact.valid_from for fact in answer.facts), default="") for answer in answers}
    later = {
        answer: start
        for answer, start in starts.items()
        if start and not answer.is_held and (is_before(time, start) or (horizon and start >= horizon))
    }
    begun = [answer for answer in answers if answer not in later]
    ended = [answer for answer in begun if _has_ended(answer, time)]
    if ended and ended == begun:
        ended.remove(max(ended, key=lambda answer: max(fact.valid_until for fact in answer.facts)))
    return Succession(ended, {answer: f"from {_spelled(start)}" for answer, start in later.items() if begun})


def _has_ended(answer: Answer, time: str) -> bool:
    def is_over(fact: Fact) -> bool:
        return bool(fact.valid_until) and (not time or fact.valid_until <= time)

    return bool(answer.facts) and not answer.is_held and all(map(is_over, answer.facts))


class Chronology:
    """Rival answers in the order of their times: those that their sources state, or else their sources' dates."""

    def __init__(self, rivals: Sequence[Answer], asked: Asked, sources: Mapping[int, Source]) -> None:
        self._rivals = rivals
        self._asked = asked
        self._sources = sources
        self._claims = {answer: list(self._speaking(answer)) for answer in rivals}
        self._times = {answer: sorted(filter(None, map(self._time, own))) for answer, own in self._claims.items()}

    @property
    def has_an_order(self) -> bool:
        return sum(map(bool, self._times.values())) > 1 and len(set().union(*self._times.values())) > 1

    @property
    def is_undated(self) -> bool:
        return not any(self._times.values())

    @property
    def last_quotes(self) -> list[str]:
        last = max(times[-1] for times in self._times.values() if times)
        return [claim.quote for own in self._claims.values() for claim in own if self._time(claim) == last]

    def latest(self, answer: Answer) -> str:
        """The last time at which a source gives it, up to the one that was asked about."""
        return max((time for time in self._times[answer] if not is_before(self._asked.time, time)), default="")

    def succession(self, sort: Sort, are_rivals: AreRivals, same_time_days: int) -> Succession:
        if sort is Sort.SERIES:
            return Succession([], self._rest_of_the_series())
        later = self._not_yet(sort, are_rivals)
        apart = {answer: f"from {_spelled(self._times[answer][0])}" for answer in later}
        if sort is Sort.LASTING:
            return Succession([], apart)
        begun = [answer for answer in self._rivals if answer not in later]
        current = self._current(begun, sort, same_time_days)
        replaced = [old for old in begun if old not in current and any(are_rivals(old, new) for new in current)]
        return Succession([answer for answer in replaced if not answer.is_wanted_though_past], apart)

    def _not_yet(self, sort: Sort, are_rivals: AreRivals) -> list[Answer]:
        """Those first given after the time that was asked about, if another was given by then."""
        begun = [answer for answer in self._rivals if self.latest(answer)]
        later = [answer for answer in self._rivals if begun and self._times[answer] and answer not in begun]
        if sort is not Sort.LASTING:
            return later if sort is Sort.STATE else []

        def revises(new: Answer, old: Answer) -> bool:
            return bool(withdrawn({old: old.claims, new: new.claims}, lambda *two: not are_rivals(*two), self._sources))

        return [new for new in later if any(revises(new, old) for old in begun)]

    def _current(self, answers: Sequence[Answer], sort: Sort, same_time_days: int) -> Sequence[Answer]:
        """Those of the last occasion. All of them, if none was given by the time that was asked about."""
        until = "" if sort is Sort.CORRECTION else self._asked.time
        if until and not any(map(self.latest, answers)):
            return answers
        drafts = {}
        for number, answer in enumerate(answers):
            claims = [claim for claim in self._claims[answer] if not is_before(until, self._time(claim))]
            drafts[Draft(number, Key(0, "", number, negated=False), "", claims, answer.claims[0], claims)] = answer
        return [drafts[each] for each in timeline.in_sequence(drafts, self._sources, same_time_days)[-1].claims]

    def _rest_of_the_series(self) -> dict[Answer, str]:
        """All but the member of the time that was asked about, or else the latest. The likeliest breaks a tie."""
        asked, dated = self._asked.time, [answer for answer in self._rivals if self._times[answer]]

        def fit(answer: Answer) -> tuple[bool, bool]:
            within = [claim for claim in self._claims[answer] if timeline.overlap(self._time(claim) or "~", asked)]
            return any(claim.time for claim in within), bool(within)

        chosen = max(dated, key=fit) if asked else max(dated, key=self.latest)
        time = self.latest(chosen) or self._times[chosen][0]
        others = [answer for answer in dated if time not in self._times[answer]]
        return {answer: f"of {_spelled(self._times[answer][-1])}" for answer in others}

    def _speaking(self, answer: Answer) -> Iterator[Claim]:
        """A claim that a value has held since some time speaks of that time, and of its source's date too."""
        for claim in answer.claims:
            yield claim
            if claim.id < 0 and is_before(claim.time, self._sources[claim.source_id].date) and still_holds(claim.quote):
                yield claim._replace(time="")

    def _time(self, claim: Claim) -> str:
        return claim.time or self._sources[claim.source_id].date


def _spelled(time: str) -> str:
    return Period.from_iso(time).spelled
