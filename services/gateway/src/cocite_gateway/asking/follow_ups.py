"""Rewrites a follow-up in full without a model, from the conversation before it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cocite_gateway.asking.topics import Conversation, Kind, Turn, names_within
from cocite_text.english.cues import any_of
from cocite_text.english.inflection import looks_past, past_participle, singular
from cocite_text.english.lexicon import (
    AUXILIARIES,
    DO,
    FUNCTION_WORDS,
    KIN,
    PEOPLE,
    POSTS,
    QUESTION_WORDS,
    THIRD_PERSONS,
)
from cocite_text.folding import words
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
_ONLY_A_CIRCUMSTANCE = re.compile(
    r"(?:when|where|why|how|(?:for )?how much|(?:in )?(?:what|which) year)", re.IGNORECASE
)
_ONLY_A_TIME = re.compile(r"(?:in|on|during|before|after|since|until) ", re.IGNORECASE)
_TIME_BEFORE = re.compile(r" (?:in|on|during|before|after|since|until) \Z")
_INVERTED = re.compile(rf"(?:\w+ ){{1,3}}?(?P<auxiliary>{any_of(AUXILIARIES)}) (?P<rest>.+)", re.IGNORECASE)
_ACTIVE = re.compile(r"who \w+ \S", re.IGNORECASE)
_PAST = {" is ": " was ", " are ": " were ", " does ": " did ", " do ": " did "}
_ROLES = PEOPLE | POSTS | KIN | {"executive", "ceo", "head", "founder", "owner", "author"}
_FOR_SOURCES = re.compile(
    r"\W*(?:and )?(?:(?:who|(?:which|what|how many) (?:sources?|documents?)|where does it)"
    r" (?:says?|said|confirms?|supports?) (?:that|so|this|it)|says who|according to whom?"
    r"|how do you know(?: that| this)?"
    r"|(?:(?:what(?:'s| is| are)|show(?: me)?|list) (?:the|your) )?sources?(?: (?:for|of) (?:that|this))?)\W*",
    re.IGNORECASE,
)
_NEW_CLAUSE = re.compile(r"[,;?]|\b(?:and|but|or|that|if|when|while|because|before|after|since|until|why|how|where)\b")
_LONGEST_QUESTION = 400


class Rewritten(NamedTuple):
    question: str
    names: Sequence[str] = ()
    """The conversation's, to search with, if it is unclear which of them the question means."""
    is_dangling: bool = False
    """It asks nothing by itself, and there is no earlier question to complete it."""


def in_full(
    question: str, history: Iterable[tuple[str, Sequence[str]]], kinds: Mapping[str, Kind | None] | None = None
) -> Rewritten:
    """`history` holds each earlier question with its short answers, oldest first."""
    conversation = Conversation(kinds or {})
    for asked, values in history:
        whole = _rewritten(asked, conversation)
        if not whole.is_dangling:
            question_only = whole.question.strip().rstrip("?.! ") if len(whole.question) <= _LONGEST_QUESTION else ""
            conversation.turns.append(Turn(question_only, values))
    return _rewritten(question, conversation)


def asks_for_sources(question: str) -> bool:
    return _FOR_SOURCES.fullmatch(question) is not None


def _rewritten(question: str, conversation: Conversation) -> Rewritten:
    if not (conversation.turns and (last := conversation.turns[-1]).question):
        return Rewritten(question, is_dangling=asks_for_sources(question) or QUESTION_WORDS.issuperset(words(question)))
    if asks_for_sources(question):
        return Rewritten(f"{last.question}?")  # Its answer comes with its witnesses.
    lead_in = _LEAD_IN.match(question)
    assert lead_in is not None
    rest = question[lead_in.end() :]
    if whole := _completed(rest.strip().rstrip("?.! "), conversation, is_continued=bool(lead_in[0].strip())):
        return Rewritten(f"{whole[:1].upper()}{whole[1:]}?")
    rest = question[lead_in.start("swap") :] if lead_in["swap"] else rest
    rest = rest[:1].upper() + rest[1:] if rest != question else rest
    if (pronoun := _pronoun_in(rest, conversation)) is None:
        return Rewritten(question, conversation.names if QUESTION_WORDS.issuperset(words(rest)) else ())
    after = rest[pronoun.end() :]
    is_a_body = bool(pronoun["possessive"]) and not _ROLES.isdisjoint(words(after)[:3])
    if not (referent := conversation.referent(pronoun[0].lower(), is_a_body=is_a_body)):
        return Rewritten(question, conversation.names)
    return Rewritten(rest[: pronoun.start()] + referent + ("'s" if pronoun["possessive"] else "") + after)


def _completed(fragment: str, conversation: Conversation, *, is_continued: bool) -> str:
    """The question that a few words stand for, or "" if they are a question of their own."""
    said, last = fragment.lower().split(), conversation.turns[-1]
    if not said:
        return ""
    if _ONLY_A_CIRCUMSTANCE.fullmatch(fragment):
        return _about_the_same_event(fragment, last)
    if not (QUESTION_WORDS | AUXILIARIES).isdisjoint(said):
        return ""
    dates = find_dates(fragment)
    if (
        dates
        and dates[-1].end == len(fragment)
        and (not dates[0].start or _ONLY_A_TIME.fullmatch(fragment, 0, dates[0].start))
    ):
        return _at_another_time(fragment if dates[0].start else f"in {fragment}", last.question)
    if (
        (owner := _PRONOUN.match(fragment))
        and owner["possessive"]
        and (referent := conversation.referent(said[0], is_a_body=True))
    ):
        return f"{'Who' if said[-1] in _ROLES else 'What'} is the{fragment[owner.end() :]} of {referent}"
    subject = conversation.subject_of(last)
    return (
        last.question.replace(subject, fragment, 1)
        if is_continued and subject and not _PRONOUN.search(fragment)
        else ""
    )


def _about_the_same_event(asking: str, last: Turn) -> str:
    _, verb, *rest = [*last.question.split(), "", ""]
    if _ACTIVE.match(last.question) and looks_past(verb := verb.lower()) and verb not in AUXILIARIES:
        agent = f" by {last.answer}" if last.answer else ""
        return f"{asking} was {' '.join(rest).strip()} {past_participle(verb)}{agent}"
    if not (inverted := _INVERTED.fullmatch(last.question)):
        return ""
    # In "What did Caldrin buy?" the answer is the object that the verb lacks.
    lacks_its_object = inverted["auxiliary"].lower() in DO and last.question.lower().startswith(
        ("who", "what", "which")
    )
    if lacks_its_object and not last.answer:
        return ""
    return f"{asking} {inverted['auxiliary']} {inverted['rest']} {last.answer if lacks_its_object else ''}".strip()


def _at_another_time(time: str, question: str) -> str:
    for mention in reversed(find_dates(question)):
        if before := _TIME_BEFORE.search(question, 0, mention.start):
            question = question[: before.start()] + question[mention.end :]
    present = next((verb for verb in _PAST if verb in question), "")
    return f"{question.replace(present, _PAST[present], 1) if present else question} {time}"


def _pronoun_in(question: str, conversation: Conversation) -> re.Match[str] | None:
    """The first that stands for something outside the question."""
    pronouns = (each for each in _PRONOUN.finditer(question) if not _IMPERSONAL.match(question, each.start()))
    pronoun = next(pronouns, None)
    return None if pronoun is None or _has_an_antecedent(pronoun, conversation) else pronoun


def _has_an_antecedent(pronoun: re.Match[str], conversation: Conversation) -> bool:
    """As in "When did Odile Vane sell her firm?" and "When does the museum open, and is it free?"."""
    word, before = pronoun[0].lower(), pronoun.string[: pronoun.start()]
    if not pronoun["possessive"]:  # In "Did Orla hire him?" it cannot be Orla.
        before = before[: max((each.start() for each in _NEW_CLAUSE.finditer(before)), default=0)]
    said, kinds = words(before), set(map(conversation.kind_of, names_within(before)))
    nouns = [each for each in said if each not in FUNCTION_WORDS]
    if word in ("it", "its"):
        return bool(kinds - {Kind.PERSON}) or ("the" in said and len(nouns) > 1)
    if word in ("they", "them", "their"):
        return bool(kinds) or any(singular(noun) != noun or noun == "people" for noun in nouns[:-1])
    return bool(kinds - {Kind.THING}) or ("the" in said and not _ROLES.isdisjoint(nouns))
