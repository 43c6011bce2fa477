import threading

import pytest

from cocite.errors import RateLimited
from cocite_cli.batches import in_order


def test_leaving_a_batch_ends_its_waits_for_the_rate_limit():
    refused = threading.Event()

    def call(_item):
        refused.set()
        raise RateLimited("wait")

    with in_order(call, ["only"]) as calls:
        waiting = next(calls)
        assert refused.wait(60)
    with pytest.raises(RateLimited):
        waiting.result(60)
