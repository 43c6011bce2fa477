"""Short ways to write AnswerResolver's messages."""

from cocite.v1 import common_pb2
from cocite.v1 import resolver_pb2 as pb
from cocite_resolver.api.servicer import ResolverServicer
from cocite_resolver.settings import ResolverSettings

SERVICER = ResolverServicer(ResolverSettings())


def event(event_id, kind, *participants, status="ACCEPTED", tier="BRONZE", origins=1, fact="", **fields):
    known = common_pb2.KnownFact(
        fact_id=fact, status=f"FACT_STATUS_{status}", tier=f"TIER_{tier}", origin_count=origins
    )
    return pb.Event(id=event_id, type=kind, participants=participants, fact=known, **fields)


def entity(entity_id, kind="PERSON", name="", event_count=0):
    return pb.Entity(
        id=entity_id, canonical_name=name or entity_id, type=f"ENTITY_TYPE_{kind}", event_count=event_count
    )


def plan(intent, *seeds, types=(), role=None, constraints=None, **fields):
    return pb.QueryPlan(
        intent=f"INTENT_{intent}",
        seed_entities=seeds,
        seed_roles=[f"ROLE_{role}"] if role else [],
        target_event_types=types,
        constraints=constraints,
        **fields,
    )


def resolve(query, events, entities=()):
    return SERVICER.Resolve(pb.ResolveRequest(plan=query, events=events, entities=entities, debug=True), None).result


def names(items):
    return [item.canonical_name for item in items]


def ids(events):
    return [each.event_id for each in events]


def chain(result):
    return [link.entity.id or link.event.event_id for link in result.chain]
