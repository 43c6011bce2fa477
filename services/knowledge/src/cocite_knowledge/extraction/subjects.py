"""Who a verb is about, whether or not it has a subject of its own."""

from cocite_knowledge.extraction.english import stems
from cocite_knowledge.extraction.findings import Scene
from cocite_knowledge.extraction.mood import clause_of, is_finite
from cocite_knowledge.extraction.referents import Referent
from cocite_knowledge.extraction.words import Kind, Word
from cocite_knowledge.names import word_set

_POSTURES = stems("lie lay fall sleep sink drop lieth sleepeth")
_NOBODY = word_set("no none nobody nothing neither few")


def is_nobody(subject: Word) -> bool:
    return subject.lower in _NOBODY or subject.has(_NOBODY)


def subjects_of(verb: Word, scene: Scene) -> list[Referent]:
    if stated := verb.each("nsubj", "nsubjpass"):
        # Of two subjects, one is an apposition that the parser misread.
        readings = (scene.referents.all(subject) or _product(subject, verb, scene) for subject in reversed(stated))
        return next(filter(None, readings), [])
    head = verb.head
    if head is None:
        return _swallowed_subject(verb, scene)
    if verb.dep in ("acl", "relcl"):
        noun = head.head if head.dep == "appos" and head.kind is Kind.PLAIN and head.head else head
        if noun.dep == "attr" and noun.kind is Kind.PLAIN and noun.head:  # "Acme is a firm based in Derby"
            return subjects_of(noun.head, scene)
        if found := scene.referents.one(noun):
            return [found.guessed(verb.tag == "VBG")]
        above = clause_of(verb)  # "Wulfric lay on the field, slain by Brenna"
        is_of_subject = above and above.stem in _POSTURES and noun.dep == "pobj" and verb.first("agent")
        return [each.guessed() for each in subjects_of(above, scene)] if above and is_of_subject else []
    if verb.dep in ("conj", "xcomp") and head.is_verb:
        return subjects_of(head, scene)
    above = clause_of(verb)
    if verb.dep in ("advcl", "pcomp") and above and not is_finite(verb):
        is_opening = verb.start < above.start
        if subjects := subjects_of(above, scene):
            return [subject.guessed(not is_opening) for subject in subjects]
        # The participle dangles: "Having said this, Brenna's voice failed."
        owner = subject.first("poss") if (subject := above.first("nsubj")) and is_opening else None
        return [found.guessed() for found in scene.referents.all(owner)] if owner else []
    return []


def _swallowed_subject(verb: Word, scene: Scene) -> list[Referent]:
    """In "After the death of Wulfric, Brenna ruled", the parser may take Brenna for another name of Wulfric."""
    names = (word for phrase in verb.each("prep", "advcl") for word in phrase.subtree() if word.kind is Kind.NAME)
    last = max((name for name in names if name.start < verb.start), key=lambda name: name.start, default=None)
    is_subject = last is not None and last.dep == "appos" and verb.tag == "VBD"
    return [found.guessed() for found in scene.referents.all(last)] if last and is_subject else []


def _product(noun: Word, verb: Word, scene: Scene) -> list[Referent]:
    """A thing such as "the Mark B valve", where the verb gives its price or size."""
    name = next((each for each in noun.each("compound", "nmod") if each.kind is Kind.NAME), None)
    has_amount = any(word.kind is Kind.QUANTITY and word.start > verb.start for word in verb.subtree())
    is_thing = name and has_amount and noun.tag == "NN"
    return [Referent(scene.sentence.passage.text[name.start : noun.end])] if name and is_thing else []
