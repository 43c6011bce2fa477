"""Checks on a query plan, which both Match and Resolve take."""

from cocite.v1 import resolver_pb2
from cocite_runtime.errors import InvalidArgument, LimitExceeded
from cocite_text.values.dates import Period

_MAX_HOPS = 3


def check_plan(plan: resolver_pb2.QueryPlan) -> None:
    if not plan.intent or plan.intent not in resolver_pb2.Intent.values():
        raise InvalidArgument("plan.intent: is required, and must be one of FACT, TEMPORAL, MULTI_HOP, CAUSAL")
    if not plan.seed_entities or not all(seed.strip() for seed in plan.seed_entities):
        raise InvalidArgument("plan.seed_entities: needs at least one seed, and none that is empty")
    if len(plan.path) > _MAX_HOPS:
        raise LimitExceeded(f"plan.path: {len(plan.path)} hops is past the limit of {_MAX_HOPS}")
    for field, number in (("limit", plan.limit), ("constraints.window", plan.constraints.window)):
        if number < 0:
            raise InvalidArgument(f"plan.{field}: is negative")


def checked_time(field: str, text: str) -> str:
    """The time in its standard form. It may be empty."""
    try:
        return text and Period.from_iso(text).iso
    except ValueError:
        raise InvalidArgument(f"{field}: write a time as 2006, 2006-03 or 2006-03-09") from None
