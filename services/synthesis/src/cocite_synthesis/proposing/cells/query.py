"""The one typed query between a question and a table. It is also the form that a language model fills in."""

from typing import Literal

from pydantic import Field

from cocite_models.llm import Form

Test = Literal["is", "above", "at least", "below", "at most", "between", "contains", "empty"]
Aggregate = Literal["", "count", "distinct", "sum", "mean", "median", "least", "most"]
Arithmetic = Literal["", "sum", "mean", "difference", "gap", "ratio", "share", "growth", "largest", "smallest", "names"]


class Refused(Exception):
    """There is no query, or no honest result. The message is for whoever asked."""


class Condition(Form):
    column: str
    test: Test
    values: list[str] = Field(default_factory=list)
    other_column: str = ""
    negated: bool = False
    or_previous: bool = False


class Select(Form):
    name: str = ""
    where: list[Condition] = Field(default_factory=list)
    column: str = ""
    times_column: str = ""
    aggregate: Aggregate = ""
    group_by: str = ""
    grain: Literal["", "year", "quarter", "month"] = ""
    having: list[Condition] = Field(default_factory=list)
    order_by: str = ""
    order: Literal["", "highest", "lowest"] = ""
    limit: int = 0
    skip: int = 0


class Query(Form):
    selects: list[Select]
    arithmetic: Arithmetic = ""
