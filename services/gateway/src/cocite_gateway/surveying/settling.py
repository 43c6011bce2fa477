"""A person's decision on a dispute."""

from cocite.v1 import common_pb2, knowledge_pb2
from cocite.v1 import survey_pb2 as pb
from cocite_gateway.peers import Peers
from cocite_runtime.errors import InvalidArgument
from cocite_text.values.sameness import same_value


def settle(peers: Peers, dispute: pb.Dispute, request: pb.ResolveDisputeRequest) -> None:
    """As a decision on its stored conflict, if that has a fact for every side, and else on what was read."""
    kept = [_side_meant(dispute, request.keep_value)] if request.keep_value else list(dispute.sides)
    if dispute.conflict_id and all(side.fact.fact_id for side in dispute.sides):
        decision = knowledge_pb2.ResolveConflictRequest(
            collection=request.collection, conflict_id=dispute.conflict_id, reasoning=request.reasoning
        )
        if request.keep_value:
            decision.keep_fact_id = kept[0].fact.fact_id
        else:
            setattr(decision, "undo" if request.undo else "keep_all", True)
        peers.knowledge.ResolveConflict(decision)
        return
    choice = knowledge_pb2.ChooseReadingsRequest(collection=request.collection, reasoning=request.reasoning)
    for side in dispute.sides:
        chosen = choice.sides.add(is_kept=side in kept and not request.undo)
        for witness in side.witnesses:
            evidence = common_pb2.Evidence(document_id=witness.document_id, quote=witness.quote)
            chosen.readings.add(value=side.value, evidence=evidence)
    peers.knowledge.ChooseReadings(choice)


def _side_meant(dispute: pb.Dispute, value: str) -> common_pb2.Side:
    exact = [side for side in dispute.sides if side.value == value]
    if len(meant := exact or [side for side in dispute.sides if same_value(side.value, value)]) != 1:
        raise InvalidArgument(f"keep_value: give one of {', '.join(repr(side.value) for side in dispute.sides)}")
    return meant[0]
