"""The default generator, which answers in the sources' own words and needs no language model."""

from collections.abc import Sequence
from dataclasses import replace

from cocite_synthesis.model.answers import EXTRACTIVE, Answer, Outcome, no_answer
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.labels import defused
from cocite_synthesis.model.sources import Quote, Sources
from cocite_synthesis.model.witnesses import Found, Side
from cocite_synthesis.sides.standing import Standing
from cocite_synthesis.writing.citing import Citer
from cocite_synthesis.writing.draft import Draft
from cocite_synthesis.writing.quoting import attributed, word_list, word_sides
from cocite_synthesis.writing.sides import outcome_of, standing_values
from cocite_text.languages import language_name, primary_language


def quoting_answer(
    inquiry: Inquiry, found: Found, sides: Sequence[Side], standing: Standing, sources: Sources
) -> Answer:
    citer, language = Citer(sources), inquiry.language
    if sides:
        answer = _from_sides(found, sides, citer)
        if found.sentences and found.statement == inquiry.question:
            nearest = citer.cite(quote.as_evidence() for quote in found.sentences)
            text = f"{answer.text}\nThe nearest other passages, which are not evidence: {nearest}"
            answer = replace(answer, text=text, citations=citer.citations())
    elif found.sentences and not found.statement:
        answer = replace(_from_sentences(found.sentences, standing, citer), notes=found.notes)
    elif found.sentences and found.statement == inquiry.question:
        nearest = citer.cite(quote.as_evidence() for quote in found.sentences)
        text = f"No source says so, or says otherwise. The nearest passages, which are not evidence: {nearest}"
        return Answer(
            Outcome.NO_ANSWER, text, (), tuple(replace(c, support=0.0) for c in citer.citations()), EXTRACTIVE
        )
    else:
        return no_answer(found.reason or "none of the passages that were found answers the question")
    first = sources.get(answer.citations[0].label) if answer.citations else None
    return _in_language(answer, first.language if first else language, language)


def _from_sides(found: Found, sides: Sequence[Side], citer: Citer) -> Answer:
    text = word_list(sides, citer) if found.asked.many and len(sides) > 1 else word_sides(sides, citer)
    if found.working:
        text += f"\nWorking: {defused(found.working)} {citer.cite(quote.as_evidence() for quote in found.steps)}"
    said = " ".join(text.split())
    more = (
        []
        if found.statement
        else [
            each
            for each in found.sentences
            if not any(
                " ".join(s.text.split()) in said for s in each.source.sentences if each.start <= s.start < each.end
            )
        ]
    )
    for lead, quotes in (("This follows from", () if found.working else found.steps), ("Also on this", more)):
        draft = Draft(citer)
        for statement in attributed(quotes):
            draft.add(statement)
        text += f"\n{lead}: {draft.text}" if quotes else ""
    labelled = tuple(map(citer.labelled, sides))
    return Answer(
        outcome_of(sides),
        text,
        standing_values(sides),
        citer.citations(),
        EXTRACTIVE,
        notes=found.notes,
        sides=labelled,
    )


def _from_sentences(quotes: Sequence[Quote], standing: Standing, citer: Citer) -> Answer:
    outcome, draft = Outcome.ANSWERED, Draft(citer)
    for quote, statement in zip(quotes, attributed(quotes), strict=True):
        given = (earlier for statement in draft.statements for earlier in statement.quotes)
        if any(earlier.source is quote.source and quote.text in earlier.text for earlier in given):
            continue  # It was already given as another's rival.
        contest = standing.contest_in(statement)
        for each in standing.set_out(statement, contest) if contest else [statement]:
            draft.add(each)
        if contest and contest.is_disputed:
            outcome = Outcome.DISPUTED
    return Answer(outcome, draft.text, (), citer.citations(), EXTRACTIVE)


def _in_language(answer: Answer, language: str, wanted: str) -> Answer:
    if primary_language(language) == primary_language(wanted):
        return replace(answer, language=wanted)
    note = (
        f"The answer quotes its source in {language_name(language)}. "
        f"Answering in {language_name(wanted)} needs a language model."
    )
    return replace(answer, language=language, notes=(*answer.notes, note))
