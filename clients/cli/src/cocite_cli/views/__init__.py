"""How each result looks to a person."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from google.protobuf.message import Message

from cocite.v1 import gateway_pb2 as gateway
from cocite.v1 import knowledge_pb2 as knowledge
from cocite.v1 import survey_pb2 as survey
from cocite.v1 import synthesis_pb2 as synthesis
from cocite_cli.views import answers, facts, surveys, tables
from cocite_cli.views.screen import Screen

_VIEWS: dict[type[Message], Callable[[Screen, Any], None]] = {
    gateway.AskResponse: answers.answer,
    gateway.CorroborateResponse: answers.corroboration,
    gateway.CorroborateDraftResponse: answers.draft_sentence,
    survey.Dispute: surveys.dispute,
    synthesis.SearchResponse: answers.search_results,
    synthesis.CitationCheck: answers.citation_check,
    knowledge.CompareTripletsResponse: facts.comparison,
    knowledge.Conflict: facts.conflict,
    knowledge.ExplainFactResponse: facts.explanation,
    knowledge.Fact: facts.fact,
    knowledge.GetVerificationStatsResponse: facts.statistics,
    knowledge.Judgment: facts.judgment,
    knowledge.PromoteBatchResponse: facts.promotions,
    knowledge.PromoteIfEligibleResponse: facts.promotion,
    knowledge.SimilarFact: facts.similar_fact,
    knowledge.VerifyTripletResponse: facts.verification,
}

_ROWS: dict[type[Message], Callable[[Any], tables.Row]] = {
    gateway.AuditEntry: tables.audit_entry,
    gateway.Document: tables.document,
    gateway.Key: tables.key,
    knowledge.Fact: tables.fact,
    knowledge.NameDecision: tables.name_decision,
    knowledge.SimilarFact: tables.similar_fact,
    knowledge.Source: tables.source,
}

_LISTS: dict[type[Message], Callable[[Screen, Any], None]] = {
    survey.Change: surveys.changes,
    survey.Dispute: surveys.disputes,
    survey.GridRow: surveys.grid,
    survey.PhraseMention: surveys.mentions,
    survey.TimelineEvent: surveys.timeline,
}


def show(message: Message, *, heading: str | None = None) -> None:
    screen = Screen()
    if heading is not None:
        screen.line((f"# {heading}", "bold dim"))
    _VIEWS[type(message)](screen, message)
    if heading is not None:
        screen.gap()


def show_all(messages: Iterable[Message]) -> bool:
    """Prints messages of one type as they arrive. Returns whether there were any."""
    screen, rest = Screen(), iter(messages)
    first = next(rest, None)
    if first is None:
        return False
    if type(first) in _LISTS:
        _LISTS[type(first)](screen, chain([first], rest))
        return True
    if type(first) in _ROWS and not (screen.is_narrow and type(first) in _VIEWS):
        screen.table(map(_ROWS[type(first)], chain([first], rest)))
        return True
    _VIEWS[type(first)](screen, first)
    for message in rest:
        screen.gap()
        _VIEWS[type(message)](screen, message)
    return True
