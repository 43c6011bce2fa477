from contextlib import ExitStack

import pytest

from tests.support.retrieval import WORDS_ONLY, opened, replica


@pytest.fixture
def database(database_url):
    with opened(database_url) as database:
        yield database


@pytest.fixture
def start(database):
    """Starts a replica with the given settings."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(replica(database, **options))


@pytest.fixture
def by_words(start):
    return start(**WORDS_ONLY)
