"""The values that a sentence gives, each with the words around it and the question that it answers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from cocite_synthesis.model.analysis import terms
from cocite_synthesis.model.matters import Statement
from cocite_synthesis.model.sources import Quote
from cocite_text.english.cues import any_of
from cocite_text.english.lexicon import ABBREVIATED_TITLES, CALENDAR, FUNCTION_WORDS, PRONOUNS
from cocite_text.english.names import name_spans, names_in, without_titles
from cocite_text.english.tokens import NO_CONTENT, tokenize
from cocite_text.folding import fold
from cocite_text.values.clock import find_clock_times
from cocite_text.values.dates import Period, read_date
from cocite_text.values.days import dates_in
from cocite_text.values.quantities import bound_before, find_quantities
from cocite_text.values.sameness import kind_of

BLANK = "___"

_HALF_WEIGHT_DISTANCE = 4
# A clause is cut to so many words on each side of the value, and joined by the next while it has fewer than the least.
_WORDS_BEFORE, _WORDS_AFTER, _LEAST_WORDS = 14, 10, 6
_PLAIN_LENGTH = 14
_CLAUSE_BREAK = re.compile(r"[,;:][\"”]? |\s?[—―]\s?| --? ")
_RANGE_GAP = re.compile(r"-? ?(?:[-–]|to)[ -]?")
_ORDINAL = re.compile(r"(?:st|nd|rd|th)\b")
_COUNTED_AS_A_MEASURE = re.compile(r"-[a-z]+\b")
_INITIAL = re.compile(r" [A-Z]\.? ")
_LEAD_IN = re.compile(r"\b(?:in|on|at) $", re.IGNORECASE)
_BEFORE_A_LABEL = re.compile(r"(?:\S \(?[A-Z][\w.]*[ -]|^[A-Z]{2,} |[#/§(-] ?|^\W*)$")
# "Invoice 1041", but not "In 1941" or "Founded 1941".
_NUMBERED = re.compile(
    rf"(?!(?i:{any_of(FUNCTION_WORDS | CALENDAR)}) )[A-Z][a-z]+(?<!ed)(?<!ly) (\d{{3,}})\b(?![,.]\d)"
)
# A speaker's name, a time stamp or an address states nothing.
_ASIDE = re.compile(r"^(?:[A-Z][\w.'’-]*+ ?){1,4}:|\[[\d:]+\]|(?<!\S)(?=\S*?(?:://|@))\S+")
_ASKING = {"count": "How many", "duration": "How long", "length": "How long", "share": "What percentage"}


class Sort(Enum):
    FIGURE = auto()
    DATE = auto()
    NAME = auto()
    LABEL = auto()
    """A number that names something: "invoice #1041", "Section 3.8"."""


@dataclass(frozen=True, eq=False)
class Slot:
    """A value, by its span in its sentence."""

    sentence: Quote
    start: int
    end: int
    sort: Sort
    period: Period | None = None

    @cached_property
    def written(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def value(self) -> str:
        """As written, but for a date, which may need its document's."""
        return self.period.spelled if self.period else self.written

    @property
    def document_id(self) -> str:
        return self.sentence.source.chunk.document_id

    @property
    def statement(self) -> Statement:
        return Statement(self.value, self.sentence.as_evidence())

    @cached_property
    def dimension(self) -> str:
        """Only values of one dimension can be rivals."""
        if self.sort is not Sort.FIGURE:
            return self.sort.name
        kind = kind_of(self.value)
        return kind.dimension or ("count" if kind.kind.name == "TEXT" else kind.kind.name)

    @cached_property
    def neighbours(self) -> tuple[list[int], list[int]]:
        """The terms before it and after it, nearest first."""
        tokens = [each for each in tokenize(self.sentence.text) if each.word.lstrip("'") not in NO_CONTENT]
        before = (fold(each.word) for each in reversed(tokens) if each.end <= self.start)
        after = (fold(each.word) for each in tokens if each.start >= self.end)
        return terms(before, "en"), terms(after, "en")

    @cached_property
    def context(self) -> dict[int, float]:
        """The terms of its sentence, each weighed by how near it stands."""
        places = sorted((place for side in self.neighbours for place in enumerate(side)), reverse=True)
        return {term: 1 / (1 + distance / _HALF_WEIGHT_DISTANCE) for distance, term in places}

    @cached_property
    def clause(self) -> tuple[str, str]:
        """Its clause's words before it and after it."""
        text = self.sentence.text
        starts = [0, *(gap.end() for gap in _CLAUSE_BREAK.finditer(text, 0, self.start))]
        ends = [len(text), *reversed([gap.start() for gap in _CLAUSE_BREAK.finditer(text, self.end)])]
        while len(text[starts[-1] : ends[-1]].split()) < _LEAST_WORDS and len(starts) + len(ends) > 2:
            (starts if len(starts) > 1 else ends).pop()
        before, after = text[starts[-1] : self.start].split(" "), text[self.end : ends[-1]].split(" ")
        return " ".join(before[-_WORDS_BEFORE - 1 :]), " ".join(after[: _WORDS_AFTER + 1]).rstrip(".")

    @property
    def word_before(self) -> str:
        return "".join(self.clause[0].lower().split()[-1:])

    def filled(self, words: str) -> str:
        """Its clause, with other words in its place."""
        return words.join(self.clause)

    @property
    def about(self) -> str:
        """Its clause with a blank, marked where it is cut."""
        (before, after), text = self.clause, self.sentence.text
        opening = "…" * (len(before) < self.start)
        closing = "…" * any(map(str.isalnum, text[self.end + len(after) :]))
        return f"{opening}{self.filled(BLANK)}{closing}"

    @property
    def vagueness(self) -> tuple[int, int]:
        """Least for a clause that can be read alone: whole, short, and without a pronoun."""
        about = self.about
        pronouns = sum(token.word in PRONOUNS for token in tokenize(about))
        return pronouns + about.count("…"), abs(len(about.split()) - _PLAIN_LENGTH)

    @property
    def question(self) -> str:
        """A question word and the rest of its clause. The reading model needs no more grammar than that."""
        before, after = self.clause
        if self.sort is Sort.FIGURE:
            asking = _ASKING.get(self.dimension, "How much")
            if self.dimension == "count":
                counted, _, after = after.lstrip(" -").partition(" ")
                asking = f"{asking} {counted}"
        elif self.sort is Sort.DATE:
            asking, before = "When", _LEAD_IN.sub("", before)
        else:
            asking = "Who"
        return " ".join(f"{asking} {before} {after}".split()) + "?"


def slots_in(sentence: Quote, is_common: Callable[[str], bool]) -> list[Slot]:
    """`is_common` tells a word that has its capital only from opening the sentence."""
    text = sentence.text
    dates = dates_in(text, read_date(sentence.source.chunk.metadata.date))
    numbered = _NUMBERED.match(text)
    slots = [Slot(sentence, *numbered.span(1), Sort.LABEL)] if numbered else []
    unnumbered = (each for each in dates if not (numbered and each.start == numbered.start(1)))
    slots += (Slot(sentence, each.start, each.end, Sort.DATE, each.period) for each in unnumbered)
    slots += (Slot(sentence, each.start, each.end, Sort.FIGURE) for each in find_clock_times(text))
    for start, end in _figures(text, slots):
        is_bare = text[start:end].replace(".", "").isdigit() and not _COUNTED_AS_A_MEASURE.match(text, end)
        is_label = is_bare and _BEFORE_A_LABEL.search(text, 0, start)
        slots.append(Slot(sentence, start, end, Sort.LABEL if is_label else Sort.FIGURE))
    for start, end in _names(text, is_common):
        if not any(start < each.end and each.start < end for each in slots):
            slots.append(Slot(sentence, start, end, Sort.NAME))
    asides = [aside.span() for aside in _ASIDE.finditer(text)]
    return [slot for slot in slots if not any(start <= slot.start < end for start, end in asides)]


def _figures(text: str, taken: list[Slot]) -> Iterator[tuple[int, int]]:
    """Each with its bound, and a range as one. "One" in words is seldom a count."""
    spans: list[tuple[int, int]] = []
    for figure in find_quantities(text, skip=taken):
        ordinal = _ORDINAL.match(text, figure.end)
        end = ordinal.end() if ordinal else figure.end
        continues = bool(spans) and _RANGE_GAP.fullmatch(text, spans[-1][1], figure.start)
        spans.append((spans.pop()[0] if continues else bound_before(text, figure.start)[1], end))
    whole = ((start, end) for start, end in spans if not text[end : end + 1].isalpha())
    return ((start, end) for start, end in whole if text[start:end].lower().split()[-1] != "one")


def _names(text: str, is_common: Callable[[str], bool]) -> Iterator[tuple[int, int]]:
    """Without their titles. A middle initial does not divide a name, and an abbreviation is none."""
    spans: list[tuple[int, int]] = []
    for start, end in name_spans(text):
        continues = bool(spans) and _INITIAL.fullmatch(text, spans[-1][1], start)
        spans.append((spans.pop()[0] if continues else start, end))
    names = set(names_in(text, is_common))
    for start, end in spans:
        name = without_titles(text[start:end])
        is_cut_short = text[end:-1].startswith(".") or name.rpartition(" ")[2].lower() in ABBREVIATED_TITLES
        if (" " in text[start:end] or name in names) and name.lower() not in CALENDAR and not is_cut_short:
            yield end - len(name), end
