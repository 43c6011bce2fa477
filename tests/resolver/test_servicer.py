"""The servicer's handling of requests, through grpcio-testing."""

import math

import grpc
import grpc_testing
import pytest

from cocite.v1 import resolver_pb2 as pb
from cocite_resolver.app import build
from cocite_resolver.settings import ResolverSettings
from cocite_runtime.handlers import Guard
from tests.support.resolver import entity, event, plan

SERVICE = pb.DESCRIPTOR.services_by_name["AnswerResolverService"]
KILLING = event("E1", "KILL", "runa", "hallbjorn", sentence="Runa slew Hallbjorn.")
WHO = plan("FACT", "hallbjorn")


@pytest.fixture(scope="module")
def call():
    service = build(ResolverSettings(max_events=3))
    guard = Guard(service.settings)
    guarded = {method.name: staticmethod(guard.wrap(method, handler)) for method, handler in service.handlers.items()}
    server = grpc_testing.server_from_dictionary(
        {SERVICE: type("Guarded", (), guarded)}, grpc_testing.strict_real_time()
    )

    def call(name, message):
        rpc = server.invoke_unary_unary(SERVICE.methods_by_name[name], (), message, 30)
        response, _, code, details = rpc.termination()
        return response if code is grpc.StatusCode.OK else (code, details)

    return call


def test_a_caller_can_plan_and_resolve_with_its_own_mentions_and_events(call):
    mentions = [
        pb.Mention(start=4, end=8, relations=[{"event_type": "KILL", "score": 1}]),
        pb.Mention(start=9, end=16, entities=[{"entity": {"id": "hallbjorn"}, "score": 1}]),
    ]
    planned = call("Plan", pb.PlanRequest(question="Who slew Hallbjorn?", mentions=mentions)).plan
    result = call("Resolve", pb.ResolveRequest(plan=planned, events=[KILLING])).result
    [agent] = result.agents
    assert (agent.entity_id, agent.facts[0].evidence[0].quote) == ("runa", "Runa slew Hallbjorn.")
    assert not result.debug_trace


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"plan": {"seed_entities": ["a"]}}, "plan.intent"),
        ({"plan": {"intent": 9, "seed_entities": ["a"]}}, "plan.intent"),
        ({"plan": plan("FACT")}, "plan.seed_entities"),
        ({"plan": plan("FACT", " ")}, "plan.seed_entities"),
        ({"plan": plan("FACT", "a", limit=-1)}, "plan.limit"),
        ({"plan": plan("FACT", "a", constraints={"not_after": "last May"})}, "plan.constraints.not_after"),
        ({"plan": plan("MULTI_HOP", "a", path=[{}])}, "plan.path[0].from_role"),
        ({"plan": plan("MULTI_HOP", "a", path=[{"from_role": 1}] * 4)}, "plan.path: 4 hops"),
        ({"plan": WHO, "events": [KILLING, KILLING]}, "events: the id 'E1'"),
        ({"plan": WHO, "events": [KILLING, event("", "KILL")]}, "events[1].id"),
        ({"plan": WHO, "events": [event("1", "")]}, "events[0].type"),
        ({"plan": WHO, "events": [event("1", "KILL", time="2006-13")]}, "events[0].time"),
        ({"plan": WHO, "events": [event("1", "KILL", narration=math.nan)]}, "events[0]: narration"),
        ({"plan": WHO, "events": [event(name, "KILL") for name in "1234"]}, "COCITE_MAX_EVENTS"),
        ({"plan": WHO, "entities": [entity("a"), entity("a")]}, "entities: the id 'a'"),
    ],
)
def test_a_bad_resolve_request_names_its_field(call, fields, cause):
    code, details = call("Resolve", pb.ResolveRequest(**fields))
    assert code is grpc.StatusCode.INVALID_ARGUMENT
    assert cause in details


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"question": " "}, "question: is empty"),
        ({"question": "Who?", "mentions": [{"start": 2, "end": 9}]}, "mentions[0]: 2 to 9"),
        ({"question": "Who?", "mentions": [{"end": 3, "entities": [{"score": math.nan}]}]}, "a score"),
        ({"question": "Who?", "mentions": [{"end": 3, "entities": [{}]}]}, "has no id"),
        ({"question": "Who?", "mentions": [{"end": 3, "relations": [{}]}]}, "event_type"),
    ],
)
def test_a_bad_plan_request_names_its_field(call, fields, cause):
    code, details = call("Plan", pb.PlanRequest(**fields))
    assert code is grpc.StatusCode.INVALID_ARGUMENT
    assert cause in details


def test_a_question_with_too_many_readings_gets_no_plan(call):
    starts = range(0, 116, 2)
    everything = {"entities": [{"entity": {"id": "x"}, "score": 1}]}
    everything["relations"] = [{"event_type": "R", "score": 1, "form": form} for form in range(4)]
    mentions = [pb.Mention(start=a, end=b + 1, **everything) for a in starts for b in starts if a <= b < a + 8]
    assert "too many ways" in call("Plan", pb.PlanRequest(question="x " * 58, mentions=mentions)).reason
