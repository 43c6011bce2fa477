"""The surveys, as tools for an assistant."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Annotated, Any, TypeVar

from mcp.server.mcpserver import MCPServer
from pydantic import Field

from cocite import Client
from cocite.v1.common_pb2 import Side, Witness
from cocite.v1.survey_pb2 import Change, Dispute, GridRow, SurveyProgress, TimelineEvent
from cocite_cli.mcp_tools import READ_ONLY, Filter, explained, only

_Item = TypeVar("_Item")

Limit = Annotated[int, Field(ge=1, le=1000, description="How many to give. `more` says whether there are others.")]
Skip = Annotated[int, Field(ge=0, description="How many to pass over, to get the next ones.")]


def add_surveys(server: MCPServer[None], client: Client) -> None:
    @server.tool(title="Find where sources disagree", annotations=READ_ONLY)
    def disputes(
        topic: Annotated[str, Field(description="Only disputes about this.")] = "",
        filter: Filter = "",
        limit: Limit = 20,
        skip: Skip = 0,
    ) -> dict[str, Any]:
        """Find where the documents disagree, the surest first, with each side's quotes. The first call may be slow."""
        report = _Report()
        return (
            _page("disputes", client.disputes(topic, filter=filter, progress=report), _dispute, limit, skip)
            | report.fields
        )

    @server.tool(title="Compare two documents", annotations=READ_ONLY)
    def changes(old: str, new: str, filter: Filter = "", limit: Limit = 50, skip: Skip = 0) -> dict[str, Any]:
        """List what was changed, added or removed between two documents, which are given by their ids."""
        return _page("changes", client.changes(old, new, filter=filter), _change, limit, skip)

    @server.tool(title="Make a timeline", annotations=READ_ONLY)
    def timeline(topic: str, filter: Filter = "", limit: Limit = 50, skip: Skip = 0) -> dict[str, Any]:
        """List the dated events of a name or a topic, earliest first. An event with `sides` has a disputed date."""
        report = _Report()
        return (
            _page("events", client.timeline(topic, filter=filter, progress=report), _event, limit, skip) | report.fields
        )

    @server.tool(title="Ask every document", annotations=READ_ONLY)
    def grid(questions: list[str], filter: Filter = "", limit: Limit = 50, skip: Skip = 0) -> dict[str, Any]:
        """Ask the same questions of each document. Every cell takes a second or more, so narrow it with a filter."""
        report = _Report()
        return _page("rows", client.grid(questions, filter=filter, progress=report), _row, limit, skip) | report.fields

    @server.tool(title="List every mention", annotations=READ_ONLY)
    def mentions(words: str, filter: Filter = "", limit: Limit = 50, skip: Skip = 0) -> dict[str, Any]:
        """List every place where a phrase or a name stands, with the total. Unlike `search`, it leaves none out."""
        report = _Report()
        found = client.mentions(words, filter=filter, progress=report, on_total=lambda n: report.fields.update(total=n))
        return _page("mentions", found, lambda each: _witness(each.place), limit, skip) | report.fields


class _Report:
    """What a survey has cost, and what it had to do without."""

    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}

    def __call__(self, progress: SurveyProgress) -> None:
        for loss in progress.degraded:
            self.fields.setdefault("degraded", {})[loss.reason] = loss.missing
        if progress.notes:
            self.fields["notes"] = list(progress.notes)
        if progress.used_tokens:
            self.fields["used_tokens"] = progress.used_tokens


def _page(name: str, items: Iterable[_Item], brief: Callable[[_Item], object], limit: int, skip: int) -> dict[str, Any]:
    with explained():
        found = list(islice(items, skip, skip + limit + 1))
    return {name: list(map(brief, found[:limit])), "more": len(found) > limit}


def _dispute(dispute: Dispute) -> dict[str, Any]:
    return only(dispute, "id", "about", "kind") | {"sides": list(map(_side, dispute.sides))}


def _change(change: Change) -> dict[str, Any]:
    quotes = {name: _witness(getattr(change, name)) for name in ("before", "after") if change.HasField(name)}
    differences = [only(each, "before", "after", "column") for each in change.differences]
    return only(change, "kind") | quotes | ({"differences": differences} if differences else {})


def _event(event: TimelineEvent) -> dict[str, Any]:
    witnesses = [only(each, "document_id", "anchor_text") for each in event.witnesses]
    sides = {"sides": list(map(_side, event.sides))} if event.sides else {}
    return only(event, "date", "sentence", "origin_count") | {"witnesses": witnesses} | sides


def _row(row: GridRow) -> dict[str, Any]:
    cells = [
        only(cell, "question", "value", "error")
        | {"citations": [only(c, "anchor_text", "quote") for c in cell.citations]}
        for cell in row.cells
    ]
    return {"document_id": row.document_id, "cells": cells}


def _side(side: Side) -> dict[str, Any]:
    return only(side, "value", "status", "origin_count") | {"witnesses": list(map(_witness, side.witnesses))}


def _witness(witness: Witness) -> dict[str, Any]:
    return only(witness, "document_id", "anchor_text", "quote", "publisher", "date")
