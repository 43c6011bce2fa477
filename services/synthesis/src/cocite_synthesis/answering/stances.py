"""Which documents support a statement, and which contradict it. The checker reads each from its likeliest sentences."""

import re
from collections.abc import Sequence
from dataclasses import replace

from more_itertools import map_reduce

from cocite_models import LocalModels
from cocite_runtime.calls import checkpoint
from cocite_synthesis.answering.choosing import WEIGHT
from cocite_synthesis.answering.tracing import NEAREST
from cocite_synthesis.checking.checker import TOO_LONG, Checker, Finding, Verdict, is_too_long
from cocite_synthesis.checking.exact import unmatched
from cocite_synthesis.checking.reading import as_read, spelled_out
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES, Candidate, Found
from cocite_synthesis.proposing.cells.stated_figures import stances_of_cells
from cocite_synthesis.scoring.context import Overlap
from cocite_text.sentences import item_spans

# How much is read. Each try is a run of the checker.
_RERANKED = 20
_TRIES = 3  # In all, though each document gets one.
# In logits of the reranker, which knows questions better than statements.
_LEAST_RELEVANCE = -4.0  # A sentence below it is on another matter.
_WORTH_OF_WORDS = 8.0  # Of having all the statement's words.
_LEAST_SUPPORT = 0.8  # Higher than for a citation: of many sentences tried, one would pass by chance.
_DESCRIBES = re.compile(r"\w+(?:ing|ed|ial|ary) ")


def stances(statement: str, sources: Sequence[Source], models: LocalModels, most_documents: int) -> Found:
    if is_too_long(statement):
        return Found(reason=TOO_LONG, statement=statement)
    overlap = Overlap(statement, sources)
    ranked = _ranked(statement, sources, overlap, models)
    candidates = [Candidate(*each, WEIGHT) for each in stances_of_cells(statement, sources)]
    heard = {_document(each.quote) for each in candidates}
    near = (quote for quote, logit in ranked if logit >= _LEAST_RELEVANCE and _document(quote) not in heard)
    documents = list(map_reduce(near, _document).items())[:most_documents]
    claim = _with_plain_roles(statement, sources, models)
    for document, leads in documents:
        own = [source for source in sources if source.chunk.document_id == document]
        candidates += _stance(claim, own, leads[: max(1, _TRIES // len(documents))], Checker(models.checker))
    others = [quote for quote, _ in ranked if not any(_holds(each.quote, quote) for each in candidates)]
    nearest = [_nearest_item(quote, overlap) for quote in others[: max(0, NEAREST - len(candidates))]]
    return Found(candidates, nearest, "" if candidates else "no source says so, or says otherwise", statement=statement)


def _ranked(
    statement: str, sources: Sequence[Source], overlap: Overlap, models: LocalModels
) -> list[tuple[Quote, float]]:
    """The likeliest sentences, each with the reranker's logit."""
    share = {
        each: overlap.share_in(spelled_out(each)) + source.chunk.score / 2
        for source in sources
        for each in source.sentences
    }
    likely = sorted(share, key=lambda each: -share[each])[:_RERANKED]
    logits = models.reranker.score(statement, [as_read([each]) for each in likely])
    return sorted(zip(likely, logits, strict=True), key=lambda pair: -pair[1] - _WORTH_OF_WORDS * share[pair[0]])


def _with_plain_roles(statement: str, sources: Sequence[Source], models: LocalModels) -> str:
    """ "The Leasing Party" is a role and no name, and a document may have another word for it."""
    is_common = models.checker.is_common_word
    for name in unmatched(statement, sources, is_common).names:
        if _DESCRIBES.match(name) and all(map(is_common, name.split())):
            statement = statement.replace(name, name.lower())
    return statement


def _stance(claim: str, sources: Sequence[Source], leads: Sequence[Quote], checker: Checker) -> list[Candidate]:
    """Of one document: the surest verdict of any sentence, since an exception to a rule reads as its contradiction."""
    found = []
    for lead in leads:
        checkpoint()
        finding = checker.check(claim, sources, lead=lead)
        if finding.verdict is Verdict.CONTRADICTED:
            found.append(Candidate(NO, lead.tied_to(claim), WEIGHT, probability=finding.contradiction))
        elif finding.support >= _LEAST_SUPPORT:
            found.append(Candidate(YES, _passage_of(finding, lead), WEIGHT, probability=finding.support))
            break
    return sorted(found, key=lambda each: -each.probability)[:1]


def _passage_of(finding: Finding, lead: Quote) -> Quote:
    """A witness has one quote: the sentences that were needed of one passage, and what lies between them."""
    source = lead.source if any(each.source is lead.source for each in finding.quotes) else finding.quotes[0].source
    own = [each for each in finding.quotes if each.source is source]
    return own[0].joined(own[-1])


def _nearest_item(sentence: Quote, overlap: Overlap) -> Quote:
    """One sentence may list a page of duties. A witness is quoted whole, since its opening may deny them."""
    items = (replace(sentence, start=sentence.start + a, end=sentence.start + b) for a, b in item_spans(sentence.text))
    return max(items, key=lambda item: overlap.share_in(item.text), default=sentence)


def _document(quote: Quote) -> str:
    return quote.source.chunk.document_id


def _holds(quote: Quote, sentence: Quote) -> bool:
    return quote.source is sentence.source and quote.start < sentence.end and sentence.start < quote.end
