"""The facts that contest, overrule or replace one another."""

from collections.abc import Collection, Iterable

from sqlalchemy import bindparam, desc, literal_column, select, union

from cocite_knowledge.model.ids import content_id
from cocite_knowledge.model.records import Fact, Status
from cocite_knowledge.store.finder import StoredFinder
from cocite_knowledge.store.match_sql import COLLECTION, FACT_COLUMNS, Condition, visible_facts
from cocite_knowledge.store.tables import facts, rivals

MAX_SIDES = 8
_MAX_CONTESTS = 20
# Not a parameter, or the database could not tell that its partial indexes apply.
_UNSETTLED = facts.c.status != literal_column(str(Status.ACCEPTED.value))
_ABOUT = [
    select(*FACT_COLUMNS).where(facts.c.collection_id == COLLECTION, end == bindparam("entity"), _UNSETTLED)
    for end in (facts.c.subject_id, facts.c.object_id)
]
_UNSETTLED_ABOUT = union(*_ABOUT).order_by(desc("origin_count"), "id").limit(bindparam("count"))


def contest_of(finder: StoredFinder, fact: Fact) -> int | None:
    """Equal for the facts of one conflict, and for the successive values of one state."""
    if fact.conflict_id is not None or not _is_state(finder, fact):
        return fact.conflict_id
    return content_id("state", fact.relation, fact.object_id if _is_held_by_object(finder, fact) else fact.subject_id)


def sides(finder: StoredFinder, members: Iterable[Fact]) -> dict[int, list[Fact]]:
    """For each contest of `members` that has more than one side, the leading facts."""
    contests = {contest: fact for fact in members if (contest := contest_of(finder, fact)) is not None}
    # Answers come best first, and only the first few are worded with their rivals.
    found = {contest: _members(finder, fact) for contest, fact in list(contests.items())[:_MAX_CONTESTS]}
    return {contest: listed for contest, listed in found.items() if len(listed) > 1}


def unsettled_about(finder: StoredFinder, entity_ids: Collection[int]) -> list[Fact]:
    """Their disputed, overruled and superseded facts."""
    # One by one: given a list, SQLite passes over the partial indexes and reads every fact of each entity.
    rows = (row for each in entity_ids for row in finder.run(_UNSETTLED_ABOUT, entity=each, count=finder.max_facts))
    return sorted(set(map(Fact._make, rows)), key=lambda fact: (-fact.origin_count, fact.id))[: finder.max_facts]


def _members(finder: StoredFinder, fact: Fact) -> list[Fact]:
    conditions: list[Condition] = [facts.c.collection_id == finder.collection_id]
    if fact.conflict_id is not None:
        sharing = rivals.c.collection_id == finder.collection_id, rivals.c.conflict_id == fact.conflict_id
        conditions.append(facts.c.id.in_(select(rivals.c.fact_id).where(*sharing)))
    else:
        holder = "object_id" if _is_held_by_object(finder, fact) else "subject_id"
        conditions += [facts.c[holder] == getattr(fact, holder), facts.c.relation == fact.relation]
    order = (facts.c.status, facts.c.valid_from.desc(), facts.c.confidence.desc(), facts.c.id)
    statement = select(*FACT_COLUMNS).where(*conditions, *visible_facts(finder.view)).order_by(*order).limit(MAX_SIDES)
    members = list(map(Fact._make, finder.run(statement)))
    if fact.conflict_id is not None:
        return members
    ended = {(member.subject_id, member.object_id) for member in members if member.status == Status.SUPERSEDED}
    # A denial belongs to a succession only as the end of a value: "is no longer the mayor".
    return [each for each in members if not each.negated or (each.subject_id, each.object_id) in ended] if ended else []


def _is_state(finder: StoredFinder, fact: Fact) -> bool:
    return fact.status == Status.SUPERSEDED or finder.vocabulary.relation(fact.relation).changes


def _is_held_by_object(finder: StoredFinder, fact: Fact) -> bool:
    """A firm has one chief executive at a time, and a product one price."""
    relation = finder.vocabulary.relation(fact.relation)
    return bool(relation.single_subject) and not relation.single_object
