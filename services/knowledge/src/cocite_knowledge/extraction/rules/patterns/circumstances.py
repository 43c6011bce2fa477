"""When, where, how much and why: what hangs on a verb besides its participants."""

import re
from collections.abc import Iterator

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.patterns.mood import clause_of
from cocite_knowledge.extraction.rules.prepare.sentences import Sentence
from cocite_knowledge.extraction.rules.words import Kind, Word
from cocite_knowledge.model.vocabulary import EntityType, Part, Vocabulary
from cocite_text.english.cues import BECAUSE, THEREFORE
from cocite_text.english.lexicon import word_set
from cocite_text.values.quantities import Bound, bound_before, parse_quantity

_AT = word_set("in on at")
_FROM_WHEN = word_set("in on at during since from")
_CONSEQUENCE = re.compile(
    r"\W*(?:And )?(?:(?:it (?:is|was) )?for (?:this|that) reason|it (?:is|was) for this|because of (?:this|that)|"
    r"th(?:is|at) (?:is|was) why|as a result,)",
    re.IGNORECASE,
)
_SO = re.compile(r"[,;] (?:and )?(?:so|therefore|which is why|that is why),? $")
_REASON = re.compile(rf"(?:{BECAUSE})\b", re.IGNORECASE)


def phrases(word: Word) -> Iterator[tuple[str, Word]]:
    """Each preposition of a verb or noun, with its object.

    Those of time and place count even where the parser hung them on a name or date nearby, as it often does.
    """
    for child in word.children:
        target = child.first("pobj") if child.dep in ("prep", "agent", "dative") else None
        if target:
            yield child.lower, target
        nearby = target or (child if child.dep in ("dobj", "oprd", "attr") else None)
        if nearby and child.lower == "of" and word.is_verb and (place := nearby.after("in")):
            yield "in", place  # "died of a fever in Tarnby"
        if nearby and (nearby.kind is not Kind.PLAIN or child.lower == "as" or child.dep in ("oprd", "attr")):
            for preposition, further in phrases(nearby):
                if further.kind is Kind.DATE or (preposition in _AT and nearby.kind is Kind.DATE):
                    yield preposition, further


def time_of(word: Word) -> str:
    return date.value if (date := date_of(word)) else ""


def period_of(verb: Word) -> str:
    """The year that a figure is for: "reported revenue of $4 million for 2023"."""
    return next((noun.value for prep, noun in phrases(verb) if prep == "for" and noun.kind is Kind.DATE), "")


def date_of(word: Word) -> Word | None:
    for preposition, target in phrases(word):
        if preposition in _FROM_WHEN and (date := date_in(target)):
            return date
    effective = (date for each in word.children if each.lower == "effective" for date in each.children)
    for child in (*word.each("npadvmod", "nummod", "compound"), *effective):
        if child.kind is Kind.DATE:
            return child
    head = word.head
    if word.dep == "conj" and head and head.is_verb:  # "In 2018 it bought one firm and sold another."
        fronted = (target for prep, target in phrases(head) if prep in _FROM_WHEN and target.start < head.start)
        return next((target for target in fronted if target.kind is Kind.DATE), None)
    return None


def own_date(verb: Word, target: Referent) -> str:
    """In "bought Beta in 2018 and Gamma in 2021", the date that follows this object; else empty."""
    dates = sorted(
        (word for word in verb.subtree() if word.kind is Kind.DATE and clause_of(word) is verb),
        key=lambda word: word.start,
    )
    later = [date.value for date in dates if date.start > target.start > verb.start]
    return later[0] if later and len(dates) > 1 else ""


def date_in(word: Word) -> Word | None:
    """The date in "1990" or "the spring of 1990"."""
    if word.kind is Kind.DATE:
        return word
    inner = word.after("of") if word.lower in word_set("spring summer autumn fall winter end start beginning") else None
    return inner if inner and inner.kind is Kind.DATE else None


def value_of(word: Word, sentence: Sentence) -> Referent | None:
    """The date or amount that a phrase is, as written."""
    if word.kind is Kind.DATE:
        return Referent(word.text, EntityType.TIME)
    text = sentence.passage.text
    number = word if word.kind is Kind.QUANTITY else word.first("nummod")
    if number is None or word.kind is Kind.NAME or word.after("of", "to") or word.first("conj"):
        return None
    if number is not word and "-" in number.text:  # "a 13-week quarter"
        return None
    start = number.start if number.kind is Kind.QUANTITY else number.extent()[0]
    if number.kind is not Kind.QUANTITY and parse_quantity(text[start : word.end]) is None:
        return None
    bound, opening = bound_before(text, start)
    if bound in (Bound.LOWER, Bound.UPPER):
        start = opening
    return Referent(text[start : word.end], EntityType.LITERAL)


def cause_of(verb: Word, target: Referent, sentence: Sentence, vocabulary: Vocabulary) -> tuple[int, int] | None:
    """Where the passage gives the reason for a verb: in its own sentence, or before a "therefore"."""
    text = sentence.passage.text
    below = [*verb.each("advcl", "prep", "conj"), *(p for o in verb.each("dobj") for p in o.each("prep"))]
    for child in below:
        start, end = child.extent()
        if child.lower == "for" and start < target.start < end:  # "fought for the sake of Hakon" says whom, not why
            continue
        mark = child.first("mark")
        is_reason = mark is not None and mark.lower == "for" and child.tag != "VB" and start == mark.start
        is_reason = is_reason or (mark is not None and mark.lower in ("since", "as") and child.has(word_set("had")))
        if (
            is_reason
            or _is_obligation(child, vocabulary)
            or (_REASON.match(text, start) and len(list(child.subtree())) > 1)
        ):
            return start, end
    subject = verb.first("nsubj", "nsubjpass")
    if subject is None:
        return None
    opening = _CONSEQUENCE.match(text, sentence.start)
    if opening and not any(word.is_verb and opening.end() < word.start < subject.start for word in sentence.words):
        return sentence.previous
    if verb.has(THEREFORE, "advmod"):
        return sentence.previous if verb.dep == "ROOT" and not verb.first("ccomp") else _before_so(subject, sentence)
    return _before_so(subject, sentence)


def _is_obligation(clause: Word, vocabulary: Vocabulary) -> bool:
    """A participle that tells of a motive: "having sworn to", "having given him a pledge"."""
    if not clause.has(word_set("having"), "aux"):
        return False
    relations = [vocabulary.relation(sense.relation) for sense in vocabulary.senses(clause.lower)]
    nouns = (vocabulary.event_noun(noun.lower) for noun in clause.subtree() if noun.tag == "NN")
    return any(Part.MOTIVE in relation.parts for relation in (*relations, *filter(None, nouns)))


def _before_so(subject: Word, sentence: Sentence) -> tuple[int, int] | None:
    """The first half of "He owed her a debt, so he supported her"."""
    link = _SO.search(sentence.passage.text, sentence.start, subject.extent()[0])
    return (sentence.start, link.start()) if link else None
