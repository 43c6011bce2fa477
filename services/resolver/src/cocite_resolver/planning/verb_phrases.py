"""Verbs in both voices, copulas, and the events that clauses and nouns describe."""

from cocite_resolver.plan import Role
from cocite_resolver.planning.chart import Grammar
from cocite_resolver.planning.meaning import Clause, Head, Predicate, Step, Thing, Verb, crossed, owned
from cocite_text.english.questions import GENERAL_KINDS

GRAMMAR = Grammar()
rule = GRAMMAR.rule

_BY = frozenset({"by"})
_OF = frozenset({"of", "for", "in", "on", "at", "to"})


@rule("VP", "VERB PREPOSITION? NP?")
@rule("STATE_PHRASE", "STATE PREPOSITION? NP?")
def _completed(verb: Verb, preposition: str | None, complement: Thing | None) -> Predicate | None:
    if preposition is None and complement is None:
        return Predicate(verb)
    return Predicate(verb, complement, marked=True) if (preposition or "") in verb.prepositions else None


@rule("VERB", "co VERB", "jointly VERB", cost=0.1)
@rule("PARTICIPLE", "co PARTICIPLE", "jointly PARTICIPLE", cost=0.1)
def _jointly(verb: Verb) -> Verb:
    return verb


@rule("STATE", "PARTICIPLE PREPOSITION?", cost=0.05)
def _passive(verb: Verb, preposition: str | None) -> Verb | None:
    return Verb(verb.step.back, _BY) if (preposition or "") in verb.prepositions else None


@rule("VP", "_be STATE_PHRASE", "_be NOUN_PHRASE", "_have VP", "_do VP", "get|gets|got STATE_PHRASE")
@rule("VP", "_be credited with|for STATE_PHRASE")
def _with_auxiliary(predicate: Predicate) -> Predicate:
    return predicate


@rule("NOUN_PHRASE", "_the? NOUN PREPOSITION NP?", "listed|credited|known as _the? NOUN PREPOSITION NP?")
@rule("VP", "serve|serves|served|work|works|worked|act|acts|acted as _the? NOUN PREPOSITION NP?")
def _role_in(noun: Step, preposition: str, owner: Thing | None) -> Predicate | None:
    """A role as a predicate: "Was the director of X"."""
    return _completed(Verb(noun.back, _OF), preposition, owner)


@rule("NOUN_PHRASE", "_the KIND STATE_PHRASE", cost=0.2)
def _kind_that(kind: Head, predicate: Predicate) -> Predicate | None:
    """A kind that only leads to the verb: "Is a film written by X"."""
    step = predicate.verb.step
    return predicate if kind.kind in step.sense.kinds(step.from_role) else None


@rule("VP", "_have the same NOUN as|of|with NP", "share|shares|shared _the? same|common? NOUN with|as|of NP")
@rule("VP", "_have _the? NOUN in common with NP", "share|shares|shared _their NOUN with NP")
@rule("STATE_PHRASE", "with|having|sharing the same NOUN as|of|with NP", "sharing _the? NOUN with NP")
def _sharing(noun: Step, other: Thing) -> Predicate | None:
    shared = owned(noun, other)
    return shared and Predicate(Verb(noun, frozenset()), shared, marked=True)


@rule("VP", "_have NP as _their|_the? NOUN")
def _having(holder: Thing, noun: Step) -> Predicate:
    """A role's holder as the object: "Has X as its director"."""
    return Predicate(Verb(noun, frozenset()), holder, marked=True)


@rule("VP", "VERB PREPOSITION? the same HEAD as|with NP")
@rule("STATE_PHRASE", "STATE PREPOSITION? the same HEAD as|with NP")
def _same_as(verb: Verb, preposition: str | None, _kind: Head, other: Thing) -> Predicate | None:
    """A value shared with another: "Was born in the same city as X"."""
    shared = crossed(other, verb.step)
    return shared and _completed(verb, preposition, shared)


@rule("VP", "co VERB PREPOSITION? _the? KIND? with|alongside NP", cost=0.1)
@rule("VP", "VERB PREPOSITION? _the? KIND? together with NP", "VERB PREPOSITION? _the? KIND? alongside NP")
@rule("VP", "VERB PREPOSITION? _the? KIND with NP", cost=0.2)
@rule("STATE_PHRASE", "STATE PREPOSITION? _the? KIND with|alongside NP", cost=0.2)
def _together(verb: Verb, preposition: str | None, kind: Head | None, other: Thing) -> Predicate | None:
    """ "Co-wrote films with X" is "wrote the films that X wrote"."""
    if preposition and preposition not in verb.prepositions:
        return None
    if kind and kind.kind and kind.kind not in verb.step.sense.kinds(verb.step.from_role.opposite):
        return None
    shared = crossed(other, verb.step)
    return shared and Predicate(verb, shared, marked=True)


@rule("ACCOMPANIED", "co VERB PREPOSITION? KIND?", "VERB PREPOSITION? KIND? together")
def _accompanied(verb: Verb, preposition: str | None, kind: Head | None) -> Step | None:
    """What is left of "co-wrote films with X" when X is asked for."""
    return verb.step if _together(verb, preposition, kind, Thing()) else None


@rule("ACCOMPANIED", "VERB", cost=0.5)
def _in_company(verb: Verb) -> Step | None:
    """To write with someone is to write the same thing, as the object of this verb is never a person."""
    sense, role, _ = verb.step
    objects = sense.kinds(role.opposite)
    return verb.step if objects and objects.isdisjoint(sense.kinds(role) | GENERAL_KINDS) else None


@rule("VP", "VERB with NP", cost=0.5)
def _with_partner(verb: Verb, other: Thing) -> Predicate | None:
    return _together(verb, None, None, other) if _in_company(verb) else None


@rule("CLAUSE", "NP VP")
def _clause(subject: Thing, predicate: Predicate) -> Clause | None:
    if predicate.marked and predicate.complement is None:
        return None
    return Clause(subject, predicate.verb.step, predicate.complement)


@rule("NOMINAL", "NP 's EVENT_NOUN")
def _event_of_owner(owner: Thing, noun: Verb) -> Clause:
    """An event after its owner: "X's death", "X's visit"."""
    return Clause(owner, noun.step, None)


@rule("NOMINAL", "NP 's EVENT_NOUN PREPOSITION NP")
def _event_between(owner: Thing, noun: Verb, preposition: str, other: Thing) -> Clause | None:
    if preposition == "by":
        return _event_by(noun, "of", owner, other)
    return _event_by(noun, preposition, other, owner)


@rule("NOMINAL", "_the? EVENT_NOUN PREPOSITION NP")
def _event_of(noun: Verb, preposition: str, participant: Thing) -> Clause | None:
    if preposition == "of":
        return Clause(participant, noun.step, None)
    if preposition != "by" and preposition not in noun.prepositions:
        return None
    return Clause(participant, noun.step._replace(from_role=Role.AGENT if preposition == "by" else Role.PATIENT), None)


@rule("NOMINAL", "_the? EVENT_NOUN PREPOSITION NP by NP")
def _event_by(noun: Verb, preposition: str, patient: Thing, agent: Thing) -> Clause | None:
    if preposition not in noun.prepositions:
        return None
    return Clause(agent, noun.step._replace(from_role=Role.AGENT), patient)


@rule("NOMINAL", "_the? EVENT_NOUN by|of NP PREPOSITION NP")
def _event_by_first(noun: Verb, agent: Thing, preposition: str, patient: Thing) -> Clause | None:
    return _event_by(noun, preposition, patient, agent)


@rule("EVENT", "CLAUSE", "NOMINAL")
def _event(clause: Clause) -> Clause | None:
    return clause if clause.is_about_names else None
