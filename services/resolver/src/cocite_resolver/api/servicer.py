"""AnswerResolver's two calls. They check and convert, and the deciding is done elsewhere."""

from dataclasses import is_dataclass
from typing import Any

import grpc

from cocite.v1 import resolver_pb2 as pb
from cocite_resolver.api.plan_request import read_mentions
from cocite_resolver.api.resolve_request import read_entities, read_events, read_plan
from cocite_resolver.api.result_messages import result_message
from cocite_resolver.planning.planner import NoPlan, plan_question
from cocite_resolver.resolving.resolver import resolve
from cocite_resolver.settings import ResolverSettings
from cocite_runtime import validation
from cocite_runtime.garbage import collector_paused


class ResolverServicer:
    def __init__(self, settings: ResolverSettings) -> None:
        self._settings = settings

    def Plan(self, request: pb.PlanRequest, context: grpc.ServicerContext) -> pb.PlanResponse:
        validation.question("question", request.question, self._settings)
        validation.within("mentions", len(request.mentions), self._settings, "max_mentions")
        plan = plan_question(request.question, read_mentions(request))
        if isinstance(plan, NoPlan):
            return pb.PlanResponse(reason=plan.reason, ambiguous_names=plan.ambiguous_names)
        return pb.PlanResponse(plan=pb.QueryPlan(**_as_fields(plan)))

    @collector_paused()
    def Resolve(self, request: pb.ResolveRequest, context: grpc.ServicerContext) -> pb.ResolveResponse:
        plan = read_plan(request.plan)
        validation.within("events", len(request.events), self._settings, "max_events")
        validation.within("entities", len(request.entities), self._settings, "max_entities")
        answer = resolve(plan, read_events(request.events), read_entities(request.entities), debug=request.debug)
        return pb.ResolveResponse(result=result_message(answer, request.events))


def _as_fields(value: Any) -> Any:
    """What `dataclasses.asdict` gives, without its copying and with no empty field, at a fraction of its cost."""
    if is_dataclass(value):
        return {name: _as_fields(held) for name in type(value).__annotations__ if (held := getattr(value, name))}
    return list(map(_as_fields, value)) if isinstance(value, tuple) else value
