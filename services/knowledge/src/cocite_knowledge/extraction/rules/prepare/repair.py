"""Correct the parser where the order of the words leaves no doubt, and fill in what a list leaves out."""

from collections.abc import Sequence
from dataclasses import replace

from cocite_knowledge.extraction.rules.patterns.mood import is_finite, is_past
from cocite_knowledge.extraction.rules.words import Kind, Word, kind_at, lower_at
from cocite_knowledge.model.vocabulary import Vocabulary
from cocite_text.english.lexicon import HAVE, SUBJECT_PRONOUNS, word_set

_NAMES = (Kind.NAME, Kind.RELATIVE)
_WITH = word_set("with")
_VALUES = (Kind.DATE, Kind.QUANTITY)


def repair(words: list[Word], vocabulary: Vocabulary) -> None:
    for index in reversed(range(len(words))):  # backwards, since a verb may be put in
        word = words[index]
        if word.kind in _NAMES:
            _repair_object(words, index, vocabulary)
            _repair_gapped_objects(words, index)
            _repair_gapped_clause(words, index)
        elif word.dep == "ROOT" and word.is_verb and is_past(word) and is_finite(word):
            _repair_subject(words, index)
        elif word.tag == "MD" and lower_at(words, index + 1) in ("has", "had", "was", "is"):
            word.dep = "dep"  # a noun, as in "a man of might has"


def _repair_subject(words: Sequence[Word], index: int) -> None:
    """A main verb in the past has a subject, though the parser may have joined it to the phrase before.

    In "After the death of Wulfric, Brenna, with few friends, ruled", it is the last name that stands by itself.
    """
    verb = words[index]
    subject = verb.first("nsubj", "nsubjpass", "expl")
    is_in_phrase = subject is not None and subject.kind is Kind.PLAIN and verb.has(_WITH, "mark")
    if subject and not is_in_phrase:
        return
    for at in reversed(range(index)):
        word = words[at]
        if word.lower in SUBJECT_PRONOUNS or word.dep == "ROOT" or not verb.is_above(word):
            return
        if word.kind not in _NAMES or lower_at(words, at + 1) in ("'s", "and", "or"):
            continue
        before = _before_adjectives(words, at)
        if before < 0 or words[before].lower == "," or words[before].tag == "RB":
            if subject:
                subject.dep = "dep"
            word.hang(verb, "nsubjpass" if verb.first("auxpass") else "nsubj")
            return


def _repair_object(words: Sequence[Word], index: int, vocabulary: Vocabulary) -> None:
    """In "Having slain the proud Wulfric, Brenna left", the parser may take Wulfric for the one who left."""
    name, verb = words[index], words[max(_before_adjectives(words, index), 0)]
    if name.dep == "compound" and (score := name.head) and score.tag == "CD" and score.head is verb:
        score.dep = "npadvmod"  # "beat Tarnby United 3-1"
        name.hang(verb, "dobj")
    if not verb.is_verb or name.dep == "dobj" or verb.first("dobj", "auxpass"):
        return
    if lower_at(words, index + 1) not in (",", "the"):
        return
    if not (verb.tag == "VBD" or verb.has(HAVE, "aux")) or not vocabulary.senses(verb.lower) or name.is_above(verb):
        return
    if verb.tag == "VBD" and name.head is verb:  # "Then fled Wulfric, ..."
        return
    if (other := name.first("appos")) and name.dep == "nsubj" and name.head:
        other.hang(name.head, "nsubj")
    name.hang(verb, "dobj")


def _before_adjectives(words: Sequence[Word], index: int) -> int:
    """The index of the word before "the proud Wulfric", or -1."""
    return next((at for at in reversed(range(index)) if words[at].tag != "JJ" and words[at].lower != "the"), -1)


def _repair_gapped_objects(words: Sequence[Word], index: int) -> None:
    """Make one list of the names in "bought Pellin in 2015, Senna in 2017 and Orla in 2020"."""
    first = words[index]
    if first.dep not in ("dobj", "pobj") or (end := _after_values(words, index + 1)) == index + 1:
        return
    later: list[Word] = []
    while lower_at(words, end) in (",", "and"):
        start = end + 1 + (lower_at(words, end + 1) == "and")
        link, end = words[start - 1], _after_values(words, start + 1)
        if kind_at(words, start) is not Kind.NAME or end == start + 1 or words[start].is_above(first):
            return
        later.append(words[start])
        if link.lower == "and":
            if end == len(words) or not words[end].is_verb:
                for name in later:
                    name.hang(first, "conj")
                if not link.is_above(first):
                    link.hang(first, "cc")
            return


def _after_values(words: Sequence[Word], index: int) -> int:
    """The index after a run such as "for $4 million in 2015"."""
    while kind_at(words, index + 1) in _VALUES and words[index].tag == "IN":
        index += 2
    return index


def _repair_gapped_clause(words: list[Word], index: int) -> None:
    """Repeat the verb in "Anna Berg was born in Oslo and Tom Ek in Lund"."""
    if index < 4 or lower_at(words, index - 1) != "and" or kind_at(words, index + 2) in (None, Kind.PLAIN):
        return
    verb, preposition, second, again = words[index - 4], words[index - 3], words[index], words[index + 1]
    subject = verb.first("nsubj", "nsubjpass")
    if subject is None or preposition.tag != "IN" or again.lower != preposition.lower or second.dep != "conj":
        return
    # Two full names are parallel. In "lived in Oslo and Lund in Sweden" nothing is left out.
    is_parallel = subject.kind is Kind.NAME and " " in subject.value and " " in second.value
    if is_parallel and not (again.is_above(verb) or second.is_above(verb)):
        copy = replace(verb, head=None, children=[])
        copy.hang(verb, "conj")
        for helper in verb.each("aux", "auxpass", "neg"):
            replace(helper, head=None, children=[]).hang(copy, helper.dep)
        again.hang(copy, "prep")
        second.hang(copy, subject.dep)
        words.insert(index + 1, copy)
