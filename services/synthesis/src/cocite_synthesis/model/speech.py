"""Who says "I" in an English passage, and whose word a sentence reports."""

import re
from itertools import dropwhile

from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_text.english.lexicon import ARTICLES, CALENDAR, HESITATIONS, SENTENCE_OPENERS
from cocite_text.english.names import WHOLE_NAME, name_spans, without_titles
from cocite_text.sentences import sentences

_SAYS = r"said|says|continued|replied|answered|added|explained|wrote"
_OPENING = re.compile(
    rf"(?P<name>{WHOLE_NAME})\s+(?:{_SAYS})[\s,:—-]*(?P<mark>[\"'“‘])"
    rf"|^(?P<turn>{WHOLE_NAME}):\s",
    re.MULTILINE,
)
_TURN = re.compile(rf"^{WHOLE_NAME}:\s", re.MULTILINE)
_HESITATIONS = content_terms(" ".join(HESITATIONS))
_THIRD_PERSON = {"I'm": " is", "I am": " is", "I've": " has", "I have": " has", "I": "", "my": "'s", "My": "'s"}
_FIRST_PERSON = re.compile(r"\b(?:I(?:['’](?:m|ve)| am| have)?|[Mm]y)(?![\w'’])")
_CLOSING = {'"': re.compile('"'), "“": re.compile("”"), "'": re.compile(r"[.,!?]'"), "‘": re.compile(r"[.,!?]’")}
_CREDIT = re.compile(rf",[\"'”’]\s+(?:(?:{_SAYS})\s+(?P<after>{WHOLE_NAME})|(?P<before>{WHOLE_NAME})\s+(?:{_SAYS}))")
_REPORTS = rf"(?:{_SAYS}|announced|stated|confirmed|testified)"
_REPORTS_A_CLAUSE = rf"(?:said|says|told|{_REPORTS}(?: (?:on|in) \w+)?(?: that|[,:]))"
_WHO = rf"(?:[Tt]he )?(?:[a-z]+ ){{0,2}}(?P<name>{WHOLE_NAME})(?:, [^,\"“”]{{1,80}},)?"
# Whoever is called by a common noun: "police", "a ministry spokesman".
_UNNAMED = r"(?P<unnamed>(?:[\w-]+ ){0,3}[A-Za-z][a-z]{3,})"
_END = r"(?: (?:on|in|at) [^,.]{1,40})?(?:, (?:an?|the) [^.]{1,80})?\.?$"
# Each covers the whole sentence. One that only reports a remark beside its news is the writer's own.
_REPORTED = [
    re.compile(rf"^(?:(?:On|In) [\w ]{{1,20}}, )?{_WHO} (?:has |had |also )?{_REPORTS_A_CLAUSE} "),
    re.compile(rf"^According to {_WHO}"),
    re.compile(rf",[\"'”’]? (?:according to|{_SAYS}) {_WHO}{_END}"),
    re.compile(rf",[\"'”’]? {_WHO} (?:{_REPORTS}|told [\w ]{{1,30}}){_END}"),
]
_REPORTED_BY_NOUN = [
    re.compile(rf"^{_UNNAMED} (?:has |had |have |also )?(?:say|{_REPORTS_A_CLAUSE}) "),
    re.compile(rf"^According to {_UNNAMED},"),
    re.compile(rf",[\"'”’]? according to {_UNNAMED}{_END}"),
    re.compile(rf",[\"'”’]? {_UNNAMED} (?:say|said|says|confirmed|told [\w ]{{1,30}}){_END}"),
]


def reported_speaker(quote: str) -> str:
    """Whose word the quote passes on, as in "The hall has 640 seats, Anna Berg said"; "" if it names nobody."""
    last = " ".join("".join(sentences(quote)[-1:]).split())
    found = next(filter(None, (pattern.search(last) for pattern in _REPORTED)), None)
    if not found:
        return _unnamed_speaker(last)
    words = without_titles(found["name"]).split()
    return " ".join(dropwhile(lambda word: word.lower() in SENTENCE_OPENERS | CALENDAR, words))


def _unnamed_speaker(sentence: str) -> str:
    for found in filter(None, (pattern.search(sentence) for pattern in _REPORTED_BY_NOUN)):
        first, *rest = found["unnamed"].split()
        if SENTENCE_OPENERS.isdisjoint(rest) and (
            rest if first.lower() in ARTICLES else first.lower() not in SENTENCE_OPENERS
        ):
            return " ".join([first.lower() if first.lower() in ARTICLES else first, *rest])
    return ""


def speaker_at(sentence: Quote, offset: int) -> str:
    """The name of whoever speaks at an offset in the sentence, or "" if the passage does not show it."""
    chunk, here = sentence.source.chunk, sentence.start + offset
    if credit := _CREDIT.search(chunk.text, here, sentence.end):
        return credit["after"] or credit["before"]
    for opening in reversed(list(_OPENING.finditer(chunk.text, 0, here))):
        if opening["turn"]:
            return opening["turn"]
        if not _CLOSING[opening["mark"]].search(chunk.text, opening.end(), here):
            return _last_name(chunk.text[: opening.start()]) if opening["name"] in ("He", "She") else opening["name"]
    return chunk.anchor.speaker or chunk.metadata.speaker


def as_reported(sentence: Quote) -> str:
    """Its text, with the speaker's name for "I": a model does not carry a label through a long turn."""

    def named(found: re.Match[str]) -> str:
        speaker = speaker_at(sentence, found.start())
        return speaker + _THIRD_PERSON[found[0].replace("’", "'")] if speaker else found[0]

    return _FIRST_PERSON.sub(named, sentence.text)


def is_talk(source: Source) -> bool:
    """Whether a passage is of a transcript."""
    chunk = source.chunk
    return bool(chunk.metadata.speaker or chunk.anchor.speaker) or len(_TURN.findall(chunk.text)) > 1


def terms_said(sentence: Quote) -> Terms:
    """Its terms, without a transcript's label for the speaker, and without hesitations."""
    if not is_talk(sentence.source):
        return content_terms(sentence.text)
    return content_terms(_TURN.sub("", sentence.text)) - _HESITATIONS


def _last_name(text: str) -> str:
    return next((text[start:end] for start, end in reversed(name_spans(text))), "")
