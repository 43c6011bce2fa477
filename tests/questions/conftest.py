import pytest

import cocite
from tests.support.graph import populate


@pytest.fixture(scope="session")
def world(stack):
    with cocite.Client(stack.target, collection="invented-world") as client:
        populate(client)
        yield client
