"""The answers to one question, gathered by value. Stored facts and spans that were read count alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.records import Claim, Fact, Sort, Source
from cocite_knowledge.weighing.corrections import is_before
from cocite_knowledge.weighing.support import claim_weight, witnesses
from cocite_text.values.dates import find_dates
from cocite_text.values.sameness import same_value, year_of


@dataclass(frozen=True, slots=True)
class Asked:
    """See the message of this name."""

    time: str = ""
    present: bool = False
    many: bool = False
    sort: Sort | None = None
    question: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Testimony:
    """A value, with the claims for it that the filter and the date allow."""

    value: str
    claims: Sequence[Claim]
    fact: Fact | None = None
    is_whole: bool = True
    """No claim of the fact was left out."""
    is_resolved: bool = False
    """The resolver gave it as an answer, and so has found it to hold at the time, beside its other answers."""
    conflict_id: int | None = None
    """A stored conflict in which not every fact is accepted."""
    distinction: str = ""
    held: bool = False
    has_ended: bool = False


@dataclass(eq=False)
class Answer:
    """The testimonies that give one value, the likeliest first."""

    testimonies: list[Testimony] = field(default_factory=list)

    @cached_property
    def claims(self) -> list[Claim]:
        return list({claim.id: claim for each in self.testimonies for claim in each.claims}.values())

    @cached_property
    def facts(self) -> list[Fact]:
        return list({each.fact.id: each.fact for each in self.testimonies if each.fact}.values())

    @property
    def stored(self) -> Testimony | None:
        """The first that a stored fact gives."""
        return next((each for each in self.testimonies if each.fact), None)

    @property
    def conflict_ids(self) -> set[int]:
        return {each.conflict_id for each in self.testimonies if each.conflict_id is not None}

    @property
    def is_resolved(self) -> bool:
        return any(each.is_resolved for each in self.testimonies)

    @property
    def is_held(self) -> bool:
        return any(each.held for each in self.testimonies)

    @property
    def is_wanted_though_past(self) -> bool:
        """As "the former mayor" is."""
        return self.is_held and not self.is_resolved

    def is_over(self, sources: Mapping[int, Source]) -> bool:
        """Whether a source says that it no longer holds, and none that is later says that it does."""
        ends = [sources[c.source_id].date for each in self.testimonies if each.has_ended for c in each.claims]
        held = (sources[c.source_id].date for each in self.testimonies if not each.has_ended for c in each.claims)
        return bool(ends) and not any(all(is_before(end, date) for end in ends) for date in held)

    @property
    def is_denial(self) -> bool:
        return _is_denial(self.testimonies[0])

    @property
    def distinction(self) -> str:
        """One testimony without any is enough to make the answer a contender."""
        return self.testimonies[0].distinction if all(each.distinction for each in self.testimonies) else ""

    @property
    def is_as_stored(self) -> bool:
        """Whether it has just the sources that the store weighed."""
        stored = {claim.source_id for each in self.testimonies if each.fact for claim in each.claims}
        is_whole = all(each.is_whole for each in self.testimonies)
        return is_whole and all(claim.source_id in stored for claim in self.claims)

    def by_origin(self, sources: Mapping[int, Source]) -> list[list[Claim]]:
        """The clearest claim of each source. The weightiest witness comes first, led by its earliest source."""

        def weight(claim: Claim) -> float:
            return claim_weight(claim.confidence, sources[claim.source_id].trust)

        ranked = sorted(self.claims, key=lambda claim: -weight(claim))
        place = {claim.id: number for number, claim in enumerate(ranked)}
        groups = []
        for said in witnesses(ranked, sources).values():
            clearest = {claim.source_id: claim for claim in sorted(said, key=lambda claim: -place[claim.id])}
            groups.append(sorted(clearest.values(), key=lambda c: (sources[c.source_id].date or "~", place[c.id])))
        return sorted(groups, key=lambda group: min(place[claim.id] for claim in group))

    @property
    def value(self) -> str:
        """As the resolver names it or, failing that, as its likeliest reading does."""
        return next((each for each in self.testimonies if each.is_resolved), self.testimonies[0]).value


def gathered(testimonies: Iterable[Testimony], aliases: Aliases, sources: Mapping[int, Source]) -> list[Answer]:
    """Each joins the first answer whose fullest value it agrees with: "Helga" cannot join two Helgas into one."""
    answers: list[Answer] = []
    for testimony in testimonies:
        alike = (answer for answer in answers if _belongs(testimony, answer, aliases))
        home = next((answer for answer in alike if _are_of_one_year([testimony, *answer.testimonies], sources)), None)
        if home is None:
            answers.append(home := Answer())
        home.testimonies.append(testimony)
    return answers


def _belongs(testimony: Testimony, answer: Answer, aliases: Aliases) -> bool:
    values = [each.value for each in answer.testimonies]
    if testimony.value in values:
        return True
    if any(aliases.are_parted(testimony.value, value) for value in values):
        return False
    # Whoever imports two names means two things. A document may well call Helga Brandt "Helga".
    is_imported = any(claim.imported for each in (testimony, *answer.testimonies) for claim in each.claims)
    if (testimony.is_resolved and answer.is_resolved and is_imported) or _is_denial(testimony) != answer.is_denial:
        return False
    is_alias = aliases.key(testimony.value) in map(aliases.key, values)
    return is_alias or same_value(testimony.value, max(values, key=len))


def _are_of_one_year(testimonies: Sequence[Testimony], sources: Mapping[int, Source]) -> bool:
    """A day without a year is of one that its quote names, or else of about its source's."""
    if not (year := next(filter(None, (year_of(each.value) for each in testimonies)), 0)):
        return True
    for claim in (claim for each in testimonies if not year_of(each.value) for claim in each.claims):
        named, date = {each.period.year for each in find_dates(claim.quote)}, sources[claim.source_id].date
        if year not in named and (named or (date and abs(int(date[:4]) - year) > 1)):
            return False
    return True


def _is_denial(testimony: Testimony) -> bool:
    return testimony.fact is not None and testimony.value.startswith("not ")
