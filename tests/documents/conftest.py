import pytest


def _settled_state(client):
    client.wait()
    found = client.search("ferry shipyard founded acquired", k=100)
    return {
        "documents": [(each.id, each.version, each.state, each.passage_count) for each in client.documents()],
        "sources": list(client.sources()),
        "facts": list(client.facts()),
        "chunks": list(found.chunks),
        "summaries": list(found.summaries),
    }


@pytest.fixture(scope="session")
def settled_state():
    """Gives all that a user can see of a client's collection, clock times aside."""
    return _settled_state
