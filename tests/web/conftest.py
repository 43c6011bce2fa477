import httpx
import pytest

from tests.support.web import http_for


@pytest.fixture(scope="module")
def url(stack):
    with http_for(stack, http_hosts="cocite.example") as running:
        yield running


@pytest.fixture
def http(url, collection):
    with httpx.Client(base_url=url, params={"collection": collection}, timeout=120) as connected:
        yield connected
