"""The calls of SurveyService."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import grpc

from cocite.v1 import gateway_pb2, knowledge_pb2, synthesis_pb2
from cocite.v1 import survey_pb2 as pb
from cocite_gateway.asking.validity import validate
from cocite_gateway.peers import Peers
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.surveying.contested import Contested
from cocite_gateway.surveying.dated import Dated
from cocite_gateway.surveying.grid import Ask, Grid
from cocite_gateway.surveying.pace import Key, Pace
from cocite_gateway.surveying.settling import settle
from cocite_runtime import validation
from cocite_runtime.errors import FailedPrecondition, InvalidArgument, NotFound
from cocite_runtime.paging import Page
from cocite_text.folding import words

ListDocuments = Callable[[gateway_pb2.ListDocumentsRequest, grpc.ServicerContext], gateway_pb2.ListDocumentsResponse]

_Item = TypeVar("_Item")
_UNREAD_NAMED = 3


@dataclass(frozen=True)
class SurveyCalls:
    settings: GatewaySettings
    peers: Peers
    ask: Ask
    list_documents: ListDocuments

    def ListDisputes(self, request: pb.ListDisputesRequest, context: grpc.ServicerContext) -> pb.ListDisputesResponse:
        if request.topic:
            self._check_words("topic", request.topic)
        contested = Contested(self.peers, request)
        disputes, rest = self._survey(request, context, pb.ProposeDisputesRequest, contested.weighed)
        rest["progress"].degraded.extend(contested.degraded)
        return pb.ListDisputesResponse(disputes=disputes, **rest)

    def ResolveDispute(self, request: pb.ResolveDisputeRequest, _: grpc.ServicerContext) -> pb.ResolveDisputeResponse:
        self._check(request)
        if request.topic:
            self._check_words("topic", request.topic)
        if not (request.keep_value or request.keep_all or request.undo):
            raise InvalidArgument("decision: give keep_value, keep_all or undo")
        where: dict[str, Any] = {"collection": request.collection, "filter": request.filter, "topic": request.topic}
        # What a language model found has been kept, so none is asked here.
        effort = pb.Effort(page_seconds=self.settings.default_deadline_seconds, max_tokens=1)
        reading = pb.ProposeDisputesRequest(**where, effort=effort, bookmark=pb.Bookmark(edition="any"))
        read = self.peers.survey.ProposeDisputes(reading).matters
        contested = Contested(self.peers, pb.ListDisputesRequest(**where))
        if (dispute := contested.named(read, request.id)) is None or len(dispute.sides) < 2:
            raise NotFound(f"id: there is no conflict or dispute {request.id[:40]!r}")
        effects = settle(self.peers, dispute, request)
        response = pb.ResolveDisputeResponse(dispute=contested.named(read, request.id))
        if effects.ListFields():
            response.dispute.effects.CopyFrom(effects)
        return response

    def ListTimeline(self, request: pb.ListTimelineRequest, context: grpc.ServicerContext) -> pb.ListTimelineResponse:
        self._check_words("topic", request.topic)
        events, rest = self._survey(request, context, pb.ProposeEventsRequest, Dated(self.peers, request).weighed)
        return pb.ListTimelineResponse(events=events, **rest)

    def ListChanges(self, request: pb.ListChangesRequest, context: grpc.ServicerContext) -> pb.ListChangesResponse:
        self._check(request)
        names = {"old_document_id": request.old_document_id, "new_document_id": request.new_document_id}
        for field, name in names.items():
            validation.question(field, name, self.settings)
        listing = gateway_pb2.ListDocumentsRequest(collection=request.collection, ids=names.values())
        for document in self.list_documents(listing, context).documents:
            if document.state != gateway_pb2.DOCUMENT_STATE_READY and not document.earlier_version:
                raise NotFound(f"{document.id[:200]!r} has not been read: {document.error or 'it is still queued'}")
        compared = self.peers.survey.CompareDocuments(pb.CompareDocumentsRequest(request=request))
        response: pb.ListChangesResponse = compared.response
        return response

    def FillGrid(self, request: pb.FillGridRequest, context: grpc.ServicerContext) -> pb.FillGridResponse:
        self._check(request)
        response = Grid(self.settings, self.peers, self.ask, request, context).page()
        response.progress.degraded.extend(self._unread(request, context))
        return response

    def ListMentions(self, request: pb.ListMentionsRequest, context: grpc.ServicerContext) -> pb.ListMentionsResponse:
        self._check(request)
        self._check_words("words", request.words)
        naming = knowledge_pb2.ListAliasesRequest(collection=request.collection, name=request.words)
        aliases = self.peers.knowledge.ListAliases(naming).names
        found = self.peers.survey.FindPhrases(pb.FindPhrasesRequest(request=request, aliases=filter(words, aliases)))
        response: pb.ListMentionsResponse = found.response
        response.progress.MergeFrom(pb.SurveyProgress(degraded=self._unread(request, context)))
        return response

    def _survey(
        self,
        request: pb.ListDisputesRequest | pb.ListTimelineRequest,
        context: grpc.ServicerContext,
        proposing: type[pb.ProposeDisputesRequest | pb.ProposeEventsRequest],
        weighed: Callable[[Sequence[pb.Matter], Key], Iterator[tuple[Key, _Item | None]]],
    ) -> tuple[list[_Item], dict[str, Any]]:
        """A page's items and its other fields. First Synthesis reads; then only this page's matters are weighed."""
        self._check(request)
        page, pace = Page.of(request, self.settings), Pace(request.effort, self.settings)
        edition, done, used, *after = page.position("", 0, 0, "", "")
        propose = getattr(self.peers.survey, proposing.DESCRIPTOR.name.removesuffix("Request"))
        asked = proposing(collection=request.collection, topic=request.topic, filter=request.filter, effort=pace.effort)
        asked.bookmark.CopyFrom(pb.Bookmark(edition=edition, done=done, used_tokens=used))
        read = propose(asked)
        read.progress.degraded.extend(self._unread(request, context))
        items, last, is_more = list[_Item](), (after[0], after[1]), read.progress.done < read.progress.total
        for number, (key, item) in enumerate(() if is_more else weighed(read.matters, last)):
            if is_more := len(items) == page.size or (number > 0 and pace.is_over):
                break
            items, last = [*items, item] if item else items, key
        reached = (read.bookmark.edition, read.bookmark.done, read.bookmark.used_tokens, *last)
        return items, {"progress": read.progress, "next_page_token": page.token_at(*reached) if is_more else ""}

    def _check(self, request: Any) -> None:
        if request.collection == self.settings.external_collection:
            raise FailedPrecondition(
                f"the collection {request.collection!r} is a Vertex AI Search store that others fill, which can be "
                "searched but not read through; add the documents to another collection"
            )
        validate(gateway_pb2.AskRequest(question="?", filter=request.filter), self.settings)

    def _check_words(self, field: str, text: str) -> None:
        validation.question(field, text, self.settings)
        if not words(text):
            raise InvalidArgument(f"{field}: has no letter or digit")

    def _unread(self, request: Any, context: grpc.ServicerContext) -> Iterator[synthesis_pb2.Degradation]:
        """A survey is of every document, so its first page names those that it lacks."""
        listing = gateway_pb2.ListDocumentsRequest(
            collection=request.collection, state=gateway_pb2.DOCUMENT_STATE_FAILED
        )
        failed = () if request.page_token else self.list_documents(listing, context).documents
        if names := [each.id for each in failed if not each.earlier_version]:
            shown = ", ".join(names[:_UNREAD_NAMED]) + " and others" * (len(names) > _UNREAD_NAMED)
            yield synthesis_pb2.Degradation(missing="documents that could not be read", reason=shown)
