"""An answer from the graph, from its message."""

from cocite.v1 import resolver_pb2 as pb
from cocite_synthesis.api.side_messages import fact_from, status_from, tier_from
from cocite_synthesis.model.resolved import Event, Item, Resolved, Shape

MOST_SIDES = 20

_ORDERS = {pb.TEMPORAL_ORDER_BEFORE: "before", pb.TEMPORAL_ORDER_AFTER: "after", pb.TEMPORAL_ORDER_DURING: "during"}
_CONFIDENCES = {pb.CONFIDENCE_LOW: "low", pb.CONFIDENCE_MEDIUM: "medium", pb.CONFIDENCE_HIGH: "high"}
_COUNTS = {pb.WANTED_COUNT: Shape.COUNT, pb.WANTED_OCCURRENCES: Shape.OCCURRENCES}


def resolved_from(result: pb.AnswerResult) -> Resolved:
    items = [*result.agents, *result.patients, *result.beneficiaries, *result.values]
    events = [*result.events, *(link.event for link in result.chain if link.HasField("event"))]
    return Resolved(
        shape=_shape_of(result, has_items=bool(items)),
        names=[item.canonical_name for item in items],
        items=list(map(_item_from, items if result.beneficiaries else items[:MOST_SIDES])),
        events=list(map(_event_from, events)),
        anchor=_event_from(result.anchor) if result.HasField("anchor") else None,
        order=_ORDERS.get(result.temporal_order, ""),
        stated_cause=result.stated_cause,
        confidence=_CONFIDENCES.get(result.confidence, ""),
        reason=result.reason,
    )


def _shape_of(result: pb.AnswerResult, *, has_items: bool) -> Shape:
    if result.answer_type == pb.ANSWER_TYPE_EVENT_LIST:
        return Shape.SEQUENCE
    if result.answer_type == pb.ANSWER_TYPE_CHAIN:
        return Shape.EXPLANATION
    if result.answer_type in (pb.ANSWER_TYPE_NO_ANSWER, pb.ANSWER_TYPE_UNSPECIFIED) or not has_items:
        return Shape.NOTHING
    return Shape.GAINS if result.beneficiaries else _COUNTS.get(result.wanted, Shape.ITEMS)


def _item_from(item: pb.AnswerItem) -> Item:
    facts, via, rivals = (list(map(fact_from, listed)) for listed in (item.facts, item.via, item.rivals))
    status, tier = status_from(item.status), tier_from(item.tier)
    return Item(item.canonical_name, status, tier, item.origin_count, facts, via, rivals, item.merely_follows)


def _event_from(event: pb.AnswerEvent) -> Event:
    return Event(fact_from(event.fact), event.sentence.rstrip(".") or event.event_type)
