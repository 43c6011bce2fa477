"""The Weigh call."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import grpc

from cocite.v1 import common_pb2, knowledge_pb2
from cocite_knowledge.api import fields
from cocite_knowledge.api.choice_call import decision_between
from cocite_knowledge.api.side_messages import side_messages
from cocite_knowledge.comparing.question_sorts import QuestionSorter
from cocite_knowledge.model.copying import sentence_id
from cocite_knowledge.model.ids import NOBODY, parse_id, publisher_id, source_id
from cocite_knowledge.model.records import DEFAULT_CONFIDENCE, Claim, Sort, Source
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Scope, Store
from cocite_knowledge.store.rows import context_of, facts_by_id
from cocite_knowledge.store.testimony import Given, Hearing
from cocite_knowledge.weighing.answers import Asked, Testimony, gathered
from cocite_knowledge.weighing.chosen_readings import chosen
from cocite_knowledge.weighing.sides import weigh_answers
from cocite_knowledge.weighing.support import PRIOR_TRUST
from cocite_knowledge.weighing.told_times import calls_former, time_in
from cocite_runtime import validation
from cocite_runtime.errors import InvalidArgument
from cocite_text.documents import Metadata
from cocite_text.filters import Equals, Or
from cocite_text.publishers import publisher_of, site_of


@dataclass(frozen=True)
class WeighingCalls:
    settings: KnowledgeSettings
    store: Store
    sorter: QuestionSorter

    def Weigh(self, request: knowledge_pb2.WeighRequest, context: grpc.ServicerContext) -> knowledge_pb2.WeighResponse:
        validation.within("question length", len(request.question), self.settings, "max_question_chars")
        validation.within("candidates", len(request.candidates), self.settings, "max_page_size")
        validation.within("read_by_model", len(request.read_by_model), self.settings, "max_page_size")
        spans = [(source_id(each.document_id), range(each.start, each.end)) for each in request.read_by_model]
        as_of = fields.time_of("as_of", request.as_of)
        time = fields.time_of("asked.time", request.asked.time) or as_of
        if request.asked.sort not in common_pb2.ValueSort.values():
            raise InvalidArgument("asked.sort: is not a sort of value")
        sort = Sort(request.asked.sort) if request.asked.sort else None
        asked = Asked(time, request.asked.present, request.asked.many, sort, request.question)
        # A claim that was read has no id, so it is numbered from -1 downwards.
        read = {-n: each.evidence for n, each in enumerate(request.candidates, 1) if each.HasField("evidence")}
        with self.store.read_or_empty(request.collection) as scope:
            # A remote store that others fill has a filter language of its own, and no facts here to apply it to.
            source_filter = (
                fields.filter_of(request.filter, request.collection, self.settings) if scope.id > 0 else None
            )
            if request.asked.of_these_documents and read:
                source_filter = Or(tuple(Equals("document_id", each.document_id) for each in read.values()))
            hearing = Hearing(scope, request.question, source_filter, as_of, spans)
            testimonies = hearing.testimonies(list(self._heard(scope, request.candidates)))
            claims = [claim for each in testimonies for claim in each.claims]
            known = context_of(scope, claims)
            known = replace(known, sources={**_stated(read), **known.sources})
            answers = gathered(testimonies, scope.rules.aliases, known.sources)
            weighed = weigh_answers(answers, asked, known, self.sorter.sort_of)
            left_out = hearing.left_out - {claim.source_id for claim in claims}
            sides, is_chosen = side_messages(scope, weighed, read), bool(chosen(answers, known.decisions))
            return knowledge_pb2.WeighResponse(
                sides=sides,
                sources_left_out=0 if request.asked.of_these_documents else len(left_out),
                chosen=is_chosen,
                decision=decision_between(sides, known.decisions) if is_chosen else None,
            )

    def _heard(self, scope: Scope, candidates: Sequence[common_pb2.Candidate]) -> Iterator[Given | Testimony]:
        """A fact that was removed since it was matched is passed over."""
        ids = {n: fields.id_of(f"candidates[{n}].fact_id", c.fact_id) for n, c in enumerate(candidates) if c.fact_id}
        facts = facts_by_id(scope, ids.values())
        for number, candidate in enumerate(candidates):
            place = f"candidates[{number}]"
            value = fields.text_of(f"{place}.value", candidate.value, self.settings)
            if number in ids:
                if fact := facts.get(ids[number]):
                    yield Given(value, fact, parse_id(candidate.entity_id) or NOBODY)
            elif candidate.evidence.document_id:
                confidence = fields.fraction_of(f"{place}.confidence", candidate.confidence) or DEFAULT_CONFIDENCE
                fields.time_of(f"{place}.evidence.date", candidate.evidence.date)
                quote = candidate.evidence.quote
                time = fields.time_of(f"{place}.time", candidate.time) or time_in(quote, value)
                claim = _claim(-1 - number, candidate.evidence, confidence)._replace(time=time)
                has_ended = candidate.ended or calls_former(quote, value)
                yield Testimony(
                    value, [claim], distinction=candidate.distinction, held=candidate.held, has_ended=has_ended
                )
            else:
                raise InvalidArgument(f"{place}: give a fact_id, or evidence with a document_id")


def _claim(number: int, evidence: common_pb2.Evidence, confidence: float) -> Claim:
    source, start, quote = source_id(evidence.document_id), evidence.start, evidence.quote
    return Claim.read(number, source, confidence, start, quote, sentence_id(quote))


def _stated(read: Mapping[int, common_pb2.Evidence]) -> dict[int, Source]:
    """What the evidence says of its own sources, for those that the collection does not hold."""
    return {source_id(each.document_id): _source_of(each) for each in read.values()}


def _source_of(evidence: common_pb2.Evidence) -> Source:
    own, date = source_id(evidence.document_id), fields.time_of("date", evidence.date)
    if evidence.origin:
        return Source(source_id(evidence.origin), PRIOR_TRUST, date, is_placed=True)
    publisher = publisher_id(publisher_of(Metadata(organization=evidence.publisher, url=evidence.url)))
    return Source(-(publisher or own), PRIOR_TRUST, date, own, publisher_id(site_of(evidence.url)))
