"""Whether some passages support a claim.

A whole sentence quoted word for word needs no model. Otherwise the trained model reads the closest sentence with those
that complete it, and code withholds support from a name or a value that the passages do not have.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from cocite_models.entailment import Entailment, Inference
from cocite_synthesis.checking.exact import Unmatched, unmatched
from cocite_synthesis.checking.particulars import dropped_bounds, missing_names, missing_values, places_of_values
from cocite_synthesis.checking.reading import as_read, closest_first, evidence_for, premise_for
from cocite_synthesis.model.overlap import content_terms, covering, likely_language
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import is_talk
from cocite_text.english.cues import Hedge, hedges
from cocite_text.english.tokens import content_stems
from cocite_text.folding import fold, words
from cocite_text.values.quantities import bound_before
from cocite_text.values.sameness import kind_of

_SUPPORTED = 0.5  # The model is calibrated, so this is "likelier than not".
_CONTRADICTED = 0.8  # To call a true sentence false does more harm than to leave a false one unsupported.
_MOST_RIVALS = 2  # Each costs a run of the model.
_LONGEST_CLAIM = 150  # In words. The model would not see the end of a longer one.
TOO_LONG = f"a statement of over {_LONGEST_CLAIM} words is not checked: give it a sentence at a time"
_HOLDS_AN_OFFICE = re.compile(r"\bis the\b")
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
    contradiction: float = 0.0
    """The probability that the evidence says otherwise, if that is the verdict."""


class Checker:
    def __init__(self, model: Entailment) -> None:
        self._model = model

    def judge(self, statement: str, quotes: Sequence[Quote]) -> Inference:
        """The model's opinion alone, of just these quotes in their context. It costs one run of the model."""
        return self._model.judge([(premise_for(statement, quotes), statement)])[0]

    def check(self, claim: str, sources: Sequence[Source], language: str = "", lead: Quote | None = None) -> Finding:
        """`language` is the one that the claim is expected to be in; by default, that of the first source.

        `lead` is the sentence to start reading from; by default, the one with most of the claim's words.
        """
        sentences = [sentence for source in sources for sentence in source.sentences]
        if not sentences:
            return Finding(Verdict.UNSUPPORTED, 0.0, (), "there is no evidence")
        if quoted := _verbatim(claim, sentences):
            return Finding(Verdict.SUPPORTED, 1.0, quoted, "the evidence says it word for word")
        language = likely_language(claim, language or sources[0].language)
        absent = unmatched(claim, sources, self._model.is_common_word, language)
        fault = absent.reason
        if not all(map(self._model.covers, {language, *(source.language for source in sources)})):
            # Shared words say little across languages, so the whole of each passage is cited.
            whole = tuple(replace(source.whole, support=0.0) for source in sources)
            return Finding(Verdict.UNSUPPORTED, 0.0, whole, fault or "the checker cannot read this language", not fault)
        if is_too_long(claim):
            return Finding(Verdict.UNSUPPORTED, 0.0, (), TOO_LONG)
        if not (lead := lead or next(iter(closest_first(claim, sentences)), None)):
            return Finding(Verdict.UNSUPPORTED, 0.0, (), "the evidence is about something else")
        evidence = evidence_for(claim, lead, sentences)
        return self._read(claim, lead, evidence, fault or self._fault_in(claim, lead, evidence, sources), absent)

    def _fault_in(self, claim: str, lead: Quote, evidence: list[Quote], sources: Sequence[Source]) -> str:
        """What code can see in the sentences that are read, though the passages as a whole have every particular."""
        if bounds := dropped_bounds(claim, " ".join(quote.text for quote in evidence)):
            return f"the evidence gives only {', '.join(bounds)}"
        # The fewer words differ, the likelier the model is to overlook an "if" or a "shall".
        if content_stems(claim) <= content_stems(lead.text) and (held := hedges(lead.text, claim) - {Hedge.SIMILE}):
            return f"the evidence gives it only as {min(hedge.value for hedge in held)}"
        turns = "\n".join(
            f"{source.chunk.anchor.speaker}: {source.chunk.text}" for source in sources if is_talk(source)
        )
        absent = missing_names(claim, as_read(evidence), self._model.is_common_word) if turns else ()
        return next((f"it is not {name} who says so" for name in absent if f"{name}:" in turns), "")

    def _read(self, claim: str, lead: Quote, evidence: list[Quote], fault: str, absent: Unmatched) -> Finding:
        inference = self.judge(claim, evidence)
        support = 0.0 if fault else inference.entailment
        if not absent.names and (correction := self._correction(claim, lead, evidence, support)):
            return correction
        # Passages that lack a name are about somebody else, unless they give its one office to another.
        is_on_the_matter = not absent.names or (_HOLDS_AN_OFFICE.search(claim) and not absent.values)
        if is_on_the_matter and inference.contradiction >= _CONTRADICTED:
            reason = fault or "the evidence says otherwise"
            return Finding(Verdict.CONTRADICTED, 0.0, (lead,), reason, contradiction=inference.contradiction)
        if support < _SUPPORTED:
            return Finding(Verdict.UNSUPPORTED, support, (lead,), fault or "the evidence does not say so")
        needed = covering(content_terms(claim), [content_terms(quote.text) for quote in evidence], len(evidence))
        quotes = (replace(quote, support=support) for at, quote in enumerate(evidence) if at in needed or quote == lead)
        return Finding(Verdict.SUPPORTED, support, tuple(quotes), "it follows from the evidence")

    def _correction(self, claim: str, lead: Quote, evidence: list[Quote], support: float) -> Finding | None:
        """A claim is contradicted if it is better supported with the sentence's value in place of one of its own."""
        lacking = missing_values(claim, as_read([lead]))
        if len(lacking) != 1:
            return None
        others = (lead.text[start:end] for start, end in places_of_values(lead.text))
        rivals = [
            each for each in others if kind_of(lacking[0]).may_rival(kind_of(each)) and missing_values(each, claim)
        ]
        start = claim.index(lacking[0])
        before, after = claim[: bound_before(claim, start)[1]], claim[start + len(lacking[0]) :]
        for rival in rivals[:_MOST_RIVALS]:
            mended = before + rival + after
            corrected = self.judge(mended, evidence_for(mended, lead, evidence)).entailment
            if corrected >= max(support, _CONTRADICTED):
                reason = f"the evidence gives {rival}, not {lacking[0]}"
                return Finding(Verdict.CONTRADICTED, 0.0, (lead,), reason, contradiction=corrected)
        return None


def is_too_long(claim: str) -> bool:
    return len(words(claim)) > _LONGEST_CLAIM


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
