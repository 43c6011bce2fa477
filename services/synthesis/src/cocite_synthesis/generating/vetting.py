"""What becomes of a sentence that a language model wrote: it is kept, doubted, or found unsupported."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cocite_synthesis.checking.checker import Checker, Finding, Verdict
from cocite_synthesis.checking.inventions import Particulars
from cocite_synthesis.checking.second_opinion import BEYOND_DOUBT, Doubt, Opinion
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.labels import CitedSentence
from cocite_synthesis.model.overlap import content_terms, coverage, likely_language
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.writing.draft import Mark, Statement
from cocite_text.english.cues import hedges
from cocite_text.english.restating import restate

YES_OR_NO = re.compile(r"(?i)(yes|no)\s*[,:;.—–-]+\s*")

_MOST_LABELS = 6
_REPAIR_CANDIDATES = 3
_REPAIR_COVERAGE = 0.5
_FRAGMENT_WORDS = 4
_LEAST_SUPPORT = 0.5  # What the API promises of a citation that has passed.
_EMPHASIS = re.compile(r"\*{1,3}|`")


@dataclass(frozen=True, slots=True)
class Vetted:
    """`statement` is the local verdict, which stands unless a second opinion on the `doubt` replaces it."""

    sentence: CitedSentence
    statement: Statement
    doubt: Doubt | None = None
    each_alone: bool = False
    """Each source that it cites states all of it, and so is a witness."""

    @property
    def is_kept(self) -> bool:
        return self.statement.mark is not Mark.UNSUPPORTED

    @property
    def is_repaired(self) -> bool:
        return self.is_kept and {quote.source.label for quote in self.statement.quotes} != set(self.sentence.labels)

    def after(self, opinion: Opinion) -> "Vetted":
        if opinion.verdict is not Verdict.SUPPORTED:
            return self.rejected()
        support = max([_LEAST_SUPPORT, *(quote.support for quote in self.statement.quotes)])
        quotes = tuple(replace(quote, support=support) for quote in opinion.quotes)
        return Vetted(self.sentence, replace(self.statement, quotes=quotes, mark=Mark.NONE), None, opinion.each_alone)

    def rejected(self) -> "Vetted":
        return Vetted(self.sentence, replace(self.statement, quotes=(), mark=Mark.UNSUPPORTED))

    def unheard(self) -> "Vetted":
        """When the second opinion could not be had."""
        cited = [each for each in self.doubt.sources if each.label in self.sentence.labels] if self.doubt else []
        if self.is_kept or not cited:
            return replace(self, doubt=None)
        quotes = tuple(replace(source.whole, support=0.0) for source in cited)
        return Vetted(self.sentence, replace(self.statement, quotes=quotes, mark=Mark.UNCHECKED))


@dataclass(frozen=True)
class Vetter:
    inquiry: Inquiry
    shown: Sequence[Source]
    checker: Checker
    particulars: Particulars

    def vet(self, sentence: CitedSentence) -> Vetted:
        claim, eligible = _claim(sentence.text, self.inquiry.question, self.shown)
        cited = [source for label in sentence.labels[:_MOST_LABELS] for source in eligible if source.label == label]
        others = _likeliest(claim, [source for source in eligible if source not in cited])
        unsupported = Statement(sentence.text, (), Mark.UNSUPPORTED, sentence.lead)
        # "The sources disagree" has none of their words, and is about them all.
        possible = [*cited, *others] or eligible[:_MOST_LABELS]
        if not possible or self.particulars.invented(claim, possible, self.inquiry.language):
            return Vetted(sentence, unsupported)
        findings, each_alone = self._findings(claim, cited, others)
        quotes = tuple(quote for finding in findings for quote in finding.quotes)
        if findings and not findings[0].unchecked:
            is_sure = all(self._is_beyond_doubt(claim, finding) for finding in findings)
            doubt = None if is_sure else Doubt(claim, _distinct([*cited, *(quote.source for quote in quotes)]))
            return Vetted(sentence, replace(unsupported, quotes=quotes, mark=Mark.NONE), doubt, each_alone)
        local = replace(unsupported, quotes=quotes, mark=Mark.UNCHECKED) if findings else unsupported
        is_enough = cited and not self.particulars.invented(claim, cited, self.inquiry.language)
        better = [source for source in others if _share(claim, [source]) > _share(claim, cited)]
        return Vetted(sentence, local, Doubt(claim, [*cited, *better] if is_enough else possible))

    def _is_beyond_doubt(self, claim: str, finding: Finding) -> bool:
        """The local model is surest where it is weakest: on a plan for a fact, and on a name from the next sentence."""

        def has_the_names(quote: Quote) -> bool:
            return not self.particulars.names_beyond(claim, quote)

        is_hedged = bool(hedges(claim, " ".join(quote.text for quote in finding.quotes)))
        return finding.support >= BEYOND_DOUBT and not is_hedged and any(map(has_the_names, finding.quotes))

    def _findings(self, claim: str, cited: Sequence[Source], others: Sequence[Source]) -> tuple[list[Finding], bool]:
        """Those that support it, and whether each does by itself. A label must earn its place alone, if any can."""

        def check(sources: Sequence[Source]) -> Finding:
            return self.checker.check(claim, sources, self.inquiry.language)

        findings = [check([source]) for source in cited]
        if supporting := [finding for finding in findings if finding.verdict is Verdict.SUPPORTED]:
            return [finding for finding in supporting if finding.support >= BEYOND_DOUBT] or supporting, True
        together = [check(cited)] if len(cited) > 1 else findings
        if together and (together[0].verdict is Verdict.SUPPORTED or together[0].unchecked):
            return together, False
        repairs = (check([source]) for source in others)
        return next(([finding] for finding in repairs if finding.verdict is Verdict.SUPPORTED), []), True


def _claim(sentence: str, question: str, sources: Sequence[Source]) -> tuple[str, list[Source]]:
    """What a sentence claims, and the sources that could support it."""
    plain = _EMPHASIS.sub("", sentence)
    if opening := YES_OR_NO.match(plain):  # That word is held against the reading.
        plain = plain[opening.end() :][:1].upper() + plain[opening.end() + 1 :]
    terms = content_terms(plain)
    if not terms or plain.endswith(("?", ":", "؟", "？")):
        return plain, []
    is_whole = len(plain.split()) > _FRAGMENT_WORDS or terms & content_terms(question)
    if is_whole or likely_language(plain, "en") != "en":
        return plain, list(sources)
    # A bare "Lucca." claims nothing until it is joined to its question, whose words must not then carry it.
    holders = [source for source in sources if terms <= content_terms(source.chunk.text)]
    return (restate(question, plain.rstrip(".")) or plain, holders) if holders else (plain, list(sources))


def _likeliest(claim: str, sources: Sequence[Source]) -> list[Source]:
    """The sources that have most of the claim's words, chunks before summaries."""
    shares = {source: _share(claim, [source]) for source in sources}
    likely = [source for source in sources if shares[source] >= _REPAIR_COVERAGE]
    return sorted(likely, key=lambda source: (source.is_summary, -shares[source]))[:_REPAIR_CANDIDATES]


def _share(claim: str, sources: Sequence[Source]) -> float:
    language = sources[0].language if sources else "en"
    return coverage(content_terms(claim, language), content_terms("\n".join(s.chunk.text for s in sources), language))


def _distinct(sources: Sequence[Source]) -> list[Source]:
    return list(dict.fromkeys(sources))
