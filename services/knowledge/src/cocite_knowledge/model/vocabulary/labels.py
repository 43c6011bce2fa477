"""Tells whether a bare label, such as the heading of a column, is a noun or a verb, so that an answer can word it."""

import re
from functools import lru_cache, partial

from cocite_knowledge.model.vocabulary.lexicon import Vocabulary
from cocite_knowledge.model.vocabulary.relations import Relation
from cocite_text.english.inflection import past_tense, third_person
from cocite_text.english.lexicon import ARTICLES, OBJECT_PREPOSITIONS
from cocite_text.english.tokens import in_words

_OPENING_VERBS = re.compile(r"\w+(?:(?:, \w+)*,? or \w+)?")  # "seize or damage property"


@lru_cache(maxsize=4096)
def as_noun(label: str, vocabulary: Vocabulary) -> str:
    """The N of "the N of the subject is the object", or "" if the label is not known to be one."""
    noun = in_words(label).removeprefix("has ")
    nouns = (listed for relation in _relations(label, vocabulary) for listed in (*relation.attributes, *relation.roles))
    return next((listed for listed in nouns if listed.casefold() == noun), "")


@lru_cache(maxsize=4096)
def as_verb(label: str, vocabulary: Vocabulary, *, is_dated: bool) -> str:
    """The words between subject and object, or "" if the label is not known to open with an uninflected verb."""
    text = in_words(label)
    relation = next(iter(_relations(label, vocabulary)), None)
    opening = _OPENING_VERBS.match(text)
    if relation is None or opening is None or as_noun(label, vocabulary) or not _is_verb(text, relation, vocabulary):
        return ""
    is_past = relation.once or (is_dated and not relation.changes)
    inflect = partial(past_tense, infinitive=True) if is_past else third_person
    verbs = re.sub(r"\b(?!or\b)\w+", lambda verb: inflect(verb[0]), opening[0])
    return verbs + text[opening.end() :] + _link_to_object(text, relation)


def _relations(label: str, vocabulary: Vocabulary) -> list[Relation]:
    return [vocabulary.relation(sense.relation) for sense in vocabulary.senses(label, infinitive=True)]


def _verb_wordings(relation: Relation) -> list[str]:
    # A relation's name is among its wordings whatever its part of speech, and so is a spelling with an underscore.
    wordings = (*relation.wordings, *relation.inverse, *relation.asked_as)
    return [wording.lower() for wording in wordings if wording != relation.name and "_" not in wording]


@lru_cache(maxsize=32)
def _verbs(vocabulary: Vocabulary) -> frozenset[str]:
    wordings = (wording for relation in vocabulary.relations.values() for wording in _verb_wordings(relation))
    return frozenset(wording.partition(" ")[0] for wording in wordings)


def _is_verb(text: str, relation: Relation, vocabulary: Vocabulary) -> bool:
    first, *rest = re.findall(r"\w+", text)
    if first in ("be", "can") or re.search(r"(?<!e)ed$|(?<!s)s$|\w{3}ally$", first):
        return False
    if rest[:1] == ["by"]:  # In the past tense, "harm by neglect" would read as a passive.
        return False
    if text != in_words(relation.name) or text in _verb_wordings(relation):
        return text in _verb_wordings(relation)
    is_asked_as_verb = bool(relation.asked_as) and not (relation.attributes or relation.roles or relation.value)
    return is_asked_as_verb or (bool(rest) and (first in _verbs(vocabulary) or rest[0] in ARTICLES))


def _link_to_object(text: str, relation: Relation) -> str:
    """A label may leave out the preposition that the relation's other wordings show: "make a visit" to someone."""
    last = text.rpartition(" ")[2]
    others = _verb_wordings(relation)
    if last in OBJECT_PREPOSITIONS or text in others:
        return ""
    for *words, preposition in map(str.split, others):
        if (
            words[-1:] == [last] and preposition in OBJECT_PREPOSITIONS and preposition != "of"
        ):  # It would name an owner.
            return f" {preposition}"
    return "" if " " not in text or _OPENING_VERBS.fullmatch(text) else " involving"
