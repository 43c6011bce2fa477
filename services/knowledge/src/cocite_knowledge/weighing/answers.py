"""The answers to one question, gathered by value. Stored facts and spans that were read count alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.records import Claim, Fact, Source
from cocite_knowledge.weighing.support import claim_weight, witnesses
from cocite_text.values.sameness import same_value


@dataclass(frozen=True, slots=True)
class Asked:
    """See the message of this name."""

    time: str = ""
    present: bool = False
    many: bool = False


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


def gathered(testimonies: Iterable[Testimony], aliases: Aliases) -> list[Answer]:
    """Each joins the first answer whose fullest value it agrees with: "Helga" cannot join two Helgas into one."""
    answers: list[Answer] = []
    for testimony in testimonies:
        home = next((answer for answer in answers if _belongs(testimony, answer, aliases)), None)
        if home is None:
            answers.append(home := Answer())
        home.testimonies.append(testimony)
    return answers


def _belongs(testimony: Testimony, answer: Answer, aliases: Aliases) -> bool:
    values = [each.value for each in answer.testimonies]
    if testimony.value in values:
        return True
    # Whoever imports two names means two things. A document may well call Helga Brandt "Helga".
    is_imported = any(claim.imported for each in (testimony, *answer.testimonies) for claim in each.claims)
    if (testimony.is_resolved and answer.is_resolved and is_imported) or _is_denial(testimony) != answer.is_denial:
        return False
    is_alias = aliases.key(testimony.value) in map(aliases.key, values)
    return is_alias or same_value(testimony.value, max(values, key=len))


def _is_denial(testimony: Testimony) -> bool:
    return testimony.fact is not None and testimony.value.startswith("not ")
