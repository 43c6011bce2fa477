"""Turning an English question into the statement that an answer makes, for the entailment model to judge.

The model needs the words in their roles more than it needs good grammar, so tense and agreement are left as they fall.
"""

import re

from cocite_text.english.cues import any_of
from cocite_text.english.inflection import looks_past
from cocite_text.english.lexicon import ARTICLES, AUXILIARIES, COPULAS, DO, HAVE, OBJECT_PREPOSITIONS, POSSESSIVES
from cocite_text.english.questions import is_yes_or_no

_PREPOSITION = any_of(OBJECT_PREPOSITIONS)
_WH = re.compile(
    rf"(?:\b(?P<preposition>{_PREPOSITION}) )?\b(?P<wh>who(?:m|se)?|when|where|why|what|which|how(?: \w+)?)\b", re.I
)
_AUXILIARY = re.compile(any_of(AUXILIARIES), re.I)
_IS_PREPOSITION = re.compile(_PREPOSITION, re.I)
_CONTRACTED = re.compile(r"\b(who|what|when|where|how)['’]?s\b", re.I)
_WHO_SAYS = re.compile(
    r"(?:(?:(?:which|what|how many|do(?:es)?(?: any| the)?) (?:\w+ )?(?:sources?|documents?)|who) "
    r"(?:says?|states?|reports?|claims?|agrees?|confirms?)|is it (?:true|so|the case)) that (?P<statement>.+)",
    re.IGNORECASE | re.DOTALL,
)
_REQUEST = re.compile(r"\s*(?:can|could|will|would|do) you\b", re.IGNORECASE)
_DETERMINERS = ARTICLES | POSSESSIVES | {"this", "that"}
_LEADS_IN = {"when": "in", "where": "in", "why": "because", "how": "by", "how long": "for"}
_LONGEST_NOUN_PHRASE = 5


def restate(question: str, answer: str) -> str | None:
    """None if the question has no form that can be turned round."""
    question = _CONTRACTED.sub(r"\1 is", " ".join(question.split()).rstrip("?.! "))
    asking = _asking_words(question)
    if asking is None:
        return None
    wh, before, after = asking["wh"].lower(), question[: asking.start()].split(), question[asking.end() :].split()
    if wh.startswith("how ") and _AUXILIARY.fullmatch(wh[4:]):
        wh, after = "how", [wh[4:], *after]
    if not (before or after):
        return None
    counted = after[: _noun_phrase_length(after)] if wh in ("what", "which", "whose", "how many", "how much") else []
    rest = after[len(counted) :]
    filler = [answer, *(word for word in counted if wh.startswith(("how", "whose")) and word not in answer.split())]
    lead = asking["preposition"] or _LEADS_IN.get(wh, "")
    if lead and not (_IS_PREPOSITION.fullmatch(answer.split()[0]) or (rest and _IS_PREPOSITION.fullmatch(rest[-1]))):
        filler.insert(0, lead.lower())
    is_inverted = len(rest) > 1 and _AUXILIARY.fullmatch(rest[0]) and (lead or not _is_verb(rest[1]))
    clause = _uninverted(rest[0].lower(), rest[1:], filler, is_adverb=bool(lead)) if is_inverted else [*filler, *rest]
    return " ".join([*before, *clause]) + "."


def statement_in(question: str) -> str:
    """What a yes would say, for a question that asks yes or no, or who says so. Otherwise empty."""
    if asked := _WHO_SAYS.match(question.strip()):
        return asked["statement"].rstrip("?.! ") + "."
    return (
        _asserted(question)
        if is_yes_or_no(question) and len(question.split()) > 2 and not _REQUEST.match(question)
        else ""
    )


def _asserted(question: str) -> str:
    auxiliary, *rest = question.strip().rstrip("?.! ").split()
    if auxiliary.lower() in DO:
        return " ".join(rest) + "."
    place = _predicate_start(rest) or _subject_length(rest)
    return " ".join([*rest[:place], auxiliary.lower(), *rest[place:]]) + "."


def _asking_words(question: str) -> re.Match[str] | None:
    """A question word that opens the question or its main clause, else the last: "the man who won came from where"."""
    found = list(_WH.finditer(question))
    after_a_comma = [each for each in found if question[: each.start()].endswith(", ")]
    is_conditional = bool(found and after_a_comma) and found[0]["wh"].lower() == "when"
    opening = [each for each in found if each.start() == 0 and not is_conditional]
    return next(iter([*opening, *after_a_comma, *reversed(found)]), None)


def _is_verb(word: str) -> bool:
    return word.islower() and (looks_past(word) or word in ("been", "be") or (word.endswith("ing") and len(word) > 5))


def _noun_phrase_length(words: list[str]) -> int:
    """How many words after "which" say what kind of thing is wanted."""
    for count, word in enumerate(words[: _LONGEST_NOUN_PHRASE + 1]):
        if _AUXILIARY.fullmatch(word) or (word.islower() and looks_past(word)):
            return count
        if word in _DETERMINERS and count and words[count - 1] != "of":
            return count - 1
    return min(len(words), 1)


def _uninverted(auxiliary: str, words: list[str], filler: list[str], *, is_adverb: bool) -> list[str]:
    if auxiliary in DO:
        return [*words, *filler]
    if place := _predicate_start(words):
        return [*words[:place], auxiliary, *words[place:], *filler]
    if auxiliary not in COPULAS | HAVE or _IS_PREPOSITION.fullmatch(words[-1]):
        place = _subject_length(words)
        return [*words[:place], auxiliary, *words[place:], *filler]
    return [*words, auxiliary, *filler] if is_adverb else [*filler, auxiliary, *words]


def _predicate_start(words: list[str]) -> int:
    """The place of the participle that the auxiliary belongs to, or 0."""
    for place, word in enumerate(words):
        if word in ("who", "that", "which"):
            break
        if place and _is_verb(word) and words[place - 1].lower() not in _DETERMINERS:
            return place
    return 0


def _subject_length(words: list[str]) -> int:
    """A name, or an article and its noun."""
    length = 2 if words[0].lower() in _DETERMINERS else 1
    while length < len(words) - 1 and words[length][0].isupper():
        length += 1
    return length
