"""Which documents support a statement, and which contradict it."""

from collections.abc import Sequence
from dataclasses import replace

from cocite_models import LocalModels
from cocite_runtime.calls import checkpoint
from cocite_synthesis.answering.excerpts import Overlap, scored
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES, Candidate, Found
from cocite_synthesis.verifying.particulars import missing_values
from cocite_synthesis.verifying.support import SupportChecker, Verdict

_RERANKED = 16
_FAR_BEHIND = 8.0  # In logits of the reranker.
_TRIES_IN_A_DOCUMENT = 3
_NEAREST = 3
_SAME_MATTER = 0.7
_CONFIDENCE = 0.8
_STANCES = {Verdict.SUPPORTED: YES, Verdict.CONTRADICTED: NO}


def stances_on(statement: str, sources: Sequence[Source], most_documents: int, models: LocalModels) -> Found:
    overlap, checker = Overlap(statement, sources), SupportChecker(models.entailment)
    sentences = sorted(
        (each for source in sources for each in source.sentences), key=lambda s: -overlap.share_in(s.text)
    )
    ranked = sorted(scored(statement, sentences[:_RERANKED], models.reranker), key=lambda each: -each.relevance)
    near = [each.quote for each in ranked if ranked[0].relevance - each.relevance <= _FAR_BEHIND]
    by_document: dict[str, list[Quote]] = {}
    for sentence in near:
        by_document.setdefault(sentence.source.chunk.document_id, []).append(sentence)
    candidates, figures = [], " ".join(missing_values(statement, ""))
    for own in list(by_document.values())[:most_documents]:
        for sentence in own[:_TRIES_IN_A_DOCUMENT]:
            checkpoint()
            quote = sentence.tied_to(statement)
            finding = checker.check(statement, [Source(quote.source.label, quote.as_evidence())])
            # The entailment model takes two different things said of one subject for a contradiction.
            is_beside = overlap.share_in(f"{quote.source.lead_in}{quote.text} {figures}") < _SAME_MATTER
            if finding.verdict in _STANCES and not (finding.verdict is Verdict.CONTRADICTED and is_beside):
                candidates.append(Candidate(_STANCES[finding.verdict], quote, _CONFIDENCE))
                break
    nearest = [replace(each.quote, support=0.0) for each in ranked[:_NEAREST]]
    return Found(candidates, nearest, "" if candidates else "no source says so, or says otherwise", statement=statement)
