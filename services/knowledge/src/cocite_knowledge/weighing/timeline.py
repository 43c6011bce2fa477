"""Which claims speak of the same time, and when a later value replaces an earlier one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from cocite_knowledge.model.records import Claim, Key, Source
from cocite_knowledge.weighing.corrections import voices
from cocite_knowledge.weighing.support import Draft
from cocite_text.values.dates import Period


class Moment(NamedTuple):
    day: date
    is_stated: bool
    iso: str


@dataclass(slots=True)
class Occasion:
    """One time, and the claims of each fact that speak of it."""

    start: str
    claims: dict[Draft, Sequence[Claim]] = field(default_factory=dict)
    other_starts: Sequence[str] = ()
    """What `start` may have been before some of the claims arrived."""


class Tenure(NamedTuple):
    """When a state held. See the fields of Fact."""

    valid_from: str = ""
    valid_until: str = ""
    lapses: str = ""


def moment_of(draft: Draft, claim: Claim, sources: Mapping[int, Source]) -> Moment | None:
    """A source's date stands in for a time that the text does not give."""
    iso = claim.time or sources[claim.source_id].date or draft.time
    return Moment(_first_day(iso), iso in (claim.time, draft.time), iso) if iso else None


@lru_cache(maxsize=16384)
def _first_day(iso: str) -> date:
    return Period.from_iso(iso).first


def overlap(time: str, other: str) -> bool:
    """Whether one time holds the other, as 2006 holds 2006-03. An unknown time may be any."""
    return time.startswith(other) or other.startswith(time)


def at_any_time(drafts: Iterable[Draft]) -> list[Occasion]:
    return [Occasion("", {draft: draft.backing for draft in drafts})]


def by_stated_time(drafts: Iterable[Draft]) -> list[Occasion]:
    """Values for different stated times do not meet. Undated ones join the dated, if these are of one time."""
    by_time: dict[str, dict[Draft, Sequence[Claim]]] = defaultdict(dict)
    for draft in drafts:
        by_time[draft.time][draft] = draft.backing
    if len(by_time) == 2 and (undated := by_time.pop("", None)):
        next(iter(by_time.values())).update(undated)
    return [Occasion(time, claims, [""] if len(by_time) == 1 else ()) for time, claims in by_time.items()]


def by_widest_time(drafts: Sequence[Draft]) -> list[Occasion]:
    """To deny something of a year is to deny it of each of its days, and to deny it undated is to deny it always."""
    times = {draft.time for draft in drafts}
    by_time: dict[str, dict[Draft, Sequence[Claim]]] = defaultdict(dict)
    for draft in drafts:
        widest = next(time for length in (0, 4, 7, 10) if (time := draft.time[:length]) in times)
        by_time[widest][draft] = draft.backing
    undated = {""} if len(by_time) == 1 else set()
    return [Occasion(time, own, sorted({draft.time for draft in own} | undated)) for time, own in by_time.items()]


def in_sequence(
    drafts: Iterable[Draft],
    sources: Mapping[int, Source],
    same_time_days: int,
    is_decided: Callable[[str], bool] = lambda _: False,
) -> list[Occasion]:
    """The occasions of a state that changes, earliest first. A fact with no date at all speaks of the present.

    `is_decided`: a person has ruled on a dispute that began then, so its sources are not taken to follow each other.
    """
    dated: dict[Moment, list[tuple[Draft, Claim]]] = defaultdict(list)
    undated: list[tuple[Draft, list[Claim]]] = []
    for draft in drafts:
        undated.append((draft, []))
        for claim in draft.backing:
            if moment := moment_of(draft, claim, sources):
                dated[moment].append((draft, claim))
            else:
                undated[-1][1].append(claim)

    # Measured back from the latest, so that a steady stream of reports does not chain into one endless present.
    groups: list[list[Moment]] = []
    since, may_follow = _Speakers((), sources), not any(is_decided(moment.iso) for moment in dated)
    for moment in sorted(dated, reverse=True):
        speakers = _Speakers(dated[moment], sources)
        days = 0 if may_follow and since.follow(speakers) else same_time_days
        if groups and _is_same_time(groups[-1][0], moment, days):
            groups[-1].append(moment)
            since.add(speakers)
        else:
            groups.append([moment])
            since = speakers

    occasions = []
    latest: dict[Draft, list[Claim]] = {}
    for moments in reversed(groups):
        said: dict[Draft, list[Claim]] = defaultdict(list)
        for moment in moments:
            for draft, claim in dated[moment]:
                said[draft].append(claim)
        latest |= said
        occasions.append(Occasion(moments[-1].iso, dict(said), [moment.iso for moment in moments]))
    occasions = occasions or [Occasion("")]
    if any(claims for _, claims in undated):
        occasions[-1].other_starts = [*occasions[-1].other_starts, ""]
    for draft, claims in undated:
        if draft in latest:
            latest[draft] += claims
        else:
            occasions[-1].claims[draft] = claims
    return occasions


def _is_same_time(latest: Moment, other: Moment, days: int) -> bool:
    if latest.is_stated and other.is_stated:
        return latest.iso == other.iso
    return (latest.day - other.day).days <= days or (not days and overlap(latest.iso, other.iso))


class _Speakers:
    """Who speaks at some moments, and of what."""

    def __init__(self, told: Iterable[tuple[Draft, Claim]], sources: Mapping[int, Source]) -> None:
        self._keys: dict[int, set[Key]] = defaultdict(set)
        self._are_anonymous = True
        for draft, claim in told:
            self._are_anonymous &= sources[claim.source_id].is_anonymous
            for voice in voices(sources[claim.source_id]):
                self._keys[voice].add(draft.key)

    def add(self, other: "_Speakers") -> None:
        self._are_anonymous &= other._are_anonymous
        for voice, keys in other._keys.items():
            self._keys[voice] |= keys

    def follow(self, earlier: "_Speakers") -> bool:
        """Publishers who differ within a few weeks dispute one time. One voice, or a run of notes, has moved on."""
        has_moved_on = any(not keys <= self._keys.get(voice, keys) for voice, keys in earlier._keys.items())
        return has_moved_on or (self._are_anonymous and earlier._are_anonymous)


def tenures(
    holders: Sequence[tuple[str, Sequence[Draft]]], agree: Callable[[Draft, Draft], bool]
) -> dict[Draft, Tenure]:
    """Given the facts that stand from each time on, earliest first, when each of them held."""
    began: dict[Draft, str] = {}
    ended: dict[Draft, str] = {}
    lapses: dict[Draft, list[str]] = defaultdict(list)
    holding: dict[tuple[object, ...], list[Draft]] = {}  # by key, as one value may be stated for many times
    for start, standing in holders:
        for key, drafts in list(holding.items()):
            if not any(agree(drafts[0], other) for other in standing):
                ended |= dict.fromkeys(holding.pop(key), start)
        for draft in standing:
            if draft in ended:
                lapses[draft].append(f"{ended.pop(draft)}/{start}")
            elif draft in began:
                continue
            began.setdefault(draft, start)
            holding.setdefault(draft.key, []).append(draft)
    return {draft: Tenure(start, ended.get(draft, ""), " ".join(lapses[draft])) for draft, start in began.items()}
