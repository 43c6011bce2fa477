"""From scored proposals to candidates: the leading answer, its other witnesses, and what may stand beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from more_itertools import unique_everseen

from cocite_synthesis.checking.places import places_of
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import Candidate
from cocite_synthesis.scoring.context import Context
from cocite_synthesis.scoring.features import Scored
from cocite_synthesis.scoring.scorer import Features, Logistic, logit_of
from cocite_text.folding import words
from cocite_text.values.sameness import grouped_by_value, kind_of, same_value
from cocite_text.values.value import ValueKind

WITNESS = 0.4
"""For a further source, or another answer, to be named. Most readings that pass are far above it."""
RIVAL = 0.7
"""To call sources at odds, or to set a reading beside a stored fact, is a graver claim than to name one more."""
FAINT = 0.2
"""Enough to look for a value's witnesses, and to show another edition's, lest one pass for the only one."""
WEIGHT = 0.8
"""Every reading that is kept weighs the same, so that only origins and trust can decide between two."""


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    """The readings of one value, the likeliest first."""

    readings: Sequence[Scored]
    features: Features
    probability: float

    @property
    def best(self) -> Scored:
        return self.readings[0]


def groups_of(scored: Sequence[Scored], model: Logistic) -> list[Group]:
    """The likeliest first."""
    by_value = grouped_by_value((each for each in scored if not each.veto), lambda each: each.value)
    measured = [(own, _features(own, [other[0] for other in by_value if other is not own])) for own in by_value]
    groups = (Group(own, found, _probability(own, found, model)) for own, found in measured)
    return sorted(groups, key=lambda group: -group.probability)


def _probability(readings: Sequence[Scored], features: Features, model: Logistic) -> float:
    """No rival casts doubt on what a query worked out, which has no features."""
    return max([model.probability(features), *(each.probability for each in readings if not each.features)])


def _features(readings: Sequence[Scored], rivals: Sequence[Scored]) -> Features:
    best = readings[0]  # Its probability has counted those that agree.

    rivals = [each for each in rivals if not _are_of_other_months(each.sentence.source, best.sentence.source)]

    def strongest(some: Sequence[Scored], *, at_home: bool) -> float:
        return max((each.probability for each in some if (each.document == best.document) == at_home), default=0)

    return {
        "best_reading": logit_of(best.probability),
        "rival_in_its_document": strongest(rivals, at_home=True),
        "rival_elsewhere": strongest(rivals, at_home=False),
    }


def _are_of_other_months(one: Source, other: Source) -> bool:
    """The value of one may then have replaced the other's, and neither need be wrong."""
    return len({each.chunk.metadata.date[:7] for each in (one, other)} - {""}) > 1


class Chooser:
    def __init__(self, context: Context, groups: Sequence[Group]) -> None:
        self._context = context
        self._question = context.question
        self._groups = groups

    def witnesses(self, group: Group) -> list[Scored]:
        """One for each document. That of a sentence which more likely answers with another value is none."""
        others = [each for other in self._groups if other is not group for each in other.readings]
        return [
            each
            for each in unique_everseen(group.readings, key=lambda each: each.document)
            if each is group.best
            or (
                each.probability >= WITNESS
                and not any(o.sentence == each.sentence and o.probability > each.probability for o in others)
            )
        ]

    def candidates(self, group: Group, distinction: str = "") -> list[Candidate]:
        """The first has the value in its fullest words: "June 25", and not "June"."""
        witnesses = self.witnesses(group)

        def fullness(one: Scored) -> tuple[int, float]:
            return sum(set(words(each.value)) <= set(words(one.value)) for each in witnesses), one.proposal.odds

        fullest = max(witnesses, key=fullness)
        return [
            Candidate(
                each.value,
                each.sentence.tied_to(self._question.text),
                WEIGHT,
                distinction,
                held=self._question.is_of_a_former_state,
                probability=group.probability,
            )
            for each in sorted(witnesses, key=lambda each: each is not fullest)
        ]

    def beside(self, leader: Group, but: Sequence[str] = (), least: float = WITNESS) -> list[Candidate]:
        """Rivals, and other answers. A value that a passage gives along with the leader's is neither."""
        candidates = []
        for group in self._groups:
            best, first = group.best, leader.best
            is_edition = best.sentence.source.is_edition_of(first.sentence.source)
            # A phrase may be the leader in other words. Another figure or name is not, however strong the leader.
            is_particular = kind_of(best.value).kind is not ValueKind.TEXT or best.value.istitle()
            likelihood = best.probability if is_particular else min(best.probability, group.probability)
            if (
                (likelihood >= least or (is_edition and best.probability >= FAINT))
                and not any(same_value(best.value, value) for value in (first.value, *but))
                and kind_of(best.value).may_rival(kind_of(first.value))
                and not (self._is_in(leader, best.sentence) or self._is_in(group, first.sentence))
            ):
                candidates += self.candidates(group, self._distinction(group, leader))
        return candidates

    def as_known(self, known: Scored) -> list[Candidate]:
        """The witnesses of a value that the graph gave. No reading has vouched for it, so each must do so itself."""
        own = (group for group in self._groups if same_value(group.best.value, known.value))
        found = (each for group in own if group.best.probability >= WITNESS for each in self.candidates(group))
        return [replace(each, value=known.value, held=False) for each in found]

    def _distinction(self, group: Group, leader: Group) -> str:
        source, theirs = group.best.sentence.source, leader.best.sentence.source
        if {each.document for each in self.witnesses(group)} <= {each.document for each in self.witnesses(leader)}:
            return f"under “{heading}”" if (heading := source.chunk.anchor.heading) else "elsewhere in the same source"
        missing, lacked = (self._context.names_missing_from(each.chunk.document_id) for each in (source, theirs))
        if names := [name for name in missing if name not in lacked]:
            return f"its source does not name {names[0]}"
        is_both = source.chunk.metadata.date == theirs.chunk.metadata.date and self._is_in(leader, source.whole)
        if is_both:
            return f"its source also gives {leader.best.value}"
        is_plain = (
            group.best.probability >= RIVAL or _are_of_other_months(source, theirs) or source.is_edition_of(theirs)
        )
        return "" if is_plain else "it is less clearly about this"

    def _is_in(self, group: Group, quote: Quote) -> bool:
        return bool(places_of(group.best.value, quote.text, self._question.text))
