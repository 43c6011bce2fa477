"""What becomes of a sentence that a language model wrote: it is kept, given a better label, or found unsupported."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cocite_synthesis.checking.checker import Checker, Verdict
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.labels import CitedSentence
from cocite_synthesis.model.overlap import content_terms, coverage, likely_language
from cocite_synthesis.model.sources import Source, Sources
from cocite_synthesis.writing.draft import Mark, Statement
from cocite_text.english.restating import restate

_MOST_LABELS = 5
_REPAIR_CANDIDATES = 3
_REPAIR_COVERAGE = 0.5
_FRAGMENT_WORDS = 4
_EMPHASIS = re.compile(r"\*{1,3}|`")


@dataclass(frozen=True, slots=True)
class Vetted:
    statement: Statement
    repaired: bool = False


def vet(sentence: CitedSentence, inquiry: Inquiry, sources: Sources, checker: Checker) -> Vetted:
    claim, eligible = _claim(sentence.text, inquiry.question, list(sources))
    cited = [source for label in sentence.labels if (source := sources.get(label)) and source in eligible]
    # Each label must earn its place alone, unless the sentence needs the passages together.
    findings = [checker.check(claim, [source], inquiry.language) for source in cited[:_MOST_LABELS]]
    if len(cited) != 1 and not any(finding.verdict is Verdict.SUPPORTED for finding in findings):
        findings = [checker.check(claim, cited, inquiry.language)]
    if quotes := [quote for finding in findings if finding.verdict is Verdict.SUPPORTED for quote in finding.quotes]:
        has_changed = {quote.source.label for quote in quotes} != set(sentence.labels)
        return Vetted(Statement(sentence.text, tuple(quotes), lead=sentence.lead), has_changed)
    if (finding := findings[0]).unchecked:
        return Vetted(Statement(sentence.text, finding.quotes, Mark.UNCHECKED, sentence.lead))
    for source in _likeliest(claim, [source for source in eligible if source not in cited]):
        if (finding := checker.check(claim, [source], inquiry.language)).verdict is Verdict.SUPPORTED:
            return Vetted(Statement(sentence.text, finding.quotes, lead=sentence.lead), repaired=True)
    return Vetted(Statement(sentence.text, (), Mark.UNSUPPORTED, sentence.lead))


def _claim(sentence: str, question: str, sources: list[Source]) -> tuple[str, list[Source]]:
    """What a sentence claims, and the sources that could support it."""
    plain = _EMPHASIS.sub("", sentence)
    terms = content_terms(plain)
    if plain.endswith(("?", ":", "؟", "？")):
        return plain, []
    if len(plain.split()) > _FRAGMENT_WORDS or terms & content_terms(question) or likely_language(plain, "en") != "en":
        return plain, sources
    # A bare "Lucca." claims nothing until it is joined to its question, whose words must not then carry it.
    holders = [source for source in sources if terms and terms <= content_terms(source.chunk.text)]
    return restate(question, plain.rstrip(".")) or plain, holders


def _likeliest(claim: str, sources: Sequence[Source]) -> list[Source]:
    """The sources that have most of the claim's words, chunks before summaries."""
    shares = {
        source: coverage(content_terms(claim, source.language), content_terms(source.chunk.text, source.language))
        for source in sources
    }
    likely = [source for source in sources if shares[source] >= _REPAIR_COVERAGE]
    return sorted(likely, key=lambda source: (source.is_summary, -shares[source]))[:_REPAIR_CANDIDATES]
