"""The calls of SynthesisService."""

import logging
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import grpc
from more_itertools import unique_everseen

from cocite.v1 import synthesis_pb2 as pb
from cocite_models import LocalModels
from cocite_models.llm import LanguageModelError, metered
from cocite_runtime import calls, validation
from cocite_runtime.errors import InvalidArgument
from cocite_synthesis.answering.confidence import with_confidence
from cocite_synthesis.answering.finding import Search
from cocite_synthesis.answering.writer import Writer
from cocite_synthesis.api.answer_messages import (
    as_retrieved,
    check_message,
    degradations,
    inquiry_from,
    question_from,
    response_message,
    results_from,
    seeds_from,
    turns_from,
    usage_message,
)
from cocite_synthesis.api.result_messages import resolved_from
from cocite_synthesis.api.search_calls import RetrievalCalls
from cocite_synthesis.api.search_messages import chunk_message, summary_message
from cocite_synthesis.api.side_messages import evidence_from, found_from, found_message, results_in, side_from
from cocite_synthesis.checking.checker import Checker
from cocite_synthesis.model.answers import LANGUAGE_MODEL, Answer, Outcome
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.records import Chunk, Results
from cocite_synthesis.model.sources import Source, Sources
from cocite_synthesis.model.witnesses import Found
from cocite_synthesis.search.latest import with_the_latest
from cocite_synthesis.search.naming import without_naming
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.search.shelf import Shelf
from cocite_synthesis.search.spelling import as_meant
from cocite_synthesis.settings import SynthesisSettings
from cocite_synthesis.sides.standing import as_read
from cocite_synthesis.sides.tally import as_resolved
from cocite_synthesis.writing.citing import citation_of
from cocite_synthesis.writing.templates import word_result

_log = logging.getLogger(__name__)

_Request = pb.SynthesizeRequest | pb.FindAnswersRequest
_MOST_WORDINGS = 12
_DEPTH = 3  # Chunks that are searched for each one shown: a further witness is often far down the list.


class SynthesisServicer(RetrievalCalls):
    settings: SynthesisSettings

    def __init__(self, settings: SynthesisSettings, retrieval: Retrieval, writer: Writer, models: LocalModels) -> None:
        self.settings = settings
        self.retrieval = retrieval
        self._writer = writer
        self._checker = Checker(models.checker)
        self._is_common = models.checker.is_common_word

    def FindAnswers(self, request: pb.FindAnswersRequest, _context: grpc.ServicerContext) -> pb.FindAnswersResponse:
        inquiry = question_from(request, self._checked_k(request))
        for field in ("known", "evidence", "known_facts"):
            validation.within(field, len(getattr(request, field)), self.settings, "max_page_size")
        if request.known:
            return self._corroborated(request, inquiry)
        if request.only_by_model and not self._writer.reader:
            return pb.FindAnswersResponse()
        validation.within("context", len(request.context), self.settings, "max_history_turns")
        validation.within("context length", sum(map(len, request.context)), self.settings, "max_question_chars")
        with metered() as meter:
            meant, results = self._searched(request, inquiry)
            shown, found = self._find(request, meant, results)
        response = found_message(found)
        response.question = meant.question if meant.question != inquiry.question else ""
        response.MergeFrom(pb.FindAnswersResponse(usage=usage_message(meter.usage)))
        response.trace.extend(found.trace if request.include_trace else ())
        response.asked.of_these_documents = shown.are_named
        response.summaries.extend(summary_message(each, f"S{n}") for n, each in enumerate(shown.summaries, 1))
        response.chunks.extend(chunk_message(each, f"C{n}") for n, each in enumerate(shown.chunks, 1))
        response.degraded.extend(degradations(shown.degraded))
        return response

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
        with metered() as meter:
            question = self._writer.follow_up_in_full(request.question, turns_from(request.history))
        return pb.RewriteQuestionResponse(question=question, usage=usage_message(meter.usage))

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
        with metered() as meter:
            for update in self._written(request, streamed=streamed):
                if update.HasField("response") and (usage := usage_message(meter.usage)):
                    update.response.usage.CopyFrom(usage)
                yield update

    def _written(self, request: pb.SynthesizeRequest, *, streamed: bool) -> Iterator[pb.SynthesizeStreamResponse]:
        self._validate(request)
        inquiry = inquiry_from(request, self._checked_k(request), self._writer.language_for)
        sides, sent = list(map(side_from, request.sides)), 0
        if request.HasField("answer_result"):
            sources, found, result = Sources(Results()), Found(), resolved_from(request.answer_result)
            worded = word_result(result, sides or as_resolved(result), is_weighed=bool(sides))
            updates: Iterator[str | Answer] = iter([self._writer.from_graph(worded, inquiry.language)])
        else:
            sources, found = self._found(request, inquiry)
            if found.reader and request.HasField("found"):
                inquiry = replace(inquiry, facts=as_read(inquiry.facts, found))
            updates = self._writer.from_passages(
                inquiry, sources, found, sides, streamed=streamed, with_prompt=request.include_prompt
            )
        for update in updates:
            if text := update if isinstance(update, str) else update.text[sent:]:
                sent += len(text)
                yield pb.SynthesizeStreamResponse(text=text)
            if isinstance(update, Answer):
                answer = replace(update, degraded={**sources.results.degraded, **update.degraded})
                if answer.outcome is Outcome.NO_ANSWER:
                    nearest = self._writer.finder.nearest(inquiry, found, sources.retrieved)
                    answer = replace(answer, nearest=tuple(replace(citation_of(q), support=0.0) for q in nearest))
                answer = with_confidence(answer, found)
                response = response_message(answer, sources, with_prompt=request.include_prompt)
                if request.HasField("found"):
                    as_retrieved(response, request.found)
                yield pb.SynthesizeStreamResponse(response=response)

    def _found(self, request: pb.SynthesizeRequest, inquiry: Inquiry) -> tuple[Sources, Found]:
        """The sources that may be cited, and what they have to say."""
        if request.HasField("found"):
            sources = Sources(results_in(request.found))
            return sources, found_from(request.found, sources)
        finding = pb.FindAnswersRequest(**_shared_fields(request))
        shown, found = self._find(finding, *self._searched(finding, inquiry))
        sources = Sources(shown)
        return sources, found.placed_in(sources)

    def _searched(self, request: pb.FindAnswersRequest, inquiry: Inquiry) -> tuple[Inquiry, Results]:
        """The question as it was meant, and what it finds."""

        def search(question: str) -> Results:
            return self._results(request, replace(inquiry, question=" ".join([question, *request.context])))

        def later(dated: str) -> list[Chunk]:
            within = f"({request.filter}) AND {dated}" if request.filter.strip() else dated
            return self.retrieval.search_words(request.collection, [question], within)

        results = search(question := inquiry.question)
        if not request.is_statement and (meant := as_meant(question, results.chunks, self._is_common)) != question:
            results = search(question := meant)
        if not (request.HasField("search_results") or results.are_named):
            results = replace(results, chunks=with_the_latest(question, results.chunks, later))
        return replace(inquiry, question=question), results

    def _find(self, request: pb.FindAnswersRequest, inquiry: Inquiry, results: Results) -> tuple[Results, Found]:
        """The results to show, and what they have to say: to the language model or, failing that, to local ones."""
        shown, finder = self._shown(request, results, inquiry), self._writer.finder
        if reader := self._writer.reader:
            is_own = request.HasField("search_results")
            shelf = None if is_own else Shelf(self.retrieval, request.collection, request.filter)
            evidence = list(map(evidence_from, request.evidence))
            try:
                found, degraded = reader.read(inquiry, results, evidence, shelf, is_statement=request.is_statement)
            except LanguageModelError as error:
                _log.warning("the language model could not read the passages: %s", type(error).__name__)
                found, degraded = Found(), {LANGUAGE_MODEL: str(error)}
            shown = replace(_with_what_is_quoted(shown, found), degraded={**results.degraded, **degraded})
            if found.reader or request.only_by_model:
                return shown, found
        if not (sources := Sources(results).retrieved):
            return shown, _nothing_in(results)
        if request.is_statement:
            return shown, finder.stances(inquiry.question, inquiry, sources)
        return shown, finder.find(_asked_of(results, inquiry), sources, self._search(request))

    def _results(self, request: _Request, inquiry: Inquiry) -> Results:
        if request.HasField("search_results"):
            return results_from(request.search_results)
        depth = max(inquiry.k, min(_DEPTH * inquiry.k, self.settings.max_k))
        results = self.retrieval.search(request.collection, inquiry.question, depth, request.filter)
        if (premise := inquiry.premise) and premise.asks_why:  # A text seldom gives a reason in the question's words.
            queries = [premise.worded(wording) for wording in premise.wordings[:_MOST_WORDINGS]]
            chunks = [*results.chunks, *self.retrieval.search_words(request.collection, queries, request.filter)]
            return replace(
                results, chunks=list(unique_everseen(chunks, lambda chunk: (chunk.document_id, chunk.start)))
            )
        return results

    def _search(self, request: _Request) -> Search:
        is_own = request.HasField("search_results")

        def whole(chunk: Chunk, most: int) -> list[Chunk]:
            return [] if is_own else Shelf(self.retrieval, request.collection, request.filter).document(chunk, most)

        def by_words(query: str) -> list[Source]:
            chunks = [] if is_own else self.retrieval.search_words(request.collection, [query], request.filter)
            return [Source("", chunk) for chunk in chunks]

        return Search(lambda question: Sources(self._results(request, Inquiry(question))).retrieved, by_words, whole)

    def _shown(self, request: _Request, results: Results, inquiry: Inquiry) -> Results:
        return results if request.HasField("search_results") else replace(results, chunks=results.chunks[: inquiry.k])

    def _corroborated(self, request: pb.FindAnswersRequest, inquiry: Inquiry) -> pb.FindAnswersResponse:
        """A search by words is enough, since a passage must name a seed, and costs next to nothing if none does."""
        known = [side for side in map(side_from, request.known) if side.witnesses]
        seeds = seeds_from(request)
        if request.HasField("search_results") or self.retrieval.is_remote(request.collection):
            chunks = self._results(request, inquiry).chunks
        else:
            chunks = self.retrieval.search_words(request.collection, [inquiry.question], request.filter)
        return found_message(self._writer.finder.beside(inquiry, seeds, known, chunks))

    def _validate(self, request: pb.SynthesizeRequest) -> None:
        settings = self.settings
        validation.history(request.history, settings)
        validation.within("instructions length", len(request.instructions), settings, "max_question_chars")
        for field in ("known_facts", "sides"):
            validation.within(field, len(getattr(request, field)), settings, "max_page_size")
        for field in ("candidates", "sentences", "summaries", "chunks"):
            validation.within(f"found.{field}", len(getattr(request.found, field)), settings, "max_page_size")

    def _checked_k(self, request: _Request) -> int:
        """Checks the fields that both requests have."""
        settings, own = self.settings, request.search_results.results
        validation.question("question", request.question, settings)
        for field in ("seeds", "wordings"):
            validation.within(field, len(getattr(request, field)), settings, "max_page_size")
        for number, seed in enumerate(request.seeds):
            validation.within(f"seeds[{number}].aliases", len(seed.aliases), settings, "max_page_size")
        validation.within("search_results", len(own), settings, "max_page_size")
        for number, result in enumerate(own):
            validation.within(f"search_results[{number}].text length", len(result.text), settings, "max_evidence_chars")
        if request.filter and request.HasField("search_results"):
            raise InvalidArgument("filter: cannot be applied to search_results; filter them before sending them")
        return validation.chunk_count(request.k, settings)


def _asked_of(results: Results, inquiry: Inquiry) -> Inquiry:
    return replace(inquiry, question=without_naming(inquiry.question)) if results.are_named else inquiry


def _nothing_in(results: Results) -> Found:
    return Found(reason="no document is within the filter" if results.is_filtered_out else "the search found nothing")


def _with_what_is_quoted(results: Results, found: Found) -> Results:
    quoted = (quote.source.chunk for quote in found.quotes if quote.source.chunk.has_span)
    return replace(
        results, chunks=[*results.chunks, *(each for each in unique_everseen(quoted, id) if each not in results.chunks)]
    )


def _shared_fields(request: pb.SynthesizeRequest) -> dict[str, Any]:
    names = pb.FindAnswersRequest.DESCRIPTOR.fields_by_name
    return {field.name: value for field, value in request.ListFields() if field.name in names}
