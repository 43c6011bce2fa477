"""The calls of SynthesisService."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import grpc

from cocite.v1 import synthesis_pb2 as pb
from cocite_models import LocalModels
from cocite_runtime import calls, validation
from cocite_runtime.errors import InvalidArgument
from cocite_synthesis.answering.second_search import with_reasons
from cocite_synthesis.answering.writer import Writer
from cocite_synthesis.api.answer_messages import check_message, inquiry_from, response_message, results_from, turns_from
from cocite_synthesis.api.search_calls import RetrievalCalls
from cocite_synthesis.model.answers import Answer
from cocite_synthesis.model.inquiry import Premise
from cocite_synthesis.model.records import Chunk, Results
from cocite_synthesis.model.sources import Source, Sources
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.settings import SynthesisSettings
from cocite_synthesis.verifying.support import SupportChecker
from cocite_synthesis.writing.templates import word_result


class SynthesisServicer(RetrievalCalls):
    settings: SynthesisSettings

    def __init__(self, settings: SynthesisSettings, retrieval: Retrieval, writer: Writer, models: LocalModels) -> None:
        self.settings = settings
        self.retrieval = retrieval
        self._writer = writer
        self._checker = SupportChecker(models.entailment)

    def Synthesize(self, request: pb.SynthesizeRequest, _context: grpc.ServicerContext) -> pb.SynthesizeResponse:
        return deque(self._updates(request, streamed=False), maxlen=1).pop().response

    def SynthesizeStream(
        self, request: pb.SynthesizeStreamRequest, _context: grpc.ServicerContext
    ) -> Iterator[pb.SynthesizeStreamResponse]:
        return self._updates(request.request, streamed=True)

    def RewriteQuestion(
        self, request: pb.RewriteQuestionRequest, _context: grpc.ServicerContext
    ) -> pb.RewriteQuestionResponse:
        validation.question("question", request.question, self.settings)
        validation.history(request.history, self.settings)
        question = self._writer.follow_up_in_full(request.question, turns_from(request.history))
        return pb.RewriteQuestionResponse(question=question)

    def CheckCitations(
        self, request: pb.CheckCitationsRequest, _context: grpc.ServicerContext
    ) -> pb.CheckCitationsResponse:
        validation.within("claims", len(request.claims), self.settings, "max_page_size")
        for number, cited in enumerate(request.claims):
            validation.question(f"claims[{number}].claim", cited.claim, self.settings)
            validation.within(
                f"claims[{number}].evidence length", len(cited.evidence), self.settings, "max_evidence_chars"
            )
        response = pb.CheckCitationsResponse()
        for cited in request.claims:
            calls.checkpoint()
            finding = self._checker.check(cited.claim, [Source("C1", Chunk("", cited.evidence))])
            response.checks.append(check_message(finding))
        return response

    def _updates(self, request: pb.SynthesizeRequest, *, streamed: bool) -> Iterator[pb.SynthesizeStreamResponse]:
        """The answer's text in pieces, then the whole response."""
        self._validate(request)
        inquiry = inquiry_from(request)
        sent = 0
        sources = Sources(self._results(request, inquiry.premise))
        if request.HasField("answer_result"):
            worded = word_result(request.answer_result)
            updates: Iterator[str | Answer] = iter([self._writer.from_graph(worded, inquiry.language)])
        else:
            updates = self._writer.from_passages(
                inquiry, sources, streamed=streamed, with_prompt=request.include_prompt
            )
        for update in updates:
            if text := update if isinstance(update, str) else update.text[sent:]:
                sent += len(text)
                yield pb.SynthesizeStreamResponse(text=text)
            if isinstance(update, Answer):
                answer = replace(update, degraded={**sources.results.degraded, **update.degraded})
                response = response_message(answer, sources, with_prompt=request.include_prompt)
                yield pb.SynthesizeStreamResponse(response=response)

    def _results(self, request: pb.SynthesizeRequest, premise: Premise | None) -> Results:
        if request.HasField("answer_result"):
            return Results()
        if request.HasField("search_results"):
            return results_from(request.search_results)
        k = validation.chunk_count(request.k, self.settings)
        results = self.retrieval.search(request.collection, request.question, k, request.filter)
        if premise and premise.asks_why:
            return with_reasons(results, premise, self.retrieval, request.collection, request.filter)
        return results

    def _validate(self, request: pb.SynthesizeRequest) -> None:
        settings, own = self.settings, request.search_results.results
        validation.question("question", request.question, settings)
        validation.history(request.history, settings)
        validation.chunk_count(request.k, settings)
        validation.within("instructions length", len(request.instructions), settings, "max_question_chars")
        for field in ("known_facts", "seeds", "wordings"):
            validation.within(field, len(getattr(request, field)), settings, "max_page_size")
        for number, seed in enumerate(request.seeds):
            validation.within(f"seeds[{number}].aliases", len(seed.aliases), settings, "max_page_size")
        validation.within("search_results", len(own), settings, "max_page_size")
        for number, result in enumerate(own):
            validation.within(f"search_results[{number}].text length", len(result.text), settings, "max_evidence_chars")
        if request.filter and request.HasField("search_results"):
            raise InvalidArgument("filter: cannot be applied to search_results; filter them before sending them")
