"""A question, parsed once. What finds and scores its answers asks this, and not its wording."""

import re
from dataclasses import dataclass

from cocite_synthesis.model.inquiry import Seed
from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_synthesis.model.witnesses import Asked
from cocite_text.english import kinds, questions
from cocite_text.english.cues import is_negative
from cocite_text.english.kinds import Kind
from cocite_text.english.lexicon import POSTS
from cocite_text.english.questions import Wanted
from cocite_text.english.restating import statement_in
from cocite_text.folding import words
from cocite_text.values.dates import find_dates

# About what the reading model takes in. Every model run carries the question, so this also caps its cost.
_LONGEST = 300
_MEASURE = re.compile(r"\bhow (?:long|old|tall|high|far|big|large|often)\b", re.IGNORECASE)  # No answer repeats these.
_WHO_IS = re.compile(r"who(?:['’]s| is| was) (?:the|.+['’]s) ", re.IGNORECASE)
_ACRONYM = re.compile(r"\b[A-Z]{2,}\W*$")
_FOCUS = re.compile(r"\bhow many (\w+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    kind: Kind
    wanted: Wanted
    seeds: tuple[Seed, ...]
    terms: Terms
    focus: Terms
    """What the answer is so many of: "floors" in "How many floors ...?"."""
    topic: str
    """Without the words that say what kind of answer is wanted, or whose view."""
    holder: Terms
    """Whose view is asked for."""
    statement: str
    """What a yes would say."""
    description: str
    """A person who must be found first: "the founder of X"."""
    event: str
    """A time that must be found first: "before the merger"."""
    asked: Asked
    is_of_a_former_state: bool
    """As "Who was the former mayor?" is, which wants a value although it has been superseded."""
    is_negative: bool
    offers_a_choice: bool
    wants_a_value: bool
    """Its form calls for a short answer, or it is a few words that may: "harbour opening date"."""
    wants_the_holder_of_a_post: bool
    wants_a_participant: bool
    wants_an_account: bool
    """How or why: a span seldom says all of it."""
    is_yes_or_no: bool

    @property
    def has_roles(self) -> bool:
        return bool(self.seeds) or self.wants_a_participant


def parse_question(text: str, seeds: tuple[Seed, ...] = ()) -> Question:
    text = to_the_point(text)
    kind, wanted, dates = kinds.kind_of_question(text), questions.wanted_by(text), find_dates(text)
    time = dates[-1].period.iso if dates else ""
    return Question(
        text=kinds.as_a_question(text) if kind is Kind.LIST else text,
        kind=kind,
        wanted=wanted,
        seeds=seeds,
        terms=content_terms(text),
        focus=content_terms(focus[1]) if (focus := _FOCUS.search(text)) else frozenset(),
        topic=kinds.topic_of(text) if kind not in (Kind.FACT, Kind.LIST) else _MEASURE.sub("", text),
        holder=content_terms(kinds.holder_in(text)) if kind is not Kind.SUMMARY else frozenset(),
        statement=statement_in(text),
        description=kinds.description_in(text),
        event=kinds.event_in(text),
        asked=Asked(time, questions.asks_about_the_present(text)),
        is_of_a_former_state=not time and questions.asks_about_the_past(text),
        is_negative=is_negative(text),
        offers_a_choice=" or " in text,
        wants_a_value=kind in (Kind.FACT, Kind.LIST) or wanted is not Wanted.ANY or questions.is_a_topic(text),
        wants_the_holder_of_a_post=bool(_WHO_IS.match(text) and (POSTS & set(words(text)) or _ACRONYM.search(text))),
        wants_a_participant=questions.asks_for_participant(text),
        wants_an_account=kind is Kind.WHY or questions.asks_for_explanation(text),
        is_yes_or_no=questions.is_yes_or_no(text),
    )


def to_the_point(text: str) -> str:
    """Of a long text, the sentence with its last question mark; if that is long too, or there is none, its end."""
    text = text.strip()
    if len(text) <= _LONGEST:
        return text
    asked = text[: text.rfind("?") + 1] or text
    last = re.split(r"(?<=\w{3}[.?!])\s+(?=[A-Z])|\n\s*\n", asked)[-1]
    return last if len(last) <= _LONGEST else last[-_LONGEST:].split(maxsplit=1)[-1]
