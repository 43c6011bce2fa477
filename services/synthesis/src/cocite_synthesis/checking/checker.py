"""Whether some passages support a claim.

A whole sentence quoted word for word needs no model. Otherwise code compares the numbers, dates and names, and the
entailment model judges the few sentences that share most words with the claim.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from cocite_models.entailment import Entailment, Inference
from cocite_synthesis.checking.direction import is_reversed
from cocite_synthesis.checking.exact import all_known_of
from cocite_synthesis.checking.particulars import (
    dropped_bounds,
    missing_figures,
    missing_names,
    missing_values,
    respelled,
)
from cocite_synthesis.checking.reading import as_read
from cocite_synthesis.model.overlap import Terms, content_terms, coverage, covering, likely_language
from cocite_synthesis.model.sources import Quote, Source
from cocite_text.english.cues import Hedge, hedges
from cocite_text.english.inflection import looks_past
from cocite_text.english.tokens import content_stems
from cocite_text.folding import fold, words
from cocite_text.values.dates import find_dates

_PREMISE_SENTENCES = 3
_SHORT_EVIDENCE_WORDS = 50
_CONTRADICTED = 0.5
_SAME_SUBJECT = 0.5
_SAME_WORDING = 0.8
_FRAME = " \"'«»„.!。"


class Verdict(Enum):
    SUPPORTED = auto()
    CONTRADICTED = auto()
    UNSUPPORTED = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    """`support` runs from 0 to 1, and reaches 0.5 exactly when the verdict is SUPPORTED."""

    verdict: Verdict
    support: float
    quotes: tuple[Quote, ...]
    reason: str
    unchecked: bool = False
    """Nothing is wrong that code can see, but the model cannot read the language."""


class Checker:
    def __init__(self, entailment: Entailment) -> None:
        self._entailment = entailment

    def judge(self, statement: str, quotes: Sequence[Quote]) -> Inference:
        """The model's opinion alone, of just these quotes in their context. It costs one run of the model."""
        return self._entailment.judge([(respelled(as_read(quotes), statement), statement)])[0]

    def check(self, claim: str, sources: Sequence[Source], language: str = "") -> Finding:
        """`language` is the one that the claim is expected to be in; by default, that of the first source."""
        sentences = [sentence for source in sources for sentence in source.sentences]
        if not sentences:
            return Finding(Verdict.UNSUPPORTED, 0.0, (), "there is no evidence")
        if quoted := _verbatim(claim, sentences):
            return Finding(Verdict.SUPPORTED, 1.0, quoted, "the evidence says it word for word")
        language = likely_language(claim, language or sources[0].language)
        wanted = content_terms(claim, language)
        terms = [content_terms(sentence.text, language) for sentence in sentences]
        chosen = covering(wanted, terms, _PREMISE_SENTENCES)
        evidence = "\n".join(all_known_of(source) for source in sources)
        if not all(self._entailment.covers(code) for code in {language, *(source.language for source in sources)}):
            return _unreadable(claim, evidence, sources, [sentences[index] for index in sorted(chosen)])
        if not chosen:
            return Finding(Verdict.UNSUPPORTED, 0.0, (), "the evidence is about something else")
        is_short = sum(len(sentence.text.split()) for sentence in sentences) <= _SHORT_EVIDENCE_WORDS
        premise = sentences if is_short else [sentences[index] for index in sorted(chosen)]
        closest = sentences[chosen[0]]
        return self._fault(claim, evidence, premise, closest) or self._infer(claim, evidence, premise, closest)

    def _fault(self, claim: str, evidence: str, premise: list[Quote], closest: Quote) -> Finding | None:
        """What code can see to be wrong with a claim."""

        def found(reason: str, *, contradicted: bool = False) -> Finding:
            verdict = Verdict.CONTRADICTED if contradicted else Verdict.UNSUPPORTED
            return Finding(verdict, 0.0, (closest,), f"the evidence {reason}")

        closeness = coverage(_wording(claim), content_terms(closest.text))
        gives_another_value = bool(missing_values(closest.text, claim))
        if names := missing_names(claim, evidence, self._entailment.is_common_word):
            return found(f"does not name {', '.join(names)}")
        if values := missing_values(claim, evidence):
            is_changed = closeness >= _SAME_SUBJECT and gives_another_value
            return found(f"does not give {', '.join(values)}", contradicted=is_changed)
        if closeness == 1 and gives_another_value and (values := _values_from_elsewhere(claim, closest)):
            return found(f"gives {', '.join(values)} for something else", contradicted=True)
        if bounds := dropped_bounds(claim, " ".join(quote.text for quote in premise)):
            return found(f"gives only {', '.join(bounds)}")
        if held := _held_back(claim, closest.text):
            return found(f"gives it only as {min(hedge.value for hedge in held)}", contradicted=Hedge.DENIAL in held)
        if is_reversed(claim, " ".join(quote.text for quote in premise), self._entailment):
            return found("has the roles the other way round", contradicted=True)
        return None

    def _infer(self, claim: str, evidence: str, premise: list[Quote], closest: Quote) -> Finding:
        wanted, quotes = content_terms(claim), tuple(premise)
        closeness = coverage(wanted, content_terms(closest.text))
        [inference] = self._entailment.judge([(respelled(" ".join(quote.text for quote in premise), claim), claim)])
        # The model also calls unrelated statements contradictory, so it is believed only where the words overlap.
        if inference.contradiction >= _CONTRADICTED:
            if closeness >= _SAME_SUBJECT:
                return Finding(Verdict.CONTRADICTED, 0.0, quotes, "the evidence says otherwise")
            return Finding(Verdict.UNSUPPORTED, 0.0, quotes, "the evidence does not say so")
        allowance = _allowance(len(wanted), coverage(wanted, content_terms(evidence)))
        support = _raised(inference.entailment, allowance)
        if support < 0.5 and len(premise) > 1:  # The other sentences may only have distracted the model.
            [alone] = self._entailment.judge([(respelled(closest.text, claim), claim)])
            if (better := _raised(alone.entailment, allowance)) >= 0.5:
                support, quotes = better, (closest,)
        if support < 0.5:
            return Finding(Verdict.UNSUPPORTED, support, quotes, "the evidence does not say so")
        needed = sorted(covering(wanted, [content_terms(quote.text) for quote in quotes], len(quotes)))
        relevant = tuple(replace(quotes[index], support=support) for index in needed)
        return Finding(Verdict.SUPPORTED, support, relevant, "it follows from the evidence")


def _wording(claim: str) -> Terms:
    return content_terms(re.sub(r"\d", " ", claim))


def _held_back(claim: str, sentence: str) -> set[Hedge]:
    """How a sentence hedges the claim, if it has the claim's wording."""
    wanted, found = content_stems(re.sub(r"\d", " ", claim)), content_stems(sentence)
    held = hedges(sentence, claim) - {Hedge.SIMILE}
    if len(wanted & found) >= _SAME_WORDING * len(wanted):
        return held
    # "Will buy" does not say "acquired" either. But to deny another verb is no denial.
    lacking = [word for word in words(claim) if content_stems(word) - found]
    lacks_only_its_verb = len(lacking) == 1 and looks_past(lacking[0])
    return held if lacks_only_its_verb and Hedge.DENIAL not in held else set()


def _values_from_elsewhere(claim: str, sentence: Quote) -> tuple[str, ...]:
    """The claim's amounts that its own sentence lacks. Dates are let be: one often governs the sentences after it."""
    return tuple(value for value in missing_values(claim, sentence.text) if not find_dates(value))


def _allowance(term_count: int, share_found: float) -> float:
    """How many logits of doubt to forgive.

    The model was trained on short hypotheses. It is reliable on those, and doubts nearly every long one however
    faithful, so a long claim is given credit for the share of its words that the evidence has.
    """
    length = min(max((term_count - 3) / 4, 0.0), 1.0)
    return length * min(1 + 6 * share_found, 6.0)


def _raised(probability: float, logits: float) -> float:
    weight = probability * math.exp(logits)
    return weight / (weight + 1 - probability)


def _verbatim(claim: str, sentences: Sequence[Quote]) -> tuple[Quote, ...]:
    """The run of whole sentences that the claim repeats. Part of one will not do: it may leave out a "not"."""
    wanted = _plain(claim)
    plain = [_plain(sentence.text) for sentence in sentences]
    for first in range(len(sentences)):
        rest = wanted
        for last in range(first, len(sentences)):
            if not plain[last] or not rest.startswith(plain[last]):
                break
            if not (rest := rest.removeprefix(plain[last]).lstrip(_FRAME)):
                return tuple(sentences[first : last + 1])
    return ()


def _plain(text: str) -> str:
    return " ".join(fold(text).split()).strip(_FRAME)


def _unreadable(claim: str, evidence: str, sources: Sequence[Source], closest: list[Quote]) -> Finding:
    if figures := missing_figures(claim, evidence):
        return Finding(Verdict.UNSUPPORTED, 0.0, tuple(closest), f"the evidence does not give {', '.join(figures)}")
    # Shared words say little across languages, so the whole of each passage is cited.
    whole = tuple(Quote(source, 0, len(source.chunk.text), support=0.0) for source in sources)
    return Finding(Verdict.UNSUPPORTED, 0.0, whole, "the checker cannot read this language", unchecked=True)
