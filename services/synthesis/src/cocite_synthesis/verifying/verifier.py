"""Whether a passage gives a proposed value in answer to the question, whichever way of reading proposed it.

What rules a value out is an objection. What only speaks against it is a doubt, in logits of the reading model, which
a plain reading or other witnesses can outweigh. The doubts were fitted on public sets of web questions and on news;
`cocite eval` shows what another figure does.
"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from cocite_models.entailment import Entailment, Inference
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import as_reported
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.verifying import roles
from cocite_synthesis.verifying.particulars import missing_names, missing_values
from cocite_text.english.cues import gives_a_reason
from cocite_text.english.kinds import topic_of
from cocite_text.english.questions import Wanted, asks_for_participant, asks_why, wanted_by
from cocite_text.english.restating import restate
from cocite_text.english.time_phrases import stretch_in, without_dates
from cocite_text.folding import words
from cocite_text.values.dates import Period, find_dates, read_date
from cocite_text.values.quantities import find_quantities
from cocite_text.values.reporting import periods_in
from cocite_text.values.sameness import kind_of
from cocite_text.values.value import ValueKind

_ANOTHER_SUBJECT = 12.0  # The document lacks a name that others have.
_UNKNOWN_NAME = 6.0  # No document has it, so it may be another name for the same thing.
_ANOTHER_PERIOD = 12.0
_MISSING_FIGURE = 5.0
_MISSING_YEAR = 5.0  # Of the two that bound a stretch.
_ANOTHER_KIND = 12.0
_ECHO = 12.0
_NOT_SHOWN = 4.0
_PART_NOT_SHOWN = 20.0  # Any name near the right verb looks to the reader like one who took part.
_CONTRADICTED = 0.95
_NOT_ENTAILED = 0.02
_NEGLIGIBLE = 3e-4
_LEADS_TO_A_TIME = re.compile(r" (?:in|on|during|as of) \Z")
_ASKS_WHICH_IT_IS = re.compile(r"\s*(?:who|what)(?:['’]s| is| was| are| were)\b", re.IGNORECASE)
_COMPARATIVE = re.compile(r"\([^():]*\d{4}: [^()]*\)")  # Last year's figure, as in "£5m (2023: £4m)".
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
        # A total is of the whole of its stretch. Any other value is one that held through it.
        is_total = self._wanted is Wanted.NUMBER or "how much" in inquiry.question.lower()
        self._stretch = None if is_total else stretch_in(inquiry.question)
        self._dated = self._stretch.narrowed(inquiry.question) if self._stretch else inquiry.question
        self._periods = [mention.period for mention in find_dates(self._dated)]
        self._documents: dict[str, list[Source]] = defaultdict(list)
        for source in sources:
            self._documents[source.chunk.document_id].append(source)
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
        before = sentence.before.text if sentence.before else ""
        objection, is_firm = roles.objection(inquiry, proposal.value, sentence.text, before, self._entailment)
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
        known = content_terms(self.context_of(sentence.source.chunk.document_id))
        asked = words(topic_of(without_dates(self.as_asked_of(sentence))))
        if not (lacking := [word for word in asked if content_terms(word) - known]):
            return ""
        inference = self._inference(proposal)
        replaced = [word for word in lacking if _is_replaced(word, asked, words(sentence.text))]
        if replaced and inference.entailment < _NOT_ENTAILED:
            return replaced[0]
        return lacking[0] if inference.contradiction >= _CONTRADICTED else ""

    def _inference(self, proposal: Proposal) -> Inference:
        quote = proposal.sentence.tied_to(self._question)
        question = self.as_asked_of(quote)
        statement = restate(question, proposal.value) or f"{question} {proposal.value}"
        return self._entailment.judge([(quote.source.lead_in + as_reported(quote), statement)])[0]

    def context_of(self, document_id: str) -> str:
        """All that was retrieved of a document, with its title and its file's name."""
        return "\n".join([document_id, *(source.context for source in self._documents[document_id])])

    def unknown_names(self) -> set[str]:
        """The question's names that no retrieved document has."""
        return set.intersection(*(set(self.names_missing_from(document)) for document in self._documents))

    def names_understood_in(self, quote: Quote) -> list[str]:
        """The question's names that a quote leaves to the rest of its document."""
        nowhere = self.names_missing_from(quote.source.chunk.document_id)
        return [name for name in self._names_missing_in(quote.source.lead_in + quote.text) if name not in nowhere]

    def as_asked_of(self, quote: Quote) -> str:
        """The question in a quote's own terms: with its names, and without a time that it leaves to its date."""
        question = roles.in_the_names_of(quote.source.lead_in + quote.text, self._inquiry)
        question = roles.with_its_subject_named(question, quote.text)
        if (stretch := self._stretch and stretch_in(question)) and str(stretch.last.year) not in quote.text:
            question = stretch.narrowed(question)
        for short, name in quote.source.chunk.glossary:
            said, unsaid = (short, f"(?i:{re.escape(name)})") if short in quote.text else (name, re.escape(short))
            question = re.sub(rf"\b{unsaid}\b", said.replace("\\", ""), question)
        told = {each.period: quote.text[each.start : each.end] for each in quote.source.relative_dates(quote.text)}
        for mention in reversed(find_dates(question)) if told else ():
            if mention.period in told and (before := _LEADS_TO_A_TIME.search(question, 0, mention.start)):
                question = f"{question[: before.start()]} {told[mention.period].lower()}{question[mention.end :]}"
        is_timeless = self._periods and not find_dates(_COMPARATIVE.sub("", quote.text))
        dated = read_date(quote.source.chunk.metadata.date) if is_timeless else None
        dated = self._reported_on(quote) or dated
        for mention in reversed(find_dates(question)) if dated else ():
            before = _LEADS_TO_A_TIME.search(question, 0, mention.start)
            if before and dated and not mention.period.precedes(dated):
                question = question[: before.start()] + question[mention.end :]
        return question

    def _reported_on(self, quote: Quote) -> Period | None:
        """The year asked about, if it is the last in the report's tables and the likeliest sentence names none."""
        tables = (source.chunk.table for source in self._documents[quote.source.chunk.document_id] if self._periods)
        headings = (heading for table in tables if table for heading in table.columns)
        last = max((period.year for heading in headings for period in periods_in(heading)[0]), default=0)
        if not last or any(period.year != last for period in self._periods):
            return None
        asked, sentences = content_terms(self._question), quote.source.sentences
        nearest = max(sentences, key=lambda each: len(asked & content_terms(each.text)), default=quote)
        return None if find_dates(_COMPARATIVE.sub("", nearest.text)) else Period(last)

    def years_matched_in(self, text: str) -> int:
        """0, unless the question names a stretch of time and the text has its first year; 2 with its last too."""
        stretch = self._stretch
        return 0 if not stretch or str(stretch.first.year) not in text else 1 + (str(stretch.last.year) in text)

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
        if self._stretch and (lacking := 2 - self.years_matched_in(proposal.sentence.text)):
            doubts["it does not say that this held then"] = _MISSING_YEAR * lacking
        if other := self._other_period(proposal) or self._other_quarter(proposal):
            doubts[f"it speaks of {other}"] = _ANOTHER_PERIOD
        elif figures := missing_values(self._dated, source.context):
            doubts[f"it does not give {figures[0]}"] = _MISSING_FIGURE
        if (said := content_terms(proposal.value)) and said <= content_terms(self._question):
            doubts[f"it only names {proposal.value}"] = 0.0 if " or " in self._question else _ECHO
        if not self._is_of_the_kind(proposal.value):
            doubts[f"it gives no {self._wanted.name.lower()}"] = _ANOTHER_KIND
        return doubts

    def _names_missing_from(self, document_id: str) -> tuple[str, ...]:
        return self._names_missing_in(self.context_of(document_id))

    def _names_missing_in(self, known: str) -> tuple[str, ...]:
        question = roles.in_the_names_of(known, self._inquiry)
        return missing_names(without_dates(question), known, self._entailment.is_common_word)

    def _other_period(self, proposal: Proposal) -> str:
        """The time that the sentence speaks of, if the question's lies outside all its times."""
        text = proposal.sentence.text
        text = _COMPARATIVE.sub(lambda aside: aside[0] * (proposal.value in aside[0]), text).replace(proposal.value, "")
        mentions = (*find_dates(text), *proposal.sentence.source.relative_dates(text)) if self._periods else ()
        # A sentence without a time is of the one in its title or heading.
        given = [each.period for each in mentions or find_dates(proposal.sentence.source.lead_in * bool(self._periods))]
        for asked in self._periods:
            if not (all(asked.precedes(each) for each in given) or all(each.precedes(asked) for each in given)):
                return ""
        return given[0].spelled if given else ""

    def _other_quarter(self, proposal: Proposal) -> str:
        asked, given = (
            {(each.months, each.ordinal) for each in periods_in(text)[0] if each.ordinal}
            for text in (self._question, proposal.sentence.text)
        )
        return "another part of the year" if asked and given and asked.isdisjoint(given) else ""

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
