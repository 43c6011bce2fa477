"""Two people settle one dispute."""

import pytest

from cocite import errors


@pytest.mark.parametrize(
    "texts",
    [
        {"a": "The Sella Tunnel is 4,100 metres long.", "b": "At 4,300 metres long, the Sella Tunnel is a record."},
        {"a": "Tarn Works was founded in 1911.", "b": "Old hands know it well. Tarn Works was founded in 1913."},
    ],
    ids=["read", "stored"],
)
def test_a_decision_on_a_dispute_is_replaced_only_by_one_who_has_seen_it(client, add, texts):
    add(texts)
    (dispute,) = client.disputes()
    one, other = (side.value for side in dispute.sides)
    first = client.resolve_dispute(dispute.id, keep=one, reasoning="Measured.").decision
    assert client.resolve_dispute(dispute.id, keep=one, reasoning="Measured.").decision == first
    for unseen in ({"keep": other}, {"keep": one}, {"keep_all": True}, {"undo": True, "replaces": "0" * 16}):
        with pytest.raises(errors.FailedPrecondition, match=f'kept ".*{one}", because "Measured.".* {first.id}'):
            client.resolve_dispute(dispute.id, **unseen)
    assert [each.decision for each in client.disputes(include_settled=True)] == [first]

    changed = client.resolve_dispute(dispute.id, keep=other, replaces=first.id)
    assert (changed.sides[0].value, changed.effects.replaced) == (other, first)


def test_a_decision_on_a_stored_conflict_guards_the_dispute_that_has_gained_a_side(client, add):
    add({"a": "Tarn Works was founded in 1911.", "b": "Old hands know it well. Tarn Works was founded in 1913."})
    (conflict,) = client.conflicts()
    first = client.resolve_conflict(conflict.id, keep=conflict.facts[0].fact_id, reasoning="The deed.").decision
    add({"c": "Ever since its founding in 1915, Tarn Works has been busy."})
    (dispute,) = client.disputes(include_settled=True)
    assert [side.value for side in dispute.sides if not side.HasField("fact")] == ["1915"]
    with pytest.raises(errors.FailedPrecondition, match="The deed"):
        client.resolve_dispute(dispute.id, keep="1915")

    changed = client.resolve_dispute(dispute.id, keep="1915", replaces=dispute.decision.id)
    assert (changed.decision.choice, changed.effects.replaced) == ('kept "1915"', first)
    assert not client.resolve_dispute(dispute.id, undo=True, replaces=changed.decision.id).settled
