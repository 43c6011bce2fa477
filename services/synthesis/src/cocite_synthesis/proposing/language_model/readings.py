"""From what the model says it read to candidates, with all that is exact in it checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from more_itertools import unique_everseen

from cocite_models.llm import Unreadable
from cocite_synthesis.checking.exact import all_known_of
from cocite_synthesis.checking.inventions import Particulars
from cocite_synthesis.checking.places import places_of
from cocite_synthesis.checking.quotes import located
from cocite_synthesis.checking.working import checked_working
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES, Asked, Candidate, Found, Sort
from cocite_synthesis.proposing.language_model.forms import OnAQuestion, OnAStatement, Reading
from cocite_text.folding import words
from cocite_text.values.dates import find_dates

_LONGEST_VALUE = 300
_MOST_READINGS = 100


@dataclass(frozen=True, slots=True)
class _Read:
    """A reading whose quote is in its source."""

    quote: Quote
    value: str
    time: str
    ended: bool
    working: str


def found_for_a_question(reply: OnAQuestion, question: str, shown: Sequence[Source], particulars: Particulars) -> Found:
    reads = _located(reply.readings, shown, question)
    if reply.kind == "yes_or_no":
        answers = [each for each in reads if each.value in (YES, NO)]
    else:
        answers = [] if reply.kind == "open" else list(_giving_their_values(reads, particulars))
    dates = find_dates(question)
    asked = Asked(
        dates[-1].period.iso if dates else "", reply.asks_about == "now", reply.kind == "list", Sort[reply.sort.upper()]
    )
    found = _found(reads, answers, asked, is_held=reply.asks_about == "then")
    # The words must be the question's own, since nothing else checks them.
    is_the_questions = set(words(reply.missing)) < set(words(question))
    return replace(found, missing=" ".join(reply.missing.split()) * is_the_questions)


def found_for_a_statement(
    reply: OnAStatement, statement: str, shown: Sequence[Source], particulars: Particulars
) -> Found:
    reads = _located(reply.readings, shown, statement)
    steps = [each.quote.source for each in reads if not each.value]
    is_worked_out = any(each.working for each in reads)

    def holds(read: _Read) -> bool:
        # The working has given one of its figures, and the second opinion sees to the rest.
        return read.value == NO or is_worked_out or not particulars.invented(statement, [read.quote.source, *steps])

    answers = [each for each in reads if each.value in (YES, NO) and holds(each)]
    dates = find_dates(statement)
    found = _found(
        reads, answers, Asked(dates[-1].period.iso if dates else "", sort=Sort[reply.sort.upper()]), is_held=False
    )
    return replace(found, statement=statement, reason="" if answers else "no source says so, or says otherwise")


def _found(reads: Sequence[_Read], answers: Sequence[_Read], asked: Asked, *, is_held: bool) -> Found:
    answers = list(unique_everseen(answers, key=lambda each: (each.value, each.quote.source.chunk.document_id)))
    quotes = {each.quote for each in answers}
    others = list(dict.fromkeys(each.quote for each in reads if each.quote not in quotes))
    return Found(
        candidates=[
            Candidate(each.value, each.quote, 0.0, held=is_held, time=each.time, ended=each.ended) for each in answers
        ],
        sentences=() if answers else others,
        steps=others if answers else (),
        reason="" if reads else "the language model found none in the passages",
        asked=asked,
        working="; ".join(dict.fromkeys(each.working for each in reads if each.working)),
    )


def _located(readings: Sequence[Reading], shown: Sequence[Source], asked: str) -> list[_Read]:
    """A quote that is not in its passage is dropped. If all are, the model has failed, and not found nothing."""
    by_label = {source.label: source for source in shown}
    named = ((each, by_label.get(each.label.strip("[] "))) for each in readings[:_MOST_READINGS])
    quoted = [(each, quote) for each, source in named if source and (quote := located(each.quote, source))]
    if readings and not quoted:
        raise Unreadable("the language model's quotes are not in the passages")
    figures = [*dict.fromkeys(quote.source for _, quote in quoted), Source("", Chunk("", asked))]
    reads = []
    for reading, quote in quoted:
        value = " ".join(reading.value.split())
        value = value.lower() if value.lower() in (YES, NO) else value * (len(value) <= _LONGEST_VALUE)
        working = reading.working.strip() and checked_working(reading.working, _result_in(value, asked), figures)
        is_miscalculated = bool(reading.working.strip()) and not working and value not in (YES, NO)
        is_stated = is_miscalculated and bool(value and places_of(value, quote.text, ""))
        reads.append(_Read(quote, value * (is_stated or not is_miscalculated), reading.time, reading.ended, working))
    return reads


def _result_in(value: str, asked: str) -> str:
    """A "yes" bears out a figure that is in the statement."""
    return asked if value in (YES, NO) else value


def _giving_their_values(reads: Sequence[_Read], particulars: Particulars) -> Iterator[_Read]:
    """A source may put a value in other words, as long as one has these. It must have the value's names and figures."""

    def has_the_words(read: _Read) -> bool:
        source = read.quote.source
        known = all_known_of(source)
        wanted = content_terms(read.value, source.language)
        return bool(wanted & content_terms(known, source.language) or places_of(read.value, known, ""))

    valued = [each for each in reads if each.value]
    exact = [
        each
        for each in valued
        if each.working or not particulars.invented(each.value, [each.quote.source], each.quote.source.language)
    ]
    grounded = {each.value for each in exact if each.working or has_the_words(each) or _has_a_figure(each.value)}
    return (each for each in exact if each.value in grounded)


def _has_a_figure(value: str) -> bool:
    return any(map(str.isdigit, value))
