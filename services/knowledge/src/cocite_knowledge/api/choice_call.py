"""A person's choice among values that were read, and that no stored conflict holds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import grpc

from cocite.v1 import common_pb2, knowledge_pb2
from cocite_knowledge.api.fact_messages import decision_message, keeping
from cocite_knowledge.api.fields import text_of
from cocite_knowledge.api.replacing import check_seen
from cocite_knowledge.model.ids import source_id
from cocite_knowledge.model.records import Decision
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.decisions import choose
from cocite_knowledge.store.rows import decisions_of
from cocite_knowledge.weighing.chosen_readings import decisions_between, pairs_between, reading_id


class _Side(NamedTuple):
    value: str
    readings: set[int]


@dataclass(frozen=True)
class ChoiceCalls:
    settings: KnowledgeSettings
    store: Store

    def ChooseReadings(
        self, request: knowledge_pb2.ChooseReadingsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ChooseReadingsResponse:
        reasoning = text_of("reasoning", request.reasoning, self.settings, required=False)
        given = [side for side in request.sides if side.readings]
        sides = [_side(side.readings[0].value, (each.evidence for each in side.readings)) for side in given]
        kept = {each for own, side in zip(sides, given, strict=True) if side.is_kept for each in own.readings}
        with self.store.write(request.collection) as scope:
            standing = _standing(sides, decisions_of(scope))
            chosen = decisions_between([side.readings for side in sides], kept, reasoning, scope.now)
            if chosen == standing:
                return knowledge_pb2.ChooseReadingsResponse()
            replaced = _latest(sides, standing)
            check_seen(replaced, request, is_undo=not kept)
            choose(scope, standing, chosen)
        return knowledge_pb2.ChooseReadingsResponse(replaced=replaced)


def decision_between(
    weighed: Sequence[common_pb2.Side], decisions: Mapping[int, Decision]
) -> knowledge_pb2.Decision | None:
    """The one that a choice among these sides would replace."""
    sides = [_side(side.value, side.witnesses) for side in weighed if side.status != common_pb2.SIDE_STATUS_OTHER]
    return _latest(sides, _standing(sides, decisions))


def _side(value: str, said: Iterable[common_pb2.Evidence | common_pb2.Witness]) -> _Side:
    return _Side(value, {reading_id(source_id(each.document_id), each.quote, value) for each in said})


def _standing(sides: Sequence[_Side], decisions: Mapping[int, Decision]) -> dict[int, Decision]:
    return {pair: decisions[pair] for pair in pairs_between([side.readings for side in sides]) if pair in decisions}


def _latest(sides: Sequence[_Side], standing: Mapping[int, Decision]) -> knowledge_pb2.Decision | None:
    if not standing:
        return None
    latest = max(standing.values(), key=lambda each: (each.decided_at, each.reasoning))
    kept = {reading for each in standing.values() for reading in each.kept}
    values = [side.value for side in sides if side.readings & kept]
    return decision_message(keeping(values, is_all=len(values) == len(sides)), latest.reasoning, latest.decided_at)
