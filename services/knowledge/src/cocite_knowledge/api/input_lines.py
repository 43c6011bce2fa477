"""The lines of JSON in which a collection's inputs leave and come back. Each is checked as any request is."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from cocite_knowledge.model.records import Strategy

_Id = Annotated[int, Field(ge=0, lt=2**63)]
_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
_Fraction = Annotated[float, Field(ge=0, le=1)]
_Seconds = Annotated[float, Field(ge=0, lt=2**37)]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class RulesRecord(_Record):
    kind: Literal["vocabulary", "axioms"]
    text: str


class AliasRecord(_Record):
    kind: Literal["alias"]
    name: str
    alias: str


class NamesRecord(_Record):
    kind: Literal["names"]
    name: str
    other: str
    joined: bool
    reasoning: _Text
    decided_at: _Seconds


class SourceRecord(_Record):
    kind: Literal["source"]
    name: str
    origin: str
    date: str
    trust: _Fraction | None


class ClaimRecord(_Record):
    kind: Literal["claim"]
    source: str
    subject: str
    predicate: str
    object: str
    time: str
    denied: bool
    confidence: _Fraction
    row: Annotated[int, Field(ge=0, lt=2**31)]


class DecisionRecord(_Record):
    kind: Literal["decision"]
    conflict_id: _Id
    strategy: Strategy
    kept: _Text
    reasoning: _Text
    decided_at: _Seconds


class JudgmentRecord(_Record):
    kind: Literal["judgment"]
    fact_id: _Id
    axiom_digest: _Id
    judge: Annotated[_Text, Field(max_length=500)]
    wording_id: _Id
    axiom_id: _Text
    reasoning: _Text
    score: _Fraction | None
    judged_at: _Seconds


Record = RulesRecord | AliasRecord | NamesRecord | SourceRecord | ClaimRecord | DecisionRecord | JudgmentRecord
RECORDS: TypeAdapter[Record] = TypeAdapter(
    Annotated[Record, Field(discriminator="kind")], config=ConfigDict(defer_build=True)
)
