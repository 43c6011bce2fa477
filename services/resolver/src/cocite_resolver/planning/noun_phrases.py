"""Names, descriptions and question words."""

from cocite_resolver.plan import Role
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
    narrowed,
    owned,
    solved,
)
from cocite_resolver.planning.mentions import Mention

GRAMMAR = Grammar()
rule = GRAMMAR.rule

_OF = "of|for|in|on|at|to"
GAP = Thing()


@rule("NAMED", "_the? NAME")
def _name(name: Mention) -> Thing:
    return Thing(name)


@rule("NAMED", "_the? HEAD NAME", "_the? HEAD called|named|titled NAME", cost=0.1)
def _introduced_name(head: Head, name: Mention) -> Thing:
    """A name after its kind: "The film X", "the director X"."""
    return Thing(name, head=head)


@rule("NP", "NAMED", "WH")
@rule("HEAD", "KIND")
def _itself(meaning: Thing | Head) -> Thing | Head:
    return meaning


@rule("HEAD", "NOUN")
def _role(noun: Step) -> Head:
    return Head(nouns=(noun,))


@rule("NOUN", "KIND NOUN")
def _compound(kind: Head, noun: Step) -> Step | None:
    """A role after the kind that has it: "Film director"."""
    return noun if kind.kind in noun.sense.kinds(noun.from_role) else None


@rule("HEAD", "NOUN of KIND")
def _compound_with_of(noun: Step, kind: Head) -> Head | None:
    """A role before the kind that has it: "Genre of film"."""
    return Head(nouns=(noun,)) if _compound(kind, noun) else None


@rule("WH", "who|whom", "who|whom else", "this person", "who _be it that|who")
def _who() -> Thing:
    return Thing(asked=Head(types=ACTORS))


@rule("WH", "_what else?")
def _what() -> Thing:
    return Thing(asked=Head())


@rule("WH", "how much")
def _how_much() -> Thing:
    return Thing(asked=Head(types=AMOUNTS))


@rule("WH", "_what other? HEAD", "_what CALLING")
def _which(head: Head) -> Thing:
    return Thing(head=head, asked=head)


@rule("WH", "how many different? HEAD")
def _how_many(head: Head) -> Thing:
    return Thing(head=head, asked=head._replace(counted=True))


@rule("NP", "whose NOUN")
def _whose(noun: Step) -> Thing | None:
    return owned(noun, _who())


@rule("NP", f"_the? NOUN {_OF} NP", "the same NOUN as|of|with NP")
@rule("NP", "_the NOUN NP", cost=1.0)
def _owned(noun: Step, owner: Thing) -> Thing | None:
    return owned(noun, owner)


@rule("NP", "NP 's NOUN")
@rule("NP", "NAMED NOUN", cost=0.3)
def _possessed(owner: Thing, noun: Step) -> Thing | None:
    return owned(noun, owner)


@rule("NP", "_the? COMPANION of|with NP")
def _companion(noun: Step, other: Thing) -> Thing | None:
    """ "The co-stars of X" are the stars of what X is a star of."""
    shared = crossed(other, noun.back)
    return shared and crossed(shared, noun)


@rule("NP", "NP 's COMPANION")
def _possessed_companion(other: Thing, noun: Step) -> Thing | None:
    return _companion(noun, other)


@rule("COMPANION", "KIND? co|fellow NOUN", cost=0.1)
@rule("NOUN", "KIND? co NOUN")
def _joint(kind: Head | None, noun: Step) -> Step | None:
    return _compound(kind, noun) if kind else noun


@rule("NP", "_their KIND")
def _theirs(kind: Head) -> Thing:
    return Thing(head=kind, owns_unsaid=True)


@rule("NP", "_the? HEAD RELATIVE", "the same HEAD RELATIVE")
def _described(head: Head, thing: Thing) -> Thing | None:
    return narrowed(thing, head)


@rule("NP", "the RELATIVE", "those RELATIVE", cost=0.2)
@rule("NP", "_first RELATIVE", cost=0.6)
def _described_without_noun(thing: Thing) -> Thing | None:
    """A description with no noun: "The first to visit X"."""
    return narrowed(thing, Head())


@rule("NP", "NAMED PARTICIPLE KIND", cost=0.3)
def _made_by(maker: Thing, verb: Verb, kind: Head) -> Thing | None:
    """A maker joined to a participle: "X-directed films"."""
    made = crossed(maker, verb.step)
    return made and narrowed(made, kind)


@rule("NP", "_the? KIND for|of|from|by NP", cost=0.5)
def _work_of(kind: Head, maker: Thing) -> Thing | None:
    """ "Films for the writer of X", where the noun supplies the relation."""
    made = crossed(maker, maker.head.nouns[0].back) if maker.head.nouns else None
    return made and narrowed(made, kind) if kind.kind else None


@rule("RELATIVE", "_that VP", "to VP", "STATE_PHRASE")
def _subject_relative(predicate: Predicate) -> Thing | None:
    return _filler(Clause(GAP, predicate.verb.step, predicate.complement))


@rule("RELATIVE", "whose NOUN VP")
def _owner_relative(noun: Step, predicate: Predicate) -> Thing | None:
    subject = owned(noun, GAP)
    return subject and _filler(Clause(subject, predicate.verb.step, predicate.complement))


@rule("RELATIVE", "_that NP VP")
@rule("RELATIVE", "NP VP", cost=0.3)
def _object_relative(subject: Thing, predicate: Predicate) -> Thing | None:
    if subject.owns_unsaid:
        return _filler(Clause(subject, predicate.verb.step, predicate.complement))
    return _fronted_relative("", subject, predicate)


@rule("RELATIVE", "PREPOSITION which|whom NP VP")
def _fronted_relative(preposition: str, subject: Thing, predicate: Predicate) -> Thing | None:
    return _filler(Clause(subject, predicate.verb.step, GAP)) if lacks(predicate, preposition) else None


@rule("RELATIVE", "where NP VP")
def _place_relative(subject: Thing, predicate: Predicate) -> Thing | None:
    return _filler(Clause(subject, predicate.verb.step, GAP)) if lacks_place(predicate) else None


def lacks(predicate: Predicate, fronted: str) -> bool:
    """Whether the complement of `predicate` can be what came earlier, after the preposition `fronted`."""
    if predicate.complement is not None:
        return False
    return not fronted if predicate.marked else fronted in predicate.verb.prepositions


def lacks_place(predicate: Predicate) -> bool:
    step, prepositions = predicate.verb
    if predicate.complement is not None or step.from_role is not Role.AGENT:
        return False
    return step.sense.value_type == "place" or (step.sense.value_type != "date" and prepositions <= {"in", "at", "to"})


def _filler(clause: Clause) -> Thing | None:
    thing = solved(clause)
    return thing if thing and thing.asked is None else None
