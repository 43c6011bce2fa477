"""The routes for facts and conflicts."""

from typing import Annotated, Literal, Self

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import Field, model_validator

from cocite_gateway.web.bodies import Body, Text
from cocite_gateway.web.openapi import replies_as
from cocite_gateway.web.relay import Collection, Paged, Relay
from cocite_gateway.web.routing import Route

router = APIRouter(tags=["Facts and conflicts"], route_class=Route)

Replaces = Annotated[
    Text | None, Field(description="The id of the decision that stands, if any. Else the reply is 409.")
]
_Undone = Annotated[str | None, Query(description="Only if this is the id of the decision. Else the reply is 409.")]


class FactQuery(Paged):
    query: str = Field(default="", description="Words of the subject, the relation or the object.")
    subject: str = ""
    tier: Literal["bronze", "silver", "gold"] | None = None
    status: Literal["accepted", "disputed", "overruled", "superseded"] | None = None


class ConflictQuery(Paged):
    states: list[Literal["unresolved", "flagged", "resolved"]] = Field(default=[], description="Empty means all.")
    ids: list[str] = Field(default=[], description="Only these.")


class Decision(Body):
    keep_fact_id: Text | None = Field(default=None, description="Keep this fact, and overrule its rivals.")
    keep_all: Literal[True] | None = Field(default=None, description="They can all be true.")
    reasoning: Text = ""
    replaces: Replaces = None

    @model_validator(mode="after")
    def _is_one_choice(self) -> Self:
        if (self.keep_fact_id is None) == (self.keep_all is None):
            raise ValueError("give either keep_fact_id or keep_all")
        return self


class NameDecision(Body):
    name: Text
    other: Text = Field(description="Joined entities go by this name.")
    joined: bool = Field(description="False parts them.")
    reasoning: Text = ""
    replaces: Replaces = None


@router.get("/facts", **replies_as("ListFacts"))
async def list_facts(relay: Relay, query: Annotated[FactQuery, Query()]) -> JSONResponse:
    """Facts, with their tier, status and number of independent origins."""
    tier = query.tier and f"TIER_{query.tier.upper()}"
    status = query.status and f"FACT_STATUS_{query.status.upper()}"
    return await relay.json("ListFacts", **query.model_dump() | {"tier": tier, "status": status})


@router.get("/facts/{fact_id}", **replies_as("ExplainFact"))
async def explain_fact(relay: Relay, fact_id: str, collection: Collection = "default") -> JSONResponse:
    """Why a fact has its tier and status, quote by quote."""
    return await relay.json("ExplainFact", collection=collection, fact_id=fact_id)


@router.get("/stats", **replies_as("GetVerificationStats"))
async def stats(relay: Relay, collection: Collection = "default") -> JSONResponse:
    """Counts of sources, facts by tier, and open conflicts."""
    return await relay.json("GetVerificationStats", collection=collection)


@router.get("/conflicts", **replies_as("ListConflicts"))
async def list_conflicts(relay: Relay, query: Annotated[ConflictQuery, Query()]) -> JSONResponse:
    """Conflicts with the evidence of each side. The unresolved and the flagged are the review queue."""
    states = [f"CONFLICT_STATE_{state.upper()}" for state in query.states]
    return await relay.json("ListConflicts", **query.model_dump() | {"states": states})


@router.post("/conflicts/{conflict_id}/decision", **replies_as("ResolveConflict"))
async def decide(
    decision: Decision, relay: Relay, conflict_id: str, collection: Collection = "default"
) -> JSONResponse:
    """Records a person's decision, which outlasts later automatic runs. `effects` says what else it settled."""
    return await relay.json("ResolveConflict", collection=collection, conflict_id=conflict_id, **decision.model_dump())


@router.delete("/conflicts/{conflict_id}/decision", **replies_as("ResolveConflict"))
async def undo_decision(
    relay: Relay, conflict_id: str, replaces: _Undone = None, collection: Collection = "default"
) -> JSONResponse:
    """Takes the decision back."""
    return await relay.json(
        "ResolveConflict", collection=collection, conflict_id=conflict_id, undo=True, replaces=replaces
    )


@router.get("/names", **replies_as("ListNameDecisions"))
async def list_name_decisions(relay: Relay, query: Annotated[Paged, Query()]) -> JSONResponse:
    """The names that people have joined or parted."""
    return await relay.json("ListNameDecisions", **query.model_dump())


@router.post("/names", **replies_as("DecideNames"))
async def decide_names(decision: NameDecision, relay: Relay, collection: Collection = "default") -> JSONResponse:
    """Makes two entities one, or keeps two names apart."""
    fields = {**decision.model_dump(exclude={"joined"}), "join" if decision.joined else "part": True}
    return await relay.json("DecideNames", collection=collection, **fields)


@router.delete("/names", **replies_as("DecideNames"))
async def undo_names(
    relay: Relay, name: str, other: str, replaces: _Undone = None, collection: Collection = "default"
) -> JSONResponse:
    """Takes back the decision on two names."""
    return await relay.json("DecideNames", collection=collection, name=name, other=other, undo=True, replaces=replaces)
