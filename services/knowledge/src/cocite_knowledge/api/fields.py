"""Checks on the fields of requests."""

from contextlib import suppress
from functools import lru_cache

from cocite.v1 import common_pb2
from cocite_knowledge.model.ids import parse_id
from cocite_knowledge.model.records import Fact, Statement
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Scope
from cocite_knowledge.store.rows import facts_by_id
from cocite_runtime import validation
from cocite_runtime.errors import InvalidArgument, NotFound
from cocite_runtime.paging import Page
from cocite_runtime.settings import Limits
from cocite_text.filters import NOTHING, Filter, FilterError, parse_filter
from cocite_text.values.dates import DateError, parse_date


def statement_of(field: str, triplet: common_pb2.Triplet, limits: Limits) -> Statement:
    """Its object may be empty, as that of a death is."""
    prefix = field and f"{field}."
    return Statement(
        text_of(f"{prefix}subject", triplet.subject, limits),
        text_of(f"{prefix}predicate", triplet.predicate, limits),
        text_of(f"{prefix}object", triplet.object, limits, required=False),
        time_of(f"{prefix}time", triplet.time),
        triplet.negated,
    )


def text_of(field: str, text: str, limits: Limits, *, required: bool = True) -> str:
    if len(text) > limits.max_field_chars:
        validation.within(f"{field} length", len(text), limits, "max_field_chars")
    text = storable(field, text).strip()
    if required and not text:
        raise InvalidArgument(f"{field}: is empty")
    return text


def name_of(field: str, name: str, limits: Limits) -> str:
    """A source's id, which is kept exactly as it is given."""
    text_of(field, name, limits)
    return name


def storable(field: str, text: str) -> str:
    if "\0" in text:
        raise InvalidArgument(f"{field}: holds a NUL character")
    return text


def time_of(field: str, text: str) -> str:
    try:
        return _iso(text) if text.strip() else ""
    except DateError as error:
        raise InvalidArgument(f"{field}: {error}") from error


@lru_cache(maxsize=16384)
def _iso(text: str) -> str:
    return parse_date(text).iso


def filter_of(text: str, collection: str, settings: KnowledgeSettings) -> Filter | None:
    try:
        if collection == settings.external_collection:
            with suppress(FilterError):
                return parse_filter(text, settings.max_nesting)
            parse_filter(text, settings.max_nesting, for_google=True)
            return NOTHING  # Google's terms choose among the documents of its store, and no source here is one.
        return parse_filter(text, settings.max_nesting)
    except FilterError as error:
        raise InvalidArgument(f"filter: {error}") from error


def fraction_of(field: str, number: float) -> float:
    if not 0 <= number <= 1:
        raise InvalidArgument(f"{field}: {number:g} is not between 0 and 1")
    return number


def id_of(field: str, text: str) -> int:
    if (number := parse_id(text)) is None:
        raise InvalidArgument(f"{field}: is not an id; copy its 16 hexadecimal digits from a list")
    return number


def id_after(page: Page) -> int:
    """The id after which a page begins."""
    return id_of("page_token", page.after) if page.after else -1


def stored_fact(scope: Scope, field: str, text: str) -> Fact:
    fact_id = id_of(field, text)
    if (fact := facts_by_id(scope, [fact_id]).get(fact_id)) is None:
        raise NotFound(f"{field}: there is no fact {text}")
    return fact
