"""Weighed answers as messages, each with its witnesses."""

from collections.abc import Iterator, Mapping, Sequence

from cocite.v1 import common_pb2
from cocite_knowledge.api.fact_messages import evidence_messages, tier_of
from cocite_knowledge.api.match_messages import worded_fact
from cocite_knowledge.model.ids import source_id
from cocite_knowledge.model.records import Claim
from cocite_knowledge.store import Scope
from cocite_knowledge.store.copies import reprints_of
from cocite_knowledge.store.origins import origin_names
from cocite_knowledge.store.sources import stored_sources
from cocite_knowledge.weighing.sides import Weighed

_MOST_WITNESSES = 100

_Evidence = Mapping[int, common_pb2.Evidence]


def side_messages(scope: Scope, weighed: Sequence[Weighed], read: _Evidence) -> list[common_pb2.Side]:
    """`read` has the evidence of each claim that is not stored."""
    listed = {each.answer: list(_within_the_cap(each.origins)) for each in weighed}
    stored = [claim for origins in listed.values() for origin in origins for claim in origin if claim.id not in read]
    stored += [told.claims[0] for each in weighed if (told := each.answer.stored)]
    evidence = {**_as_the_store_knows_it(scope, read), **evidence_messages(scope, stored)}
    sides = []
    for each in weighed:
        answer, origins = each.answer, listed[each.answer]
        witnesses = [witness for origin in origins for witness in _witnesses(scope, origin, evidence)]
        side = common_pb2.Side(
            value=answer.value,
            status=common_pb2.SideStatus.ValueType(each.status or common_pb2.SIDE_STATUS_OTHER),
            tier=tier_of(each.tier),
            origin_count=len(each.origins),
            source_count=sum(map(len, each.origins)),
            witnesses=witnesses,
            distinction=each.distinction,
            time=each.time,
        )
        if (told := answer.stored) and told.fact:
            side.fact.CopyFrom(worded_fact(scope, told.fact, told.fact.conflict_id, [evidence[told.claims[0].id]]))
        sides.append(side)
    return sides


def _within_the_cap(origins: Sequence[Sequence[Claim]]) -> Iterator[Sequence[Claim]]:
    """Every origin's first source has a place before any copy has."""
    spare = _MOST_WITNESSES - len(origins)
    for origin in origins[:_MOST_WITNESSES]:
        yield origin[: 1 + max(spare, 0)]
        spare -= len(origin) - 1


def _as_the_store_knows_it(scope: Scope, read: _Evidence) -> _Evidence:
    """A passage carries only the origin and date that its document states."""
    rows = stored_sources(scope, (source_id(each.document_id) for each in read.values()))
    names = origin_names(scope, (row.origin_id for row in rows.values()))
    for each in read.values():
        if row := rows.get(source_id(each.document_id)):
            each.origin, each.date = names[row.origin_id], row.date
    return read


def _witnesses(scope: Scope, origin: Sequence[Claim], evidence: _Evidence) -> Iterator[common_pb2.Witness]:
    first = evidence[origin[0].id]
    copies = reprints_of(scope, origin[0].source_id, (claim.source_id for claim in origin[1:]))
    for claim in origin:
        given = evidence[claim.id]
        witness = common_pb2.Witness(**{field.name: value for field, value in given.ListFields()})
        # Sources that repeat a long sentence are one witness of it, whatever their origins are otherwise.
        witness.origin = first.origin or first.document_id
        is_edition = given.title and (given.title, given.publisher) == (first.title, first.publisher)
        witness.reprint = claim.source_id in copies and not (is_edition and given.date != first.date)
        yield witness
