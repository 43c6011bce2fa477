"""Chooses the best reading of a question, and writes it down as a plan."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cocite_resolver.plan import QueryPlan
from cocite_resolver.planning import circumstances, modifiers, noun_phrases, questions, sequences, verb_phrases
from cocite_resolver.planning.chart import Grammar, Phrase, TooIntricate
from cocite_resolver.planning.drafting import Draft, drafted
from cocite_resolver.planning.lattice import lattice
from cocite_resolver.planning.mentions import Mention
from cocite_text.english.tokens import Token, tokenize

MAX_WORDS = 60
_TIE = 0.01

_GRAMMAR = Grammar().include(
    *(part.GRAMMAR for part in (noun_phrases, verb_phrases, modifiers, questions, circumstances, sequences))
)


@dataclass(frozen=True, slots=True)
class NoPlan:
    reason: str
    ambiguous_names: tuple[str, ...] = ()


class _Reading(NamedTuple):
    cost: float
    draft: Draft


def plan_question(question: str, mentions: Sequence[Mention]) -> QueryPlan | NoPlan:
    """A plan that accounts for every word of the question, if there is one."""
    if not any(mention.candidates for mention in mentions):
        return NoPlan("the question names no known entity")
    words = tokenize(question)
    if len(words) > MAX_WORDS:
        return NoPlan(f"the question has more than {MAX_WORDS} words")
    columns = lattice(question, words, mentions)
    if unknown := _first_unknown(columns, words):
        return NoPlan(f'the graph cannot account for "{question[unknown.start : unknown.end]}"')
    try:
        parses = _GRAMMAR.parse(columns, questions.GOAL)
    except TooIntricate:
        return NoPlan("the question can be read in too many ways")
    drafts = ((parse, drafted(parse.meaning, parse.modifiers, mentions)) for parse in parses)
    readings = [_Reading(round(parse.cost + draft.doubt, 6), draft) for parse, draft in drafts if draft]
    if not readings:
        return NoPlan("the question has no form that the graph can answer")
    return _best(readings)


def _first_unknown(columns: list[list[Phrase]], words: list[Token]) -> Token | None:
    """Most questions that are not for the graph end here, unparsed."""
    reach = 0
    for index, word in enumerate(words):
        reach = max([reach, *(phrase.end for phrase in columns[index] if _GRAMMAR.knows(phrase.category))])
        if reach <= index:
            return word
    return None


def _best(readings: list[_Reading]) -> QueryPlan | NoPlan:
    least = min(reading.cost for reading in readings)
    tied = sorted({reading.draft for reading in readings if reading.cost <= least + _TIE}, key=_in_fixed_order)
    best = tied[0]
    if best.namesakes:
        names = ", ".join(best.namesakes[:-1]) + " or " + best.namesakes[-1]
        return NoPlan(f"the question could mean {names}", best.namesakes)
    # Words that mean two relations equally ask about both.
    shape = replace(best.plan, target_event_types=())
    alike = [draft.plan for draft in tied if replace(draft.plan, target_event_types=()) == shape]
    return replace(
        shape, target_event_types=tuple(sorted({name for plan in alike for name in plan.target_event_types}))
    )


def _in_fixed_order(draft: Draft) -> tuple[int, str]:
    return len(draft.plan.path), repr(draft)
