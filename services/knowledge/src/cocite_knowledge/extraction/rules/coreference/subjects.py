"""Who a verb is about, whether or not it has a subject of its own."""

from collections.abc import Sequence

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.patterns.findings import Scene
from cocite_knowledge.extraction.rules.patterns.mood import clause_of, is_finite
from cocite_knowledge.extraction.rules.words import Kind, Word, kind_at, lower_at
from cocite_text.english.inflection import stems
from cocite_text.english.lexicon import NOBODY, word_set

_POSTURES = stems("lie lay fall sleep sink drop")
_NAMES = (Kind.NAME, Kind.RELATIVE)
_BEFORE_SUBJECT = ("CC", "RB", "DT", "JJ", ",")
_OPENING_WORDS = 4
_NOBODY = NOBODY | {"few"}


def is_nobody(subject: Word) -> bool:
    return subject.lower in _NOBODY or subject.has(_NOBODY)


def subjects_of(verb: Word, scene: Scene) -> list[Referent]:
    if stated := verb.each("nsubj", "nsubjpass"):
        # Of two subjects, one is an apposition that the parser misread.
        readings = (scene.referents.all(subject) or _product(subject, verb, scene) for subject in reversed(stated))
        return next(filter(None, readings), [])
    return _understood(verb, scene) or [each.guessed() for each in _by_order(verb, scene)]


def _by_order(verb: Word, scene: Scene) -> list[Referent]:
    """The subject by its place in the sentence, for when a long aside has made the parser lose it."""
    words = scene.sentence.words
    at = words.index(verb)
    if verb.has(word_set("having"), "aux"):  # "Having slain Wulfric, Brenna, the queen, left"
        after = lower_at(words, at + 2) == "," and kind_at(words, at + 1) in _NAMES and _is_lone_name(words, at + 3)
        return scene.referents.all(words[at + 3])[:1] if after and at < _OPENING_WORDS else []
    while at and (words[at - 1].tag == "RB" or words[at - 1].dep in ("aux", "auxpass")):
        at -= 1
    if lower_at(words, at - 1) != ",":
        return []
    if is_finite(verb):  # "Wulfric, after he had laid down his sword, was slain"
        first = next((index for index, word in enumerate(words) if word.tag not in _BEFORE_SUBJECT), 0)
        is_only = not any(word.dep == "ROOT" or word.lower in (";", "and") for word in words[first + 1 : at])
        return scene.referents.all(words[first])[:1] if _is_lone_name(words, first) and is_only else []
    if verb.first("agent") and _is_lone_name(words, at - 2) and not _is_nested(words[at - 2]):
        return scene.referents.all(words[at - 2])[:1]  # "Wulfric, thus slain by Brenna, lay there"
    return []


def _is_nested(name: Word) -> bool:
    """Whether a name is inside another phrase: "the horse of the king, Hakon, slain by", where it may be the horse."""
    return name.dep in ("pobj", "conj") or (name.dep == "appos" and name.head is not None and _is_nested(name.head))


def _is_lone_name(words: Sequence[Word], index: int) -> bool:
    if kind_at(words, index) not in _NAMES or lower_at(words, index + 1) in ("'s", "and"):
        return False
    return kind_at(words, index + 2) not in _NAMES or lower_at(words, index + 1) != ","


def _understood(verb: Word, scene: Scene) -> list[Referent]:
    """The subject that a clause takes from the one that it hangs on."""
    head = verb.head
    if head is None:
        return []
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
        is_joined = verb.dep == "xcomp" or head.first("cc") or verb.first("cc", "conj") or not verb.first("auxpass")
        return [each.guessed(not is_joined) for each in subjects_of(head, scene)]
    above = clause_of(verb)
    is_bare = not is_finite(verb) or (verb.tag == "VBD" and not verb.first("mark", "agent"))
    if verb.dep in ("advcl", "pcomp", "csubj") and above and is_bare:
        is_opening = verb.start < above.start
        if subjects := subjects_of(above, scene):
            return [subject.guessed(not is_opening) for subject in subjects]
        # The participle dangles: "Having said this, Brenna's voice failed."
        owner = subject.first("poss") if (subject := above.first("nsubj")) and is_opening else None
        return [found.guessed() for found in scene.referents.all(owner)] if owner else []
    return []


def _product(noun: Word, verb: Word, scene: Scene) -> list[Referent]:
    """A thing such as "the Mark B valve", where the verb gives its price or size."""
    name = next((each for each in noun.each("compound", "nmod") if each.kind is Kind.NAME), None)
    has_amount = any(word.kind is Kind.QUANTITY and word.start > verb.start for word in verb.subtree())
    is_thing = name and has_amount and noun.tag == "NN"
    return [Referent(scene.sentence.passage.text[name.start : noun.end])] if name and is_thing else []
