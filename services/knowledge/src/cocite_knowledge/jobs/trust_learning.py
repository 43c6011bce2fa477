"""Learn each origin's trust from the collection's conflicts."""

from cocite_knowledge.store import Store, trusts
from cocite_knowledge.store.refresh import has_stale


def learn_origins(store: Store, name: str) -> bool:
    """False if its time has not come: conflicts depend on the relations' shapes, which never depend on trust."""
    with store.read(name) as scope:
        revision = scope.state.relations_revision
        if scope.state.trust_revision >= revision or has_stale(scope):
            return False
        sample, learned_from = trusts.sample(scope), scope.state.sample_digest
    learned = None if sample.digest == learned_from else trusts.learned_from(sample)
    with store.write(name) as scope:
        # Else another replica has been quicker.
        if scope.state.trust_revision < revision and scope.state.sample_digest == learned_from:
            if learned is not None:
                trusts.write_trust(scope, learned)
            scope.set_state(trust_revision=revision, sample_digest=sample.digest)
    return True
