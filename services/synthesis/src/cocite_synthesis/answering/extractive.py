"""The default generator, which answers in the sources' own words and needs no language model."""

from dataclasses import replace
from statistics import mode

from cocite_models import LocalModels
from cocite_synthesis.answering.picking import pick_sentences
from cocite_synthesis.answering.reasons import Reason, explains, stated_reason
from cocite_synthesis.answering.spans import Refusal, ShortAnswer, short_answer
from cocite_synthesis.answering.standing import Standing
from cocite_synthesis.model.answers import Answer, Outcome
from cocite_synthesis.model.inquiry import Inquiry, Status
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.sources import Quote, Sources
from cocite_synthesis.verifying.tellings import Tellings
from cocite_synthesis.writing.draft import Draft, Statement
from cocite_text.english.questions import asks_about_the_past, asks_for_explanation, asks_why, is_open, is_yes_or_no
from cocite_text.languages import language_name, primary_language

NAME = "extractive"

_LANGUAGE_SAMPLE = 3


def no_answer(reason: str, model: str = NAME) -> Answer:
    return Answer(Outcome.NO_ANSWER, f"No answer: {reason}.", model=model)


class ExtractiveGenerator:
    def __init__(self, models: LocalModels, least_margin: float) -> None:
        self._models = models
        self._least_margin = least_margin

    def answer(self, inquiry: Inquiry, sources: Sources) -> Answer:
        found = self._find(inquiry, sources)
        if isinstance(found, Refusal):
            if found.objection:
                return no_answer(f"the closest passage does not answer the question, as {found.objection}")
            return no_answer("none of the passages that were found answers the question")
        standing = Standing(inquiry.facts, sources, self._models.entailment)
        if isinstance(found, Reason):
            answer, source = _from_reason(found, standing), found.quote.source
        elif isinstance(found, ShortAnswer):
            answer, source = _from_short(inquiry.question, found, standing), found.sentence.source
        else:
            answer, source = _from_sentences(found, standing), found[0].source
        return _in_language(answer, source.language, inquiry.language)

    def _find(self, inquiry: Inquiry, sources: Sources) -> ShortAnswer | Reason | list[Quote] | Refusal:
        question, models, candidates = inquiry.question, self._models, sources.retrieved
        usual = mode(source.language for source in candidates[:_LANGUAGE_SAMPLE])
        language = likely_language(question, usual)
        if (premise := inquiry.premise) and models.reader.covers(usual):
            tellings = Tellings(premise)
            if premise.asks_why and (reason := stated_reason(tellings, candidates)):
                return reason
            if not premise.asks_why:
                candidates = [source for source in candidates if any(tellings.within(source))]
                if not candidates:
                    return Refusal("it does not say that this happened")
        if is_open(question) or not (models.reader.covers(language) and models.reader.covers(usual)):
            return pick_sentences(question, language, candidates, models) or Refusal()
        readable = [source for source in candidates if models.reader.covers(source.language)]
        found = short_answer(inquiry, readable, models, self._least_margin)
        if isinstance(found, ShortAnswer):
            return found
        # A reason, or a yes or no, is often spread over sentences where no span says it.
        if is_yes_or_no(question) or (asks_for_explanation(question) and not (found.is_firm or inquiry.premise)):
            picked = pick_sentences(question, language, readable, models)
            return [quote for quote in picked if not asks_why(question) or explains(quote, question)] or found
        return found


def _from_reason(reason: Reason, standing: Standing) -> Answer:
    if " ".join(reason.quote.text.split()).startswith(reason.words):
        lead = f"In {reason.speaker}'s own words: " if reason.speaker else ""
    else:
        lead = f"In {reason.speaker}'s own words, “{reason.words}”: " if reason.speaker else f"{reason.words}: "
    statement = Statement.quoting(reason.quote, lead)
    if standing.contest_in(statement):
        return _from_sentences([reason.quote], standing)
    return _drafted(Outcome.ANSWERED, [statement], (reason.words,))


def _from_short(question: str, found: ShortAnswer, standing: Standing) -> Answer:
    statement = Statement.quoting(found.quote(question))
    contest = standing.contest_in(statement)
    if contest is None or contest.fact.status is Status.ACCEPTED:
        statements = standing.set_out(statement, contest) if contest and contest.is_about(found.value) else [statement]
        return _drafted(Outcome.ANSWERED, _headed(found.value, statements), (found.value,))

    statements = standing.set_out(statement, contest)
    if contest.is_disputed and is_yes_or_no(question):
        return _drafted(Outcome.DISPUTED, statements, ())
    wants_the_old_value = contest.fact.status is Status.SUPERSEDED and asks_about_the_past(question)
    if contest.denies(found.value) and not wants_the_old_value:
        return _drafted(Outcome.ANSWERED if is_yes_or_no(question) else Outcome.NO_ANSWER, statements, ())
    if wants_the_old_value or not contest.is_about(found.value):
        return _drafted(Outcome.ANSWERED, statements, (found.value,))
    values = contest.standing_values
    if contest.is_disputed:
        return _drafted(Outcome.DISPUTED, statements, values)
    if not values or len(statements) == 1:  # Nothing that stands can be quoted.
        return _drafted(Outcome.NO_ANSWER, statements, ())
    return _drafted(Outcome.ANSWERED, _headed(values[0], statements), values)


def _headed(value: str, statements: list[Statement]) -> list[Statement]:
    return [replace(statements[0], text=f"{value}: {statements[0].text}"), *statements[1:]]


def _from_sentences(quotes: list[Quote], standing: Standing) -> Answer:
    outcome = Outcome.ANSWERED
    statements: list[Statement] = []
    for quote in quotes:
        if any(
            earlier.source is quote.source and quote.text in earlier.text for s in statements for earlier in s.quotes
        ):
            continue  # It was already given as another's rival.
        statement = Statement.quoting(quote)
        contest = standing.contest_in(statement)
        statements += standing.set_out(statement, contest) if contest else [statement]
        if contest and contest.is_disputed:
            outcome = Outcome.DISPUTED
    return _drafted(outcome, statements, ())


def _drafted(outcome: Outcome, statements: list[Statement], values: tuple[str, ...]) -> Answer:
    draft = Draft()
    for statement in statements:
        draft.add(statement)
    return Answer(outcome, draft.text, values, draft.citations(), model=NAME)


def _in_language(answer: Answer, language: str, wanted: str) -> Answer:
    if primary_language(language) == primary_language(wanted):
        return replace(answer, language=wanted)
    note = (
        f"The answer quotes its source in {language_name(language)}. "
        f"Answering in {language_name(wanted)} needs a language model."
    )
    return replace(answer, language=language, notes=(note,))
