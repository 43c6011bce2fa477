"""The same questions of every document. Each cell takes the ordinary route, with a filter on its document."""

import re
from collections.abc import Callable

import grpc

from cocite.v1 import gateway_pb2, synthesis_pb2
from cocite.v1 import survey_pb2 as pb
from cocite_gateway.peers import Peers
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.surveying.pace import Pace
from cocite_runtime import calls, validation
from cocite_runtime.errors import InvalidArgument, ServiceError
from cocite_runtime.paging import Page

Ask = Callable[[gateway_pb2.AskRequest, grpc.ServicerContext], gateway_pb2.AskResponse]

_LABELS = re.compile(r" ?(?:\[[CS]\d+\])+(?:\[[^\[\]\n]{1,200}\])*")


class Grid:
    """One page of it."""

    def __init__(
        self,
        settings: GatewaySettings,
        peers: Peers,
        ask: Ask,
        request: pb.FillGridRequest,
        context: grpc.ServicerContext,
    ) -> None:
        if not request.questions:
            raise InvalidArgument("questions: give at least one")
        validation.within("questions", len(request.questions), settings, "max_grid_questions")
        for number, question in enumerate(request.questions):
            validation.question(f"questions[{number}]", question, settings)
        self._settings = settings
        self._peers = peers
        self._ask = ask
        self._request = request
        self._context = context
        self._pace = Pace(request.effort, settings)
        self._progress = pb.SurveyProgress()

    def page(self) -> pb.FillGridResponse:
        request, progress, width = self._request, self._progress, len(self._request.questions)
        page = Page.of(request, self._settings)
        after, progress.used_tokens = page.position("", 0)
        listed = self._peers.survey.ListReadable(
            pb.ListReadableRequest(collection=request.collection, filter=request.filter, after=after, count=page.size)
        )
        validation.within("cells", listed.total * width, self._settings, "max_grid_cells")
        only_estimates = listed.tokens_for_a_question and not request.page_token
        rows: list[pb.GridRow] = []
        for name in () if only_estimates else listed.document_ids:
            if rows and self._pace.is_over:
                break
            rows.append(pb.GridRow(document_id=name, cells=[self._cell(name, each) for each in request.questions]))
            after = name
        left = listed.left - len(rows)
        progress.done, progress.total = (listed.total - left) * width, listed.total * width
        if listed.tokens_for_a_question:
            progress.estimated_tokens = listed.tokens_for_a_question * width * left // listed.left
            progress.max_tokens = self._pace.effort.max_tokens
        token = page.token_at(after, progress.used_tokens) if left else ""
        return pb.FillGridResponse(rows=rows, next_page_token=token, progress=progress)

    def _cell(self, document_id: str, question: str) -> pb.GridCell:
        cap = self._pace.effort.max_tokens
        if self._progress.used_tokens >= cap:
            return pb.GridCell(question=question, error=f"not asked: the cap of {cap:,} tokens was reached")
        quoted = document_id.replace("\\", "\\\\").replace('"', '\\"')
        asked = gateway_pb2.AskRequest(collection=self._request.collection, question=question, filter=f'id:"{quoted}"')
        try:
            reply = self._ask(asked, self._context)
        except ServiceError as error:
            calls.checkpoint()  # If the page's own time is up, that is no fault of this cell.
            return pb.GridCell(question=question, error=str(error))
        self._progress.used_tokens += reply.usage.input_tokens + reply.usage.output_tokens
        self._progress.degraded.extend([each for each in reply.degraded if each not in self._progress.degraded])
        if reply.outcome == synthesis_pb2.OUTCOME_NO_ANSWER:
            return pb.GridCell(question=question, outcome=reply.outcome)
        value = "; ".join(reply.values) or _LABELS.sub("", reply.answer)
        return pb.GridCell(question=question, value=value, citations=reply.citations, outcome=reply.outcome)
