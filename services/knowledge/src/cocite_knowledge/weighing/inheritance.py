"""A person's decision stays with its conflict when the keys of the facts change, and so their ids."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from cocite_knowledge.model.records import Claim, Decision, Key
from cocite_knowledge.weighing.contests import Contest, conflict_id
from cocite_knowledge.weighing.support import fact_id

FormerKeys = Callable[[Claim], Iterable[Key]]


def decision_on(
    contest: Contest, decisions: Mapping[int, Decision], former_keys: FormerKeys
) -> tuple[int, Decision] | None:
    """The id under which it is stored, and the decision with the ids that its facts have now."""
    if not decisions:
        return None
    drafts = [draft for side in contest.sides for draft in side.drafts]
    formerly = [(draft, key) for draft in drafts for key in {key for own in draft.claims for key in former_keys(own)}]
    names = {name for draft, key in formerly if key != draft.key for name in _names(contest.item.name, draft.key, key)}
    ids = sorted(conflict_id(name, start) for name in names for start in contest.starts)
    if (stored := next((own for own in (contest.id, *ids) if own in decisions), None)) is None:
        return None
    kept = decisions[stored].kept
    lost = kept - {fact_id(draft.key, time) for draft in drafts for time in (draft.time, "")}
    moved = {draft.id for draft, key in formerly if not lost.isdisjoint((fact_id(key, draft.time), fact_id(key, "")))}
    return stored, replace(decisions[stored], kept=kept | moved)


def _names(name: tuple[object, ...], now: Key, former: Key) -> list[tuple[object, ...]]:
    """What the item was called. If the relation's direction has changed, it was a question about the other end."""
    renamed: dict[object, object] = dict(zip(now[:3], former[:3], strict=True))
    turned = [("which", former.relation, former.subject_id)] if former.relation != now.relation else []
    return [tuple(part if isinstance(part, bool) else renamed.get(part, part) for part in name), *turned]
