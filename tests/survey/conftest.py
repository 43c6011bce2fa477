from functools import partial

import httpx
import pytest

from tests.support.web import http_for


@pytest.fixture(scope="session")
def add_to():
    """Adds texts by id. A text may come with its metadata."""

    def add_all(client, texts):
        for name, given in texts.items():
            text, metadata = (given, {}) if isinstance(given, str) else given
            client.add_text(name, text, metadata=metadata, wait=False)
        client.wait()

    return add_all


@pytest.fixture
def add(client, add_to):
    return partial(add_to, client)


@pytest.fixture(scope="module")
def url(stack):
    with http_for(stack) as running:
        yield running


@pytest.fixture
def http_pages(url, collection):
    """Every page of a route."""

    def fetch(path, **query):
        pages = []
        while not pages or query["page_token"]:
            reply = httpx.get(url + path, params={"collection": collection, **query}, timeout=120)
            pages.append(reply.raise_for_status().json())
            query["page_token"] = pages[-1]["next_page_token"]
        return pages

    return fetch
