"""Requests for an answer from their messages, and answers to theirs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from google.protobuf.json_format import MessageToDict

from cocite.v1 import common_pb2, resolver_pb2
from cocite.v1 import synthesis_pb2 as pb
from cocite_models.llm import Usage
from cocite_runtime.errors import InvalidArgument
from cocite_synthesis.api.result_messages import MOST_SIDES
from cocite_synthesis.api.search_messages import anchor_message, chunk_message, summary_message
from cocite_synthesis.api.side_messages import fact_from, side_message
from cocite_synthesis.checking.checker import Finding
from cocite_synthesis.model.anchors import anchor_text, link
from cocite_synthesis.model.answers import Answer, Citation
from cocite_synthesis.model.inquiry import Inquiry, Premise, Seed, Turn
from cocite_synthesis.model.records import Results
from cocite_synthesis.model.sources import Sources
from cocite_synthesis.search.outside import categorise
from cocite_synthesis.writing.formatting import format_answer
from cocite_text.languages import UnknownLanguage, validate_language

_Request = pb.SynthesizeRequest | pb.FindAnswersRequest


def inquiry_from(request: pb.SynthesizeRequest, k: int, language_of: Callable[[str], str]) -> Inquiry:
    """`language_of` gives the language in which to answer a question, if the request names none."""
    try:
        language = validate_language(request.language or language_of(request.question))
    except UnknownLanguage as error:
        raise InvalidArgument(f"language: {error}") from error
    return replace(
        question_from(request, k),
        language=language,
        history=turns_from(request.history),
        instructions=request.instructions,
    )


def question_from(request: _Request, k: int) -> Inquiry:
    """All that finding needs to know."""
    seeds = seeds_from(request) if _asks_for_one_role(request.plan) else ()
    return Inquiry(
        request.question.strip(),
        k=k,
        facts=tuple(dict.fromkeys(map(fact_from, request.known_facts))),
        seeds=seeds,
        premise=_premise_from(request),
        names=seeds_from(request),
    )


def turns_from(history: Iterable[pb.Turn]) -> tuple[Turn, ...]:
    return tuple(Turn(turn.question, turn.answer) for turn in history)


def results_from(message: pb.SearchResults) -> Results:
    try:
        results = [
            (each.id, each.text, {"title": each.title or None, "uri": each.uri or None} | MessageToDict(each.metadata))
            for each in message.results
        ]
    except ValueError as error:
        raise InvalidArgument("search_results.metadata: holds a number that is not finite") from error
    return categorise(results)


def response_message(answer: Answer, sources: Sources, *, with_prompt: bool) -> pb.SynthesizeResponse:
    return pb.SynthesizeResponse(
        outcome=pb.Outcome.Value(f"OUTCOME_{answer.outcome.name}"),
        answer=answer.text,
        values=answer.values,
        citations=map(_citation_message, answer.citations),
        summaries=[summary_message(summary, f"S{n}") for n, summary in enumerate(sources.results.summaries, 1)],
        chunks=[chunk_message(source.chunk, source.label) for source in sources.chunks],
        total_results=sources.results.total,
        model=answer.model,
        language=answer.language,
        prompt=answer.prompt if with_prompt else "",
        formatted=format_answer(answer, sources),
        notes=answer.notes,
        sides=map(side_message, answer.sides[:MOST_SIDES]),
        degraded=degradations(answer.degraded),
        confidence=answer.confidence,
        nearest=map(_citation_message, answer.nearest),
    )


def as_retrieved(response: pb.SynthesizeResponse, found: pb.FindAnswersResponse) -> None:
    """Gives the results back as they came, with the fields that wording them did not need."""
    for ours, theirs in zip(response.summaries, found.summaries, strict=False):
        ours.CopyFrom(theirs)
    for chunk, retrieved in zip(response.chunks, found.chunks, strict=False):
        chunk.CopyFrom(retrieved)


def degradations(degraded: Mapping[str, str]) -> list[pb.Degradation]:
    return [pb.Degradation(missing=missing, reason=reason) for missing, reason in degraded.items()]


def check_message(finding: Finding) -> pb.CitationCheck:
    quotes = finding.quotes
    return pb.CitationCheck(
        verdict=pb.Verdict.Value(f"VERDICT_{finding.verdict.name}"),
        support=finding.support,
        quote=quotes[0].joined(quotes[-1]).text if quotes else "",
        reason=finding.reason,
        unchecked=finding.unchecked,
    )


def _citation_message(citation: Citation) -> pb.Citation:
    return pb.Citation(
        label=citation.label,
        document_id=citation.document_id,
        version=citation.version,
        title=citation.title,
        anchor_text=anchor_text(citation.anchor),
        anchor=anchor_message(citation.anchor),
        start=citation.start,
        end=citation.end,
        quote=citation.quote,
        support=citation.support,
        url=link(citation.url, citation.anchor),
        origin=citation.origin,
    )


def _asks_for_one_role(plan: resolver_pb2.QueryPlan) -> bool:
    """Only a plan for one event has roles that one sentence can be held to."""
    is_count = plan.wanted in (resolver_pb2.WANTED_COUNT, resolver_pb2.WANTED_OCCURRENCES)
    return plan.intent == resolver_pb2.INTENT_FACT and len(plan.path) <= 1 and not is_count


def _premise_from(request: _Request) -> Premise | None:
    plan, wordings = request.plan, tuple(filter(str.strip, request.wordings))
    parties = dict(zip(plan.seed_roles, seeds_from(request), strict=False))
    agent, patient = parties.get(resolver_pb2.ROLE_AGENT), parties.get(resolver_pb2.ROLE_PATIENT)
    if plan.intent == resolver_pb2.INTENT_FACT or plan.path or not (wordings and (agent or patient)):
        return None
    return Premise(agent, patient, wordings, asks_why=plan.intent == resolver_pb2.INTENT_CAUSAL)


def seeds_from(request: _Request) -> tuple[Seed, ...]:
    names = [[seed.canonical_name, *seed.aliases] for seed in request.seeds]
    names = names or [[name] for name in request.plan.seed_entities]
    return tuple(Seed(known) for each in names if (known := tuple(name.strip() for name in each if name.strip())))


def usage_message(usage: Usage) -> common_pb2.TokenUsage | None:
    if usage == Usage():
        return None
    return common_pb2.TokenUsage(input_tokens=usage.input_tokens, output_tokens=usage.output_tokens)
