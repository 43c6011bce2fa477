"""Questions that ask who, what, which and how many, and the frame around any question."""

from cocite_resolver.plan import EntityType, Intent, Role, Wanted
from cocite_resolver.planning.asking import Asking, Open, closed
from cocite_resolver.planning.chart import Grammar
from cocite_resolver.planning.lattice import ACTORS, AMOUNTS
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
from cocite_resolver.planning.mentions import Sense
from cocite_resolver.planning.noun_phrases import lacks
from cocite_runtime import defaults
from cocite_text.english.questions import GENERAL_KINDS

GRAMMAR = Grammar()
rule = GRAMMAR.rule

GOAL = "QUESTION"
_NUMERIC = ("number", "money")
_ODD_WHO = 0.2


@rule(GOAL, "ASKING _end", "tell|show me|us ASKING _end", "explain|say|describe ASKING _end")
def _question(asking: Asking) -> Asking:
    return asking


@rule("OPEN", "_do|_have NP VP", "_be NP STATE_PHRASE", "_be NP NOUN_PHRASE")
@rule("OPEN", "NP VP", cost=0.2)
def _open(subject: Thing, predicate: Predicate) -> Open:
    return Open(subject, predicate)


@rule("OPEN", "_do|_be _the HEAD VP|STATE_PHRASE RELATIVE", cost=0.5)
def _open_with_late_relative(head: Head, predicate: Predicate, thing: Thing) -> Open | None:
    """A relative clause parted from its noun: "When were the films released whose director made X?"."""
    subject = narrowed(thing, head)
    return subject and Open(subject, predicate)


@rule("ASKING", "CLAUSE")
def in_place(clause: Clause) -> Asking | None:
    return _asking_for(solved(clause))


@rule("ASKING", "PREPOSITION? WH OPEN")
def _fronted(preposition: str | None, wh: Thing, clause: Open) -> Asking | None:
    if not lacks(clause.predicate, preposition or ""):
        return None
    return in_place(Clause(clause.subject, clause.predicate.verb.step, wh))


@rule("ASKING", "with WH _do|_have NP ACCOMPANIED", "WH _do|_have NP ACCOMPANIED with")
def _with_whom(wh: Thing, subject: Thing, step: Step) -> Asking | None:
    shared = crossed(wh, step)
    return shared and in_place(Clause(subject, step, shared))


@rule("ASKING", "NP _be NP", "NP _be listed|credited|known as NP", "NP _be the name|names of NP")
def _identity(one: Thing, another: Thing) -> Asking | None:
    return _asking_for(joined(one, another) or joined(another, one))


@rule("ASKING", "in|of? WH _be NP in|of?", "WH _do NP _have", cost=0.1)
def _attribute(wh: Thing, owner: Thing) -> Asking | None:
    """The question word names the attribute: "What genre is X?", "How many directors does X have?"."""
    value = owned(wh.head.nouns[0], owner) if wh.head.nouns else None
    return value and _asking_for(joined(value, wh))


@rule("ASKING", "NOUN _be NP", cost=0.1)
def _measure(noun: Step, owner: Thing) -> Asking | None:
    """ "How tall is X?" or "Where is X?", in which Link reads the question word as a noun for the attribute."""
    value = owned(noun, owner) if noun.sense.value_type in (*_NUMERIC, "place") else None
    return value and listing(value)


@rule("ASKING", "how much|long|high|big|large COPULA NAMED", cost=0.1)
def stated_value(copula: Verb, thing: Thing, types: frozenset[EntityType] = AMOUNTS) -> Asking | None:
    """ "How much is the annual fee?", where the facts say what the fee is."""
    value = crossed(thing, copula.step.back)
    return value and Asking(Intent.FACT, value._replace(head=Head(types=types)))


@rule("ASKING", "NP _be in|of? WH", "NP _have WH", cost=0.1)
def _attribute_in_place(owner: Thing, wh: Thing) -> Asking | None:
    return _attribute(wh, owner)


@rule(
    "ASKING", "WH _be responsible for NOMINAL", "WH _be behind NOMINAL", "WH caused NOMINAL", "WH brought about NOMINAL"
)
@rule("ASKING", "WH carried out NOMINAL")
def _responsible(wh: Thing, event: Clause) -> Asking | None:
    patient, step, agent = event
    if agent is not None or step.from_role is not Role.PATIENT or not (wh.asked and wh.asked.types):
        return None
    if step.sense.event_type == defaults.DEATH:
        step = step._replace(sense=Sense(defaults.KILL, single_agent=True))
    return in_place(Clause(patient, step, wh))


@rule("ASKING", "WH _be the target|targets|recipient|recipients|object|victim|victims of NOMINAL")
def _undergoer(wh: Thing, event: Clause) -> Asking | None:
    agent, step, patient = event
    return in_place(Clause(agent, step, wh)) if patient is None and step.from_role is Role.AGENT else None


@rule("ASKING", "at|by whose hand|hands OPEN")
def _by_whose_hand(clause: Open) -> Asking | None:
    return _responsible(Thing(asked=Head(types=ACTORS)), closed(clause))


@rule("ASKING", "name|list|give|find|identify|show|tell me|us? all? of? NP")
@rule("ASKING", "NP", cost=1.0)
def listing(thing: Thing) -> Asking | None:
    return _asking_for(thing._replace(asked=Head()))


@rule("ASKING", "NP VERB PREPOSITION? KIND", cost=1.0)
def _bare_kind(subject: Thing, verb: Verb, preposition: str | None, kind: Head) -> Asking | None:
    """ "X also wrote books?" asks which."""
    is_fit = bool(kind.kind) and (preposition or "") in verb.prepositions
    return in_place(Clause(subject, verb.step, Thing(head=kind, asked=kind))) if is_fit else None


@rule("ASKING", "NOUN NAMED", cost=1.0)
def _keywords(noun: Step, owner: Thing) -> Asking | None:
    """An attribute and a name, as typed into a search box: "population Tarnby"."""
    value = owned(noun, owner) if noun.from_role is Role.AGENT else None
    return value and listing(value)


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
        answer = answer._replace(doubt=answer.doubt + _ODD_WHO)  # "Who" is seldom a film.
    # "How many employees does X have?" asks for a stated number, not for how many numbers there are.
    last = thing.steps[-1]
    is_stated = last.sense.value_type in _NUMERIC and last.from_role is Role.AGENT
    if asked.types == AMOUNTS and not is_stated:
        return None
    return Asking(Intent.FACT, answer, wanted=Wanted.COUNT if asked.counted and not is_stated else Wanted.PARTICIPANT)
