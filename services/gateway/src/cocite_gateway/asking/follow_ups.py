"""Rewrites a follow-up in full without a model, by replacing its pronoun with the last answer or seed."""

import re
from collections.abc import Iterable, Sequence

_LEAD_IN = re.compile(r"^\s*(?:and|but|so|then|ok|okay)\b[\s,]+", re.IGNORECASE)
# "her" is a possessive unless the question ends, or goes on with a word that cannot start a noun phrase.
_PRONOUN = re.compile(
    r"\b(?:(?P<possessive>his|its|their|her(?!\s*+(?:\W*+$|(?:in|on|at|to|for|from|with|before|after|as|the|an?)\b)))"
    r"|he|him|she|her|it|they|them)\b",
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
_NAME = re.compile(r"(?<=\s)[A-ZÀ-Þ][\w&.-]*(?:(?: (?:of|de|van|von))? [A-ZÀ-Þ0-9][\w&.-]*)*")
_LAST_PHRASE = re.compile(r"\b(?:the|an?) ([\w-]++(?: [\w-]++){0,3})\W*+$", re.IGNORECASE)
_LONGEST_REFERENT = 200


def in_full(question: str, history: Iterable[tuple[str, Sequence[str]]]) -> str:
    """`history` holds each earlier question with its short answers, oldest first."""
    previous: tuple[str, Sequence[str]] | None = None
    for asked, values in history:
        previous = (_rewritten(asked, *previous) if previous else asked, values)
    return _rewritten(question, *previous) if previous else question


def _rewritten(question: str, last_question: str, last_values: Sequence[str]) -> str:
    if lead_in := _LEAD_IN.match(question):
        rest = question[lead_in.end() :]
        question = rest[:1].upper() + rest[1:] or question
    pronouns = _PRONOUN.finditer(question)
    pronoun = next((each for each in pronouns if not _IMPERSONAL.match(question, each.start())), None)
    # In "When did Odile Vane sell her firm?" the pronoun looks back within the question.
    if pronoun is None or _NAME.search(question[: pronoun.start()]):
        return question
    referent = _referent(pronoun[0].lower(), last_question, last_values)
    if referent is None or len(referent) > _LONGEST_REFERENT:
        return question
    return question[: pronoun.start()] + referent + ("'s" if pronoun["possessive"] else "") + question[pronoun.end() :]


def _referent(pronoun: str, last_question: str, last_values: Sequence[str]) -> str | None:
    asked_for_person = bool(_ASKS_FOR_PERSON.search(last_question))
    asked_for_thing = bool(_ASKS_FOR_THING.search(last_question))
    if pronoun in _PERSONAL:
        means_answer = asked_for_person
    elif pronoun in ("it", "its"):
        means_answer = asked_for_thing and not asked_for_person
    else:
        means_answer = asked_for_person or asked_for_thing
    if means_answer and last_values and not last_values[0][:1].isdigit():
        return last_values[0]
    if name := _NAME.search(last_question):
        return name[0].rstrip(".")
    phrase = _LAST_PHRASE.search(last_question)
    return f"the {phrase[1]}" if phrase else None
