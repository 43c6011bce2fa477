"""The time that a question asks about, beside the times that a passage speaks of."""

import re
from collections.abc import Callable, Sequence

from cocite_synthesis.checking.particulars import missing_values
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.question import Question
from cocite_text.english.questions import Wanted
from cocite_text.english.time_phrases import stretch_around, stretch_in, without_dates
from cocite_text.values.dates import Period, find_dates, read_date
from cocite_text.values.reporting import periods_in

_LEADS_TO_A_TIME = re.compile(r" (?:in|on|during|as of) \Z")
_COMPARATIVE = re.compile(r"\([^():]*\d{4}: [^()]*\)")  # Last year's figure, as in "£5m (2023: £4m)".


class AskedTime:
    def __init__(self, question: Question) -> None:
        self._question = question.text
        # A total is of the whole of its stretch. Any other value is one that held through it.
        self._stretch = None if question.wanted is Wanted.NUMBER else stretch_in(question.text)
        self._dated = self._stretch.narrowed(question.text) if self._stretch else question.text
        self._periods = [mention.period for mention in find_dates(self._dated)]

    def as_told_in(self, quote: Quote, question: str, document: Sequence[Source]) -> str:
        """The question with its time in the quote's words, or without one that the quote leaves to its date."""
        if (stretch := self._stretch and stretch_in(question)) and str(stretch.last.year) not in quote.text:
            question = stretch.narrowed(question)
        question = by_its_stretches(question, quote.text)
        told = {each.period: quote.text[each.start : each.end] for each in quote.source.relative_dates(quote.text)}
        question = _reworded(question, lambda period: f" {told[period].lower()}" if period in told else None)
        is_timeless = self._periods and not find_dates(_COMPARATIVE.sub("", quote.text))
        dated = read_date(quote.source.chunk.metadata.date) if is_timeless else None
        dated = self._reported_on(quote, document) or dated
        return _reworded(question, lambda period: "" if dated and not period.precedes(dated) else None)

    def years_matched_in(self, text: str) -> int:
        """0, unless the question names a stretch of time and the text has its first year; 2 with its last too."""
        stretch = self._stretch
        return 0 if not stretch or str(stretch.first.year) not in text else 1 + (str(stretch.last.year) in text)

    def mismatch(self, proposal: Proposal) -> str:
        """How a sentence falls short of the question's time, or of a figure that the question gives."""
        text = proposal.sentence.text
        if other := self._other_period(proposal) or self._other_quarter(proposal):
            return f"it speaks of {other}"
        if self._stretch and not self.years_matched_in(text):
            return "it does not say that this held then"
        is_within = self._periods and all(stretch_around(period, text) for period in self._periods)
        asked = without_dates(self._dated) if is_within else self._dated
        missing = missing_values(asked, proposal.sentence.source.context)
        figures = [each for each in missing if not each.isalpha()]  # "Which three ports" needs no "three".
        return f"it does not give {figures[0]}" if figures else ""

    def _other_period(self, proposal: Proposal) -> str:
        """The time that the sentence speaks of, if the question's lies outside all its times."""
        if not self._periods:
            return ""
        text, source = proposal.sentence.text, proposal.sentence.source
        text = _COMPARATIVE.sub(lambda aside: aside[0] * (proposal.value in aside[0]), text).replace(proposal.value, "")
        # A sentence without a time is of the one in the sentence before, or in its title or heading.
        before = _COMPARATIVE.sub("", earlier.text) if (earlier := proposal.sentence.before) else ""
        own = (*find_dates(text), *source.relative_dates(text))
        given = [each.period for each in own or (*find_dates(before), *find_dates(source.lead_in))]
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

    def _reported_on(self, quote: Quote, document: Sequence[Source]) -> Period | None:
        """The year asked about, if it is the last in the report's tables and the likeliest sentence names none."""
        tables = (source.chunk.table for source in document if self._periods)
        headings = (heading for table in tables if table for heading in table.columns)
        last = max((period.year for heading in headings for period in periods_in(heading)[0]), default=0)
        if not last or any(period.year != last for period in self._periods):
            return None
        asked, sentences = content_terms(self._question), quote.source.sentences
        nearest = max(sentences, key=lambda each: len(asked & content_terms(each.text)), default=quote)
        return None if find_dates(_COMPARATIVE.sub("", nearest.text)) else Period(last)


def by_its_stretches(question: str, text: str) -> str:
    """The models cannot see that 2008 lies within "from 2005 to 2011", so they are asked in the text's words."""

    def held(period: Period) -> str | None:
        stretch = stretch_around(period, text)
        return f" {text[stretch.start : stretch.end]}" if stretch else None

    return _reworded(question, held)


def _reworded(question: str, wording: Callable[[Period], str | None]) -> str:
    """Replaces each phrase such as " in 2020" for which there is another wording."""
    for mention in reversed(find_dates(question)):
        before = _LEADS_TO_A_TIME.search(question, 0, mention.start)
        if before and (words := wording(mention.period)) is not None:
            question = question[: before.start()] + words + question[mention.end :]
    return question
