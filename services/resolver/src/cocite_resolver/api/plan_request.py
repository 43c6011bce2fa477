"""Checks the mentions of a PlanRequest, and takes from them what the grammar needs."""

from cocite.v1 import resolver_pb2 as pb
from cocite_resolver.plan import Role
from cocite_resolver.planning.mentions import Candidate, Form, Mention, Sense
from cocite_runtime.errors import InvalidArgument


def read_mentions(request: pb.PlanRequest) -> list[Mention]:
    return [_mention(f"mentions[{index}]", one, request.question) for index, one in enumerate(request.mentions)]


def _mention(field: str, message: pb.Mention, question: str) -> Mention:
    rest = (message.rest_start, message.rest_end) if message.rest_end else None
    for start, end in filter(None, ((message.start, message.end), rest)):
        if not 0 <= start < end <= len(question):
            raise InvalidArgument(f"{field}: {start} to {end} is no span of the question")
    scores = [candidate.score for candidate in message.entities] + [sense.score for sense in message.relations]
    if not all(0 <= score <= 1 for score in scores):
        raise InvalidArgument(f"{field}: a score must be from 0 to 1")
    if not all(candidate.entity.id for candidate in message.entities):
        raise InvalidArgument(f"{field}.entities: an entity has no id")
    candidates = tuple(
        Candidate(
            one.entity.id, one.entity.canonical_name, one.score, frozenset(one.agent_of), frozenset(one.patient_of)
        )
        for one in message.entities
    )
    senses = tuple(_sense(f"{field}.relations", one) for one in message.relations)
    return Mention(message.start, message.end, candidates, senses, message.kind, rest)


def _sense(field: str, message: pb.RelationCandidate) -> Sense:
    if not message.event_type or message.form not in pb.Form.values():
        raise InvalidArgument(f"{field}: a relation needs an event_type and a known form")
    return Sense(
        message.event_type,
        Form(message.form),
        Role.PATIENT if message.role == pb.ROLE_PATIENT else Role.AGENT,
        frozenset(message.prepositions or [""]),
        message.score,
        message.single_agent,
        message.single_patient,
        message.value_type,
        frozenset(message.agent_kinds),
        frozenset(message.patient_kinds),
    )
