"""A graph answer as structured values with their evidence, for when Synthesis cannot word it."""

from collections.abc import Sequence

from cocite.v1 import common_pb2, resolver_pb2, synthesis_pb2


def items_of(result: resolver_pb2.AnswerResult) -> list[resolver_pb2.AnswerItem]:
    return [*result.agents, *result.patients, *result.beneficiaries, *result.values]


def _events_of(result: resolver_pb2.AnswerResult) -> list[resolver_pb2.AnswerEvent]:
    return [*result.events, *(link.event for link in result.chain if link.HasField("event"))]


def facts_of(result: resolver_pb2.AnswerResult) -> list[common_pb2.KnownFact]:
    """All that a result rests on, and what that overruled or replaced."""
    of_items = [fact for item in items_of(result) for fact in (*item.facts, *item.via, *item.rivals)]
    return [*of_items, *(event.fact for event in _events_of(result))]


def lowest_tier(result: resolver_pb2.AnswerResult) -> common_pb2.Tier.ValueType:
    tiers = [item.tier for item in items_of(result)] + [event.fact.tier for event in _events_of(result)]
    return min(tiers, default=common_pb2.TIER_UNSPECIFIED)


def unworded(result: resolver_pb2.AnswerResult, sides: Sequence[common_pb2.Side]) -> synthesis_pb2.SynthesizeResponse:
    response = synthesis_pb2.SynthesizeResponse(language="en", outcome=synthesis_pb2.OUTCOME_ANSWERED, sides=sides)
    parts = [(item.canonical_name, list(item.facts)) for item in items_of(result)]
    parts += [(event.sentence, [event.fact]) for event in _events_of(result)]
    lines = []
    for value, facts in parts:
        labels = [_cite(response, evidence) for fact in facts[:1] for evidence in fact.evidence]
        response.values.append(value)
        lines.append(f"{value} {''.join(labels)}".rstrip())
    if not parts:
        response.outcome = synthesis_pb2.OUTCOME_NO_ANSWER
    elif any(item.status == common_pb2.FACT_STATUS_DISPUTED for item in items_of(result)):
        response.outcome = synthesis_pb2.OUTCOME_DISPUTED
    response.answer = response.formatted = "\n".join(lines) or f"No answer: {result.reason}."
    return response


def _cite(response: synthesis_pb2.SynthesizeResponse, evidence: common_pb2.Evidence) -> str:
    shared = {field.name: value for field, value in evidence.ListFields() if field.name not in ("date", "publisher")}
    citation = response.citations.add(label=f"C{len(response.citations) + 1}", support=1.0, **shared)
    return f"[{citation.label}]"
