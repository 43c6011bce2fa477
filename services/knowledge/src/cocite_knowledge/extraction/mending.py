"""Correct the parser where the order of the words leaves no doubt, and fill in what a list leaves out."""

from collections.abc import Sequence
from dataclasses import replace

from cocite_knowledge.extraction.english import HAVE
from cocite_knowledge.extraction.words import Kind, Word, kind_at, lower_at
from cocite_knowledge.vocabulary import Vocabulary

_NAMES = (Kind.NAME, Kind.RELATIVE)
_VALUES = (Kind.DATE, Kind.QUANTITY)


def mend(words: list[Word], vocabulary: Vocabulary) -> None:
    for index in reversed(range(len(words))):  # backwards, since a verb may be put in
        word = words[index]
        if word.kind in _NAMES:
            _mend_object(words, index, vocabulary)
            _mend_gapped_objects(words, index)
            _mend_gapped_clause(words, index)
        elif word.dep == "ROOT" and word.tag == "VBD" and not word.first("nsubj", "nsubjpass", "expl"):
            _mend_subject(word)
        elif word.tag == "MD" and lower_at(words, index + 1) in ("has", "had", "was", "is"):
            word.dep = "dep"  # a noun, as in "a man of might has"


def _mend_subject(verb: Word) -> None:
    """In "After the death of Wulfric, Brenna ruled", the parser may take Brenna for another name of Wulfric."""
    opening = (word for phrase in verb.each("prep", "advcl", "csubj") for word in phrase.subtree())
    names = (word for word in opening if word.kind in _NAMES and word.start < verb.start)
    last = max(names, key=lambda name: name.start, default=None)
    if last and last.dep == "appos":
        last.hang(verb, "nsubj")


def _mend_object(words: Sequence[Word], index: int, vocabulary: Vocabulary) -> None:
    """In "Having slain the proud Wulfric, Brenna left", the parser may take Wulfric for the one who left."""
    name, before = words[index], index - 1
    while before > 0 and (words[before].tag == "JJ" or words[before].lower == "the"):
        before -= 1
    verb = words[max(before, 0)]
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


def _mend_gapped_objects(words: Sequence[Word], index: int) -> None:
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


def _mend_gapped_clause(words: list[Word], index: int) -> None:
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
