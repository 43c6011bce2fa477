"""People's decisions that two names are one entity, or are two."""

import json
from collections.abc import Iterable

from cocite_knowledge.model.aliases import Aliases, NameDecision
from cocite_knowledge.model.ids import entity_id
from cocite_knowledge.store import tables, terms
from cocite_knowledge.store.scope import Scope
from cocite_runtime.errors import FailedPrecondition, InvalidArgument, NotFound
from cocite_text.english.names import name_key


def decide_names(scope: Scope, decision: NameDecision) -> NameDecision:
    """It replaces an earlier decision on the same two names."""
    name, other = decision.name, decision.other
    if name.casefold() == other.casefold():
        raise InvalidArgument("other: is the same name; give two spellings")
    earlier = decision_on_names(scope, name, other)
    for field, text in (("name", name), ("other", other)):
        if not _is_known(scope, text):
            raise NotFound(f'{field}: no fact mentions "{text}"; `facts --query` shows how it is written')
    if earlier and earlier[:3] == decision[:3]:  # Only the reason is new. The time orders joins, so it stays.
        decision = earlier._replace(reasoning=decision.reasoning)
        put_name_decisions(scope, [*scope.rules.name_decisions, decision])
        return decision
    # A second decision to join the same two, the other way round, is a circle like any longer one.
    rest = [each for each in scope.rules.name_decisions if each != earlier or (each.joined and decision.joined)]
    listed = Aliases(scope.rules.alias_pairs, None, rest)
    if listed.key(name) == listed.key(other):
        if decision.joined:
            raise FailedPrecondition(f'"{other}" is joined to "{name}" already, so this would make a circle')
        if listed.written_key(name) != listed.written_key(other):
            raise FailedPrecondition(f'aliases or other decisions join "{name}" to "{other}"; take those back first')
    after = Aliases(scope.rules.alias_pairs, scope.rules.learned, [*rest, decision])
    if decision.joined and (
        parted := next((e for e in rest if not e.joined and after.key(e.name) == after.key(e.other)), None)
    ):
        raise FailedPrecondition(
            f'this would join "{parted.name}" to "{parted.other}", which were parted; undo that first'
        )
    put_name_decisions(scope, [*rest, decision])
    return decision


def undo_names(scope: Scope, name: str, other: str) -> NameDecision:
    if (earlier := decision_on_names(scope, name, other)) is None:
        raise NotFound(f'nobody has joined or parted "{name}" and "{other}"')
    put_name_decisions(scope, (each for each in scope.rules.name_decisions if each != earlier))
    return earlier


def put_name_decisions(scope: Scope, decisions: Iterable[NameDecision]) -> None:
    """The last on each two names counts. Claims get their new keys, and no document needs to be read again."""
    old = scope.rules
    scope.rules = old.having(old.learned, {each.pair: each for each in decisions}.values())
    if scope.rules.digest != old.digest:
        kept = scope.rules.name_decisions
        scope.delete_keys(tables.rulebooks, [("names",)])
        scope.put(tables.rulebooks, [("names", json.dumps(kept))] if kept else [])
        scope.set_state(rules_digest=scope.rules.digest, rekey_from=0)
        scope.note_new_inputs()
        terms.rename(scope, {*old.listed_names, *scope.rules.listed_names})


def decision_on_names(scope: Scope, name: str, other: str) -> NameDecision | None:
    pair = NameDecision(name, other, joined=False).pair
    return next((each for each in scope.rules.name_decisions if each.pair == pair), None)


def _is_known(scope: Scope, name: str) -> bool:
    """Under its old key or its new one, as the background may not have reached it yet."""
    ids = map(entity_id, (scope.rules.aliases.key(name), name_key(name)))
    return any(scope.lookup(tables.entities.c.id, ids, "name"))
