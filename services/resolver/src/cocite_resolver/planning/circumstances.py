"""Questions that ask when, where and how often."""

from typing import NamedTuple

from cocite_resolver.plan import EntityType, Grain, Intent, Role, Wanted
from cocite_resolver.planning.asking import Asking, Open, about, closed
from cocite_resolver.planning.chart import Grammar
from cocite_resolver.planning.meaning import (
    Clause,
    Head,
    Predicate,
    Thing,
    Verb,
    crossed,
)
from cocite_resolver.planning.noun_phrases import lacks_place
from cocite_resolver.planning.questions import in_place, listing, stated_value

GRAMMAR = Grammar()
rule = GRAMMAR.rule

_LESS_DIRECT = 0.1


class _When(NamedTuple):
    grain: Grain | None


@rule("WHEN", "when", "at? what time", "at what point")
def _when() -> _When:
    return _When(None)


@rule("WHEN", "in|on|during|at? _what exact|specific|precise? GRAIN")
@rule("PERIOD", "the exact|specific|precise? GRAIN")
def _which_period(grain: Grain) -> _When:
    # Whoever asks for a date takes a year if no more is known.
    return _When(None if grain is Grain.DAY else grain)


@rule("PERIOD", "the exact|specific|precise? time")
def _time() -> _When:
    return _When(None)


@rule("WHEN", "PERIOD when|that?", "PERIOD in|on|during which", "_what|when _be PERIOD when|that?")
@rule("WHEN", "_what _be PERIOD in|on|during which", "WHEN _be it that", "WHEN _be the time when|that?")
def _period_when(when: _When) -> _When:
    return when


@rule("ASKING", "WHEN OPEN")
def _when_clause(when: _When, clause: Open) -> Asking | None:
    subject, (verb, complement, _) = clause
    step = verb.step
    if complement is None and step.from_role is Role.AGENT and step.sense.value_type == "date":
        date = crossed(subject, step)
        return Asking(Intent.FACT, date, grain=when.grain) if date and date.name else None
    return _when_event(when, Clause(subject, step, complement))


@rule("ASKING", "NP VP WHEN")
def _when_in_place(subject: Thing, predicate: Predicate, when: _When) -> Asking | None:
    return _when_clause(when, Open(subject, predicate))


@rule("ASKING", "NAMED WHEN _be|_do _it STATE_PHRASE|VP")
def _when_about(topic: Thing, when: _When, predicate: Predicate) -> Asking | None:
    """A name set before the question: "X, when was it built?"."""
    return _when_clause(when, Open(topic, predicate))


@rule("ASKING", "WHEN _be NOMINAL", "WHEN _do NOMINAL happen|occur", "WHEN _do NOMINAL take place")
@rule("ASKING", "_what _be PERIOD of NOMINAL")
def _when_event(when: _When, clause: Clause) -> Asking | None:
    asking = about(Intent.FACT, clause)
    if asking is None:
        return None
    thing = asking.thing._replace(doubt=asking.thing.doubt + _LESS_DIRECT)
    return asking._replace(thing=thing, wanted=Wanted.TIME, grain=when.grain)


@rule("ASKING", "when _be NP")
def _when_attribute(thing: Thing) -> Asking | None:
    """An attribute that is a time: "When is X's deadline?"."""
    is_attribute = thing.steps and thing.head.nouns and thing.steps[-1].from_role is Role.AGENT
    return listing(thing) if is_attribute else None


@rule("ASKING", "when COPULA NAMED", cost=0.1)
def _when_is(copula: Verb, thing: Thing) -> Asking | None:
    """A stated value that is a time: "When is the deadline?"."""
    return stated_value(copula, thing, frozenset({EntityType.TIME}))


@rule("ASKING", "where OPEN")
def _where(clause: Open) -> Asking | None:
    if not lacks_place(clause.predicate):
        return None
    return in_place(Clause(clause.subject, clause.predicate.verb.step, Thing(asked=Head())))


@rule("ASKING", "where _be NP")
def _where_attribute(thing: Thing) -> Asking | None:
    """An attribute that is a place: "Where are X's headquarters?"."""
    is_place = thing.steps and thing.head.nouns and thing.steps[-1].sense.value_type == EntityType.PLACE.name.lower()
    return _when_attribute(thing) if is_place else None


@rule("ASKING", "how many times OPEN", "how often OPEN", "on how many occasions OPEN")
def _how_often(clause: Open) -> Asking | None:
    asking = about(Intent.FACT, closed(clause))
    return asking and asking._replace(wanted=Wanted.OCCURRENCES)
