"""Whether a passage gives a proposed value in answer to the question, whichever way of reading proposed it.

What rules a value out is an objection. What only speaks against it is a doubt, in logits of the reading model, which
a plain reading or other witnesses can outweigh. The doubts were fitted on public sets of web questions and on news;
`cocite eval` shows what another figure does.
"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from cocite_models.entailment import Entailment, Inference
from cocite_synthesis.checking.particulars import missing_names, missing_values
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import as_reported
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.scoring import roles
from cocite_synthesis.scoring.times import AskedTime, by_its_stretches
from cocite_text.english.cues import gives_a_reason
from cocite_text.english.kinds import topic_of
from cocite_text.english.lexicon import INSTITUTIONS
from cocite_text.english.questions import Wanted, asks_for_participant, asks_why, wanted_by
from cocite_text.english.restating import restate
from cocite_text.english.time_phrases import without_dates
from cocite_text.folding import words
from cocite_text.values.quantities import find_quantities
from cocite_text.values.sameness import kind_of
from cocite_text.values.value import ValueKind

_ANOTHER_SUBJECT = 12.0  # The document lacks a name that others have.
_UNKNOWN_NAME = 6.0  # No document has it, so it may be another name for the same thing.
_ANOTHER_PART = 6.0  # The document has it, but seldom, and not here.
_SHARE_OF_A_SUBJECT = 0.25
_ANOTHER_PERIOD = 18.0
_MISSING_FIGURE = 5.0
_MISSING_YEAR = 5.0  # Of the two that bound a stretch.
_ANOTHER_KIND = 12.0
_ECHO = 12.0
_NOT_SHOWN = 4.0
_PART_NOT_SHOWN = 20.0  # Any name near the right verb looks to the reader like one who took part.
_CONTRADICTED = 0.95
_NOT_ENTAILED = 0.02
_NEGLIGIBLE = 3e-4
_ASKS_WHICH_IT_IS = re.compile(r"\s*(?:who|what)(?:['’]s| is| was| are| were)\b", re.IGNORECASE)
_CODE = re.compile(r"\b[A-Za-z]{1,6}-?\d{2,}[\w-]*")


class Check(NamedTuple):
    objection: str = ""
    doubt: float = 0.0
    cause: str = ""
    """The gravest doubt, in words."""


class Verifier:
    def __init__(self, inquiry: Inquiry, sources: Sequence[Source], entailment: Entailment) -> None:
        self._inquiry = inquiry
        self._question = inquiry.question
        self._entailment = entailment
        self._not_shown = _PART_NOT_SHOWN if asks_for_participant(inquiry.question) else _NOT_SHOWN
        self._wanted = wanted_by(inquiry.question)
        self.time = AskedTime(inquiry.question)
        self._documents: dict[str, list[Source]] = defaultdict(list)
        for source in sources:
            self._documents[source.chunk.document_id].append(source)
        self._missing_in_passage = cache(
            lambda each: self._names_missing_in(f"{each.chunk.document_id} {each.context}")
        )
        self.names_missing_from = cache(self._names_missing_from)

    def learn(self, source: Source) -> None:
        """Takes in another passage of a document."""
        self._documents[source.chunk.document_id].append(source)
        self.names_missing_from.cache_clear()

    def check(self, proposal: Proposal) -> Check:
        """What code can see. It costs little, so every proposal gets it."""
        if objection := self._objection(proposal):
            return Check(objection)
        doubts = self._doubts(proposal)
        return Check("", math.fsum(doubts.values()), max(doubts, key=doubts.__getitem__, default=""))

    def check_roles(self, proposal: Proposal) -> Check:
        """Who did what to whom, which needs the entailment model. Only a proposal that may lead a side gets it."""
        inquiry, sentence = self._inquiry, proposal.sentence
        if proposal.is_cell or not roles.has_roles(inquiry):
            return Check()
        inquiry = replace(inquiry, question=by_its_stretches(inquiry.question, sentence.text))
        objection, is_firm = roles.objection(inquiry, proposal.value, sentence, self._entailment)
        return Check(objection) if is_firm else Check("", self._not_shown * bool(objection), objection)

    def second_opinion(self, proposal: Proposal) -> float:
        """The entailment model's logit, from about -8 to 8, that the passage says so."""
        entailed = self._inference(proposal).entailment
        return math.log(max(entailed, _NEGLIGIBLE) / max(1 - entailed, _NEGLIGIBLE))

    def missing_topic(self, proposal: Proposal) -> str:
        """A word of the question that the document lacks, if the passage has something else in its place.

        The reading model takes a chief executive for a chief financial officer. Only the entailment model can tell
        such a word from a paraphrase.
        """
        if not _ASKS_WHICH_IT_IS.match(self._question):
            return ""
        sentence = proposal.sentence
        known = self.terms_of(sentence.source.chunk.document_id)
        asked = words(topic_of(without_dates(self.as_asked_of(sentence))))
        if not (lacking := [word for word in asked if content_terms(word) - known]):
            return ""
        inference = self._inference(proposal)
        replaced = [word for word in lacking if _is_replaced(word, asked, words(sentence.text))]
        if replaced and inference.entailment < _NOT_ENTAILED:
            return replaced[0]
        return lacking[0] if inference.contradiction >= _CONTRADICTED else ""

    def is_contradicted_by(self, quote: Quote) -> bool:
        """Whether a quote denies what the question takes for granted."""
        premise = quote.tied_to(self._question).text
        return self._entailment.judge([(premise, self.as_asked_of(quote))])[0].contradiction >= _CONTRADICTED

    def _inference(self, proposal: Proposal) -> Inference:
        quote = proposal.sentence.tied_to(self._question)
        question = self.as_asked_of(quote)
        statement = restate(question, proposal.value) or f"{question} {proposal.value}"
        return self._entailment.judge([(quote.source.lead_in + as_reported(quote), statement)])[0]

    def terms_of(self, document_id: str) -> Terms:
        """Of all that was retrieved of a document, with its title and its file's name."""
        return content_terms(document_id).union(*(source.terms for source in self._documents[document_id]))

    def unknown_names(self) -> set[str]:
        """The question's names that no retrieved document has."""
        return set.intersection(*(set(self.names_missing_from(document)) for document in self._documents))

    def names_understood_in(self, quote: Quote) -> list[str]:
        """The question's names that a quote leaves to the rest of its document."""
        source = quote.source
        known = self.terms_of(source.chunk.document_id)
        # A document on Orla is not thereby on "Orla Marine".
        return [
            name
            for name in self._names_missing_in(source.lead_in + quote.text)
            if name not in self.names_missing_from(source.chunk.document_id)
            and all(content_terms(word) <= known for word in words(name)[1:][-1:] if word not in INSTITUTIONS)
            and not self._is_elsewhere(name, source)
        ]

    def _is_elsewhere(self, name: str, source: Source) -> bool:
        """Whether only a few other passages of the document have a name, which is then not its subject."""
        document = source.chunk.document_id
        having = [each for each in self._documents[document] if name not in self._missing_in_passage(each)]
        return source not in having and 0 < len(having) < _SHARE_OF_A_SUBJECT * len(self._documents[document])

    def as_asked_of(self, quote: Quote) -> str:
        """The question in a quote's own terms: with its names, its acronyms and its way of giving the time."""
        question = roles.in_the_names_of(quote.source.lead_in + quote.text, self._inquiry)
        question = roles.with_its_subject_named(question, quote.text)
        for short, name in quote.source.chunk.glossary:
            said, unsaid = (short, f"(?i:{re.escape(name)})") if short in quote.text else (name, re.escape(short))
            question = re.sub(rf"\b{unsaid}\b", said.replace("\\", ""), question)
        return self.time.as_told_in(quote, question, self._documents[quote.source.chunk.document_id])

    def _objection(self, proposal: Proposal) -> str:
        sentence = proposal.sentence
        if asks_why(self._question) and not gives_a_reason(sentence.text, proposal.value):
            # A reason needs no such word where it follows the event: "The mill closed. Demand had collapsed."
            asked, before = content_terms(self._question), sentence.before.text if sentence.before else ""
            if len(asked & content_terms(before)) <= len(asked & content_terms(sentence.text)):
                return "it gives no reason"
        if code := self._other_code(sentence):
            return f"it is about {code}"
        return ""

    def _other_code(self, sentence: Quote) -> str:
        """A code of the series that the question names, in a sentence without the one that it names."""
        asked, given = ({_bare(code): code for code in _CODE.findall(text)} for text in (self._question, sentence.text))
        series = {re.sub(r"\d.*", "", code) for code in asked.keys() - given.keys()}
        return next((given[code] for code in given.keys() - asked.keys() if re.sub(r"\d.*", "", code) in series), "")

    def _doubts(self, proposal: Proposal) -> dict[str, float]:
        source, doubts = proposal.sentence.source, {}
        for name in self.names_missing_from(source.chunk.document_id):
            doubts[f"it does not name {name}"] = _UNKNOWN_NAME if name in self.unknown_names() else _ANOTHER_SUBJECT
        if proposal.is_cell:
            return doubts
        for name in self._missing_in_passage(source):
            if self._is_elsewhere(name, source):
                doubts[f"it does not name {name}"] = _ANOTHER_PART
        if lacking := self.time.years_missing_from(proposal.sentence.text):
            doubts["it does not say that this held then"] = _MISSING_YEAR * lacking
        if other := self.time.other_time(proposal):
            doubts[f"it speaks of {other}"] = _ANOTHER_PERIOD
        elif figures := missing_values(self.time.question_to_match(proposal.sentence.text), source.context):
            doubts[f"it does not give {figures[0]}"] = _MISSING_FIGURE
        if (said := content_terms(proposal.value)) and said <= content_terms(self._question):
            doubts[f"it only names {proposal.value}"] = 0.0 if " or " in self._question else _ECHO
        if not self._is_of_the_kind(proposal.value):
            doubts[f"it gives no {self._wanted.name.lower()}"] = _ANOTHER_KIND
        return doubts

    def _names_missing_from(self, document_id: str) -> tuple[str, ...]:
        contexts = (source.context for source in self._documents[document_id])
        return self._names_missing_in("\n".join([document_id, *contexts]))

    def _names_missing_in(self, known: str) -> tuple[str, ...]:
        question = roles.in_the_names_of(known, self._inquiry)
        return missing_names(without_dates(question), known, self._entailment.is_common_word)

    def _is_of_the_kind(self, value: str) -> bool:
        match self._wanted:
            case Wanted.NUMBER:
                return bool(find_quantities(value) or re.search(r"\d", value))
            case Wanted.PERSON:
                return kind_of(value).kind is ValueKind.TEXT
        return True


def _is_replaced(word: str, asked: list[str], given: list[str]) -> bool:
    """Whether a sentence has another word in the same compound: "gross profit" for "net profit"."""
    ours = [pair for pair in pairwise(asked) if word in pair and all(map(content_terms, pair))]
    theirs = [pair for pair in pairwise(given) if all(map(content_terms, pair))]
    return any((a == c and b == word) or (b == d and a == word) for a, b in ours for c, d in theirs)


def _bare(code: str) -> str:
    return code.replace("-", "").upper()
