"""The calls of SurveyReadingService."""

import json
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import grpc

from cocite.v1 import common_pb2
from cocite.v1 import survey_pb2 as pb
from cocite_models import LocalModels
from cocite_models.llm import LanguageModel
from cocite_runtime.errors import NotFound
from cocite_runtime.paging import Page
from cocite_synthesis.api.answer_messages import degradations
from cocite_synthesis.api.side_messages import evidence_message, witness_message
from cocite_synthesis.model.anchors import anchor_text
from cocite_synthesis.model.matters import Matter
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.search.holdings import Holdings
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.settings import SynthesisSettings
from cocite_synthesis.surveying.changes import Change, changes_between
from cocite_synthesis.surveying.disputes import dispute_steps, gathered
from cocite_synthesis.surveying.events import event_steps
from cocite_synthesis.surveying.phrases import Tally, mentions_in
from cocite_synthesis.surveying.steps import Bookmark, Effort, Progress, Step, Walk
from cocite_synthesis.surveying.topic import Topic, is_on_topic

_Request = pb.ProposeDisputesRequest | pb.ProposeEventsRequest
_PLANS_KEPT = 8
_TOPIC_DEPTH = 20
_CHARACTERS_IN_A_TOKEN = 3
_TOKENS_BESIDE_A_DOCUMENT = 1500


class SurveyCalls:
    """The gateway has checked the requests."""

    def __init__(
        self, settings: SynthesisSettings, retrieval: Retrieval, models: LocalModels, model: LanguageModel | None
    ) -> None:
        self._settings = settings
        self._retrieval = retrieval
        self._models = models
        self._model = model if settings.generator == "auto" else None
        # Planning reads every document, which each page of a long survey must not do again.
        self._plans: OrderedDict[tuple[str, ...], list[Step]] = OrderedDict()
        self._lock = threading.Lock()

    def ProposeDisputes(
        self, request: pb.ProposeDisputesRequest, _: grpc.ServicerContext
    ) -> pb.ProposeDisputesResponse:
        def plan(holdings: Holdings) -> list[Step]:
            is_wanted = self._topic(request, holdings).is_in if request.topic else lambda _: True
            return dispute_steps(holdings, self._models, self._settings.prompt_tokens, is_wanted)

        progress = self._walk(request, plan)
        if not (self._model or request.bookmark.edition):
            held = self._retrieval.holdings(request.collection, request.filter).documents.values()
            if count := sum(not self._models.reader.covers(each.language or "en") for each in held):
                progress.degraded["documents in other languages"] = (
                    f"{count:,} can be compared only by a language model"
                )
        matters = gathered(progress.matters)
        wanted = [each for each in matters if not request.topic or is_on_topic(request.topic, each, self._models)]
        return pb.ProposeDisputesResponse(matters=map(_matter_message, wanted), **self._reached(request, progress))

    def ProposeEvents(self, request: pb.ProposeEventsRequest, _: grpc.ServicerContext) -> pb.ProposeEventsResponse:
        progress = self._walk(
            request, lambda holdings: event_steps(holdings, self._topic(request, holdings), self._models)
        )
        return pb.ProposeEventsResponse(
            matters=map(_matter_message, progress.matters), **self._reached(request, progress)
        )

    def CompareDocuments(
        self, wrapped: pb.CompareDocumentsRequest, _: grpc.ServicerContext
    ) -> pb.CompareDocumentsResponse:
        request = wrapped.request
        page, holdings = Page.of(request, self._settings), self._retrieval.holdings(request.collection, request.filter)
        old, new = (
            _whole(holdings, name, request.filter) for name in (request.old_document_id, request.new_document_id)
        )
        changes = list(enumerate(changes_between(old, new), 1))
        (after,) = page.position(0)
        shown, token = page.cut(changes[after:], lambda numbered: json.dumps(numbered[:1]))
        messages = [_change_message(change) for _, change in shown]
        return pb.CompareDocumentsResponse(
            response=pb.ListChangesResponse(changes=messages, next_page_token=token, total=len(changes))
        )

    def FindPhrases(self, wrapped: pb.FindPhrasesRequest, _: grpc.ServicerContext) -> pb.FindPhrasesResponse:
        request = wrapped.request
        page, holdings = Page.of(request, self._settings), self._retrieval.holdings(request.collection, request.filter)
        # The first page counts them all, and its token carries the count to the others.
        name, start, total, document_count = page.position("", 0, 0, 0)
        after = ((name, start), Tally(total, document_count)) if page.after else None
        mentions, tally = mentions_in(holdings, [request.words, *wrapped.aliases], page.size + 1, after)
        shown, token = page.cut(mentions, lambda each: json.dumps([each.place.document_id, each.start, *tally]))
        response = pb.ListMentionsResponse(next_page_token=token, total=tally.mentions, document_count=tally.documents)
        for each in shown:
            response.mentions.add(
                text=each.text, start=each.start - each.place.start, place=witness_message(each.place)
            )
        return pb.FindPhrasesResponse(response=response)

    def ListReadable(self, request: pb.ListReadableRequest, _: grpc.ServicerContext) -> pb.ListReadableResponse:
        holdings = self._retrieval.holdings(request.collection, request.filter)
        left = [name for name in holdings.documents if name > request.after]
        lengths = holdings.lengths() if self._model else {}
        sizes = (
            lengths[name] // _CHARACTERS_IN_A_TOKEN + _TOKENS_BESIDE_A_DOCUMENT for name in left if name in lengths
        )
        return pb.ListReadableResponse(
            document_ids=left[: request.count],
            total=len(holdings.documents),
            left=len(left),
            tokens_for_a_question=sum(min(size, self._settings.prompt_tokens) for size in sizes),
        )

    def _topic(self, request: _Request, holdings: Holdings) -> Topic:
        found = self._retrieval.search(request.collection, request.topic, _TOPIC_DEPTH, request.filter)
        return Topic(request.topic, holdings, found.chunks)

    def _walk(self, request: _Request, plan: Callable[[Holdings], list[Step]]) -> Progress:
        holdings = self._retrieval.holdings(request.collection, request.filter)
        key = (request.DESCRIPTOR.name, request.collection, request.filter, request.topic, holdings.digest())
        with self._lock:
            steps = self._plans.pop(key, None)
        steps = plan(holdings) if steps is None else steps
        with self._lock:
            self._plans[key] = steps
            if len(self._plans) > _PLANS_KEPT:
                self._plans.popitem(last=False)
        effort, since = request.effort, request.bookmark
        readers = " ".join(each.name for each in (self._models.embedder, self._models.reader, self._models.checker))
        walk = Walk(holdings, readers, self._model, Effort(effort.page_seconds, effort.max_tokens))
        return walk.take(steps, Bookmark(since.edition, since.done, since.used_tokens))

    def _reached(self, request: _Request, progress: Progress) -> dict[str, Any]:
        message = pb.SurveyProgress(
            done=progress.bookmark.done,
            total=progress.total,
            estimated_tokens=progress.estimated_tokens,
            used_tokens=progress.bookmark.used_tokens,
            max_tokens=request.effort.max_tokens if self._model else 0,
            degraded=degradations(progress.degraded),
        )
        return {"bookmark": pb.Bookmark(**asdict(progress.bookmark)), "progress": message}


def _whole(holdings: Holdings, document_id: str, filter: str) -> Sequence[Chunk]:
    if chunks := holdings.chunks(document_id):
        return chunks
    where = "within the filter" if filter.strip() else f"in the collection {holdings.collection!r}"
    raise NotFound(f"there is no document {document_id[:200]!r} {where}")


def _matter_message(matter: Matter) -> pb.Matter:
    return pb.Matter(
        about=matter.about,
        question=matter.question,
        cue=matter.cue,
        kind=pb.DisputeKind.ValueType(matter.kind.value),
        confidence=round(matter.confidence, 4),
        candidates=[
            common_pb2.Candidate(value=each.value, evidence=evidence_message(each.evidence))
            for each in matter.statements
        ],
        anchor_texts=[anchor_text(each.evidence.anchor) for each in matter.statements],
    )


def _change_message(change: Change) -> pb.Change:
    before, after = (witness_message(each) if each else None for each in (change.before, change.after))
    kind = pb.CHANGE_KIND_CHANGED if before and after else pb.CHANGE_KIND_ADDED if after else pb.CHANGE_KIND_REMOVED
    return pb.Change(
        kind=kind,
        before=before,
        after=after,
        differences=[pb.Difference(**asdict(each)) for each in change.differences],
    )
