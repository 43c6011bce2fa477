"""Answers, search results and checks of claims."""

import re
import textwrap
from collections.abc import Iterable

from cocite.errors import Internal
from cocite.v1.gateway_pb2 import ROUTE_GRAPH, AskResponse, AskStreamResponse
from cocite.v1.synthesis_pb2 import OUTCOME_ANSWERED, CitationCheck, Degradation, SearchResponse
from cocite_cli import output
from cocite_cli.views.screen import Screen, Span
from cocite_cli.views.words import badge, dotted, quote

_LABELS = re.compile(r"((?:\[[CS]\d+\])+(?:\[[^\[\]\n]{1,80}\])*)")
_SNIPPET_CHARACTERS = 320


def answer(screen: Screen, response: AskResponse) -> None:
    screen.line(*_prose(response.answer))
    _grounds(screen, response)


def show_stream(question: str, updates: Iterable[AskStreamResponse]) -> AskResponse:
    """Prints an answer as it is written, and returns it."""
    screen, started = Screen(), False
    for update in updates:
        if not update.HasField("response"):
            screen.piece(*_prose(update.text))
            started = True
            continue
        screen.line(*_prose("" if started else update.response.answer))
        if update.response.question not in ("", question):
            screen.line((f"Read as: {update.response.question}", "dim"))
        _grounds(screen, update.response)
        screen.gap()
        return update.response
    raise Internal("the answer's stream ended early")


def _prose(text: str) -> list[Span]:
    return [(part, "cyan" if index % 2 else "bold") for index, part in enumerate(_LABELS.split(text))]


def _grounds(screen: Screen, response: AskResponse) -> None:
    if response.citations:
        screen.gap()
    for citation in response.citations:
        _source(screen, citation.label, citation.document_id, citation.title, citation.anchor_text, citation.url)
        quote(screen, citation.quote, indent=5)
    screen.gap()
    screen.line(*dotted(*_standing(response)))
    for note in response.notes:
        screen.line((note, "dim"))
    _losses(response.degraded)
    if response.trace:
        screen.heading("Trace")
        for step in response.trace:
            screen.line(step, indent=2)
    if response.prompt:
        screen.heading("Prompt")
        screen.line(response.prompt, indent=2)


def _losses(degraded: Iterable[Degradation]) -> None:
    for loss in degraded:
        output.note(f"Did without {loss.missing}: {loss.reason}")


def _standing(response: AskResponse) -> list[Span]:
    writer = f" ({response.model})" if response.model else ""
    return [
        "" if response.outcome == OUTCOME_ANSWERED else badge(response, "outcome"),
        badge(response, "tier"),
        ("from facts" if response.route == ROUTE_GRAPH else f"from passages{writer}", "dim"),
    ]


def _source(screen: Screen, tag: str, document_id: str, title: str, anchor: str, url: str = "") -> None:
    details = dotted(
        document_id,
        (anchor[1:-1], "green"),
        ("" if title in document_id or title in anchor else title, "dim"),
        (url, "dim"),
    )
    screen.line((f"[{tag}] ", "cyan"), *details)


def search_results(screen: Screen, response: SearchResponse) -> None:
    _losses(response.degraded)
    if not response.chunks and not response.summaries:
        output.note("Nothing was found.")
    if response.chunks:
        screen.line(("Passages", "bold"))
    for chunk in response.chunks:
        _source(screen, chunk.label, chunk.document_id, chunk.metadata.title, chunk.anchor_text)
        screen.line(output.one_line(chunk.text), indent=5)
    if response.summaries:
        screen.heading("Documents")
    for summary in response.summaries:
        _source(screen, summary.label, summary.document_id, summary.metadata.title, "", summary.metadata.url)
        screen.line(textwrap.shorten(summary.text, _SNIPPET_CHARACTERS, placeholder="…"), indent=5)


def citation_check(screen: Screen, check: CitationCheck) -> None:
    verdict = ("Not checked", "yellow") if check.unchecked else badge(check, "verdict")
    screen.line(*dotted(verdict, (f"support {check.support:.2f}", "dim"), check.reason))
    quote(screen, check.quote, indent=2)
