"""Resolve in process, on ten times the events beside a tenth of them.

python -m benchmarks.resolving [--events 100000]
"""

import argparse
import gc
import statistics
import time
from random import Random

from cocite.v1 import common_pb2
from cocite.v1 import resolver_pb2 as pb
from cocite_resolver.api.servicer import ResolverServicer
from cocite_resolver.settings import ResolverSettings

TARGET = 15.0
ROUNDS = 3
TYPES = ("KILL", "DEATH", "BATTLE", "BOON", "VOW", "SUPPORTED", "COMMAND")
SEED = "person-0"
PLANS = {
    "fact": pb.QueryPlan(intent=pb.INTENT_FACT, seed_entities=[SEED], target_event_types=["KILL"]),
    "temporal": pb.QueryPlan(intent=pb.INTENT_TEMPORAL, seed_entities=[SEED]),
    "benefit": pb.QueryPlan(intent=pb.INTENT_MULTI_HOP, seed_entities=[SEED]),
    "path": pb.QueryPlan(intent=pb.INTENT_MULTI_HOP, seed_entities=[SEED], path=[pb.Hop(from_role=pb.ROLE_AGENT)] * 3),
    "causal": pb.QueryPlan(intent=pb.INTENT_CAUSAL, seed_entities=[SEED]),
}


def generated(count: int) -> pb.ResolveRequest:
    """The seed takes part in a fifth of the events, so the work on its events grows with the rest."""
    random = Random(count)
    people = [f"person-{number}" for number in range(max(count // 20, 3))]
    request = pb.ResolveRequest(entities=[pb.Entity(id=name, type=common_pb2.ENTITY_TYPE_PERSON) for name in people])
    for number in random.sample(range(count), count):
        participants = random.sample(people, 2)
        if random.random() < 0.2:
            participants[random.randrange(2)] = SEED
        request.events.add(id=f"E{number}", type=random.choice(TYPES), participants=participants)
    return request


def seconds(servicer: ResolverServicer, request: pb.ResolveRequest, plan: pb.QueryPlan) -> float:
    request.plan.CopyFrom(plan)
    gc.collect()
    started = time.process_time()
    result = servicer.Resolve(request, None).result  # type: ignore[arg-type]
    taken = time.process_time() - started
    if result.answer_type == pb.ANSWER_TYPE_NO_ANSWER:
        raise SystemExit(f"nothing was measured: {result.reason}")
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    count = parser.parse_args().events
    servicer = ResolverServicer(ResolverSettings(max_events=count, max_entities=count))
    few, many = generated(count // 10), generated(count)
    for name, plan in PLANS.items():
        # By turns, and for equally long: a short run alone can slip between the bursts of a shared machine's load.
        rounds = [
            (statistics.mean(seconds(servicer, few, plan) for _ in range(10)), seconds(servicer, many, plan))
            for _ in range(ROUNDS)
        ]
        baseline, ours = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"{name}: {count:,} events in {ours:.2f} s, {count // 10:,} in {baseline:.2f} s: "
            f"{ours / baseline:.1f} times (target {TARGET:g})"
        )


if __name__ == "__main__":
    main()
