"""Answers, search results and checks of claims."""

import re
import textwrap
from collections.abc import Iterable

from cocite.errors import Internal
from cocite.v1.gateway_pb2 import (
    ROUTE_GRAPH,
    ROUTE_SURVEY,
    AskResponse,
    AskStreamResponse,
    CorroborateDraftResponse,
    CorroborateResponse,
)
from cocite.v1.synthesis_pb2 import (
    OUTCOME_ANSWERED,
    VERDICT_SUPPORTED,
    CitationCheck,
    Degradation,
    SearchResponse,
)
from cocite_cli import output
from cocite_cli.views.screen import Screen, Span
from cocite_cli.views.words import badge, dotted, quote

_LABELS = re.compile(r"((?:\[[CS]\d+\])+(?:\[[^\[\]\n]{1,80}\])*)")
_ROUTES = {ROUTE_GRAPH: "from facts", ROUTE_SURVEY: "from a survey"}
_SNIPPET_CHARACTERS = 320
_WITNESSES_IN_A_DRAFT = 3


def answer(screen: Screen, response: AskResponse) -> None:
    screen.line(*_prose(response.answer))
    _grounds(screen, response)


def corroboration(screen: Screen, response: CorroborateResponse) -> None:
    screen.line(mark_of(response))
    screen.line(*_prose(response.answer))
    _evidence(screen, response)
    _remarks(screen, response)


def draft_sentence(screen: Screen, sentence: CorroborateDraftResponse) -> None:
    checked = sentence.corroboration
    screen.line(*dotted(mark_of(checked), (checked.statement, "bold")))
    for side in checked.sides:
        for witness in side.witnesses[:_WITNESSES_IN_A_DRAFT]:
            screen.line(
                (f"{side.value}: ", "dim"), *dotted(witness.document_id, (witness.anchor_text[1:-1], "green")), indent=2
            )
            quote(screen, witness.quote, indent=4)
    _losses(checked.degraded)


def mark_of(response: CorroborateResponse) -> tuple[str, str]:
    if response.verdict == VERDICT_SUPPORTED and response.sides[0].origin_count == 1:
        return "Supported by one origin", "yellow"
    return badge(response, "verdict")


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


def _evidence(screen: Screen, response: AskResponse | CorroborateResponse) -> None:
    if response.citations:
        screen.gap()
    for citation in response.citations:
        _source(screen, citation.label, citation.document_id, citation.title, citation.anchor_text, citation.url)
        quote(screen, citation.quote, indent=5)
    if others := [(side, witness) for side in response.sides for witness in side.witnesses if not witness.label]:
        screen.heading("Other witnesses")
    for side, witness in others:
        value = (f"for {side.value}" if len(response.sides) > 1 else "", "bold")
        known = [(witness.anchor_text[1:-1], "green"), (witness.publisher, "dim"), (witness.date, "dim")]
        screen.line(*dotted(witness.document_id, *known, ("reprint" * witness.reprint, "dim"), value), indent=2)


def _remarks(screen: Screen, response: AskResponse | CorroborateResponse) -> None:
    for note in response.notes:
        screen.line((note, "dim"))
    _losses(response.degraded)


def _grounds(screen: Screen, response: AskResponse) -> None:
    _evidence(screen, response)
    if response.nearest and not response.citations:
        screen.heading("Nearest sentences, which are not answers")
        for each in response.nearest:
            screen.line(*dotted(each.document_id, (each.anchor_text[1:-1], "green")), indent=2)
            quote(screen, each.quote, indent=5)
    screen.gap()
    screen.line(*dotted(*_standing(response)))
    _remarks(screen, response)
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
        (_ROUTES.get(response.route, f"from passages{writer}"), "dim"),
        (f"confidence {response.confidence:.2f}" if response.confidence else "", "dim"),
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
    for note in response.notes:
        output.note(note)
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
