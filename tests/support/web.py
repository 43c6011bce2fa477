"""A stack with its HTTP side."""

from contextlib import contextmanager

from cocite_gateway.web.server import serving
from cocite_gateway.web.settings import WebSettings


@contextmanager
def http_for(stack, **settings):
    with serving(stack.target, WebSettings(http_port=0, **settings)) as url:
        yield url
