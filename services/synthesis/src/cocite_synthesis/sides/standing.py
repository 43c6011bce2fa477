"""Holding a statement against what KnowledgeTier knows, so that a value that lost is never the plain answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from cocite_models.entailment import Entailment
from cocite_synthesis.checking.particulars import missing_values
from cocite_synthesis.model.inquiry import KnownFact, Status
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Sources, position_in
from cocite_synthesis.model.witnesses import NO, YES, Found, Side, Witness
from cocite_synthesis.writing.draft import Mark, Statement
from cocite_synthesis.writing.sides import prefaced

_ENTAILED = 0.8
_MOST_RIVALS = 4
_MOST_PERTINENT = 12


@dataclass(frozen=True, slots=True)
class Contest:
    """A fact that a statement asserts, and its rivals, those that stand first."""

    fact: KnownFact
    rivals: Sequence[KnownFact]

    @property
    def is_disputed(self) -> bool:
        return any(side.status is Status.DISPUTED for side in (self.fact, *self.rivals))

    @property
    def standing_values(self) -> tuple[str, ...]:
        """Every side of a dispute, or else the value that won."""
        sides = [side for side in (self.fact, *self.rivals) if side.status in (Status.ACCEPTED, Status.DISPUTED)]
        return tuple(dict.fromkeys(self.value_of(side) for side in sides))

    def value_of(self, side: KnownFact) -> str:
        """The end of a fact in which it differs from its rivals."""
        other = next((other for other in (self.fact, *self.rivals) if other is not side), None)
        if other is None:
            return side.object or side.subject
        pairs = product([(side.subject, side.object), (side.object, side.subject)], [other.subject, other.object])
        (_, value), _ = max(pairs, key=lambda pair: _likeness(pair[0][0], pair[1]))
        return f"not {value}" if side.negated else value

    def denies(self, answer: str) -> bool:
        """Whether a short answer is an end of a fact that gave way to its denial, with no other value in its place."""
        winners = [rival for rival in self.rivals if rival.status is Status.ACCEPTED]
        is_denied = bool(winners) and all(winner.negated for winner in winners) and not self.is_disputed
        return is_denied and bool(content_terms(answer) & content_terms(f"{self.fact.subject} {self.fact.object}"))

    def is_about(self, answer: str) -> bool:
        """Whether a short answer is the contested value, and not something else in the same sentence."""
        return bool(content_terms(answer) & content_terms(self.value_of(self.fact)))


class Standing:
    """The known facts of one answer. It remembers which of them the answer has already set out."""

    def __init__(self, facts: Sequence[KnownFact], sources: Sources, entailment: Entailment) -> None:
        self._sources = sources
        self._entailment = entailment
        self._shown: set[KnownFact] = set()
        # Losers first: a sentence that asserts both sides must not pass as the winner's.
        contests = (Contest(fact, _rivals(fact, facts)) for fact in sorted(facts, key=lambda f: -f.status.value))
        self._contests = [each for each in contests if each.rivals or each.fact.status is not Status.ACCEPTED]

    def contest_in(self, statement: Statement) -> Contest | None:
        return next((contest for contest in self._contests if self._asserts(statement, contest)), None)

    def set_out(self, statement: Statement, contest: Contest) -> list[Statement]:
        """The statement with its standing made plain: what won before it, and the other sides after it."""
        status = contest.fact.status
        rivals = [rival for rival in contest.rivals if rival.evidence and rival not in self._shown]
        is_first = contest.fact not in self._shown
        self._shown.update([contest.fact, *rivals])
        told = [(rival.status, Statement.quoting(self._sources.admit(rival.evidence[0]))) for rival in rivals]
        if status.stands:
            told.insert(0, (status, statement))
        else:
            told = [*(each for each in told if each[0].stands), (status, statement)]
        return [
            replace(each, text=prefaced(each.text, standing, opens_dispute=is_first and not place))
            for place, (standing, each) in enumerate(told)
        ]

    def with_known_rivals(self, sides: Sequence[Side], found: Found) -> Sequence[Side]:
        """If the first side's quote asserts a contested fact, that fact's sides in place of those that were read."""
        if not (sides and self._contests):
            return sides
        lead = sides[0]
        contest = self.contest_in(Statement.quoting(self._sources.admit(lead.witnesses[0].evidence)))
        if contest is None or not (found.statement or contest.is_about(lead.value) or contest.denies(lead.value)):
            return sides
        is_held = contest.fact.status is Status.SUPERSEDED and (bool(found.asked.time) or found.candidates[0].held)
        known = [replace(lead, status=Status.ACCEPTED if is_held else contest.fact.status)]
        for rival in [rival for rival in contest.rivals if rival.evidence]:
            value = (NO if lead.value == YES else YES) if found.statement else contest.value_of(rival)
            witnesses = list(map(Witness, rival.evidence))
            side = Side(value, rival.status, witnesses, rival.origin_count or 1, len(witnesses), fact=rival)
            known.append(
                replace(side, status=Status.OTHER, distinction="now") if is_held and side.status.stands else side
            )
        return sorted(known, key=lambda side: side.status.value)

    def _asserts(self, statement: Statement, contest: Contest) -> bool:
        fact = contest.fact
        value = contest.value_of(fact).removeprefix("not ")
        said = content_terms(statement.text)
        distinctive = content_terms(value).difference(*(content_terms(rival.wording) for rival in contest.rivals))
        is_named = bool((distinctive or content_terms(value)) & said) or _same_figures(value, statement.text)
        # In a translation the value cannot be recognised, so what the sentence cites has to decide.
        if (is_named or statement.mark is Mark.UNCHECKED) and any(_is_evidence(q, fact) for q in statement.quotes):
            return True
        if not is_named or not (content_terms(f"{fact.subject} {fact.object}") - content_terms(value)) & said:
            return False
        return self._entailment.judge([(statement.text, f"{fact.wording}.")])[0].entailment >= _ENTAILED


def as_read(facts: Sequence[KnownFact], found: Found) -> tuple[KnownFact, ...]:
    """The contests in which a language model has quoted two sides. The rest are only a weaker reader's word."""
    quotes = found.quotes

    def is_borne_out(fact: KnownFact) -> bool:
        return any(not each.has_span for each in fact.evidence) or any(_is_evidence(quote, fact) for quote in quotes)

    heard = Counter(fact.conflict for fact in facts if is_borne_out(fact))
    return tuple(fact for fact in facts if fact.conflict and heard[fact.conflict] > 1)


def most_pertinent(facts: Sequence[KnownFact], question: str, sources: Sources) -> list[KnownFact]:
    """The few contests that the retrieved passages take part in or that are most like the question, each whole."""
    asked = content_terms(question)

    def pertinence(fact: KnownFact) -> tuple[bool, int]:
        found = (position_in(source.chunk, evidence) for source in sources.retrieved for evidence in fact.evidence)
        return any(start is not None for start in found), len(asked & content_terms(fact.wording))

    chosen: dict[KnownFact, None] = {}
    for fact in sorted(facts, key=pertinence, reverse=True):
        if len(chosen) < _MOST_PERTINENT:
            chosen |= dict.fromkeys([fact, *_rivals(fact, facts)])
    return list(chosen)


def _rivals(fact: KnownFact, facts: Sequence[KnownFact]) -> tuple[KnownFact, ...]:
    rivals = [other for other in facts if other is not fact and fact.conflict and other.conflict == fact.conflict]
    return tuple(sorted(rivals, key=lambda rival: (rival.status.value, -rival.origin_count))[:_MOST_RIVALS])


def _likeness(first: str, second: str) -> float:
    ours, theirs = content_terms(first), content_terms(second)
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 0.0


def _same_figures(value: str, text: str) -> bool:
    """Whether the value is a number or a date that the text gives in another spelling."""
    return bool(missing_values(value, "")) and not missing_values(value, text)


def _is_evidence(quote: Quote, fact: KnownFact) -> bool:
    starts = ((position_in(quote.source.chunk, evidence), len(evidence.text)) for evidence in fact.evidence)
    return any(start is not None and start < quote.end and quote.start < start + length for start, length in starts)
