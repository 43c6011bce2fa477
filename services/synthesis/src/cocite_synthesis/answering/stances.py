"""Which documents support a statement, and which contradict it.

The figures were fitted on statements about public contracts, for the mean recall of the three verdicts.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from more_itertools import map_reduce

from cocite_models import LocalModels
from cocite_runtime.calls import checkpoint
from cocite_synthesis.checking.checker import Checker, Verdict
from cocite_synthesis.checking.particulars import missing_values
from cocite_synthesis.checking.places import places_of_amounts
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES, Candidate, Found
from cocite_synthesis.proposing.cells.proposing import holds_figures
from cocite_synthesis.proposing.cells.stated_figures import stances_of_cells
from cocite_synthesis.question import parse_question
from cocite_synthesis.scoring.context import Context, Overlap
from cocite_text.english.cues import is_negative
from cocite_text.sentences import item_spans

_RERANKED = 20
_SHORTEST_SENTENCE = 3
# In logits of the reranker.
_LEAST_RELEVANCE = -4.0
_FAR_BEHIND = 8.0
_WORTH_OF_OVERLAP = 5.0
_WORTH_OF_RANK = 8.0

_TRIES = 4  # In all, though each document gets one.
_NEAREST = 3
_CONFIDENCE = 0.8
_LEAST_SUPPORT = 0.97  # Higher than for a citation: of many sentences tried, one would pass by chance.
# The entailment model takes two different things said of one subject for a contradiction, so most words must be shared.
_SAME_MATTER = 0.7
_COUNTEREXAMPLE = 0.35  # A denial may use other words, and what refutes an "only" must.
_EXCLUSIVE = re.compile(r"\b(?:only|solely|exclusively)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Excerpt:
    quote: Quote
    relevance: float


def stances(statement: str, sources: Sequence[Source], models: LocalModels, most_documents: int) -> Found:
    return Stances(statement, sources, models).find(most_documents)


class Stances:
    def __init__(self, statement: str, sources: Sequence[Source], models: LocalModels) -> None:
        self._statement = statement
        self._sources = sources
        self._models = models
        self._overlap = Overlap(statement, sources)
        self._context = Context(parse_question(statement), sources, models.checker.is_common_word)
        self._checker = Checker(models.checker)

    def find(self, most_documents: int) -> Found:
        ranked = self._ranked()
        least = max(_LEAST_RELEVANCE, max((each.relevance for each in ranked), default=0.0) - _FAR_BEHIND)
        near = [each.quote for each in ranked if each.relevance >= least]
        in_cells = [Candidate(*each, _CONFIDENCE) for each in stances_of_cells(self._statement, self._sources)]
        heard = {each.quote.source.chunk.document_id for each in in_cells}
        near = [quote for quote in near if quote.source.chunk.document_id not in heard]
        documents = list(map_reduce(near, lambda quote: quote.source.chunk.document_id).values())[:most_documents]
        stances = (self._stance_of(own[: max(1, _TRIES // len(documents))]) for own in documents)
        candidates = [*in_cells, *filter(None, stances)]
        quoted = {_place(each.quote) for each in candidates}
        nearest = [self._nearest_item(each.quote) for each in ranked if _place(each.quote) not in quoted]
        reason = "" if candidates else "no source says so, or says otherwise"
        return Found(candidates, nearest[: max(0, _NEAREST - len(candidates))], reason, statement=self._statement)

    def _nearest_item(self, sentence: Quote) -> Quote:
        """One sentence may list a page of duties. A witness is quoted whole, since its opening may deny them."""
        items = (
            replace(sentence, start=sentence.start + a, end=sentence.start + b) for a, b in item_spans(sentence.text)
        )
        worded = (item for item in items if len(item.text.split()) > _SHORTEST_SENTENCE)
        return max(worded, key=lambda item: self._overlap.share_in(item.text), default=sentence)

    def _ranked(self) -> list[Excerpt]:
        def by_words(quote: Quote) -> float:
            return _WORTH_OF_OVERLAP * self._overlap.share_in(quote.text) + _WORTH_OF_RANK * quote.source.chunk.score

        sentences = [
            s for source in self._sources for s in source.sentences if len(s.text.split()) >= _SHORTEST_SENTENCE
        ]
        likely = sorted(sentences, key=lambda s: -self._overlap.share_in(s.text) - s.source.chunk.score / 2)[:_RERANKED]
        logits = self._models.reranker.score(self._statement, [each.source.lead_in + each.text for each in likely])
        excerpts = map(Excerpt, likely, logits)
        return sorted(excerpts, key=lambda each: -each.relevance - by_words(each.quote))

    def _stance_of(self, sentences: Sequence[Quote]) -> Candidate | None:
        """Of one document. Support comes first, since an exception to a rule often reads as its contradiction."""
        against = None
        for sentence in sentences:
            checkpoint()
            quote = sentence.tied_to(self._statement)
            # A row does not show which column a figure is in.
            is_row = holds_figures(sentence.source)
            if is_row and places_of_amounts(self._statement):
                continue
            verdict = self._verdict_of(quote)
            if verdict is Verdict.SUPPORTED:
                return Candidate(YES, quote, _CONFIDENCE)
            if verdict is Verdict.CONTRADICTED and not is_row and self._is_on_the_matter(quote):
                against = against or Candidate(NO, quote, _CONFIDENCE)
        return against

    def _verdict_of(self, quote: Quote) -> Verdict:
        claim, evidence = self._statement, quote.as_evidence()
        # "The Tenant" is a role, which a document may call by another name.
        for name in filter(self._context.is_unknown, self._context.names_missing_in("")):
            if all(map(self._models.entailment.is_common_word, name.split())):
                claim = claim.replace(name, name.lower())
        understood = ", ".join([evidence.metadata.speaker, *self._context.names_understood_in(quote)])
        source = Source("", replace(evidence, metadata=replace(evidence.metadata, speaker=understood)))
        finding = self._checker.check(claim, [source])
        is_weak = finding.verdict is Verdict.SUPPORTED and finding.support < _LEAST_SUPPORT
        return Verdict.UNSUPPORTED if is_weak else finding.verdict

    def _is_on_the_matter(self, quote: Quote) -> bool:
        figures = " ".join(missing_values(self._statement, ""))
        share = self._overlap.share_in(f"{quote.source.lead_in}{quote.text} {figures}")
        is_exclusive = _EXCLUSIVE.search(self._statement) and not is_negative(self._statement)
        is_denied = is_negative(quote.text) and not is_negative(self._statement)
        return share >= (_COUNTEREXAMPLE if is_exclusive or is_denied else _SAME_MATTER)


def _place(quote: Quote) -> tuple[str, int]:
    return quote.source.chunk.document_id, quote.source.chunk.start + quote.end
