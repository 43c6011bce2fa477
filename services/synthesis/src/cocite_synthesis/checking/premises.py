"""Whether a sentence tells the event that a question takes for granted."""

import re
from collections.abc import Sequence
from itertools import islice

from cocite_models.entailment import Entailment
from cocite_synthesis.checking.direction import is_reversed
from cocite_synthesis.checking.places import Mentions
from cocite_synthesis.model.inquiry import Premise
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import speaker_at
from cocite_text.english.cues import gives_a_reason, hedges
from cocite_text.english.inflection import looks_past, past_tense
from cocite_text.english.names import name_spans
from cocite_text.english.tokens import content_stems

_ENTAILED = 0.5  # Code has seen to the parties, the verb, its mood and its direction.
_SURELY_ENTAILED = 0.95  # With one party, code cannot see the direction.
_MOST_TRIED = 12
_MOST_TELLINGS = 3
_FIRST_PERSON = re.compile(r"\bI(?: shall| will)?\b")  # People give their reasons as they say what they will do.


class Premises:
    def __init__(self, premise: Premise, entailment: Entailment) -> None:
        self._premise = premise
        self._entailment = entailment
        self._parties = [(Mentions(seed.names), seed.names[0]) for seed in (premise.agent, premise.patient) if seed]

    def tellings_in(self, sources: Sequence[Source]) -> list[Quote]:
        """A few sentences that tell the event. For a why, those that explain anything are tried first."""
        likely = [each for source in sources for each in source.sentences if self._may_be_told_in(each.text)]
        likely.sort(key=lambda sentence: not (self._premise.asks_why and gives_a_reason(sentence.text)))
        return list(islice(filter(self._is_told_in, likely[:_MOST_TRIED]), _MOST_TELLINGS))

    def why_as_in(self, telling: Quote) -> str:
        """The question in a telling's own verb and names. Empty for an event without an agent."""
        if not self._premise.agent:
            return ""
        event = self._premise.worded(self._wording_in(telling.text))
        for party, name in self._parties:
            event = event.replace(name, party.first_in(telling.text) or name)
        return f"Why did {event}?"

    def _wording_in(self, text: str) -> str:
        """The first of the event's wordings that the text has, in any inflection."""
        stems = content_stems(text)
        return next((wording for wording in self._premise.wordings if content_stems(wording) <= stems), "")

    def _may_be_told_in(self, text: str) -> bool:
        return bool(self._wording_in(text)) and any(party.first_in(text) for party, _ in self._parties)

    def _is_told_in(self, quote: Quote) -> bool:
        text = self._with_plain_names(quote)
        if not (text and (wording := self._wording_in(text))):
            return False
        if self._premise.agent:
            statements = [f"{self._premise.worded(_in_the_past(wording))}."]
        else:  # The first wording is a verb, which may or may not take an object.
            verb, [(_, name)] = _in_the_past(self._premise.wordings[0]), self._parties
            statements = [f"{name} {verb}.", f"Someone {verb} {name}."]
        if hedges(text, f"{statements[0]} {wording}") or is_reversed(statements[0], text, self._entailment):
            return False
        least = _ENTAILED if self._premise.agent and self._premise.patient else _SURELY_ENTAILED
        return any(each.entailment >= least for each in self._entailment.judge([(text, s) for s in statements]))

    def _with_plain_names(self, quote: Quote) -> str:
        """With each party under one name, since a model cannot know an alias. Empty unless all take part."""
        text = " ".join(quote.text.split())
        if (first := _FIRST_PERSON.search(quote.text)) and (speaker := speaker_at(quote, first.start())):
            text = _FIRST_PERSON.sub(lambda _: speaker, text)
        names = [text[start:end] for start, end in name_spans(text)]
        for party, name in self._parties:
            if not party.takes_part(text, "", strictly=False) or _only_namesakes(party, names):
                return ""
            text = party.renamed(text, name)
        return text


def _in_the_past(wording: str) -> str:
    verb, *rest = wording.split()
    return " ".join([verb if looks_past(verb) else past_tense(verb, infinitive=True), *rest])


def _only_namesakes(party: Mentions, names: list[str]) -> bool:
    fitting = [name for name in names if party.first_in(name)]
    return bool(fitting) and all(map(party.is_namesake, fitting))
