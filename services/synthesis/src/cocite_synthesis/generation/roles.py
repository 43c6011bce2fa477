"""Checking that a passage gives an answer in the role that was asked for.

The reading model finds a name of the right kind near the right words. It will offer the victim, a relative's killer,
or somebody who only meant to do it.
"""

import re
from collections.abc import Sequence

from cocite_models.entailment import Entailment
from cocite_synthesis.checking.direction import is_reversed
from cocite_synthesis.checking.modality import hedges
from cocite_synthesis.checking.overlap import content_terms
from cocite_synthesis.checking.particulars import names_in
from cocite_synthesis.generation.inquiry import Inquiry, Seed
from cocite_synthesis.generation.questions import asks_for_participant, restate

_ENTAILED = 0.8
_RELATIVES = (
    r"(?:grand)?(?:sons?|daughters?|child(?:ren)?|father|mother)|brothers?|sisters?|wife|husband|uncle|aunt|nephew"
    r"|niece|cousin|heir|friends?|all(?:y|ies)|followers?|servants?|army|troops|subsidiary|unit|division|rival|owner"
)
_PRONOUN = re.compile(r"\b(?:he|him|she|her|it|they|them)\b", re.IGNORECASE)


def has_roles(inquiry: Inquiry) -> bool:
    return bool(inquiry.seeds) or asks_for_participant(inquiry.question)


def in_the_names_of(passage: str, inquiry: Inquiry) -> str:
    """The question, with each seed called what the passage calls it."""
    question = inquiry.question
    for seed in inquiry.seeds:
        asked_as, given_as = _first_in(question, seed.names), _first_in(passage, seed.names)
        if asked_as and given_as and asked_as.casefold() not in passage.casefold():
            question = question.replace(asked_as, given_as)
    return question


def objection(inquiry: Inquiry, answer: str, sentence: str, before: str, entailment: Entailment) -> str:
    """Why `sentence`, which follows `before`, does not give `answer` in its role. Empty if it does."""
    question, premise = inquiry.question, sentence
    for seed in inquiry.seeds or [Seed((name,)) for name in names_in(question, entailment.is_common_word)]:
        asked_as = _first_in(question, seed.names) or seed.names[0]
        if any(content_terms(answer) <= content_terms(name) for name in seed.names):
            return f"it only names {asked_as}"
        mention = _mention(seed.names)
        as_other = re.search(rf"(?:{mention.pattern})['’]s?\s|\bof (?:{mention.pattern})", question, mention.flags)
        if not (mention.search(sentence) if as_other else _in_person(mention, sentence)):
            if not (_PRONOUN.search(sentence) and _in_person(mention, before)):
                return f"it is not about {asked_as}"
            premise = f"{before} {sentence}"
        # The model cannot know that two names are one person's.
        premise = mention.sub(asked_as.replace("\\", ""), premise)

    statement = restate(question, answer)
    if found := hedges(premise, statement or f"{answer} {question}"):
        return f"it gives only {min(hedge.value for hedge in found)}"
    if statement and is_reversed(statement, premise, entailment):
        return "it has the roles the other way round"
    if statement and entailment.judge([(premise, statement)])[0].entailment < _ENTAILED:
        return "it does not say so"
    return ""


def _first_in(text: str, names: Sequence[str]) -> str:
    found = _mention(names).search(text)
    return found[0] if found else ""


def _mention(names: Sequence[str]) -> re.Pattern[str]:
    """Matches any of the names, or the first or last word of one that is capitalised throughout."""
    short = {
        word
        for parts in (name.split() for name in names)
        if all(part[0].isupper() for part in parts)
        for word in (*parts[:1], *parts[-1:])
        if len(word) > 2 and word.isalpha() and content_terms(word)
    }
    forms = sorted({*names, *short}, key=lambda form: (-len(form), form))
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, forms))})(?!\w)", re.IGNORECASE)


def _in_person(mention: re.Pattern[str], sentence: str) -> bool:
    """Whether the entity itself is named, and not only something of theirs, such as a son or a subsidiary."""
    return any(
        not re.match(rf"['’]s? (?:\w+ )?(?:{_RELATIVES})\b", sentence[found.end() :])
        and not re.search(rf"\b(?:{_RELATIVES}) of (?:the )?\Z", sentence[: found.start()], re.IGNORECASE)
        for found in mention.finditer(sentence)
    )
