"""Questions about a whole collection."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypedDict, TypeVar, Unpack

from google.protobuf.message import Message

from cocite._api import values
from cocite._operations import Items, Listing, Operation, Steps, exchange
from cocite.errors import InvalidArgument
from cocite.v1 import survey_pb2 as survey

_Item = TypeVar("_Item")
_SECONDS_BETWEEN_REPORTS = 1.5
_LONG_PAGE = 1000

Report = Callable[[survey.SurveyProgress], object]


class SurveyOptions(TypedDict, total=False):
    filter: str
    max_tokens: int
    """Lowers the server's cap on a language model's tokens."""
    progress: Report
    """Called for each page. With a language model, the first call comes before anything is spent."""


class SurveyCalls:
    """The work is done as the results are iterated, so to cancel it, stop iterating."""

    collection: str

    @Listing
    def disputes(
        self, topic: str = "", *, include_settled: bool = False, **options: Unpack[SurveyOptions]
    ) -> Items[survey.Dispute]:
        """Where sources disagree, the surest first. Options: `filter`, `max_tokens` and `progress`."""
        request = survey.ListDisputesRequest(collection=self.collection, topic=topic, include_settled=include_settled)
        return _reporting(request, survey.ListDisputesResponse, lambda page: page.disputes, options)

    @Operation
    def resolve_dispute(
        self,
        dispute_id: str,
        *,
        keep: str | None = None,
        keep_all: bool = False,
        undo: bool = False,
        reasoning: str = "",
        replaces: str | None = None,
        topic: str = "",
        filter: str = "",
    ) -> Steps[survey.Dispute]:
        """Keeps the side with one value, or all, or takes that back.

        Give the `topic` and `filter` that it was listed with. `replaces` is as in `resolve_conflict`.
        """
        if (keep is not None) + keep_all + undo != 1:
            raise InvalidArgument("give one of keep, keep_all and undo")
        request = survey.ResolveDisputeRequest(
            collection=self.collection,
            id=dispute_id,
            topic=topic,
            filter=filter,
            reasoning=reasoning,
            replaces=replaces,
        )
        if keep is not None:
            request.keep_value = keep
        else:
            setattr(request, "undo" if undo else "keep_all", True)
        return (yield from exchange(request, survey.ResolveDisputeResponse)).dispute

    @Listing
    def changes(self, old: str, new: str, *, filter: str = "") -> Items[survey.Change]:
        """What two documents say differently, in the new one's order."""
        request = survey.ListChangesRequest(
            collection=self.collection, old_document_id=old, new_document_id=new, filter=filter, page_size=_LONG_PAGE
        )
        return Items(request, survey.ListChangesResponse, lambda page: page.changes)

    @Listing
    def timeline(self, topic: str, **options: Unpack[SurveyOptions]) -> Items[survey.TimelineEvent]:
        """A topic's dated events, earliest first. The options are those of `disputes`."""
        request = survey.ListTimelineRequest(collection=self.collection, topic=topic)
        return _reporting(request, survey.ListTimelineResponse, lambda page: page.events, options)

    @Listing
    def grid(self, questions: str | Iterable[str], **options: Unpack[SurveyOptions]) -> Items[survey.GridRow]:
        """A row for each document, with a cell for each question. The options are those of `disputes`."""
        request = survey.FillGridRequest(collection=self.collection, questions=values.strings(questions))
        return _reporting(request, survey.FillGridResponse, lambda page: page.rows, options)

    @Listing
    def mentions(
        self,
        words: str,
        *,
        filter: str = "",
        progress: Report | None = None,
        on_total: Callable[[int], object] | None = None,
    ) -> Items[survey.PhraseMention]:
        """Every place where a phrase or one of its aliases stands, by document id. `on_total` hears how many."""

        def on_page(page: survey.ListMentionsResponse) -> None:
            _report(progress, page)
            if on_total:
                on_total(page.total)

        request = survey.ListMentionsRequest(
            collection=self.collection, words=words, filter=filter, page_size=_LONG_PAGE
        )
        return Items(request, survey.ListMentionsResponse, lambda page: page.mentions, on_page)

    @Operation
    def count_mentions(self, words: str, *, filter: str = "") -> Steps[int]:
        """How many `mentions` would give."""
        request = survey.ListMentionsRequest(collection=self.collection, words=words, filter=filter, page_size=1)
        return (yield from exchange(request, survey.ListMentionsResponse)).total


def _reporting(
    request: Any, reply: type[Message], pick: Callable[[Any], Iterable[_Item]], options: SurveyOptions
) -> Items[_Item]:
    if unknown := options.keys() - SurveyOptions.__annotations__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    report = options.get("progress")
    request.filter, request.effort.max_tokens = options.get("filter", ""), options.get("max_tokens", 0)
    request.effort.page_seconds = _SECONDS_BETWEEN_REPORTS if report else 0
    return Items(request, reply, pick, partial(_report, report))


def _report(report: Report | None, page: Any) -> None:
    if report:
        report(page.progress)
