"""The forms of a whole question."""

from typing import NamedTuple

from cocite_resolver.planning.chart import Grammar
from cocite_resolver.planning.lattice import ACTORS, GENERAL_KINDS
from cocite_resolver.planning.meaning import (
    Clause,
    Head,
    Predicate,
    Step,
    Thing,
    Verb,
    crossed,
    joined,
    narrowed,
    owned,
    solved,
)
from cocite_resolver.planning.noun_phrases import lacks, lacks_place
from cocite_resolver.query import EntityType, Grain, Intent, Role, TemporalOrder, Wanted

GRAMMAR = Grammar()
rule = GRAMMAR.rule

GOAL = "QUESTION"
_NUMERIC = ("number", "money")
_LESS_DIRECT = 0.1


class Asking(NamedTuple):
    """A question about what `thing` reaches, or about the events of its last step, with `other` if that is given."""

    intent: Intent
    thing: Thing
    other: Thing | None = None
    wanted: Wanted = Wanted.PARTICIPANT
    grain: Grain | None = None
    order: TemporalOrder | None = None


class _Open(NamedTuple):
    """A clause after a question word, whose complement may be what is asked for."""

    subject: Thing
    predicate: Predicate


class _When(NamedTuple):
    grain: Grain | None


@rule(GOAL, "ASKING _end", "tell|show me|us ASKING _end", "explain|say ASKING _end")
def _question(asking: Asking) -> Asking:
    return asking


@rule("OPEN", "_do|_have NP VP", "_be NP STATE_PHRASE", "_be NP NOUN_PHRASE")
@rule("OPEN", "NP VP", cost=0.2)
def _open(subject: Thing, predicate: Predicate) -> _Open:
    return _Open(subject, predicate)


@rule("OPEN", "_do|_be _the HEAD VP|STATE_PHRASE RELATIVE", cost=0.5)
def _open_with_late_relative(head: Head, predicate: Predicate, thing: Thing) -> _Open | None:
    """ "When were the films released whose director made X?"."""
    subject = narrowed(thing, head)
    return subject and _Open(subject, predicate)


# Who, what, which and how many.


@rule("ASKING", "CLAUSE")
def _in_place(clause: Clause) -> Asking | None:
    return _asking_for(solved(clause))


@rule("ASKING", "PREPOSITION? WH OPEN")
def _fronted(preposition: str | None, wh: Thing, clause: _Open) -> Asking | None:
    if not lacks(clause.predicate, preposition or ""):
        return None
    return _in_place(Clause(clause.subject, clause.predicate.verb.step, wh))


@rule("ASKING", "with WH _do NP ACCOMPANIED", "WH _do NP ACCOMPANIED with")
def _with_whom(wh: Thing, subject: Thing, step: Step) -> Asking | None:
    shared = crossed(wh, step)
    return shared and _in_place(Clause(subject, step, shared))


@rule("ASKING", "NP _be NP", "NP _be listed|credited|known as NP", "NP _be the name|names of NP")
def _identity(one: Thing, another: Thing) -> Asking | None:
    return _asking_for(joined(one, another) or joined(another, one))


@rule("ASKING", "in|of? WH _be NP in|of?", "WH _do NP _have", cost=0.1)
def _attribute(wh: Thing, owner: Thing) -> Asking | None:
    """ "What genre is X?", "How many directors does X have?"."""
    value = owned(wh.head.nouns[0], owner) if wh.head.nouns else None
    return value and _asking_for(joined(value, wh))


@rule("ASKING", "NP _be in|of? WH", "NP _have WH", cost=0.1)
def _attribute_in_place(owner: Thing, wh: Thing) -> Asking | None:
    return _attribute(wh, owner)


@rule("ASKING", "name|list|give|find|identify|show|tell me|us? all? of? NP")
def _command(thing: Thing) -> Asking | None:
    return _asking_for(thing._replace(asked=Head()))


@rule("ASKING", "VERB NP in _the few? NOUN", cost=0.5)
def _command_to_describe(verb: Verb, thing: Thing, noun: Step) -> Asking | None:
    """ "Describe X in a few words"."""
    described = crossed(thing, noun) if verb.step.back.arrives_as(noun) else None
    return described and _command(described)


@rule("_the", "a few", "all the", "one of the", "some of the")
def _determiner() -> tuple[()]:
    return ()


def _asking_for(thing: Thing | None) -> Asking | None:
    if thing is None or thing.name is None or thing.asked is None or thing.owns_unsaid:
        return None
    asked = thing.asked
    if (answer := narrowed(thing, asked)) is None:
        return None
    if thing.head.types and (not asked.types or thing.head.types <= asked.types):
        answer = answer._replace(head=thing.head)
    if asked.types == ACTORS and thing.kinds and thing.kinds.isdisjoint(GENERAL_KINDS):
        answer = answer._replace(doubt=answer.doubt + 2 * _LESS_DIRECT)  # "Who" is seldom a film.
    # "How many employees does X have?" asks for a stated number, not for how many numbers there are.
    last = thing.steps[-1]
    is_stated = last.sense.value_type in _NUMERIC and last.from_role is Role.AGENT
    return Asking(Intent.FACT, answer, wanted=Wanted.COUNT if asked.counted and not is_stated else Wanted.PARTICIPANT)


# When, where and how often.


@rule("WHEN", "when", "at? what time")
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
def _when_clause(when: _When, clause: _Open) -> Asking | None:
    subject, (verb, complement, _) = clause
    step = verb.step
    if complement is None and step.from_role is Role.AGENT and step.sense.value_type == "date":
        date = crossed(subject, step)
        return Asking(Intent.FACT, date, grain=when.grain) if date and date.name else None
    return _when_event(when, Clause(subject, step, complement))


@rule("ASKING", "NP VP WHEN")
def _when_in_place(subject: Thing, predicate: Predicate, when: _When) -> Asking | None:
    return _when_clause(when, _Open(subject, predicate))


@rule("ASKING", "NAMED WHEN _be|_do _it STATE_PHRASE|VP")
def _when_about(topic: Thing, when: _When, predicate: Predicate) -> Asking | None:
    """ "X, when was it built?"."""
    return _when_clause(when, _Open(topic, predicate))


@rule("ASKING", "WHEN _be NOMINAL", "WHEN _do NOMINAL happen|occur", "WHEN _do NOMINAL take place")
@rule("ASKING", "_what _be PERIOD of NOMINAL")
def _when_event(when: _When, clause: Clause) -> Asking | None:
    asking = _about(Intent.FACT, clause)
    if asking is None:
        return None
    thing = asking.thing._replace(doubt=asking.thing.doubt + _LESS_DIRECT)
    return asking._replace(thing=thing, wanted=Wanted.TIME, grain=when.grain)


@rule("ASKING", "when _be NP")
def _when_attribute(thing: Thing) -> Asking | None:
    """ "When is X's deadline?"."""
    is_attribute = thing.steps and thing.head.nouns and thing.steps[-1].from_role is Role.AGENT
    return _command(thing) if is_attribute else None


@rule("ASKING", "where OPEN")
def _where(clause: _Open) -> Asking | None:
    if not lacks_place(clause.predicate):
        return None
    return _in_place(Clause(clause.subject, clause.predicate.verb.step, Thing(asked=Head())))


@rule("ASKING", "where _be NP")
def _where_attribute(thing: Thing) -> Asking | None:
    """ "Where are X's headquarters?"."""
    is_place = thing.steps and thing.head.nouns and thing.steps[-1].sense.value_type == EntityType.PLACE.name.lower()
    return _when_attribute(thing) if is_place else None


@rule("ASKING", "how many times OPEN", "how often OPEN", "on how many occasions OPEN")
def _how_often(clause: _Open) -> Asking | None:
    asking = _about(Intent.FACT, _closed(clause))
    return asking and asking._replace(wanted=Wanted.OCCURRENCES)


# What happened, who gained, and why.


@rule("HAPPENED", "what events|event? happened|happens|occurred|came", "what events|event? took place")
@rule("HAPPENED", "which events|event happened|occurred|came", "which events|event took place", "what _be the events")
def _happened() -> tuple[()]:
    return ()


@rule("ASKING", "HAPPENED next? ORDER EVENT")
def _around(_asked: object, order: TemporalOrder, event: Clause) -> Asking | None:
    asking = _about(Intent.TEMPORAL, event)
    return asking and asking._replace(order=order)


@rule("ASKING", "ORDER EVENT HAPPENED next?")
def _around_fronted(order: TemporalOrder, event: Clause, asked: object) -> Asking | None:
    return _around(asked, order, event)


@rule("ASKING", "HAPPENED during|when|while|around|at EVENT", "HAPPENED at the time of EVENT")
def _during(asked: object, event: Clause) -> Asking | None:
    return _around(asked, TemporalOrder.DURING, event)


@rule("ASKING", "_what events|event? followed|follows EVENT", "what _be the aftermath of EVENT")
def _followed(event: Clause) -> Asking | None:
    return _around((), TemporalOrder.AFTER, event)


@rule("ASKING", "_what events|event? preceded|precedes EVENT", "_what events|event? led up to EVENT")
def _preceded(event: Clause) -> Asking | None:
    return _around((), TemporalOrder.BEFORE, event)


@rule("ASKING", "who benefited|benefitted|benefits|gained|gains|profited|profits the? most? from|by|after|when EVENT")
@rule("ASKING", "who stood to gain|benefit from EVENT", "who _be the beneficiary|beneficiaries of EVENT")
def _who_gained(event: Clause) -> Asking | None:
    return _about(Intent.MULTI_HOP, event)


@rule("ASKING", "why OPEN", "for what reason|reasons OPEN", "how come OPEN")
@rule("ASKING", "what _be the reason|reasons why|that? OPEN")
def _why(clause: _Open) -> Asking | None:
    return _why_event(_closed(clause))


@rule("ASKING", "what made|led|caused|motivated|prompted|drove NP to? VP")
def _what_made(subject: Thing, predicate: Predicate) -> Asking | None:
    return _why(_Open(subject, predicate))


@rule("ASKING", "what _be the reason|reasons|motive for|behind NOMINAL", "what motivated|prompted NOMINAL")
def _why_event(event: Clause) -> Asking | None:
    return _about(Intent.CAUSAL, event) if event.is_about_names else None


def _closed(clause: _Open) -> Clause:
    return Clause(clause.subject, clause.predicate.verb.step, clause.predicate.complement)


def _about(intent: Intent, event: Clause) -> Asking | None:
    """A question about an event itself. With both participants given, both must be plain names."""
    subject, step, complement = event
    if subject.name is None or (complement is not None and not event.is_about_names):
        return None
    if complement is not None and step.from_role is Role.PATIENT:
        subject, step, complement = complement, step.back, subject
    thing = crossed(subject, step)
    return thing and Asking(intent, thing, complement)
