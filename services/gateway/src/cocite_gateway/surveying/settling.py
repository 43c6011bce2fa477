"""A person's decision on a dispute."""

from cocite.v1 import common_pb2, knowledge_pb2
from cocite.v1 import survey_pb2 as pb
from cocite_gateway.peers import Peers
from cocite_runtime.errors import InvalidArgument
from cocite_text.values.sameness import same_value


def is_stored(dispute: pb.Dispute) -> bool:
    """Then it is decided on its conflict, and else on what was read."""
    return bool(dispute.conflict_id) and all(side.fact.fact_id for side in dispute.sides)


def settle(peers: Peers, dispute: pb.Dispute, request: pb.ResolveDisputeRequest) -> knowledge_pb2.Effects:
    kept = [_side_meant(dispute, request.keep_value)] if request.keep_value else list(dispute.sides)
    here, elsewhere = (_on_conflict, _on_readings) if is_stored(dispute) else (_on_readings, _on_conflict)
    replaces = request.replaces if request.HasField("replaces") or not request.undo else None
    effects = knowledge_pb2.Effects()
    # Sides come and go with documents, so the decision that this one replaces may have been made in the other way.
    if dispute.conflict_id and dispute.HasField("decision"):
        effects.MergeFrom(elsewhere(peers, dispute, request, [], replaces))
    effects.MergeFrom(here(peers, dispute, request, [] if request.undo else kept, replaces))
    return effects


def _on_conflict(
    peers: Peers,
    dispute: pb.Dispute,
    request: pb.ResolveDisputeRequest,
    kept: list[common_pb2.Side],
    replaces: str | None,
) -> knowledge_pb2.Effects:
    decision = knowledge_pb2.ResolveConflictRequest(
        collection=request.collection, conflict_id=dispute.conflict_id, reasoning=request.reasoning, replaces=replaces
    )
    if len(kept) == 1:
        decision.keep_fact_id = kept[0].fact.fact_id
    else:
        setattr(decision, "keep_all" if kept else "undo", True)
    effects: knowledge_pb2.Effects = peers.knowledge.ResolveConflict(decision).conflict.effects
    return effects


def _on_readings(
    peers: Peers,
    dispute: pb.Dispute,
    request: pb.ResolveDisputeRequest,
    kept: list[common_pb2.Side],
    replaces: str | None,
) -> knowledge_pb2.Effects:
    choice = knowledge_pb2.ChooseReadingsRequest(
        collection=request.collection, reasoning=request.reasoning, replaces=replaces
    )
    for side in dispute.sides:
        chosen = choice.sides.add(is_kept=side in kept)
        for witness in side.witnesses:
            evidence = common_pb2.Evidence(document_id=witness.document_id, quote=witness.quote)
            chosen.readings.add(value=side.value, evidence=evidence)
    response = peers.knowledge.ChooseReadings(choice)
    return knowledge_pb2.Effects(replaced=response.replaced if response.HasField("replaced") else None)


def _side_meant(dispute: pb.Dispute, value: str) -> common_pb2.Side:
    exact = [side for side in dispute.sides if side.value == value]
    if len(meant := exact or [side for side in dispute.sides if same_value(side.value, value)]) != 1:
        raise InvalidArgument(f"keep_value: give one of {', '.join(repr(side.value) for side in dispute.sides)}")
    return meant[0]
