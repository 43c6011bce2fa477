"""Finding the sentences that tell the event which a question takes for granted."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cocite_synthesis.model.inquiry import Premise
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import speaker_at
from cocite_synthesis.verifying.mentions import Mentions
from cocite_text.english.cues import Hedge, hedges
from cocite_text.english.names import name_spans

# Between a subject and its verb: no other name, and no other subject.
_TO_THE_VERB = r"(?:(?!\b(?:he|she|they|we|you|thou|[A-Z]\w*)\b)[^;:.!?]){1,60}?"
_TO_THE_OBJECT = r"\s+(?:the\s+sake\s+of\s+)?(?:(?!(?:by|of|for|with|in|to|from|and)\b)[a-z-]+\s+){0,2}?"
_ONLY_IN_VIEW = re.compile(r"\b(?:to(?:\s+be)?|for|on|upon|of)\s+\Z")  # "resolved upon slaying"
_NOT_AN_OWNER = r"(?!['’]s(?!\s+sake))"


class Telling(NamedTuple):
    sentence: Quote
    start: int
    end: int
    """The words in the sentence that tell it."""
    speaker: str
    """Who says "I" in them, if anyone does."""
    is_addressed: bool
    """The patient is only "you"."""


class Tellings:
    def __init__(self, premise: Premise) -> None:
        self._premise = premise
        self.agent = Mentions(premise.agent.names) if premise.agent else None
        self.patient = Mentions(premise.patient.names) if premise.patient else None
        verb = rf"\b(?P<verb>(?i:{'|'.join(map(_inflected, sorted(premise.wordings, key=len, reverse=True)))}))\b"
        self.verb = re.compile(verb)
        self._forms = [re.compile(form) for form in _forms(self.agent, verb, self.patient)]

    def within(self, source: Source) -> Iterator[Telling]:
        if not any(form.search(source.chunk.text) for form in self._forms):
            return
        for sentence in source.sentences:
            found = (self._telling(sentence, words) for form in self._forms for words in form.finditer(sentence.text))
            if telling := next(filter(None, found), None):
                yield telling

    def _telling(self, sentence: Quote, words: re.Match[str]) -> Telling | None:
        roles, speaker = words.groupdict(), ""
        if roles.get("i"):
            speaker = speaker_at(sentence, words.start("i"))
            if not (self.agent and self.agent.first_in(speaker)):
                return None
        spans = (span for span in name_spans(sentence.text) if span[0] < words.end() and words.start() < span[1])
        names = [speaker, *(sentence.text[start:end] for start, end in spans)]
        if any(self.is_a_namesake(name) for name in names):
            return None
        verb = words.start("verb") - words.start()
        doubts = hedges(sentence.text, words[0][verb:])
        if _ONLY_IN_VIEW.search(words[0], 0, verb):
            doubts.add(Hedge.PLAN)
        # People give their reasons as they say what they will do, and how. But a threat is no death.
        if doubts - ({Hedge.PLAN, Hedge.SIMILE} if speaker and not self._premise.is_death else set()):
            return None
        return Telling(sentence, words.start(), words.end(), speaker, bool(roles.get("you")))

    def is_a_namesake(self, name: str) -> bool:
        fitting = [party for party in (self.agent, self.patient) if party and party.first_in(name)]
        return bool(fitting) and all(party.is_namesake(name) for party in fitting)


def sentence_before(sentence: Quote) -> Quote | None:
    return next((earlier for earlier in reversed(sentence.source.sentences) if earlier.end <= sentence.start), None)


def _forms(agent: Mentions | None, verb: str, patient: Mentions | None) -> list[str]:
    """Active and passive."""
    doer = agent and rf"(?:{_named(agent)}|\b(?P<i>I|me)\b)"
    if patient is None:
        return [rf"{doer}{_TO_THE_VERB}{verb}(?!\s+by\b)"]
    passive = rf"{_named(patient)}{_TO_THE_VERB}{verb}"
    if doer is None:
        # "Ketil was slain", "Ketil died" and "Ketil's death", but not "Ketil slew the wolf".
        return [
            rf"{verb}{_TO_THE_OBJECT}{_named(patient)}",
            rf"{verb}\s+of\s+(?i:{patient.pattern}){_NOT_AN_OWNER}",
            rf"{passive}(?!\s+(?:an?|the|his|her|him|them|[A-Z]\w*)\b)",
            rf"(?i:{patient.pattern})['’]s\s+{verb}",
        ]
    active = rf"{doer}{_TO_THE_VERB}{verb}{_TO_THE_OBJECT}(?:{_named(patient)}|(?P<you>you|thee)\b)"
    return [active, rf"{passive}\s+by{_TO_THE_OBJECT}{doer}"]


def _named(entity: Mentions) -> str:
    return rf"(?<!(?<!sake) of )(?i:{entity.pattern}){_NOT_AN_OWNER}"


def _inflected(wording: str) -> str:
    verb, *rest = map(re.escape, wording.split())
    return r"\s+".join([rf"{verb.removesuffix('e')}(?:e|e?s|ed|ing)?", *rest])
