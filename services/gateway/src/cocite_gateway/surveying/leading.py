"""Leading a question about the whole collection to its survey. Any other takes the ordinary route."""

import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import grpc

from cocite.v1 import common_pb2, survey_pb2, synthesis_pb2
from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.asking.question_calls import AskCalls
from cocite_gateway.asking.validity import validate
from cocite_gateway.asking.weighing import passage_filter
from cocite_gateway.surveying.asked_for import AskedFor, survey_in
from cocite_gateway.surveying.survey_calls import SurveyCalls
from cocite_gateway.surveying.telling import Telling
from cocite_gateway.surveying.versions import versions_meant
from cocite_runtime import calls
from cocite_text.folding import words

_ITEMS = 25
_LONGEST_SECONDS = 600.0
_SHARE_OF_THE_DEADLINE = 0.6
_PAGE_SECONDS = 5


@dataclass(frozen=True)
class LeadingCalls:
    asking: AskCalls
    surveys: SurveyCalls

    def Ask(self, request: pb.AskRequest, context: grpc.ServicerContext) -> pb.AskResponse:
        return self._surveyed(request, context) or self.asking.Ask(request, context)

    def AskStream(self, wrapped: pb.AskStreamRequest, context: grpc.ServicerContext) -> Iterator[pb.AskStreamResponse]:
        if response := self._surveyed(wrapped.request, context):
            return iter([pb.AskStreamResponse(text=response.answer), pb.AskStreamResponse(response=response)])
        return self.asking.AskStream(wrapped, context)

    def _surveyed(self, request: pb.AskRequest, context: grpc.ServicerContext) -> pb.AskResponse | None:
        """None also if a topic's survey finds nothing, since some passage may answer the question as it stands."""
        settings = self.surveys.settings
        asked = survey_in(request.question)
        if not asked or request.min_tier > common_pb2.TIER_BRONZE or request.collection == settings.external_collection:
            return None
        validate(request, settings)
        if asked.topic and not words(asked.topic):
            return None
        return _Led(self.surveys, request, context).response(asked)


@dataclass
class _Led:
    surveys: SurveyCalls
    request: pb.AskRequest
    context: grpc.ServicerContext
    telling: Telling = field(default_factory=Telling)

    def response(self, asked: AskedFor) -> pb.AskResponse | None:
        surveys, topic, telling = self.surveys, asked.topic, self.telling
        effort = survey_pb2.Effort(page_seconds=_PAGE_SECONDS)
        match asked.name:
            case "disputes":
                disputes = survey_pb2.ListDisputesRequest(topic=topic, effort=effort)
                lines, told = self._run(surveys.ListDisputes, disputes, "disputes", telling.dispute, "disputes", topic)
                if lines:
                    told.outcome = synthesis_pb2.OUTCOME_DISPUTED
                elif not (topic or told.answer):
                    told.answer = "No disagreement between the sources was found."
            case "timeline" if not topic:
                told = self._told([])
                told.answer = "Name a topic, as in: “Give me a timeline of the harbour works.”"
            case "timeline":
                timeline = survey_pb2.ListTimelineRequest(topic=topic, effort=effort)
                _, told = self._run(surveys.ListTimeline, timeline, "events", telling.event, "timeline", topic)
            case "changes":
                if not (meant := versions_meant(surveys.peers, self.request, asked, passage_filter(self.request))):
                    return None
                changes = survey_pb2.ListChangesRequest(old_document_id=meant[0], new_document_id=meant[1])
                _, told = self._run(surveys.ListChanges, changes, "changes", telling.change, "changes", *meant)
                told.answer = told.answer or f"{meant[0]} and {meant[1]} say the same."
            case "grid":
                grid = survey_pb2.FillGridRequest(questions=[f"{topic}?"], effort=effort)
                _, told = self._run(surveys.FillGrid, grid, "rows", telling.row, "grid", f"{topic}?")
            case "mentions":
                mentions = survey_pb2.ListMentionsRequest(words=topic)
                _, told = self._run(surveys.ListMentions, mentions, "mentions", telling.mention, "mentions", topic)
        return told if told.answer else None

    def _run(
        self, call: Callable[[Any, Any], Any], request: Any, items: str, tell: Callable[[Any], str], *command: str
    ) -> tuple[list[str], pb.AskResponse]:
        """The first items, from as many pages as the question's deadline allows."""
        request.collection, request.filter = self.request.collection, passage_filter(self.request)
        until = time.monotonic() + calls.seconds_left(_LONGEST_SECONDS) * _SHARE_OF_THE_DEADLINE
        lines: list[str] = []
        progress = survey_pb2.SurveyProgress()
        while True:
            request.page_size = min(_ITEMS - len(lines), self.surveys.settings.max_page_size)
            page = call(request, self.context)
            lines += map(tell, getattr(page, items))
            progress.MergeFrom(getattr(page, "progress", survey_pb2.SurveyProgress()))
            request.page_token = page.next_page_token
            if not page.next_page_token or len(lines) == _ITEMS or time.monotonic() >= until:
                break
        told, typed = self._told(lines), f"`cocite {shlex.join(filter(None, command))}`"
        if page.next_page_token and not lines:
            told.answer = f"The documents are still being compared. Ask again to go on, or run {typed}."
        told.notes.append(f"There is more: {typed} lists it all." if page.next_page_token else f"From {typed}.")
        told.degraded.extend({each.reason: each for each in progress.degraded}.values())
        if progress.used_tokens:
            told.notes.append(f"The language model used {progress.used_tokens:,} tokens.")
        return lines, told

    def _told(self, lines: Sequence[str]) -> pb.AskResponse:
        answer = "\n".join(lines)
        sources = (f"[{each.label}] {each.document_id} {each.anchor_text}".rstrip() for each in self.telling.citations)
        return pb.AskResponse(
            outcome=synthesis_pb2.OUTCOME_ANSWERED if self.telling.citations else synthesis_pb2.OUTCOME_NO_ANSWER,
            route=pb.ROUTE_SURVEY,
            question=self.request.question,
            answer=answer,
            formatted="\n".join((answer, "", *sources)).strip(),
            language="en",
            citations=self.telling.citations,
        )
