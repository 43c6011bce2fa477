"""A second search for a "why", in every wording of its event. A text seldom gives a reason in the question's words."""

from collections.abc import Iterator
from dataclasses import replace

from cocite_synthesis.answering.reasons import SCENE, is_same_scene, reason_for
from cocite_synthesis.model.inquiry import Premise
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.records import Results
from cocite_synthesis.model.sources import Source
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.verifying.tellings import Tellings

_MOST_WORDINGS = 12
_MOST_REASONS = 3


def with_reasons(results: Results, premise: Premise, retrieval: Retrieval, collection: str, filter: str) -> Results:
    """`results`, led by the few passages that give a reason, and those that show to whom it was given."""
    tellings = Tellings(premise)
    candidates = retrieval.search_words(collection, list(_queries(premise)), filter)
    told = [each for chunk in candidates for each in tellings.within(Source("", chunk))]
    told.sort(key=lambda telling: telling.is_addressed)
    explained = [telling for telling in told if reason_for(telling)][:_MOST_REASONS]
    found = [telling.sentence.source.chunk for telling in explained]
    for speech in [telling.sentence.source.chunk for telling in explained if telling.is_addressed]:
        scene = (chunk for chunk in retrieval.chunks_near(collection, speech, SCENE) if is_same_scene(chunk, speech))
        found += [chunk for chunk in scene if tellings.patient and tellings.patient.first_in(chunk.text)][:1]
        found.append(told[0].sentence.source.chunk)
    distinct = {(chunk.document_id, chunk.start, chunk.text): chunk for chunk in (*found, *results.chunks)}
    return replace(results, chunks=list(distinct.values()))


def _queries(premise: Premise) -> Iterator[str]:
    agent, patient = (party.names[0] if party else "" for party in (premise.agent, premise.patient))
    for wording in list({content_terms(wording): wording for wording in premise.wordings}.values())[:_MOST_WORDINGS]:
        yield f"{agent} {wording} {patient}"
        if agent:
            yield f"{agent} said {wording}"
