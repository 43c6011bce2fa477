"""A relation's wordings, reduced to the words that carry their meaning.

English says one thing in many ways around the same few words: "negotiate with", "hold negotiations with", "engage in
negotiation". So articles, inner prepositions and light verbs are dropped, and a noun meets the verb that it comes from.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cocite_knowledge.linking.mentions import Form, Sense
from cocite_knowledge.model.vocabulary import Relation
from cocite_knowledge.model.vocabulary.phrases import read_wording
from cocite_text.english.inflection import is_participle, noun_stem, verb_stem
from cocite_text.english.inflection import stems as verb_stems
from cocite_text.english.lexicon import (
    BE,
    DO,
    NEGATIVE_ADVERBS,
    NOUN_OPENERS,
    OBJECT_PREPOSITIONS,
    VERB_PARTICLES,
    word_set,
)
from cocite_text.english.tokens import in_words

WISH = "~wish"
"""Stands for "want to", "intend to", "express an interest in" and the like."""
FILLERS = OBJECT_PREPOSITIONS | NOUN_OPENERS | BE | word_set("and or 's first last")
LIGHT_VERBS = verb_stems("make give pay send express engage conduct hold have provide issue")
ANNOUNCING_VERBS = verb_stems("announce declare show state voice signal indicate reiterate convey would")
"""Light only before a wish: to announce a visit is not to visit."""
INNER_VERBS = LIGHT_VERBS | verb_stems("establish participate enter")
"""Light after a wish, or elsewhere within a wording."""

_WISHES = verb_stems("intent intention intend interest desire wish want willing willingness hope plan like")
_BE = frozenset({"be"})
GIVING_VERBS = verb_stems("give send provide issue make pay")
_RECEIVING_VERBS = verb_stems("receive get obtain")
_AUXILIARIES = BE | DO | NEGATIVE_ADVERBS
_DERIVATIONS = (("ation", "ate"), ("ation", ""), ("ation", "e"), ("ion", ""), ("ment", ""), ("ally", ""), ("ly", ""))
_DONE_BY_OWNER = frozenset(
    map(noun_stem, word_set("visit attack assault vow oath pledge promise victory support backing command curse"))
) | frozenset(map(noun_stem, word_set("blessing boon lawsuit accusation criticism meeting fight battle war duel")))
_EVENT_PREPOSITIONS = word_set("of to on upon against with over for about")
# What asks for an attribute without naming it, as in "How tall is X?".
_QUESTION_WORDS = {
    "age": ("how old",),
    "area": ("how big", "how large"),
    "elevation": ("how high", "how tall"),
    "headquarters": ("where",),
    "height": ("how high", "how tall"),
    "length": ("how long",),
    "location": ("where",),
    "price": ("how much",),
    "weight": ("how heavy",),
    "width": ("how wide",),
}
_HINT_SCORE = 0.95
_RECEIVED = 0.1  # "Received aid from" yields to a relation that has this wording itself.
_BRACKETED = re.compile(r"\((?:[^()]*)\)")
_ALTERNATIVES = re.compile(r"\w+(?:, \w+)*,? or \w+")
_WORD = re.compile(r"[^\W_]+")


class Wording(NamedTuple):
    terms: tuple[frozenset[str], ...]
    """For each meaningful word, the stems that a question's word may have."""
    sense: Sense
    light_verb: str = ""


@lru_cache(maxsize=16384)
def stems_of(word: str) -> frozenset[str]:
    """Every stem that a word of a question may have."""
    if word in BE:
        return _BE
    stems = {noun_stem(word), verb_stem(word), verb_stem(word, progressive=True), *_sources(word)}
    return frozenset(stems | {WISH} if stems & _WISHES else stems)


def _sources(word: str) -> Iterator[str]:
    """The stems of the words that this one may derive from: "accuse" for "accusations"."""
    singular = word.removesuffix("s")
    for ending, replacement in _DERIVATIONS:
        if singular.endswith(ending) and len(singular) - len(ending) >= 4:
            yield noun_stem(singular.removesuffix(ending) + replacement)


def wordings_of(relation: Relation) -> Iterator[Wording]:
    """Of a relation in the vocabulary."""
    name = relation.name
    for texts, of_object, score in (
        (relation.wordings, False, 1.0),
        (relation.inverse, True, 1.0),
        (relation.asked_as, False, _HINT_SCORE),
    ):
        for text in texts:
            for wording in _verbs(text, Sense(name, Form.VERB, of_object, score=score)):
                yield wording
                yield from _companions(wording, relation)
    yield from (_noun(text, Sense(name, Form.ROLE_NOUN)) for text in relation.roles)
    yield from (_noun(text, Sense(name, Form.ROLE_NOUN, of_object=True)) for text in relation.attributes)
    for asking in (words for text in relation.attributes for words in _QUESTION_WORDS.get(text, ())):
        yield _noun(asking, Sense(name, Form.ROLE_NOUN, of_object=True))
    for text in relation.nouns:
        of_object = not relation.subject_is_patient and noun_stem(text) not in _DONE_BY_OWNER
        yield _noun(text, Sense(name, Form.EVENT_NOUN, of_object, _EVENT_PREPOSITIONS))


@lru_cache(maxsize=8192)
def wordings_of_unlisted(relation: str, spelling: str) -> tuple[Wording, ...]:
    """Of a relation that only the data words. It may be a verb, or a noun as in a table's heading."""
    words = [word for word in _words(spelling) if word not in _AUXILIARIES | NOUN_OPENERS]
    if not words:
        return ()
    # The relation is already keyed in the active voice.
    is_passive = read_wording(spelling).inverted
    wordings = list(_verbs(spelling, Sense(relation, Form.VERB, of_object=is_passive), is_written=True))
    noun = words[1:] if words[0] in ("has", "have", "had", "in") and len(words) > 1 else words
    if not is_participle(noun[0]) and noun[-1] not in OBJECT_PREPOSITIONS - {"of"}:
        names_subject = noun[-1] == "of" and noun is words
        wordings.append(_noun(" ".join(noun), Sense(relation, Form.ROLE_NOUN, of_object=not names_subject)))
    return tuple(wording for wording in wordings if wording.terms)


def _noun(text: str, sense: Sense) -> Wording:
    return Wording(tuple(frozenset({noun_stem(word)}) for word in _words(text) if word not in FILLERS), sense)


def _verbs(text: str, sense: Sense, *, is_written: bool = False) -> Iterator[Wording]:
    """`is_written` is for a predicate from a source, where "found" is the past of "find"."""
    if is_passive := read_wording(text).inverted:
        sense = sense._replace(of_object=not sense.of_object)
    for alternative in _alternatives(_BRACKETED.sub("", text)):
        words = _words(alternative)
        is_state = bool(words) and words[0] in BE and not is_passive
        while len(words) > 1 and (words[0] in _AUXILIARIES or (words[0] in ("has", "had") and is_participle(words[1]))):
            del words[0]
        preposition = words.pop() if len(words) > 1 and words[-1] in OBJECT_PREPOSITIONS else ""
        marked = sense._replace(prepositions=frozenset({"" if is_passive else preposition}))
        if not words or words[0] in BE:
            # In "What is the deadline?" the subject comes last.
            yield from [Wording((_BE,), marked._replace(of_object=True))] if words and not is_written else ()
            continue
        terms, light_verb = _terms(words, is_written)
        if not is_state:
            yield Wording(terms, marked, light_verb)
        if is_state or (preposition and not is_passive and words[0].endswith(("ed", "en", "rn"))):
            yield Wording(terms, marked._replace(form=Form.STATE), light_verb)
        if light_verb in GIVING_VERBS and not is_state:
            received = Sense(
                sense.relation, Form.VERB, not sense.of_object, frozenset({"from"}), sense.score - _RECEIVED
            )
            yield Wording((_RECEIVING_VERBS, *terms), received)
        if light_verb and not (is_state or sense.of_object):
            yield Wording(terms, marked._replace(form=Form.EVENT_NOUN, prepositions=_EVENT_PREPOSITIONS))


def _terms(words: list[str], is_written: bool) -> tuple[tuple[frozenset[str], ...], str]:
    meant = [index for index, word in enumerate(words) if word not in FILLERS] or [0]
    stems = [verb_stem(words[index], infinitive=not is_written) for index in meant]
    terms = [frozenset({stem, *_sources(words[index])}) for stem, index in zip(stems, meant, strict=True)]
    for place, index in enumerate(meant[:-1]):
        if stems[place] in _WISHES and words[index + 1] in ("to", "in"):
            rest = [term for term in terms[place + 1 : -1] if term.isdisjoint(INNER_VERBS)]
            opening = [term for term in terms[:place] if term.isdisjoint(LIGHT_VERBS | ANNOUNCING_VERBS)]
            return (*opening, frozenset({WISH}), *rest, terms[-1]), ""
    if stems[0] in LIGHT_VERBS and len(meant) > 1 and words[meant[1]] not in VERB_PARTICLES - {"over"}:
        return tuple(terms[1:]), stems[0]
    return tuple(terms), ""


def _companions(wording: Wording, relation: Relation) -> Iterator[Wording]:
    """ "Was slain in" asks for the relation that holds the date or the place of a killing."""
    if wording.sense.of_object or wording.light_verb:
        return
    is_undergone = relation.subject_is_patient or wording.sense.form is Form.STATE
    for companion, prepositions in ((relation.when, ("in", "on")), (relation.where, ("in", "at"))):
        if companion:
            form = wording.sense.form if is_undergone else Form.STATE
            sense = Sense(companion, form, prepositions=frozenset(prepositions), score=wording.sense.score)
            yield Wording(wording.terms, sense)


def _alternatives(text: str) -> list[str]:
    """ "Make an appeal or request" is two wordings."""
    found = _ALTERNATIVES.search(text)
    if found is None:
        return [text]
    choices = [word for word in _WORD.findall(found[0]) if word != "or"]
    return [text, *(text[: found.start()] + choice + text[found.end() :] for choice in choices)]


def _words(text: str) -> list[str]:
    return _WORD.findall(in_words(text))
