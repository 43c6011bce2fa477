"""Rewrites a follow-up in full without a model, from the question before it and that question's answer."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cocite_text.english.cues import any_of
from cocite_text.english.inflection import looks_past, past_participle, singular
from cocite_text.english.lexicon import (
    AUXILIARIES,
    DO,
    FUNCTION_WORDS,
    KIN,
    OBJECT_PREPOSITIONS,
    PEOPLE,
    POSTS,
    QUESTION_WORDS,
    THIRD_PERSONS,
)
from cocite_text.english.names import WHOLE_NAME
from cocite_text.values.dates import find_dates

_LEAD_IN = re.compile(r"^\s*(?:(?:and|but|so|then|ok|okay)\b[\s,]+)*(?P<swap>(?:what|how) about )?", re.IGNORECASE)
# "her" is a possessive unless the question ends, or goes on with a word that cannot start a noun phrase.
_PRONOUN = re.compile(
    r"\b(?:(?P<possessive>his|its|their|her(?!\s*+(?:\W*+$|(?:in|on|at|to|for|from|with|before|after|as|the|an?)\b)))"
    rf"|{any_of(THIRD_PERSONS)})\b",
    re.IGNORECASE,
)
# This "it" stands for nothing said earlier.
_IMPERSONAL = re.compile(
    r"\bit (?:(?:is|was) )?(?:true|possible|likely|necessary|safe|legal|allowed|better|hard|easy) (?:that|to|for)\b"
    r"|\bit (?:take|cost)s? (?:to|for)\b",
    re.IGNORECASE,
)
_PERSONAL = frozenset({"he", "him", "his", "she", "her"})
_ASKS_FOR_PERSON = re.compile(r"\bwhom?\b|\bwhich (?:person|people)\b", re.IGNORECASE)
_ASKS_FOR_THING = re.compile(r"\b(?:what|which)\b(?! (?:year|month|day|date|time|happened)\b)", re.IGNORECASE)
_ONLY_A_CIRCUMSTANCE = re.compile(
    r"(?:when|where|why|how|(?:for )?how much|(?:in )?(?:what|which) year)", re.IGNORECASE
)
_ONLY_A_TIME = re.compile(r"(?:in|on|during|before|after|since|until) ", re.IGNORECASE)
_TIME_BEFORE = re.compile(r" (?:in|on|during|before|after|since|until) \Z")
_INVERTED = re.compile(rf"(?:\w+ ){{1,3}}?(?P<auxiliary>{any_of(AUXILIARIES)}) (?P<rest>.+)", re.IGNORECASE)
# With what a firm's or a product's name may go on: "Orla & Senna", "Orla 2.5".
_NAME = re.compile(rf"(?<=\s){WHOLE_NAME}(?:(?: ?& ?|\.? ){WHOLE_NAME}|(?:\.| (?=\d))[\w.-]+)*")
_LAST_PHRASE = re.compile(r"\b(?:the|an?) ([\w-]++(?: [\w-]++){0,3})\W*+$", re.IGNORECASE)
_PAST = {" is ": " was ", " are ": " were ", " does ": " did ", " do ": " did "}
_ROLES = PEOPLE | POSTS | KIN | {"executive", "ceo", "head", "founder", "owner", "author"}
_LONGEST_REFERENT = 200


class _Turn(NamedTuple):
    question: str
    """In full, and without its question mark."""
    value: str


def in_full(question: str, history: Iterable[tuple[str, Sequence[str]]]) -> str:
    """`history` holds each earlier question with its short answers, oldest first."""
    last: _Turn | None = None
    for asked, values in history:
        whole = _rewritten(asked, last) if last else asked
        last = _Turn(whole.strip().rstrip("?.! "), values[0] if values else "")
    return _rewritten(question, last) if last else question


def _rewritten(question: str, last: _Turn) -> str:
    if len(last.value) > _LONGEST_REFERENT or len(last.question) > 2 * _LONGEST_REFERENT:
        return question
    lead_in = _LEAD_IN.match(question)
    assert lead_in is not None
    rest = question[lead_in.end() :]
    if whole := _completed(rest.strip().rstrip("?.! "), last, is_continued=bool(lead_in[0].strip())):
        return f"{whole[:1].upper()}{whole[1:]}?"
    rest = question[lead_in.start("swap") :] if lead_in["swap"] else rest
    return _without_pronoun(rest[:1].upper() + rest[1:] if rest != question else rest, last) or question


def _completed(fragment: str, last: _Turn, *, is_continued: bool) -> str:
    """The question that a few words stand for, or "" if they are a question of their own."""
    words = fragment.lower().split()
    if not words:
        return ""
    if _ONLY_A_CIRCUMSTANCE.fullmatch(fragment):
        return _about_the_same_event(fragment, last)
    if not (QUESTION_WORDS | AUXILIARIES).isdisjoint(words):
        return ""
    dates = find_dates(fragment)
    if (
        dates
        and dates[-1].end == len(fragment)
        and (not dates[0].start or _ONLY_A_TIME.fullmatch(fragment, 0, dates[0].start))
    ):
        return _at_another_time(fragment if dates[0].start else f"in {fragment}", last.question)
    if (owner := _PRONOUN.match(fragment)) and owner["possessive"] and (referent := _referent(words[0], last)):
        return f"{'Who' if words[-1] in _ROLES else 'What'} is the{fragment[owner.end() :]} of {referent}"
    subject = _subject_of(last.question)
    return (
        last.question.replace(subject, fragment, 1)
        if is_continued and subject and not _PRONOUN.search(fragment)
        else ""
    )


def _about_the_same_event(asking: str, last: _Turn) -> str:
    _, verb, *rest = [*last.question.split(), ""]
    if looks_past(verb := verb.lower()) and verb not in AUXILIARIES:
        agent = f" by {last.value}" if last.value else ""
        return f"{asking} was {' '.join(rest).strip()} {past_participle(verb)}{agent}"
    if not (inverted := _INVERTED.fullmatch(last.question)):
        return ""
    # In "What did Caldrin buy?" the answer is the object that the verb lacks.
    lacks_its_object = inverted["auxiliary"].lower() in DO and last.question.lower().startswith(
        ("who", "what", "which")
    )
    return f"{asking} {inverted['auxiliary']} {inverted['rest']} {last.value if lacks_its_object else ''}".strip()


def _at_another_time(time: str, question: str) -> str:
    for mention in reversed(find_dates(question)):
        if before := _TIME_BEFORE.search(question, 0, mention.start):
            question = question[: before.start()] + question[mention.end :]
    present = next((verb for verb in _PAST if verb in question), "")
    return f"{question.replace(present, _PAST[present], 1) if present else question} {time}"


def _without_pronoun(question: str, last: _Turn) -> str:
    pronouns = _PRONOUN.finditer(question)
    pronoun = next((each for each in pronouns if not _IMPERSONAL.match(question, each.start())), None)
    if pronoun is None or _has_an_antecedent(pronoun[0].lower(), question[: pronoun.start()]):
        return question
    if not (referent := _referent(pronoun[0].lower(), last)):
        return question
    return question[: pronoun.start()] + referent + ("'s" if pronoun["possessive"] else "") + question[pronoun.end() :]


def _has_an_antecedent(pronoun: str, before: str) -> bool:
    """In "When did Odile Vane sell her firm?" and "Will the workers keep their jobs?" it is in the question."""
    nouns = [word for word in before.lower().split() if word not in FUNCTION_WORDS | QUESTION_WORDS]
    if pronoun == "their":
        return any(singular(noun) != noun or noun == "people" for noun in nouns[:-1]) or bool(_NAME.search(before))
    return bool(_NAME.search(before)) or (pronoun == "its" and " the " in before.lower() and len(nouns) > 1)


def _referent(pronoun: str, last: _Turn) -> str:
    asked_for_person = bool(_ASKS_FOR_PERSON.search(last.question))
    asked_for_thing = bool(_ASKS_FOR_THING.search(last.question))
    if pronoun in _PERSONAL:
        means_answer = asked_for_person
    elif pronoun in ("it", "its"):
        means_answer = asked_for_thing and not asked_for_person
    else:
        means_answer = asked_for_person or asked_for_thing
    return last.value if means_answer and last.value and not last.value[0].isdigit() else _subject_of(last.question)


def _subject_of(question: str) -> str:
    """Its first name; or, as typed without capitals, the words after its verb, its "of" or its auxiliary."""
    if not question.isupper() and (name := _NAME.search(question)):
        return name[0].rstrip(".")
    words = question.split()
    lowered = [word.lower() for word in words]
    if "of" not in lowered and (phrase := _LAST_PHRASE.search(question)):
        return f"the {phrase[1]}"
    opening = max((at for at, word in enumerate(lowered[:-1]) if word == "of" or word in AUXILIARIES), default=1) + 1
    ends = (
        at for at in range(opening + 1, len(words)) if looks_past(lowered[at]) or lowered[at] in OBJECT_PREPOSITIONS
    )
    is_before_a_verb = lowered[opening - 1 : opening] != [] and lowered[opening - 1] in DO
    return " ".join(words[opening : next(ends, len(words) - is_before_a_verb)])
