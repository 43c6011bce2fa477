"""A yes or a no has no words for code to look for, so one that the local checker doubts gets a second opinion."""

from dataclasses import replace

from cocite_models.llm import LanguageModel, Unreadable
from cocite_synthesis.checking.checker import Checker, Verdict
from cocite_synthesis.checking.second_opinion import BEYOND_DOUBT, Doubt, second_opinions
from cocite_synthesis.model.witnesses import NO, YES, Candidate, Found
from cocite_text.english.restating import statement_in

_VERDICTS = {YES: Verdict.SUPPORTED, NO: Verdict.CONTRADICTED}


def confirmed(found: Found, question: str, model: LanguageModel, checker: Checker) -> Found:
    """Without the answers that the model takes back. Raises LanguageModelError."""
    statement = found.statement or statement_in(question)

    def is_doubted(candidate: Candidate) -> bool:
        if not statement:
            return True
        finding = checker.check(statement, [candidate.quote.source])
        return finding.verdict is not _VERDICTS[candidate.value] or 0 < finding.support < BEYOND_DOUBT

    doubted = [each for each in found.candidates if each.value in _VERDICTS and is_doubted(each)]
    if not doubted:
        return found
    steps = [quote.source for quote in found.steps]
    sentence = found.statement or f"The answer to “{question}” is yes."
    doubts = [Doubt(sentence, list(dict.fromkeys([each.quote.source, *steps]))) for each in doubted]
    if (opinions := second_opinions(doubts, model, found.working)) is None:
        raise Unreadable("the language model passed a false sentence, so its yes or no cannot be trusted")
    verdicts = zip(doubted, opinions, strict=True)
    rejected = [each for each, opinion in verdicts if opinion.verdict is not _VERDICTS[each.value]]
    if kept := [each for each in found.candidates if each not in rejected]:
        return replace(found, candidates=kept)
    near = [*(each.quote for each in rejected), *found.steps]
    return replace(found, candidates=(), sentences=near, steps=(), reason="no source says so, or says otherwise")
