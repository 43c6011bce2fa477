"""An answer as a message, with the wording and evidence that came with its events."""

from collections.abc import Iterable, Mapping, Sequence

from cocite.v1 import common_pb2
from cocite.v1 import resolver_pb2 as pb
from cocite_resolver.resolving.events import Entity, Event
from cocite_resolver.resolving.results import Answer, Item

_MAX_FACTS = 20
_MAX_EVIDENCE = 5

Given = Mapping[str, pb.Event]


def result_message(answer: Answer, events: Iterable[pb.Event]) -> pb.AnswerResult:
    supporting = [event.id for event in answer.supporting_events]
    needed = frozenset(supporting)
    given = {event.id: event for event in events if event.id in needed}
    answering = {event.fact_id for item in answer.items for event in item.support}

    def items(listed: Iterable[Item]) -> list[pb.AnswerItem]:
        return [_item(item, given, answering) for item in listed]

    return pb.AnswerResult(
        answer_type=pb.AnswerType.ValueType(answer.type),
        agents=items(answer.agents),
        patients=items(answer.patients),
        beneficiaries=items(answer.beneficiaries),
        values=items(answer.values),
        events=[_event(event, given) for event in answer.events],
        chain=[_link(link, given) for link in answer.chain],
        reason=answer.reason,
        confidence=pb.Confidence.ValueType(answer.confidence),
        supporting_event_ids=supporting,
        debug_trace=answer.trace,
        anchor=answer.anchor and _event(answer.anchor, given),
        temporal_order=pb.TemporalOrder.ValueType(answer.temporal_order or 0),
        wanted=pb.Wanted.ValueType(answer.wanted),
        stated_cause=answer.stated_cause,
        weakly_supported=answer.is_weak,
    )


def _item(item: Item, given: Given, answering: set[str]) -> pb.AnswerItem:
    mentions: dict[str, list[pb.Event]] = {}
    for event in item.support:
        mentions.setdefault(event.fact, []).append(given[event.id])
    shown = list(mentions.values())[:_MAX_FACTS]
    rivals = {rival.fact_id: rival for told in shown for rival in told[0].rivals if rival.fact_id not in answering}
    return pb.AnswerItem(
        entity_id=item.entity_id,
        canonical_name=item.name,
        frequency=item.frequency,
        tier=common_pb2.Tier.ValueType(item.tier),
        status=common_pb2.FactStatus.ValueType(item.status),
        origin_count=item.origin_count,
        facts=map(_fact, shown),
        via=[_fact([given[event.id]]) for event in item.via],
        rivals=rivals.values(),
        merely_follows=item.merely_follows,
    )


def _fact(mentions: Sequence[pb.Event]) -> common_pb2.KnownFact:
    """One fact with its best evidence: a quote from each origin before a second from any."""
    first = mentions[0]
    if len(mentions) == 1 and first.fact.evidence:
        return first.fact
    seen: dict[str, int] = {}
    ranked = []
    for evidence in (evidence for mention in mentions for evidence in mention.fact.evidence):
        seen[evidence.origin] = seen.get(evidence.origin, 0) + 1
        ranked.append((seen[evidence.origin], evidence))
    fact = common_pb2.KnownFact()
    fact.CopyFrom(first.fact)
    del fact.evidence[:]
    fact.evidence.extend(evidence for _, evidence in sorted(ranked, key=lambda entry: entry[0])[:_MAX_EVIDENCE])
    if not ranked and first.sentence:  # A caller's own event is its own evidence.
        fact.evidence.add(document_id=first.position.document_id, quote=first.sentence)
    return fact


def _event(event: Event, given: Given) -> pb.AnswerEvent:
    message = given[event.id]
    return pb.AnswerEvent(event_id=event.id, event_type=event.type, sentence=message.sentence, fact=_fact([message]))


def _link(link: Entity | Event, given: Given) -> pb.ChainLink:
    if isinstance(link, Event):
        return pb.ChainLink(event=_event(link, given))
    kind = common_pb2.EntityType.ValueType(link.type)
    return pb.ChainLink(entity=pb.Entity(id=link.id, canonical_name=link.name, type=kind, event_count=link.event_count))
