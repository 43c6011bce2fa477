import pytest

from tests.support.knowledge import running


@pytest.fixture
def knowledge(database_url):
    with running(database_url) as service:
        yield service
