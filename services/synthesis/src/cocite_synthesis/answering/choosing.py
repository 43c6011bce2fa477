"""From proposals to candidates: the leading answer, its other witnesses, and what may stand beside it.

The figures are in logits of the reading model, counted from the setting `answer_margin`. They were fitted together on
public sets of web questions and on news, for right answers, agreeing documents found, and false disputes.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from more_itertools import unique_everseen

from cocite_synthesis.checking.places import places_of
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.model.witnesses import Candidate, Found, Proposal
from cocite_synthesis.proposing.mentions import SecondLook
from cocite_synthesis.scoring.verifier import Verifier
from cocite_text.folding import words
from cocite_text.values.sameness import kind_of, same_value
from cocite_text.values.value import ValueKind

_WITNESS = -16.0  # To agree with the leader is itself a sign of having answered.
_WITNESS_OF_A_FACT = -8.0
_ANOTHER_ANSWER = 3.5
_RIVAL = 8.0
_CLOSE_CALL = 4.0
_MOST_DOUBT = -3.0  # The entailment model misses paraphrases.
_CROWD = 0.8  # The share of its other witnesses that a leader holds against another answer.
_CROWD_AGAINST_A_FIGURE = 0.2
_IN_AN_EDITION = -3.0
_AGREEMENT = 6.0  # What another document adds, if it is read with all confidence.
_SPREAD = 6.0
# Any plain reading weighs as much as another, so that only origins and trust can decide between two.
_HIGHEST_CONFIDENCE = 0.8
_MOST_CONTENDERS = 6
_MOST_DOUBTED = 2  # The rest of a value's readings are then taken to be as doubtful, to spare the model.
_LONGEST_FULL_VALUE = 4


@dataclass(slots=True, eq=False)
class _Group:
    """The proposals of one value, the likeliest first, and one for each document."""

    proposals: list[Proposal]

    @property
    def best(self) -> Proposal:
        return self.proposals[0]

    @property
    def fullest(self) -> Proposal:
        """Of the likely ones, that which holds the words of most others: "June 25", and not "June"."""

        def reach(proposal: Proposal) -> float:
            held = set(words(proposal.value))
            parts = (each for each in self.proposals if held.issuperset(words(each.value)))
            return math.fsum(map(_confidence, parts)) if len(held) <= _LONGEST_FULL_VALUE else _confidence(proposal)

        return max((each for each in self.proposals if each.odds >= self.best.odds - _RIVAL), key=reach)

    @property
    def documents(self) -> set[str]:
        return set(map(_document, self.proposals))

    def agrees_with(self, value: str) -> bool:
        return same_value(value, max((proposal.value for proposal in self.proposals), key=len))


class Chooser:
    def __init__(self, question: str, verifier: Verifier, reader: SecondLook | None, least_margin: float) -> None:
        self._question = question
        self._verifier = verifier
        self._reader = reader
        self._least_margin = least_margin
        self._reason = ""

    def choose(self, proposals: Iterable[Proposal]) -> Found:
        likeliest = sorted(_joined([], self._checked(proposals)), key=_weight, reverse=True)[:_MOST_CONTENDERS]
        groups = [group for group in likeliest if self._holds_its_roles(group)]
        if groups and self._reader:
            self._reader.widen(groups[0].best)
        for group in groups:
            if group is groups[0] or group.best.odds >= _ANOTHER_ANSWER:
                self._add_witnesses(group, groups)
        leader = next(filter(self._is_an_answer, sorted(groups, key=_weight, reverse=True)), None)
        if leader is None:
            return Found(reason=self._reason)
        groups = self._with_parallels(leader, groups)
        return Found([*self._candidates(leader), *self._beside(leader, groups)])

    def beside_known(self, known: Sequence[Proposal], proposals: Iterable[Proposal]) -> Found:
        """`known` are values that the graph gave, each with a sentence of its evidence. They are not given back."""
        leaders = [_Group([replace(proposal, odds=math.inf)]) for proposal in known]
        groups = _joined(list(leaders), self._checked(proposals))
        for leader in leaders:
            self._add_witnesses(leader, leaders)
        candidates = []
        for leader in leaders:
            # No reading has vouched for the value here, so each witness must do so itself.
            plain = [each for each in leader.proposals[1:] if each.odds >= _WITNESS_OF_A_FACT]
            fitting = (each for each in plain if not self._verifier.check_roles(each).objection)
            candidates += [
                self._candidate(replace(each, value=leader.best.value), _confidence(each)) for each in fitting
            ]
        first = _Group([replace(known[0], odds=_RIVAL)])
        others = [group for group in self._with_parallels(first, groups) if group not in leaders]
        rivals = [group for group in others if group.best.odds >= _ANOTHER_ANSWER and self._holds_its_roles(group)]
        return Found([*candidates, *self._beside(first, rivals)])

    def _add_witnesses(self, group: _Group, groups: Sequence[_Group]) -> None:
        """A document that gives a likelier value is not searched for a mention of this one."""
        taken = {document for each in groups[: groups.index(group) + 1] for document in each.documents}
        if self._reader:
            group.proposals += self._checked(self._reader.witnesses(group.best, taken))

    def _with_parallels(self, leader: _Group, groups: list[_Group]) -> list[_Group]:
        """A document that merely mentions the leader's value is no witness of it if it has another in its place."""
        # Having been accepted, the leader vouches for its parallels as a plain reading would.
        model = replace(leader.best, odds=max(leader.best.odds, _RIVAL) + self._least_margin)
        sure = {_document(each) for each in leader.proposals if each is leader.best or each.odds >= _ANOTHER_ANSWER}
        parallels = self._checked(self._reader.parallels(model, sure) if self._reader else ())
        fitting = [each for each in parallels if each.odds >= _ANOTHER_ANSWER and self._is_in_role(each)]
        differing = {_document(each) for each in fitting if not leader.agrees_with(each.value)}
        leader.proposals = [each for each in leader.proposals if _document(each) not in differing]
        return sorted(_joined(groups, fitting), key=_weight, reverse=True)

    def _is_in_role(self, proposal: Proposal) -> bool:
        check = self._verifier.check_roles(proposal)
        return not check.objection and proposal.odds - check.doubt >= _ANOTHER_ANSWER

    def _checked(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        """Those that may be witnesses, with their odds lowered by doubts, and counted from the least margin."""
        kept = []
        for proposal in proposals:
            odds = proposal.odds - self._least_margin
            if odds < _WITNESS or not proposal.value:
                continue
            check = self._verifier.check(proposal)
            if odds > 0 and (check.objection or odds < check.doubt):
                self._reason = self._reason or check.objection or check.cause
            if not check.objection and odds - check.doubt >= _WITNESS:
                value = proposal.sentence.source.dated(proposal.value)
                kept.append(replace(proposal, value=value, odds=odds - check.doubt))
        return kept

    def _holds_its_roles(self, group: _Group) -> bool:
        """Drops or doubts its likeliest proposals until one gives the value in the role that was asked for."""
        if _strength(group) < -_CLOSE_CALL:
            return False
        doubted = []
        while group.proposals:
            check = self._verifier.check_roles(group.best)
            if not check.objection and (_is_confirmed(group) or not check.doubt):
                break
            proposal = group.proposals.pop(0)
            self._reason = self._reason or (check.objection or check.cause) * (proposal.odds > 0)
            if not check.objection:
                doubted.append(replace(proposal, odds=max(proposal.odds - check.doubt, _WITNESS)))
            if len(doubted) == _MOST_DOUBTED:
                doubted += [replace(each, odds=max(each.odds - check.doubt, _WITNESS)) for each in group.proposals]
                group.proposals = []
        group.proposals = sorted([*group.proposals, *doubted], key=lambda proposal: -proposal.odds)
        return bool(group.proposals)

    def _is_an_answer(self, group: _Group) -> bool:
        """The entailment model may tip a close call, by at most as much as makes it close."""
        strength = _strength(group)
        is_settled = group.best.is_cell or _is_confirmed(group)
        if strength > -_CLOSE_CALL and not is_settled and (word := self._verifier.missing_topic(group.best)):
            self._reason = self._reason or f"it does not say “{word}”"
            return False
        if abs(strength) < _CLOSE_CALL:
            strength += max(self._verifier.second_opinion(group.best), _MOST_DOUBT)
        return strength > 0

    def _beside(self, leader: _Group, groups: Sequence[_Group]) -> list[Candidate]:
        """Rivals, and other answers. A value that a passage gives along with the leader's is neither."""
        candidates: list[Candidate] = []
        for group in groups:
            best = group.best
            # Few figures of one kind are to be had near the question's words, but many names and phrases.
            crowd = _CROWD if kind_of(best.value).kind is ValueKind.TEXT else _CROWD_AGAINST_A_FIGURE
            least = _ANOTHER_ANSWER + crowd * (_strength(leader) - leader.best.odds)
            is_edition = best.sentence.source.is_edition_of(leader.best.sentence.source)
            if group is leader or _strength(group) < (_IN_AN_EDITION if is_edition else least):
                continue
            if not kind_of(best.value).may_rival(kind_of(leader.best.value)):
                continue
            if self._is_in(leader, best.sentence) or self._is_in(group, leader.best.sentence):
                continue
            candidates += self._candidates(group, self._distinction(group, leader))
        return candidates

    def _distinction(self, group: _Group, leader: _Group) -> str:
        source, theirs = group.best.sentence.source, leader.best.sentence.source
        if group.documents <= leader.documents:
            return f"under “{heading}”" if (heading := source.chunk.anchor.heading) else "elsewhere in the same source"
        if source.is_edition_of(theirs) and source.chunk.metadata.date != theirs.chunk.metadata.date:
            return ""  # However faintly a later edition says it, the earlier must not pass for current.
        missing, lacked = (self._verifier.names_missing_from(each.chunk.document_id) for each in (source, theirs))
        if names := [name for name in missing if name not in lacked]:
            return f"its source does not name {names[0]}"
        if self._is_in(leader, source.whole):
            return f"its source also gives {leader.best.value}"
        return "it is less clearly about this" if group.best.odds < _RIVAL else ""

    def _is_in(self, group: _Group, quote: Quote) -> bool:
        return bool(places_of(group.best.value, quote.text, self._question))

    def _candidates(self, group: _Group, distinction: str = "") -> list[Candidate]:
        """A contender's likeliest reading has passed every check, and so has all confidence."""
        fullest, sure = group.fullest, None if distinction else group.best
        return [
            self._candidate(each, _HIGHEST_CONFIDENCE if each is sure else _confidence(each), distinction)
            for each in sorted(group.proposals, key=lambda proposal: proposal is not fullest)
        ]

    def _candidate(self, proposal: Proposal, confidence: float, distinction: str = "") -> Candidate:
        return Candidate(proposal.value, proposal.sentence.tied_to(self._question), confidence, distinction)


def _joined(groups: list[_Group], proposals: Iterable[Proposal]) -> list[_Group]:
    for proposal in sorted(proposals, key=lambda proposal: -proposal.odds):
        home = next((group for group in groups if group.agrees_with(proposal.value)), None)
        if home is None:
            groups.append(_Group([proposal]))
        else:
            ranked = sorted([*home.proposals, proposal], key=lambda each: -each.odds)
            home.proposals = list(unique_everseen(ranked, key=_document))
    return groups


def _document(proposal: Proposal) -> str:
    return proposal.sentence.source.chunk.document_id


def _is_confirmed(group: _Group) -> bool:
    """The entailment model misses paraphrases, so two plain readings in different words outweigh its doubt."""
    return len({each.sentence.text for each in group.proposals if each.odds >= _RIVAL}) > 1


def _probability(odds: float) -> float:
    return 1 / (1 + math.exp(-odds / _SPREAD))


def _confidence(proposal: Proposal) -> float:
    return min(_probability(proposal.odds), _HIGHEST_CONFIDENCE)


def _weight(group: _Group) -> tuple[float, float]:
    """As KnowledgeTier would weigh it, but for what it knows of origins and trust."""
    return round(math.fsum(-math.log1p(-_confidence(each)) for each in group.proposals), 9), group.best.odds


def _strength(group: _Group) -> float:
    """Copies of one sentence add nothing to each other."""
    others = {each.sentence.text: each for each in group.proposals if each.sentence.text != group.best.sentence.text}
    return group.best.odds + _AGREEMENT * math.fsum(_probability(each.odds) for each in others.values())
