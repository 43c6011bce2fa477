"""Learn each source's trust from the collection's conflicts."""

from cocite_knowledge.store import Store
from cocite_knowledge.store.ballots import ballots_of, claim_counts, trust_set_by_user, write_trust
from cocite_knowledge.weighing.trust import learn_trust


def learn_sources(store: Store, name: str) -> None:
    """It follows `learn_relations`: conflicts depend on the relations' shapes, which never depend on trust."""
    with store.read(name) as scope:
        revision = scope.state.relations_revision
        if scope.state.trust_revision >= revision:
            return
        ballots, set_by_user = ballots_of(scope), trust_set_by_user(scope)
        counts = claim_counts(scope) if ballots else {}
    learned = learn_trust(ballots, set_by_user, counts)
    with store.write(name) as scope:
        if scope.state.trust_revision >= revision:  # Another replica has been quicker.
            return
        write_trust(scope, learned)
        scope.set_state(trust_revision=revision)
